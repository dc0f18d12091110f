"""The field that holds a weapon."""

from fracas.core.dice.weapons import Weapon, parse_weapon
from fracas.core.errors import DiceError, FracasError, quoted
from fracas.core.model.fields import Schema, Text, shown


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

    def plain(self, value: Weapon) -> str:
        return value.text

    def schema(self) -> Schema:
        return {"type": ["string", "integer"] if self.fixed else "string"}
