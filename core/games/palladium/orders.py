"""The orders of Palladium. A new one is a row here, with its name in `VerbName`."""

from collections.abc import Callable
from functools import partial

from fracas.core.dice.sources import Dice
from fracas.core.games.palladium import handlers
from fracas.core.games.palladium.attack import DEFENCES, AnyPalladiumBattle
from fracas.core.games.palladium.events import StrikeKind
from fracas.core.games.palladium.fighter import PalladiumFighter, PalladiumOrder, VerbName
from fracas.core.games.palladium.sheet import Rules, Sheet
from fracas.core.model.actions.action import WEAPONS
from fracas.core.model.orders.order import FLEE_HELP, PASS_HELP, PASS_SPELLINGS, Verb

Offence = Callable[[AnyPalladiumBattle, Dice, PalladiumFighter, PalladiumOrder], None]
Row = Verb[Sheet, VerbName, Rules, Offence | None]


def _called(name: StrikeKind, help: str) -> Row:
    return Verb(
        name, help, partial(handlers.strike, kind=name), aim="enemy", one_of=None, wields=WEAPONS
    )


def _defence(name: VerbName, help: str, *also: str) -> Row:
    return Verb(name, help, None, slot="defence", one_of="defences", also=also)


VERBS: tuple[Row, ...] = (
    Verb(
        "strike",
        "Makes its attacks. The default.",
        handlers.strike,
        aim="enemy",
        one_of=None,
        wields=WEAPONS,
        also=("attack", "fight"),
    ),
    _called("called-broad", "Aims at a broad mark, which any hit finds."),
    _called("called-small", "Aims at a small mark, and misses unless critical."),
    _called("called-field", "Aims at a small mark on a larger one."),
    Verb(
        "breath",
        "Breathes first, on `A+B` or on all.",
        handlers.breathe,
        aim="enemy",
        many=True,
        one_of=None,
        needs=lambda sheet, _: {"its damage": sheet.breath},
        remedy='add it, as in breath = "6d6"',
        also=("breathe",),
    ),
    Verb("rearm", "Takes up a lost weapon.", handlers.rearm, one_of=None, takes=()),
    *(_defence(name, row.help, *row.also) for name, row in DEFENCES.items()),
    Verb("pass", PASS_HELP, handlers.stand_by, one_of=None, takes=(), also=PASS_SPELLINGS),
    Verb("flee", FLEE_HELP, None, alone=True, takes=(), also=("run",)),
    Verb("spell", "", handlers.perform, one_of=None, takes=(), listed=False),
    Verb("item", "", handlers.perform, one_of=None, takes=(), listed=False),
)
