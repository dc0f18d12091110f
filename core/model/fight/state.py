"""The state of a fight between rounds."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal, NamedTuple, get_args

from fracas.core.model.fight.lineup import Identity
from fracas.core.model.keys.fields import (
    MAX_NUMBER,
    Choice,
    Flag,
    NamedTable,
    Number,
    Record,
    Several,
    Text,
    declared,
)

MAX_DAMAGE = 2**62


Whereabouts = Literal["here", "away", "withdrew", "beaten"]


class Summons(NamedTuple):
    """How a combatant was summoned."""

    by: Annotated[str, Text("Its summoner.")] = ""
    action: Annotated[str, Text("The action that called it.")] = ""
    rounds: Annotated[int | None, Number("The whole rounds that it has left.", 1)] = None
    upkeep: Annotated[int | None, Number("The points that it costs in each round.")] = None
    arrived: Annotated[bool, Flag("If false, it comes at the start of the next round.")] = False

    def table(self) -> dict[str, object]:
        return {key: value for key, value in self._asdict().items() if value is not None}


class Marks(NamedTuple):
    """The saved values ("marks") of a combatant in every game. `effects` is a mark too."""

    damage: Annotated[
        int, Number("Damage taken on top of the sheet's wounds.", -MAX_DAMAGE, MAX_DAMAGE)
    ] = 0
    fled: Annotated[bool, Flag("Whether it has left the fight.")] = False
    dead: Annotated[bool, Flag("It died in an earlier room, whatever this room's rules.")] = False
    perished: Annotated[bool, Flag("It died of something other than wounds.")] = False
    whereabouts: Annotated[
        Whereabouts | None,
        Choice(
            "It was brought back, removed, removed as the last of its side, or beaten earlier.",
            get_args(Whereabouts),
        ),
    ] = None
    gifts: Annotated[
        Mapping[str, int],
        NamedTable("Gold and xp that were given to it.", Number("", -MAX_DAMAGE, MAX_DAMAGE)),
    ] = {}
    joined: Annotated[
        int, Number("The round in which it came in, where that matters.", 0, MAX_DAMAGE)
    ] = 0
    spent: Annotated[
        Mapping[str, int],
        NamedTable("What is gone from each pool.", Number("", 0, MAX_DAMAGE), most=MAX_NUMBER),
    ] = {}
    reloading: Annotated[
        Mapping[str, int],
        NamedTable(
            "The orders that each action still takes to reload.", Number("", 1), most=MAX_NUMBER
        ),
    ] = {}
    ordered: Annotated[
        tuple[str, ...], Several(Text("Orders from `play`, which replace its sheet's."))
    ] = ()
    ordered_once: Annotated[
        tuple[str, ...], Several(Text("Orders for the coming round, which replace all others."))
    ] = ()
    met: Annotated[
        tuple[str, ...], Several(Text("The actions with `once` that it has met in this fight."))
    ] = ()
    absorbed: Annotated[
        Mapping[str, int],
        NamedTable(
            "What each ward on its sheet has taken, or 1 for an effect that a wound has ended.",
            Number(""),
        ),
    ] = {}
    summons: Annotated[
        Summons | None,
        Record("How it was summoned.", declared(Summons), lambda given: Summons(**given)),
    ] = None
    rested: Annotated[
        Mapping[str, int],
        NamedTable(
            "The seconds of rest that it has had since each pool was last full.",
            Number("", 0, MAX_DAMAGE),
            most=MAX_NUMBER,
        ),
    ] = {}


MarkName = Literal[
    "damage",
    "fled",
    "dead",
    "perished",
    "whereabouts",
    "gifts",
    "joined",
    "spent",
    "reloading",
    "ordered",
    "ordered_once",
    "met",
    "absorbed",
    "summons",
    "rested",
    "effects",
]


class Marked(NamedTuple):
    """One combatant's saved state: the marks that differ from their defaults."""

    group: str
    marks: Mapping[str, Any]

    def mark(self, name: MarkName) -> Any:
        """Return one of the marks that every game has, or None if it is at its default."""
        return self.marks.get(name)


UNMARKED = Marked("", {})


class State(NamedTuple):
    round: int = 0
    """Rounds played, including those in which only the dying were tended."""
    fought: int = 0
    seed: str | None = None
    combatants: Mapping[Identity, Marked] = {}
    fight: int = 1
    """Which fight of its campaign this is."""
    answers: tuple[str, ...] = ()
    """What the players have typed for the coming round: questions, each with its answer."""
