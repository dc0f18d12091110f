"""The orders of The Fantasy Trip. A new one is a row here, with its name in `VerbName`."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from fracas.core.dice.sources import Dice
from fracas.core.games.tft import handlers
from fracas.core.games.tft.attack import AnyTftBattle
from fracas.core.games.tft.exchange import DefenceKind
from fracas.core.games.tft.fighter import Evaded, Figure, Held, TftOrder, VerbName
from fracas.core.games.tft.sheet import Rules, Sheet
from fracas.core.model.orders.order import FLEE_HELP, PASS_HELP, PASS_SPELLINGS, Verb

Move = Callable[[AnyTftBattle, Dice, Figure, TftOrder, Held], None]


class Handler(NamedTuple):
    move: Move | None = None
    """What the figure does when its turn to act comes."""
    swings: bool = False
    """Whether the move is an attack that needs a hand of its own."""
    meets: DefenceKind | None = None
    holds: Literal["weapon", "shield"] | None = None
    """What the figure must hold, or else the order is impossible."""
    evades: Evaded | None = None


VERBS: tuple[Verb[Sheet, VerbName, Rules, Handler], ...] = (
    Verb(
        "attack",
        "Attacks; twice if given twice. The default.",
        Handler(handlers.attack, swings=True),
        aim="enemy",
        one_of=None,
        takes=("bonus", "flank"),
        also=("fight",),
    ),
    Verb(
        "parry",
        "Meets each blow that hits with a weapon.",
        Handler(meets="parry", holds="weapon"),
        slot="defence",
        one_of="parries",
    ),
    Verb(
        "block",
        "Meets each blow that hits with the shield.",
        Handler(meets="block", holds="shield"),
        slot="defence",
        one_of="blocks",
        needs=lambda sheet, _: {"a shield": sheet.shield or None},
        remedy="add the hits that it stops, as in shield = 1",
    ),
    Verb(
        "defend",
        "Does nothing else, and blows at it roll four dice.",
        Handler(holds="weapon", evades="blows"),
        alone=True,
        takes=(),
    ),
    Verb(
        "dodge",
        "Does nothing else, and missiles at it roll four dice.",
        Handler(evades="missiles"),
        alone=True,
        takes=(),
    ),
    Verb("pass", PASS_HELP, Handler(), alone=True, takes=(), also=PASS_SPELLINGS),
    Verb("flee", FLEE_HELP, Handler(), alone=True, takes=(), also=("run",)),
    Verb("ranged", "", Handler(handlers.shoot), alone=True, one_of=None, listed=False),
    Verb("spell", "", Handler(handlers.perform), alone=True, listed=False),
    Verb("item", "", Handler(handlers.perform), alone=True, takes=(), listed=False),
)
ROWS = {verb.name: verb for verb in VERBS}
