"""Reading dice notation into expressions."""

from collections.abc import Sequence

from fracas.core.dice.bounds import bounds, expected_dice
from fracas.core.dice.pools import read_pool
from fracas.core.dice.scanner import Scanner
from fracas.core.dice.tree import (
    MAX_DEPTH,
    MAX_DICE,
    MAX_LENGTH,
    TOO_MANY_DICE,
    Chain,
    Expression,
    Node,
    Pool,
)
from fracas.core.errors import DiceError, quoted

_FUNCTIONS = ("ceil(", "floor(", "round(", "min(", "max(")


def parse(text: str) -> Expression:
    """Read exactly one roll."""
    parser = _Parser([text])
    expression = parser.roll()
    parser.skip_spaces()
    if parser.peek():
        parser.fail_on_rest()
    return expression


def parse_rolls(arguments: Sequence[str]) -> list[Expression]:
    """Read the words of a command line: a comma, or no operator, starts another roll."""
    parser = _Parser(arguments)
    rolls = [parser.roll()]
    while parser.another_roll(rolls[-1]):
        rolls.append(parser.roll())
    return rolls


class _Parser(Scanner):
    def __init__(self, arguments: Sequence[str]) -> None:
        typed = " ".join(arguments)
        if len(typed) > MAX_LENGTH:
            raise DiceError(f"the expression is past the limit of {MAX_LENGTH:,} characters")
        super().__init__(typed)
        self.gaps: list[int] = []
        """Where each argument ends."""
        for argument in arguments:
            self.gaps.append(len(argument) + (self.gaps[-1] + 1 if self.gaps else 0))
        self.depth = 0
        self.spans: list[tuple[int, int, Pool]] = []
        self.last_number = (0, 0)

    def roll(self) -> Expression:
        self.skip_spaces()
        start = self.at
        self.spans = []
        root = self.sum()
        edges = [start, *(edge for span in self.spans for edge in span[:2]), self.at]
        between = tuple(self.plain[a:b] for a, b in zip(edges[::2], edges[1::2], strict=True))
        pools = tuple(span[2] for span in self.spans)
        test = self.test()
        text = self.plain[start : self.at]
        expression = Expression(text, root, pools, between, *_top_level(root), test, self.comment())
        if sum(map(expected_dice, pools)) > MAX_DICE:
            self.fail(TOO_MANY_DICE, start)
        try:
            bounds(expression)
        except DiceError as error:
            self.fail(str(error), start)
        return expression

    def another_roll(self, last: Expression) -> bool:
        end = self.at
        if self.take_spaced(","):
            return True
        self.skip_spaces()
        if not self.peek():
            return False
        if not any(end <= gap < self.at for gap in self.gaps):
            self.fail_on_rest()
        number_start, number_end = self.last_number
        own_word = number_end == end and (number_start == 0 or number_start - 1 in self.gaps)
        word = self.text[self.at :].partition(" ")[0]
        if own_word and (word[0] == "d" or (not last.pools and "d" in word)):
            self.fail(
                "a bare number before dice is ambiguous: write 3d6 for three dice, "
                "3, d6 for two rolls, or -n 3 to repeat a roll",
                number_start,
            )
        return True

    def fail_on_rest(self) -> None:
        rest = self.typed[self.at :]
        if self.peek() == ")":
            self.fail('this ")" closes nothing')
        if self.text[self.at - 1] == " " and self.peek() == "d":
            self.fail("a dice term takes no spaces: write 3d6, or part two rolls with a comma")
        self.fail(f"cannot read {quoted(rest)}")

    def test(self) -> tuple[str, int] | None:
        if operator := self.comparison(spaced=True):
            self.skip_spaces()
            return operator, self.signed_number(operator)
        return None

    def comment(self) -> str | None:
        if not self.take_spaced("#"):
            return None
        start = self.at
        # A comment ends with its argument, unless it was typed as words of its own.
        own_words = start - 2 in self.gaps
        self.at = self.gaps[-1] if own_words else next(gap for gap in self.gaps if gap >= start)
        return self.typed[start : self.at].strip() or None

    def sum(self) -> Node:
        first = self.product()
        rest = []
        while operator := self.take_spaced("+", "-"):
            rest.append((operator, self.product()))
        return Chain(first, tuple(rest)) if rest else first

    def product(self) -> Node:
        first = self.signed()
        rest = []
        while operator := self.take_spaced("*", "x", "/"):
            rest.append(("/" if operator == "/" else "*", self.signed()))
        return Chain(first, tuple(rest)) if rest else first

    def signed(self) -> Node:
        negative = False
        while sign := self.take_spaced("-", "+"):
            negative ^= sign == "-"
        node = self.atom()
        if not negative:
            return node
        return -node if isinstance(node, int) else Chain(0, (("-", node),))

    def atom(self) -> Node:
        self.skip_spaces()
        start = self.at
        if opening := self.take("(", *_FUNCTIONS):
            node = self.bracketed(opening[:-1], start)
            self.label()
            return node
        number = self.number()
        if number is not None and self.take_spaced("dice", "die"):
            pool = Pool(self.plain[start : self.at], number, 6)
        elif self.take("d"):
            pool = read_pool(self, 1 if number is None else number, start)
        elif number is not None:
            self.last_number = (start, self.at)
            self.label()
            return number
        else:
            found = f", not {quoted(self.typed[start:])}" if self.peek() else ""
            self.fail(f"expected dice or a number, as in 2d6+3{found}")
        end = self.at
        if (label := self.label()) is not None:
            pool = pool._replace(label=label)
        self.spans.append((start, end, pool))
        return pool

    def label(self) -> str | None:
        if not self.take_spaced("["):
            return None
        start, end = self.at, self.text.find("]", self.at)
        if end < 0:
            self.fail('this "[" is never closed', start - 1)
        self.at = end + 1
        return self.typed[start:end]

    def bracketed(self, function: str, start: int) -> Node:
        self.depth += 1
        if self.depth > MAX_DEPTH:
            self.fail(f"past the limit of {MAX_DEPTH} levels of nesting", start)
        parts = [self.sum()]
        while function in ("min", "max") and self.take_spaced(","):
            parts.append(self.sum())
        if not self.take_spaced(")"):
            self.skip_spaces()
            self.fail(f'expected ")" to close the one at column {start + len(function) + 1}')
        self.depth -= 1
        first = parts[0]
        if not function:
            return first
        if function in ("min", "max"):
            if len(parts) < 2:
                self.fail(f"{function} needs two values, as in {function}(1, 1d4-1)", start)
            return Chain(first, tuple((function, part) for part in parts[1:]))
        if isinstance(first, Chain):
            *before, (operator, divisor) = first.rest
            if operator == "/" and all(earlier == "*" for earlier, _ in before):
                return Chain(first.first, (*before, (function, divisor)))
        return self.fail(f"{function} takes one division, as in {function}(3d6/2)", start)


def _top_level(root: Node) -> tuple[int, bool]:
    """The flat adds, and whether all else is pools that are added."""
    parts: Sequence[tuple[str, Node]] = [("+", root)]
    if isinstance(root, Chain) and root.rest[0][0] in ("+", "-"):
        parts = [("+", root.first), *root.rest]
    flat = sum(node if sign == "+" else -node for sign, node in parts if isinstance(node, int))
    return flat, all(
        isinstance(node, int) or (isinstance(node, Pool) and sign == "+") for sign, node in parts
    )
