"""The orders of Tunnels & Trolls. A new one is a row here, with its name in `VerbName`."""

from collections.abc import Callable

from fracas.core.games.tnt import actions, handlers, shots, spells
from fracas.core.games.tnt.fighter import TntFighter, TntOrder, VerbName
from fracas.core.games.tnt.sheet import Rules, Sheet
from fracas.core.games.tnt.tally import RoundTally
from fracas.core.model.orders.order import FLEE_HELP, PASS_HELP, PASS_SPELLINGS, Verb

Handler = Callable[[RoundTally, TntFighter, TntOrder], None]


def _shot_needs(sheet: Sheet, rules: Rules) -> dict[str, object]:
    return {"dex": sheet.dex} if rules.shot_attribute == "dex" else {"lk": sheet.lk}


VERBS: tuple[Verb[Sheet, VerbName, Rules, Handler], ...] = (
    Verb(
        "fight",
        "Adds its dice and adds to its side's total. The default.",
        handlers.fight,
        wields=("melee",),
        also=("attack",),
    ),
    Verb("parry", "Holds its weapon's roll back as armour.", handlers.parry, wields=("melee",)),
    Verb(
        "all-out",
        "Trades armour for strength.",
        handlers.all_out,
        wields=("melee",),
        needs=lambda sheet, rules: {"st": sheet.st, "lk": sheet.lk if rules.all_out_luck else 0},
        also=("all-out-attack",),
    ),
    Verb(
        "called-shot",
        "Tries to hit one enemy with its whole total.",
        shots.called_shot,
        aim="enemy",
        needs=_shot_needs,
        wields=("melee",),
    ),
    Verb(
        "killing-blow",
        "A called shot at twice the level, for twice the hits.",
        shots.killing_blow,
        aim="enemy",
        needs=_shot_needs,
        wields=("melee",),
    ),
    Verb(
        "mess-with-mage",
        "Tries to spoil a spell.",
        shots.mess_with_mage,
        aim="enemy",
        needs=lambda sheet, _: {"spd": sheet.spd},
        wields=("melee",),
        also=("mess-with-the-mage",),
    ),
    Verb(
        "cast",
        "Casts its spell, through armour.",
        spells.cast,
        aim="enemy",
        needs=lambda sheet, _: {"iq or spell": sheet.spell or sheet.iq},
    ),
    Verb(
        "shoot",
        "Shoots its missile.",
        shots.shoot,
        aim="enemy",
        needs=lambda sheet, _: {"missile": sheet.missile, "dex": sheet.dex},
    ),
    Verb(
        "first-aid",
        "Tends a dying ally.",
        handlers.first_aid,
        aim="ally",
        needs=lambda sheet, _: {"iq": sheet.iq},
    ),
    Verb(
        "berserk",
        "Rolls matching dice again and again, with no adds, for 2 ST.",
        handlers.berserk,
        needs=lambda sheet, _: {"st": sheet.st},
    ),
    Verb(
        "soak",
        "Also takes hits for the ally named.",
        handlers.soak,
        slot="extra",
        one_of="soaks",
        aim="ally",
        needs=lambda sheet, _: {"lk": sheet.lk},
    ),
    Verb(
        "roll-with-punch",
        "Also avoids hits, at a cost next round.",
        handlers.roll_with_punch,
        slot="extra",
        one_of="punches",
        needs=lambda sheet, rules: {"dex": sheet.dex} if rules.punch_attribute == "dex" else {},
        also=("roll-with-the-punch",),
    ),
    Verb(
        "subdue",
        "Also marks an enemy to be knocked out.",
        handlers.subdue,
        slot="extra",
        one_of="subduals",
        aim="enemy",
    ),
    Verb("pass", PASS_HELP, handlers.stand_by, alone=True, takes=(), also=PASS_SPELLINGS),
    Verb("flee", FLEE_HELP, handlers.stand_by, alone=True, takes=(), also=("run",)),
    Verb("ranged", "", shots.shoot, needs=lambda sheet, _: {"dex": sheet.dex}, listed=False),
    Verb("spell", "", spells.cast_action, listed=False),
    Verb("item", "", actions.use_item, takes=(), listed=False),
)
