"""The fields that hold a weapon and armour, as the games print them."""

import re

from fracas.core.dice.misreadings import Misreading
from fracas.core.dice.scanner import plain_forms
from fracas.core.dice.weapons import Weapon, parse_weapon
from fracas.core.errors import DiceError, FracasError, quoted
from fracas.core.model.fields import Number, Schema, Text, shown
from fracas.core.model.patterns import text_pattern


class Arms(Text):
    expects = 'dice, such as "2d+1"'

    def __init__(
        self, help: str, *, also: tuple[str, ...] = (), printed: bool = True, fixed: bool = False
    ) -> None:
        super().__init__(help, also=also)
        self.printed, self.fixed = printed, fixed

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


# A name and one number, as in `Chainmail (3)` or `leather stops 2`.
_HITS = r"([0-9]{1,7})(?: hits?)?"
_PIECE = rf"(?:[^0-9()+]*[^0-9()+ ,.:-][ ,:]*)?(?:\( *{_HITS} *\)|{_HITS})"


class Armor(Number):
    """A number, or named pieces that are added up, as in `leather 6 + target shield 4`."""

    def read(self, raw: object) -> int:
        parts = plain_forms(raw).split("+") if isinstance(raw, str) and len(raw) < 300 else []
        pieces = [re.fullmatch(_PIECE, part.strip()) for part in parts]
        hits = [int(piece[1] or piece[2]) for piece in pieces if piece]
        return super().read(sum(hits) if hits and len(hits) == len(pieces) else raw)

    def schema(self) -> Schema:
        return super().schema() | {"pattern": text_pattern(".*[0-9].*")}
