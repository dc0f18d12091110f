"""The state of a fight between rounds."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal, NamedTuple, get_args

from fracas.core.model.fields import MAX_NUMBER, Choice, Flag, NamedTable, Number, Several, Text
from fracas.core.model.lineup import Identity

MAX_DAMAGE = 2**62


Whereabouts = Literal["here", "away", "withdrew", "beaten"]


class Marks(NamedTuple):
    """The saved values ("marks") of a combatant in every game. `effects` is a mark too."""

    damage: Annotated[
        int, Number("Damage taken on top of the sheet's wounds.", -MAX_DAMAGE, MAX_DAMAGE)
    ] = 0
    fled: Annotated[bool, Flag("Whether it has left the fight.")] = False
    dead: Annotated[bool, Flag("It died in an earlier room, whatever this room's rules.")] = False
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


MarkName = Literal[
    "damage",
    "fled",
    "dead",
    "whereabouts",
    "gifts",
    "joined",
    "spent",
    "reloading",
    "ordered",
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
