"""What each fighter's order will need in the coming round, found by rehearsing that round.

In the rehearsal every roll to hit just misses, every save is just made, and spells do no damage.
So each fighter's turn finds the fight as it stands now, and no rule is written a second time.
"""

from typing import NamedTuple

from fracas.core.analysis.odds import odds
from fracas.core.dice.evaluation import Roll
from fracas.core.dice.sources import Deed, Dice, SeededDice, Stake
from fracas.core.dice.tree import Expression
from fracas.core.model.actions.action import WEAPONS
from fracas.core.model.fight.battle import AnyBattle
from fracas.core.model.fight.encounter import Encounter, play_round
from fracas.core.model.fight.events import Fallback, RandomTarget, Used
from fracas.core.model.fight.fighter import AnyFighter
from fracas.core.model.fight.state import State
from fracas.core.model.orders.order import in_slot


class Risk(NamedTuple):
    """The first roll that a fighter's order hangs on."""

    name: str
    stake: Stake
    is_a_save: bool
    """Whether the roll is the target's, to resist."""
    battle: AnyBattle
    """The battle after the rehearsal."""
    events: list[object]
    """The fighter's own events in the rehearsal."""


def risks(encounter: Encounter, state: State) -> dict[str, Risk]:
    """Return the risk of each fighter whose first order needs a roll, by name."""
    rehearsal = _Rehearsal()
    played = play_round(encounter, state, rehearsal, join=rehearsal.join, listen=rehearsal.listen)
    battle = played.battle
    return {
        name: Risk(name, stake, is_a_save, battle, rehearsal.events.get(name, []))
        for name, (stake, is_a_save) in rehearsal.stakes.items()
    }


def chance_of(stake: Stake) -> float:
    """Return the chance that a roll gets what it needs."""

    def succeeds(dice: Dice) -> bool:
        roll = dice.roll(stake.dice, stake.what)
        if stake.least is not None:
            return roll.reaches(stake.least)
        return stake.most is not None and not roll.reaches(stake.most + 1)

    found = odds(succeeds, bool, bool)
    return (found.success or 0) / found.total


class _Rehearsal(SeededDice):
    """Dice that note the first roll of each fighter's first action."""

    def __init__(self) -> None:
        super().__init__("rehearsal")
        self.players = self
        self.stakes: dict[str, tuple[Stake, bool]] = {}
        self.events: dict[str, list[object]] = {}
        self._settled: set[str] = set()
        """The fighters whose first action is over, is impossible, or has a random target."""
        self._acting = ""
        self._users: dict[str, str] = {}
        """Who last used each spell or item by an order."""
        self._resisted: str | None = None
        """The action that the next roll is a save against."""
        self._total: int | None = None

    def join(self, battle: AnyBattle) -> None:
        self._battle = battle
        battle.before_action = self._start_turn

    def _start_turn(self, fighter: AnyFighter) -> None:
        self._settled.add(self._acting)
        self._acting = fighter.name
        self._resisted = None

    def listen(self, event: object) -> None:
        self.events.setdefault(getattr(event, "actor", None) or "", []).append(event)
        if isinstance(event, Used) and event.kind not in WEAPONS:
            if event.action == self._first_order(event.actor):
                self._users[event.action] = event.actor
        elif (
            isinstance(event, Fallback) and event.order == self._first_order(event.actor)
        ) or isinstance(event, RandomTarget):
            self._settled.add(event.actor)

    def _first_order(self, name: str) -> str:
        orders = in_slot(self._battle.by_name[name].orders, "action")
        if not orders:
            return ""
        return orders[0].word or orders[0].verb

    def aim(self, deed: Deed, other: str) -> None:
        if deed == "resist":
            self._resisted = other
        elif deed == "harm":
            self._total = 0

    def waive(self) -> None:
        pass

    def stake(self, stake: Stake) -> int:
        if stake.least is not None:
            just_made = stake.least
            just_missed = stake.least - 1
        elif stake.most is not None:
            just_made = stake.most
            just_missed = stake.most + 1
        else:
            return 0
        if self._resisted is None:
            self._total = just_missed
            self._note(stake.who, stake, is_a_save=False)
        else:
            self._total = just_made
            if self._resisted in self._users:
                self._note(self._users[self._resisted], stake, is_a_save=True)
        return 0

    def _note(self, name: str, stake: Stake, *, is_a_save: bool) -> None:
        if self._battle.mid_round and name not in self._settled:
            self.stakes.setdefault(name, (stake, is_a_save))

    def roll(self, expression: Expression, what: str, who: str = "", by_face: bool = False) -> Roll:
        total = self._total
        self._total = None
        self._resisted = None
        if total is None:
            return super().roll(expression, what, who, by_face)
        return Roll(total)
