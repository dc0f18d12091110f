"""A source of dice for comparing orders: one combatant's rolls never shift another's."""

from random import Random
from zlib import crc32

from fracas.core.dice.evaluation import Roll
from fracas.core.dice.quick import QuickDice
from fracas.core.dice.tree import Expression


class _Stream:
    def __init__(self, who: str, what: str) -> None:
        # `hash` would differ from one process to the next.
        self.code = crc32(f"{who}\n{what}".encode())
        self.generator = Random(0)
        self.fight = -1


class LabelledDice(QuickDice):
    """Gives each label its own stream in each fight, so that plans share luck. Slow to seed."""

    def __init__(self, seed: str) -> None:
        super().__init__(seed)
        self.trace = 0
        """A checksum of all that was rolled, whatever the order of the fights."""
        self._fight = 0
        self._streams: dict[tuple[str, str], _Stream] = {}

    def start_fight(self, number: int) -> None:
        self._fight = number

    def roll(self, expression: Expression, what: str, who: str = "", by_face: bool = False) -> Roll:
        code = self._switch_to(who, what)
        return self._traced(code, super().roll(expression, what, who, by_face))

    def pool(self, dice: int, sides: int, what: str, who: str = "", by_face: bool = False) -> Roll:
        code = self._switch_to(who, what)
        return self._traced(code, super().pool(dice, sides, what, who, by_face))

    def _switch_to(self, who: str, what: str) -> int:
        try:
            stream = self._streams[who, what]
        except KeyError:
            stream = self._streams[who, what] = _Stream(who, what)
        if stream.fight != self._fight:
            stream.fight = self._fight
            stream.generator.seed((stream.code << 128) + self._family + self._fight)
        self._random = stream.generator.random
        return stream.code

    def _traced(self, code: int, roll: Roll) -> Roll:
        self.trace += code * (2 * roll.total + 1)
        return roll
