"""The order in which figures act in a turn."""

from heapq import heappop, heappush

from fracas.core.dice.sources import Dice
from fracas.core.games.tft import events
from fracas.core.games.tft.attack import AnyTftBattle
from fracas.core.games.tft.fighter import Figure
from fracas.core.games.tft.sheet import goes_first
from fracas.core.model.actions.using import Use

Ranked = tuple[Figure, int]
"""A figure with its adjDX."""


class TurnOrder:
    """The figures that have yet to act. The next is the one with the highest adjDX right now.

    Figures whose action goes `first` act before all others. A tie keeps the starting order.
    """

    def __init__(self, ranked: list[Ranked], first: int) -> None:
        """`ranked` is the starting order, and the `first` so many of it go first."""
        self._figures: list[Figure] = []
        self._first = first
        self._waiting: dict[Figure, int] = {}
        self._heap: list[tuple[bool, int, int]] = []
        for place, (figure, adj_dx) in enumerate(ranked):
            self._figures.append(figure)
            self._waiting[figure] = place
            self._heap.append((place >= first, -adj_dx, place))
        self._acting: Figure | None = None

    def has_yet_to_act(self, figure: Figure) -> bool:
        """Whether a figure's place in the order is still to come, or has just come."""
        return figure in self._waiting or figure is self._acting

    def take_next(self) -> Figure | None:
        while self._heap:
            _, rank, place = heappop(self._heap)
            figure = self._figures[place]
            if figure not in self._waiting:
                continue
            if figure.adj_dx == -rank:
                del self._waiting[figure]
                self._acting = figure
                return figure
            self.update(figure)
        return None

    def update(self, figure: Figure) -> None:
        """Queue a figure by its present adjDX. Call this for a rise: `take_next` notices a fall."""
        if figure in self._waiting:
            place = self._waiting[figure]
            heappush(self._heap, (place >= self._first, -figure.adj_dx, place))


def starting_order(battle: AnyTftBattle, dice: Dice, figures: list[Figure]) -> TurnOrder:
    """Order the figures by adjDX, after any whose action goes first, and roll to settle ties."""
    first = []
    for figure in battle.with_actions:
        if figure.may_go_first and _goes_first(battle, figure):
            first.append(figure)
    ties: dict[str, list[int]] = {}
    if first:
        chosen = set(first)
        others = [figure for figure in figures if figure not in chosen]
        order = _ranked(battle, dice, first, ties) + _ranked(battle, dice, others, ties)
    else:
        order = _ranked(battle, dice, figures, ties)
    if battle.emit:
        adj_dx = {figure.name: rank for figure, rank in order}
        battle.emit(events.TurnOrder(adj_dx, ties, first=[figure.name for figure in first]))
    return TurnOrder(order, len(first))


def _goes_first(battle: AnyTftBattle, figure: Figure) -> bool:
    for order, _ in figure.stance.moves:
        action = order.action
        if action and goes_first(action) and action.name not in figure.reloading:
            return Use(battle, figure, order).lack() is None
    return False


def _ranked(
    battle: AnyTftBattle, dice: Dice, figures: list[Figure], ties: dict[str, list[int]]
) -> list[Ranked]:
    """Sort figures by adjDX, highest first. Store the rolls that break ties in `ties`."""
    groups: dict[int, list[Figure]] = {}
    for figure in figures:
        groups.setdefault(figure.adj_dx, []).append(figure)
    order: list[Ranked] = []
    for adj_dx in sorted(groups, reverse=True):
        group = groups[adj_dx]
        if len(group) > 1:
            settled = dice.break_tie([figure.name for figure in group], 6, "tie for order")
            if battle.emit:
                for figure, rolls in zip(group, settled.rolls, strict=True):
                    ties[figure.name] = [roll.total for roll in rolls]
            group = [group[entrant] for entrant in settled.order]
        for figure in group:
            order.append((figure, adj_dx))
    return order
