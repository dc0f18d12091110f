"""Orders that are typed at the round's prompt, as in `bors attack:orc2,rear`."""

import re
from collections.abc import Iterator, Sequence

from fracas.cli.commands.play.session import Session
from fracas.cli.fight.live.order_warnings import unpaid_warnings
from fracas.cli.fight.narration.lines import words_of
from fracas.core.campaign.orders import (
    OrderChange,
    Ordered,
    apply_standing_orders,
    change_orders,
    standing_orders_in,
    with_standing_orders,
)
from fracas.core.dice.scanner import plain_forms
from fracas.core.model.fight.battle import AnyBattle
from fracas.core.model.fight.encounter import Encounter
from fracas.core.model.fight.fighter import AnyFighter


def remarks_on(
    typed: str, encounter: Encounter, battle: AnyBattle, fighters: Sequence[AnyFighter]
) -> Iterator[str]:
    """Explain a bare bonus, which looks like damage, and warn of orders that cannot be paid for."""
    given = [(fighter, fighter.orders_in(battle.round + 1)) for fighter in fighters]
    if found := re.fullmatch(r"([+-]) ?([0-9]+)", plain_forms(typed)):
        (sign, points), (first, (order, *_)) = found.groups(), given[0]
        unit, word = words_of(encounter.game.key).round, order.word or order.verb
        yield f"  The {sign}{points} changes the roll for {word}, for one {unit}."
        other = "To deal damage: hurt" if sign == "-" else "To heal: heal"
        yield f"  {other} {first.name} {points}"
    yield from (f"  {warning}" for warning in unpaid_warnings(battle, given))


class RoundOrders:
    """The order changes typed for one round. Standing orders are saved at once."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._once: Ordered = {}
        self._earlier: list[OrderChange] = []

    @property
    def encounter(self) -> Encounter:
        return apply_standing_orders(self._session.fight.encounter, self._once)[0]

    def change(self, places: Sequence[int], text: str) -> None:
        fight = self._session.fight
        before = OrderChange(standing_orders_in(fight.state), self._once)
        self._keep(*change_orders(fight.encounter, fight.state, self._once, places, text))
        self._earlier.append(before)

    def take_back(self) -> bool:
        """Undo the last change of orders. Return False if there was none."""
        if not self._earlier:
            return False
        self._keep(*self._earlier[-1])
        self._earlier.pop()
        return True

    def _keep(self, standing: Ordered, once: Ordered) -> None:
        fight = self._session.fight
        state = with_standing_orders(fight.encounter, fight.state, standing)
        if state != fight.state:
            self._session.save(state, step=True)
        self._once = once
