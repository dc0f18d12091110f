"""Orders that are typed at the round's prompt, as in `bors attack:orc2,rear`."""

import re
from collections.abc import Iterator, Sequence

from fracas.cli.commands.play.session import Session
from fracas.cli.fight.live.order_warnings import risk_words, unpaid_warnings
from fracas.cli.fight.narration.lines import words_of
from fracas.cli.fight.narration.status_text import orders_words
from fracas.cli.output.tables import Table
from fracas.core.analysis.risks import risks
from fracas.core.campaign.orders import (
    OrderChange,
    change_orders,
    for_the_coming_round,
    one_round_orders_in,
    standing_orders_in,
    with_changed_orders,
)
from fracas.core.dice.scanner import plain_forms
from fracas.core.errors import FracasError
from fracas.core.model.fight.battle import AnyBattle
from fracas.core.model.fight.encounter import Encounter
from fracas.core.model.fight.fighter import AnyFighter


def orders_given(encounter: Encounter, battle: AnyBattle, fighters: Sequence[AnyFighter]) -> Table:
    """List the fighters' new orders, each with what its roll will need."""
    name_index = encounter.name_index()
    needs = _what_orders_need(encounter, battle, fighters)
    rows = [
        [fighter.name, orders_words(encounter, name_index, battle, fighter)] for fighter in fighters
    ]
    if any(needs.values()):
        rows = [[name, orders, needs.get(name, "")] for name, orders in rows]
    return Table(rows)


def _what_orders_need(
    encounter: Encounter, battle: AnyBattle, fighters: Sequence[AnyFighter]
) -> dict[str, str]:
    words = words_of(encounter.game.key)
    try:
        found = risks(encounter, battle.opening)
        names = (fighter.name for fighter in fighters if fighter.name in found)
        return {name: risk_words(words, found[name]) for name in names}
    except FracasError:
        # The odds are out of reach, or the round has a fault that playing it will report.
        return {}


def remarks_on(
    typed: str, encounter: Encounter, battle: AnyBattle, fighters: Sequence[AnyFighter]
) -> Iterator[str]:
    """Explain a bare bonus, which looks like damage, and warn of orders that cannot be paid for."""
    given = [(fighter, fighter.orders_in(battle.round + 1)) for fighter in fighters]
    if found := re.fullmatch(r"([+-]) ?([0-9]+)", plain_forms(typed)):
        (sign, points) = found.groups()
        (first, (order, *_)) = given[0]
        unit = words_of(encounter.game.key).round
        word = order.word or order.verb
        yield f"  The {sign}{points} changes the roll for {word}, for one {unit}."
        other = "To deal damage: hurt" if sign == "-" else "To heal: heal"
        yield f"  {other} {first.name} {points}"
    yield from (f"  {warning}" for warning in unpaid_warnings(battle, given))


class RoundOrders:
    """The changes of orders that are typed before one round. Each is saved at once."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._earlier: list[OrderChange] = []

    @property
    def encounter(self) -> Encounter:
        fight = self._session.fight
        return for_the_coming_round(fight.encounter, fight.state)

    def change(self, places: Sequence[int], text: str) -> None:
        fight = self._session.fight
        before = OrderChange(standing_orders_in(fight.state), one_round_orders_in(fight.state))
        self._keep(change_orders(fight.encounter, fight.state, places, text))
        self._earlier.append(before)

    def take_back(self) -> bool:
        """Undo the last change of orders. Return False if there was none."""
        if not self._earlier:
            return False
        self._keep(self._earlier[-1])
        self._earlier.pop()
        return True

    def _keep(self, change: OrderChange) -> None:
        fight = self._session.fight
        state = with_changed_orders(fight.encounter, fight.state, change)
        if state != fight.state:
            self._session.save(state, step=True)
