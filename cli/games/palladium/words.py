"""A Palladium melee round in words, second by second."""

from typing import assert_never

from fracas.cli.fight.narration.lines import Line, Words, at_second
from fracas.cli.games.palladium.brief import DEEDS, brief
from fracas.cli.games.palladium.rolls import damage_words, reaction_words, strike_words
from fracas.cli.output.streams import counted
from fracas.core.games.palladium import events
from fracas.core.games.palladium.fighter import PalladiumFighter

_ATTACKS: dict[events.StrikeKind, str] = {"strike": "strikes at", "breath": "breathes on"}
_REACTIONS = {"parry": "parries", "dodge": "dodges", "entangle": "entangles"}
_LOST: dict[events.Hindrance, str] = {
    "time": "has no time",
    "pinned": "is pinned",
    "entangling": "tried to entangle",
    "busy": "is still busy",
}
_TERMS = {"asdc": "ASDC", "sdc": "SDC", "not-mega": "that is no M.D.", "armor-ward": "ward"}


def _event(event: events.Event) -> Line:
    match event:
        case events.Initiative():
            totals_of = {
                name: f" {'/'.join(map(str, totals))}" for name, totals in event.totals.items()
            }
            return Line(
                "Initiative", ", ".join(name + totals_of.get(name, "") for name in event.order)
            )
        case events.Strike():
            attacks = _ATTACKS.get(
                event.kind, f"calls a {event.kind.removeprefix('called-')} shot on"
            )
            attacks = "shoots at" if event.ranged and event.kind == "strike" else attacks
            how = f" with {event.weapon}" if event.weapon else ""
            how += ", unseen" if event.sneak else ""
            roll = strike_words(
                event.roll,
                event.strike,
                event.outcome,
                event.needed,
                event.natural_ar,
                event.modifiers,
            )
            return Line(
                event.actor, f"{attacks} {event.target}{how}: {roll}", at_second(event.second)
            )
        case events.Defense():
            how_it_went = reaction_words(
                event.roll,
                event.total,
                event.strike,
                critical=event.critical,
                success=event.success,
                blunted=event.blunted,
                modifiers=event.modifiers,
            )
            if event.kind in _REACTIONS:
                return Line(event.actor, f"{_REACTIONS[event.kind]}, {how_it_went}")
            halved = ": halved" if event.success else ""
            return Line(event.actor, f"rolls with impact, {how_it_went}{halved}")
        case events.Blow():
            dealt = damage_words(
                event.roll,
                event.extra,
                event.amount,
                event.struck,
                event.on_target,
                event.worth,
                event.bonus,
            )
            return Line(event.actor, f"deals {dealt}")
        case events.Delay():
            cost = "the next place" if event.amount is None else counted(event.amount, "second")
            return Line(event.actor, f"loses {cost}")
        case events.AttackLost():
            why = _LOST[event.reason]
            return Line(event.actor, f"{why}, and loses an attack", at_second(event.second))
        case events.Dropped():
            return Line(event.actor, "drops its weapon")
        case events.Rearmed():
            return Line(event.actor, "takes up the lost weapon")
        case events.SavingThrow():
            rolled = reaction_words(event.roll, event.total, event.needed, success=event.success)
            return Line(event.actor, f"saves against {event.against}, {rolled}")
        case events.NoDodge():
            why = "which cannot hurt it" if event.harmless else "since it makes no defence"
            return Line(event.actor, f"does not dodge {event.against}, {why}")
        case events.Pinned():
            return Line(event.actor, f"pins {event.target}")
        case events.Disarmed():
            return Line(event.actor, f"disarms {event.target}")
    assert_never(event)


def _on_screen(event: object) -> object:
    if isinstance(event, events.Initiative):
        return event._replace(totals={name: totals[:1] for name, totals in event.totals.items()})
    return event


def _turn(fighter: PalladiumFighter) -> str:
    return f"{fighter.name}: next attack"


def _arms(fighter: PalladiumFighter) -> str:
    derived = fighter.derived()
    seconds = ", ".join(map(str, derived["seconds"]))
    bonuses = [("strike", derived["strike"]), *fighter.bonuses.items()]
    parts = [
        f"{counted(fighter.sheet.attacks, 'attack')} at {seconds}s, for {derived['attack']}",
        ", ".join(f"{key} {bonus:+}" for key, bonus in bonuses),
        f"roll with impact {derived['roll_with_impact']:+}, initiative {derived['initiative']:+}",
        f"damage {fighter.sheet.damage_bonus:+}" if fighter.sheet.damage_bonus else "",
        f"critical on {fighter.sheet.crit}" + ("+" if fighter.sheet.crit < 20 else ""),
        "" if fighter.sheet.pe is None else f"PE {fighter.sheet.pe}",
        f"a dodge takes {derived['dodge_time']}s",
        f"AR {derived['ar']}" if derived["ar"] else "",
        f"natural AR {derived['natural_ar']}" if derived["natural_ar"] else "",
        f"breath {fighter.sheet.breath.dice.text}, {derived['breaths_left']} left"
        if fighter.sheet.breath
        else "",
        ", ".join(f"save against {name} {bonus:+}" for name, bonus in fighter.sheet.saves.items()),
        ", ".join(f"{name} {chance}%" for name, chance in fighter.sheet.skills.items()),
        "a mega-damage creature" if fighter.mega_creature else "",
        "pinned" if derived["pinned"] else "",
        "disarmed" if derived["disarmed"] else "",
    ]
    return "; ".join(filter(None, parts))


WORDS = Words(
    _event, _arms, _TERMS, brief=brief, deeds=DEEDS, timed=True, on_screen=_on_screen, turn=_turn
)
