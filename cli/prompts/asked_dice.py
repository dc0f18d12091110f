"""Dice that are rolled at the table and typed in."""

from collections.abc import Callable, Sequence

from fracas.cli.prompts.asker import Asker
from fracas.cli.prompts.rolls_ahead import ATTACKS, RollsAhead, split_rolls
from fracas.cli.prompts.typed_dice import Call, Modifier, Sum, Throw, Total, read_call
from fracas.core.dice.bounds import bounds
from fracas.core.dice.evaluation import Roll, Thrown
from fracas.core.dice.scaling import in_one_pool
from fracas.core.dice.sources import Deed, Entrant, RollOff, SeededDice, Stake
from fracas.core.dice.tree import Chain, Expression, Pool, plain
from fracas.core.errors import FracasError, listed

_HOW = "Type the faces (5 4 2) or, unless each die is asked for, their sum. Enter rolls."
_HOW_TO_GO_ON = "A d20 may go on with that fighter's next roll: 14 11 is a strike and damage."


class _RollWithSixes(Roll):
    """A roll typed as a sum with a count of sixes, so its faces do not show them all."""

    def __init__(self, roll: Roll, sixes: int) -> None:
        super().__init__(roll.total, roll.expression, roll.thrown)
        self._sixes = roll.sixes + sixes

    @property
    def sixes(self) -> int:
        return self._sixes


class _NoThrow(Exception):
    """Aborts a roll whose first answer was a total or a modifier, not dice."""

    def __init__(self, call: Total | Modifier) -> None:
        self.call = call


class AskedDice(SeededDice):
    """Asks for each roll. Enter leaves a roll to the seed."""

    def __init__(self, seed: str, asker: Asker | None = None) -> None:
        super().__init__(seed)
        self.players = self
        self._asker = asker or Asker()
        self.rollers = self._asker.rollers
        """Whose dice are asked for in a fight. None asks for every roll, just as it is written."""
        self.on_words: Callable[[str], None] | None = None
        """Called with an answer that starts with a letter, before it is refused."""
        self.modified: Callable[[str, int], None] | None = None
        """Called with the roller's name and the amount when a modifier is typed."""
        self.ahead = RollsAhead(lambda: False)
        """Rolls that were typed early. Only a live round, which replaces this, accepts any."""
        self._forget()

    def _forget(self) -> None:
        self._aim: Aim | None = None
        self._waived = False
        self._made: Roll | None = None
        """A roll already made during `stake`, which the next `roll` returns."""
        self._entrants: dict[str, int] | None = None
        """In a roll-off, the bonuses of those who have yet to roll."""
        self._breaking_tie = False
        self._in_exchange = False

    def start_round(self, number: int, fight: int = 1) -> None:
        super().start_round(number, fight)
        self._forget()

    def aim(self, deed: Deed, other: str) -> None:
        self._aim = (deed, other)
        self._in_exchange = deed in ATTACKS

    def waive(self) -> None:
        self._waived = True

    def stake(self, stake: Stake) -> int:
        by = self._try(stake, by_face=stake.counts_sixes)
        if by and self.modified:
            self.modified(stake.who, by)
        return by

    def roll(self, expression: Expression, what: str, who: str = "", by_face: bool = False) -> Roll:
        adds = modifier = 0
        if self._entrants is not None:
            self._waived = self._breaking_tie or who not in self._entrants
            adds = self._entrants.pop(who, 0)
        while self._made is None:
            modifier += self._try(Stake(_plus(expression, modifier), what, who, adds=adds), by_face)
        made = self._made
        self._made = None
        self._aim = None
        self._waived = False
        return made

    def roll_off(self, entrants: Sequence[Entrant], sides: int, what: str) -> RollOff:
        self._entrants = dict(entrants)
        settled = super().roll_off(entrants, sides, what)
        self._forget()
        return settled

    def break_tie(self, names: Sequence[str], sides: int, what: str) -> RollOff:
        self._breaking_tie = True
        return super().break_tie(names, sides, what)

    def _try(self, stake: Stake, by_face: bool) -> int:
        """Make a roll, store it in `_made` and return 0; or return a typed modifier instead."""
        self._typed_ahead = self.ahead.start_roll(stake.who, self._aim and self._aim[0])
        # A roll that was typed ahead is used even if it cannot matter, so the next keeps its place.
        self._wanted = self._typed_ahead or self._is_asked_for(stake)
        self._stake = stake
        self._by_face = by_face
        self._first = True
        self._sixes = 0
        try:
            made = super().roll(self._start_throwing(stake.dice), stake.what, stake.who, by_face)
        except _NoThrow as answer:
            if isinstance(answer.call, Modifier):
                return answer.call.by
            made = Roll(answer.call.points - stake.adds)
            self._sixes = answer.call.sixes or 0
        self._made = _RollWithSixes(made, self._sixes) if self._sixes else made
        return 0

    def _is_asked_for(self, stake: Stake) -> bool:
        if self.rollers is None:
            return True
        return stake.who in self.rollers and not self._waived and not _is_foregone(stake)

    def _start_throwing(self, dice: Expression) -> Expression:
        """Ask for all of a roll's dice at once, if they are alike. Return the dice to work out."""
        self._handful: list[int] | Sum | None = None
        """What is left of the answer to that question."""
        self._again = False
        if not self._wanted or self.rollers is None or not _is_one_handful(dice):
            self._part = 0
            self._parts = len(dice.pools)
            return dice
        self._part = 1
        self._parts = 1
        self._pool = plain(sum(pool.dice for pool in dice.pools), dice.pools[0].sides).pools[0]
        merged = in_one_pool(dice)
        if merged is None:
            self._handful = self._ask(Throw(self._pool.dice, self._pool.sides))
            return dice
        self._handful = self._ask(self._throw_of(self._pool))
        if isinstance(self._handful, Sum):
            return merged
        return dice

    def _throw_of(self, pool: Pool) -> Throw:
        only_doubles_matter = pool.matching and pool.dice == 2 and not self._by_face
        return Throw(
            pool.dice,
            pool.sides,
            sum_will_do=pool.bare and not self._by_face,
            counts_sixes=pool.bare and self._stake.counts_sixes,
            odd_sum_will_do=self.rollers is not None and only_doubles_matter,
        )

    def throw_pool(self, pool: Pool, who: str, by_face: bool) -> Thrown:
        self._pool = pool
        self._again = False
        self._part += 1
        self._asking = self._wanted and pool.dice > 0
        self._faces: list[int] | None = None
        if self._asking:
            call = self._call_for(pool)
            if isinstance(call, Sum):
                self._sixes += call.sixes
                return Thrown(pool, call.points, None)
            self._faces = call
        return super().throw_pool(pool, who, by_face)

    def _call_for(self, pool: Pool) -> list[int] | Sum:
        handful = self._handful
        if handful is None:
            return self._ask(self._throw_of(pool))
        if isinstance(handful, Sum):
            return handful
        self._handful = handful[pool.dice :]
        return handful[: pool.dice]

    def faces(self, dice: int, sides: int) -> list[int]:
        if not self._asking:
            return super().faces(dice, sides)
        faces = self._faces
        self._faces = None
        if faces is None:
            self._again = True
            call = self._ask(Throw(dice, sides))
            assert isinstance(call, list)
            faces = call
        # Once Enter leaves a roll to the seed, its rerolls and explosions use the seed too.
        self._asking = bool(faces)
        return faces or super().faces(dice, sides)

    def _ask(self, throw: Throw) -> list[int] | Sum:
        call = self._early_call(throw) if self._typed_ahead else None
        if call is None:
            call = self._asked_call(throw)
        if isinstance(call, Total) and call.sixes is None and throw.counts_sixes:
            self._asker.explain(f"  That counts no sixes: ={call.points}/2 would have two.")
        if isinstance(call, Total | Modifier):
            raise _NoThrow(call)
        self._first = False
        return call

    def _early_call(self, throw: Throw) -> Call | None:
        """Return what was typed ahead for a throw, or None if it must be asked for after all."""
        last = self._pool.bare and self._part == self._parts
        try:
            call = self.ahead.take(throw, ends_the_roll=last)
            return None if call is None else self._checked(call)
        except FracasError as slip:
            self.ahead.drop()
            what = self._stake.what.replace("to hit", "roll to hit")
            self._asker.remark(f"What was typed for the {what} will not do. {slip}")
            return None

    def _asked_call(self, throw: Throw) -> Call:
        stake = self._stake
        is_a_d20 = (throw.dice, throw.sides) == (1, 20)
        # Only a strike and a defence need a number, and only they have a roll after them.
        goes_on = is_a_d20 and stake.least is not None and self._in_exchange
        goes_on = goes_on and self.ahead.in_a_round()

        def read_one(answer: str) -> Call:
            return self._checked(read_call(answer, throw))

        def read(answer: str) -> tuple[Call, list[str]]:
            if self.on_words and answer[:1].isalpha():
                self.on_words(answer)
            call, rolls = split_rolls(answer, read_one, allowed=goes_on)
            if rolls and (not call or isinstance(call, Modifier)):
                return read_one(answer), []  # No die comes first, so refuse the whole answer.
            return call, rolls

        self._asker.explain(_HOW)
        if goes_on:
            self._asker.explain(_HOW_TO_GO_ON)
        part = (self._part, self._parts)
        asked = question(stake, self._aim, self._pool, throw, part=part, again=self._again)
        call, rolls = self._asker.ask(asked, read)
        if rolls:
            self.ahead.keep(stake.who, rolls, rolls=1)
        return call

    def _checked(self, call: Call) -> Call:
        if isinstance(call, Total | Modifier) and not self._first:
            raise FracasError("This roll has begun, so only its dice will do.")
        if isinstance(call, Total):
            self._check_total(call)
        return call

    def _check_total(self, total: Total) -> None:
        stake = self._stake
        if self._by_face and not stake.counts_sixes:
            raise FracasError("Each die counts here, so type the faces.")
        low, high = (end + stake.adds for end in bounds(stake.dice)[:2])
        if not low <= total.points <= high:
            limit = f"at least {low}" if total.points < low else f"at most {high}"
            raise FracasError(f"With its adds, this roll comes to {limit}.")
        if (total.sixes or 0) * 5 > total.points - low:
            raise FracasError(f"{total.points} is too little for so many sixes.")


def _plus(expression: Expression, by: int) -> Expression:
    if not by:
        return expression
    return expression._replace(
        text=f"{expression.text}{by:+}",
        root=Chain(expression.root, (("+", by),)),
        between=(*expression.between[:-1], f"{expression.between[-1]}{by:+}"),
        flat=expression.flat + by,
    )


def _is_one_handful(dice: Expression) -> bool:
    """Whether several pools are thrown together, as two weapons' are, or a strong spell's."""
    pools = dice.pools
    if len(pools) < 2 or dice.nested:
        return False
    alike = all(pool.bare and pool.sides == pools[0].sides for pool in pools)
    return alike and (dice.additive or len(set(pools)) == 1)


def _is_foregone(stake: Stake) -> bool:
    """Whether a roll is certain to succeed or to fail, and nothing else depends on it."""
    low, high, _ = bounds(stake.dice)
    if stake.graded:
        return False
    if stake.least is not None:
        return not low < stake.least <= high
    return stake.most is not None and not low <= stake.most < high


Aim = tuple[Deed, str]

_DEEDS: dict[Deed, str] = {
    "attack": "{who} attacks {other}",
    "shoot": "{who} shoots at {other}",
    "strike": "{who} strikes at {other}",
    "breathe": "{who} breathes on {other}",
    "harm": "{who}: {what} on {other}",
    "help": "{who}: {what} for {other}",
    "resist": "{who}: {what} to resist {other}",
}


def question(
    stake: Stake, aim: Aim | None, pool: Pool, throw: Throw, *, part: tuple[int, int], again: bool
) -> str:
    """Word the prompt for a roll, as in `Ash shoots at Orc 2, needs 11 or less (3d6)?`."""
    subject = f"{stake.who}: {stake.what}" if stake.who else stake.what
    if aim and stake.who and aim[1] != stake.who and stake.what != f"save against {aim[1]}":
        subject = _DEEDS[aim[0]].format(who=stake.who, what=stake.what, other=aim[1])
    if again:
        subject += " again"
    if stake.least is not None:
        subject += f", needs {stake.least} or more{' in all' if again else ''}"
    elif stake.most is not None:
        subject += f", needs {stake.most} or less"

    wanted = [f"{throw.dice}d{throw.sides}"]
    number, parts = part
    if stake.who and parts > 1:
        wanted.append(f"part {number} of {parts}")
    if throw.dice > 1 and not throw.sum_will_do:
        wanted.append("each die")
    if pool.own_values and not pool.fate:
        wanted.append(f"by its place among {listed(map(str, pool.own_values), 'and')}")
    if adds := stake.adds + stake.dice.flat:
        wanted.append(f"before the {adds:+}")
    return f"{subject} ({', '.join(wanted)})?"
