"""Events that come from the GM's commands."""

from typing import TYPE_CHECKING, Literal, NamedTuple

from fracas.core.dice.evaluation import Roll
from fracas.core.model.fight.lineup import SideName
from fracas.core.model.fight.modifiers import Terms

if TYPE_CHECKING:
    from fracas.core.model.random_tables import Picked


class Tested(NamedTuple):
    """A roll that the GM called for. The dice `needed` at most that if `under`, else at least."""

    actor: str
    test: str
    stat: int | None
    bonus: int
    roll: Roll
    needed: int
    under: bool
    success: bool
    margin: int
    ap: int


class ByHand(NamedTuple):
    """The GM hurts or heals. `amount` is null for `all`. The target `had` what is now `left`."""

    target: str
    amount: int | None
    what: Literal["damage", "healing"]
    roll: Roll | None
    stopped: Terms
    had: dict[str, int]
    left: dict[str, int]
    times: float = 1
    by: str | None = None
    """The word under `damage_from` for which the amount is multiplied by `times`."""
    scaled: int | None = None
    """The amount once it is multiplied."""


class SheetRolled(NamedTuple):
    """A number that a sheet gives as `dice` is rolled."""

    target: str
    key: str
    dice: str
    roll: Roll
    amount: int


class Entered(NamedTuple):
    """The party goes to a `room`, which is null for `leave`. `rules` are its own switches."""

    room: str | None
    title: str | None
    first_visit: bool
    again: bool
    unfinished: bool
    rules: dict[str, object]
    notes: str | None


class Added(NamedTuple):
    """Combatants come in on a `side`. They may begin a `new_fight`."""

    names: list[str]
    side: SideName
    new_fight: bool


class CharacterMade(NamedTuple):
    """A `sheet` is made by the book."""

    target: str
    sheet: dict[str, object]


class TableRolled(NamedTuple):
    """A roll on a random table, by `pick`, `add` or `rest`. `bonus` was added to it."""

    table: str
    roll: Roll
    result: str
    bonus: int = 0


def table_rolled(picked: "Picked") -> TableRolled:
    first = picked.steps[0]
    return TableRolled(first.label, first.roll, picked.text, first.bonus)


class SheetSet(NamedTuple):
    """A key of a sheet has a new value. For a switch, `target` is null."""

    target: str | None
    key: str
    before: object
    after: object


class Forgotten(NamedTuple):
    """The saved state of a name that has left the files is dropped."""

    target: str


class Handout(NamedTuple):
    """Several are given a `gift`: each the whole of it, or `shared` among them."""

    gift: str
    shared: bool
    roll: Roll | None


class Gift(NamedTuple):
    """Gold, points or a pool go up or down by `amount`. A pool may be `new`."""

    target: str
    amount: int
    thing: str
    roll: Roll | None
    before: int
    after: int
    new: bool


class Rested(NamedTuple):
    """Time has passed: `seconds`, of which `rounds` were played one by one."""

    seconds: int
    rounds: int


class Recovering(NamedTuple):
    """Nothing of a `pool` came back, and its next point needs `seconds` more of rest."""

    target: str
    pool: str
    seconds: int


class Note(NamedTuple):
    """A line that the GM wrote in the log."""

    note: str


class Ruling(NamedTuple):
    """The GM types a `command` in mid-round. Its events follow, and are about the `targets`."""

    command: str
    targets: list[str]


Event = (
    Tested | ByHand | SheetRolled | Entered | Added | TableRolled | SheetSet | Handout | Gift
    | CharacterMade | Forgotten | Rested | Recovering | Note | Ruling
)  # fmt: skip
