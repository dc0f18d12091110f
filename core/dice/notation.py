"""Reading dice notation into rolls, each with its target and its comment."""

from collections.abc import Sequence
from typing import NoReturn

from fracas.core.dice.bounds import bounds, expected_dice
from fracas.core.dice.grammar import Grammar
from fracas.core.dice.tree import MAX_DICE, MAX_LENGTH, TOO_MANY_DICE, Expression, Test
from fracas.core.errors import DiceError, quoted


def parse(text: str) -> Expression:
    parser = _Parser([text])
    expression = parser.roll()
    parser.skip_spaces()
    if parser.peek():
        parser.fail_on_rest()
    return expression


def parse_rolls(arguments: Sequence[str]) -> list[Expression]:
    """Parse command-line words as rolls, split at `,`, `;` or a gap with no operator."""
    rolls, error = _read_rolls(arguments)
    if error:
        from fracas.core.dice.error_hints import with_mend

        raise with_mend(error, rolls, arguments, _read_rolls)
    return [roll for roll, _ in rolls]


def _read_rolls(arguments: Sequence[str]) -> tuple[list[tuple[Expression, int]], DiceError | None]:
    """Parse rolls until the first error. Return each with its end offset, and any error."""
    parser = _Parser(arguments)
    rolls: list[tuple[Expression, int]] = []
    try:
        while not rolls or parser.another_roll(rolls[-1][0]):
            rolls.append((parser.roll(), parser.at))
    except DiceError as error:
        return rolls, error
    return rolls, None


class _Parser(Grammar):
    def __init__(self, arguments: Sequence[str]) -> None:
        typed = " ".join(arguments)
        if len(typed) > MAX_LENGTH:
            raise DiceError(f"the expression is past the limit of {MAX_LENGTH:,} characters")
        super().__init__(typed)
        self.gaps: list[int] = []
        """Where each argument ends."""
        for argument in arguments:
            self.gaps.append(len(argument) + (self.gaps[-1] + 1 if self.gaps else 0))

    def roll(self) -> Expression:
        self.skip_spaces()
        start = self.at
        sides = [self.expression(self.sum())]
        test = self.test()
        if test and isinstance(test[1], Expression):
            sides.append(test[1])
        text = self.plain[start : self.at]
        expression = sides[0]._replace(text=text, test=test, comment=self.comment())
        if sum(expected_dice(pool) for side in sides for pool in side.pools) > MAX_DICE:
            self.fail(TOO_MANY_DICE, start)
        try:
            for side in sides:
                bounds(side)
        except DiceError as error:
            self.fail(str(error), start)
        return expression

    def another_roll(self, last: Expression) -> bool:
        end = self.at
        mark = self.take_spaced(",", ";")
        self.skip_spaces()
        if not self.peek():
            return mark == ","
        if mark:
            return True
        if not self.argument_ends(end):
            self.fail_on_rest()
        number_start, number_end = self.last_number
        own_word = number_end == end and (number_start == 0 or number_start - 1 in self.gaps)
        word = self.text[self.at :].partition(" ")[0]
        if own_word and not last.test and (word[0] == "d" or (not last.pools and "d" in word)):
            self.fail(
                "a bare number before dice is ambiguous: join them for one roll, as in 3d6; "
                "part two rolls, as in '3, d6'; or repeat a roll, as in d6 -n 3",
                number_start,
            )
        return True

    def argument_ends(self, since: int) -> bool:
        """Whether an argument ends between offset `since` and the cursor."""
        return any(since <= gap < self.at for gap in self.gaps)

    def fail_on_rest(self) -> NoReturn:
        if self.peek() in ")}":
            self.fail(f'this "{self.peek()}" closes nothing')
        if self.text[self.at - 1] == " " and self.peek() == "d":
            self.fail("a dice term takes no spaces, as in 3d6; a comma parts two rolls")
        self.fail(f"cannot read {quoted(self.typed[self.at :])}")

    def test(self) -> Test | None:
        comparison = self.comparison(spaced=True)
        if comparison is None:
            return None
        self.skip_spaces()
        if not self.peek():
            self.fail(f"expected a number or dice after {comparison}")
        if (number := self.number_alone()) is not None:
            return comparison, number
        target = self.expression(self.sum())
        return comparison, target.root if isinstance(target.root, int) else target

    def number_alone(self) -> int | None:
        """Parse a target number that ends its argument, if a sign then starts another roll."""
        start = self.at
        sign = self.take("-", "+")
        number = self.number()
        end = self.at
        self.skip_spaces()
        if number is not None and self.argument_ends(end) and self.peek() in ("-", "+"):
            self.at = end
            return -number if sign == "-" else number
        self.at = start
        return None

    def comment(self) -> str | None:
        if not self.take_spaced("#"):
            return None
        start = self.at
        # A comment runs to the end of its argument, or of the line if `#` starts an argument.
        own_words = start - 2 in self.gaps
        self.at = self.gaps[-1] if own_words else next(gap for gap in self.gaps if gap >= start)
        return self.typed[start : self.at].strip() or None
