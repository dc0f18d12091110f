"""The fields that hold dice or armour as the games print them, and amounts with `@key`."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import islice, product
from typing import Any, NamedTuple

from fracas.core.dice.bounds import bounds
from fracas.core.dice.misreadings import Misreading
from fracas.core.dice.notation import parse
from fracas.core.dice.scanner import plain_forms
from fracas.core.dice.tree import MAX_LENGTH
from fracas.core.dice.weapons import Weapon, parse_weapon
from fracas.core.errors import DiceError, FracasError, listed, quoted, suggestion
from fracas.core.model.keys.fields import (
    MAX_NUMBER,
    CatalogName,
    Field,
    Held,
    Key,
    Number,
    Schema,
    Text,
    fold_key,
    read_or_name,
    shown,
)
from fracas.core.model.keys.patterns import text_pattern

_SHEET_NUMBER = r"@((?:(?i:target)\.)?[^\W\d]+(?:_[^\W\d]+)*)"
"""Matches a reference to a sheet's number, such as `@iq`, `@range_level` or `@target.st`."""

STRENGTH = "x"
"""The key for `@x`, the strength at which an action is used."""
IN_POOLS = "pools."
"""Starts the key for any other `@NAME` that is no number of the game's sheet."""
OF_THE_TARGET = "target."
"""Starts the key for a number on the sheet of an action's target."""
SHORTFALL = IN_POOLS + "shortfall"
"""The key for what a target missed its save by, unless the user has a pool of that name."""

_WORD = r"(?<![@a-z_])(?<!@target\.)[a-z][a-z_.]*+"
"""A word with no `@` before it."""
_BEFORE_A_NUMBER = r"(?:[+*/]|(?<![a-z])(?:-|x|times|plus|per(?: caster| spell)?)) ?$"
"""The `+` of `1d6+IQ` or the `per` of `1d6 per level`, but not the hyphen of `death-strike`."""
_AFTER_A_NUMBER = r" ?(?:(?:[+*/x]|times|plus) ?[\d(@]|- ?\d+\b|d\d)"
"""The operator after the word in `IQ x 2`, `IQ - 2` or `level d6`, but not in `strike - 2d6`."""

_SAMPLES = (20, 1, 1000, 100_000)
_MOST_SAMPLES = 64


class Amount(NamedTuple):
    text: str
    dice: Weapon
    """If there are `keys`, this holds sample numbers: call `given` for the dice to roll."""
    keys: tuple[str, ...] = ()
    """What the text refers to with `@`: sheet numbers, the strength, and pools."""
    bare: bool = False
    """Whether the text is only notation, with no name or unit."""

    @property
    def warnings(self) -> list[Misreading]:
        # With `@` keys the value depends on the sheet, so only warn about dropped words.
        return [
            misreading
            for misreading in self.dice.misreadings
            if not self.keys or misreading.code == "dropped-words"
        ]

    def given(self, numbers: Sequence[int]) -> Weapon:
        """Substitute `numbers` for the `@` keys. If the dice are invalid, the error lists them."""
        if not self.keys:
            return self.dice
        try:
            return _filled(self.text, tuple(numbers), self.bare)
        except DiceError as error:
            names = [key.removeprefix(IN_POOLS) for key in self.keys]
            named = dict(zip(names, numbers, strict=True))
            values = listed((f"{key} {number}" for key, number in named.items()), "and")
            raise DiceError(
                f"{quoted(self.text)} cannot be rolled with {values}: {error}. Keep the number "
                f"in range with max or min, as in max(1, @{names[0]}-2)"
            ) from None

    def settled(self, numbers: Sequence[int]) -> "Amount":
        """Write `numbers` into the text, in a form that a saved fight can read back."""
        dice = self.given(numbers)
        text = _substituted(plain_forms(self.text), numbers)
        if not dice.dice.pools or dice.high < 0:
            # `3+2` would be read back as dice, so write the total, and then any words.
            words = re.findall(r"[^\W\d](?:[^\W\d]|[.'-])*", text.replace(dice.dice.text, " "))
            text = " ".join([str(int(max(0, min(MAX_NUMBER, dice.high)))), *words])
        return Amount(text, _filled(text, (), False))


def is_on_the_sheet(key: str) -> bool:
    return key != STRENGTH and not key.startswith((IN_POOLS, OF_THE_TARGET))


def _substituted(text: str, numbers: Sequence[int]) -> str:
    rest = iter(numbers)
    filled = re.sub(_SHEET_NUMBER, lambda _: f"({next(rest)})", text)
    # `(3) d6` must lose its space to parse.
    return re.sub(r"\) +(?=[dD][\d%])", ")", filled)


@lru_cache(maxsize=1024)
def _filled(text: str, numbers: tuple[int, ...], bare: bool) -> Weapon:
    filled = _substituted(text, numbers)
    if not bare:
        # `printed=False` keeps `@iq+2` a plain sum.
        return parse_weapon(filled, printed=False, fixed=True, signed=True)._replace(text=text)
    dice = parse(filled)
    low, high, risk = bounds(dice)
    if risk or dice.test:
        raise DiceError(f"{quoted(text)} {f'might {risk}' if risk else 'has a comparison'}")
    return Weapon(text, "", dice, low, high)


def _form(text: str, keys: int, bare: bool) -> Weapon:
    """Parse an amount that has `@` keys without a sheet, by trying sample numbers."""
    alike = [(sample,) * keys for sample in _SAMPLES]
    errors = []
    for numbers in (*alike, *islice(product(_SAMPLES, repeat=keys), _MOST_SAMPLES)):
        try:
            return _filled(text, numbers, bare)
        except DiceError as error:
            errors.append(error)
    raise errors[0]


class AmountField(Field):
    """A field for dice or a number. `printed` is as in `parse_weapon`.

    `@key` may refer to any of `numbers`. With `pools` it may be any other word too, which the
    caller must then look for on a sheet. A `bare` amount has no words, and may be below 0.
    """

    expects = 'dice such as "2d6", or a number'

    def __init__(
        self,
        help: str,
        *,
        printed: bool,
        numbers: Mapping[str, Key],
        pools: bool = False,
        bare: bool = False,
    ) -> None:
        super().__init__(help)
        self.printed = printed
        self.numbers = numbers
        self.pools = pools
        self.bare = bare

    @property
    def stand_in(self) -> Amount:
        return Amount("1", parse_weapon("1", fixed=True))

    def read(self, raw: object) -> Amount:
        if not isinstance(raw, str) and type(raw) is not int:
            raise self.refusal(raw)
        text = Text("").read(raw if isinstance(raw, str) else shown(raw))
        keys = tuple(map(self._key, re.findall(_SHEET_NUMBER, text)))
        self._refuse_bare_keys(text)
        try:
            dice = _form(text, len(keys), self.bare) if keys or self.bare else self._plain(text)
        except DiceError as error:
            raise FracasError(f"cannot be used: {error}.") from None
        if dice.high < 0 and not keys and not self.bare:
            for code, message in dice.misreadings:
                if code == "dice-range":
                    raise FracasError(f"cannot be used: {message}.")
            raise FracasError(f"must be at least 0, not {shown(raw)}.")
        return Amount(text, dice, keys, self.bare)

    def _plain(self, text: str) -> Weapon:
        try:
            return parse_weapon(text, printed=self.printed)
        except DiceError:
            return parse_weapon(text, printed=self.printed, fixed=True)

    def _key(self, word: str) -> str:
        if not self.numbers:
            raise FracasError(f"cannot hold {quoted('@' + word)}: write dice or a number.")
        if name := self._named(word):
            return name
        if self.pools and "." in word:
            return OF_THE_TARGET + self._number_of_the_target(word.partition(".")[2])
        if self.pools:
            return STRENGTH if fold_key(word) == STRENGTH else IN_POOLS + fold_key(word)
        hint = suggestion(f"@{word}", (f"@{name}" for name in self.numbers))
        raise FracasError(f"has {quoted('@' + word)}, which is no number on a sheet.{hint}")

    def _number_of_the_target(self, word: str) -> str:
        if name := self._named(word):
            return name
        hint = suggestion(word, self.numbers)
        raise FracasError(f"has {quoted('@target.' + word)}, which is no number on a sheet.{hint}")

    def _named(self, word: str) -> str | None:
        spelt = fold_key(word)
        keys = self.numbers.values()
        return next((key.name for key in keys if spelt in (key.name, *key.field.also)), None)

    def _refuse_bare_keys(self, text: str) -> None:
        """Refuse a sheet key with no `@`, as in `1d6 per level`: `parse_weapon` would drop it."""
        plain = " ".join(plain_forms(text[:MAX_LENGTH]).lower().split())
        for found in re.finditer(_WORD, plain):
            word = found[0]
            before = plain[: found.start()][-20:]
            after = plain[found.end() :]
            counted = re.search(_BEFORE_A_NUMBER, before) or re.match(_AFTER_A_NUMBER, after)
            if (counted or word == plain) and (name := self._named(word)):
                raise FracasError(
                    f"has {quoted(word)} with no @, so it would not count: write it as in "
                    f'"1d6+@{name}" or "(@{name})d6", or leave it out.'
                )

    def warnings(self, value: Amount) -> list[Misreading]:
        return value.warnings

    def written(self, value: Amount) -> str:
        return value.text

    def schema(self) -> Schema:
        return {"type": ["string", "integer"]}


class Arms(Text):
    expects = 'dice, such as "2d+1"'

    def __init__(
        self, help: str, *, also: tuple[str, ...] = (), printed: bool = True, fixed: bool = False
    ) -> None:
        super().__init__(help, also=also)
        self.printed = printed
        self.fixed = fixed

    @property
    def stand_in(self) -> Weapon:  # type: ignore[override]
        return parse_weapon("1d6")

    def read(self, raw: object) -> Weapon:  # type: ignore[override]
        text = super().read(shown(raw) if type(raw) is int else raw)
        try:
            return parse_weapon(text, printed=self.printed, fixed=self.fixed)
        except DiceError as error:
            where = f" (column {error.column} of {quoted(error.text)})" if error.column else ""
            raise FracasError(f"cannot be used: {error}{where}.") from None

    def warnings(self, value: Weapon) -> tuple[Misreading, ...]:
        return value.misreadings

    def written(self, value: Weapon) -> str:
        return value.text

    def schema(self) -> Schema:
        return {"type": ["string", "integer"] if self.fixed else "string"}


class NamedArms(Arms):
    """A weapon's dice, or its name in a catalog."""

    expects = 'a name from the catalog, or dice such as "2d+1"'

    def read(self, raw: object) -> Any:
        return read_or_name(super().read, raw, "weapon")

    def warnings(self, value: Weapon | CatalogName) -> tuple[Misreading, ...]:
        return () if isinstance(value, CatalogName) else value.misreadings


# A name and one number, as in `Chainmail (3)`, `cloth (2h.s.)` or `3 hits as per chainmail`.
_HITS = r"([0-9]{1,7})(?: ?(?i:hits?\b[^0-9()+]*|h\.?s\.?))?"
_PIECE = rf"(?:[^0-9()+]*[^0-9()+ ,.:-][ ,:]*)?(?:\( *{_HITS} *\)|{_HITS})"
_NONE = r"[Nn][Oo][Nn][Ee]\.?"


ARMOR_SPELLINGS = ("armour", "protection")


class Armor(Number):
    """A number, pieces that are added up as in `leather 6 + target shield 4`, or their names."""

    def __init__(self, help: str, *, also: tuple[str, ...] = (), sort: Held = "armor") -> None:
        super().__init__(help, also=also)
        self.sort = sort

    def read(self, raw: object) -> Any:
        return read_or_name(self.hits, raw, self.sort)

    def hits(self, raw: object) -> int:
        parts = plain_forms(raw).split("+") if isinstance(raw, str) and len(raw) < 300 else []
        if len(parts) == 1 and re.fullmatch(_NONE, parts[0].strip()):
            return 0
        pieces = [re.fullmatch(_PIECE, part.strip()) for part in parts]
        hits = [int(piece[1] or piece[2]) for piece in pieces if piece]
        return super().read(sum(hits) if hits and len(hits) == len(pieces) else raw)

    def written(self, value: int | CatalogName) -> object:
        return value.text if isinstance(value, CatalogName) else value

    def schema(self) -> Schema:
        return super().schema() | {"pattern": text_pattern(".*[0-9A-Za-z].*")}
