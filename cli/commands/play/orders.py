"""Orders that are typed at the round's prompt, as in `bors attack:orc2,rear`."""

from collections.abc import Sequence

from fracas.cli.commands.play.session import Session
from fracas.core.between.orders import (
    OrderChange,
    Ordered,
    apply_standing_orders,
    change_orders,
    standing_orders_in,
    with_standing_orders,
)
from fracas.core.model.encounter import Encounter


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
            self._session.amend(state)
        self._once = once
