"""A turn of The Fantasy Trip in words."""

from typing import assert_never

from fracas.cli.fight.narration.lines import Line, Words
from fracas.cli.games.tft.brief import DEEDS, brief
from fracas.cli.games.tft.rolls import casters_choice, check_words, hits_words, save_words
from fracas.core.errors import listed
from fracas.core.games.tft import events
from fracas.core.games.tft.fighter import Figure

_LOST: dict[events.Loss, str] = {"drop": "drops", "break": "breaks", "disarm": "is disarmed of"}
_HITS = {"damage": "deals", "parry": "turns aside", "block": "blocks"}
_TERMS = {"armor": "armour", "parry": "parried", "block": "blocked"}


def _event(event: events.Event) -> Line:
    match event:
        case events.TurnOrder():
            ties = {name: f" [{' '.join(map(str, dice))}]" for name, dice in event.ties.items()}
            order = (f"{name} {dx}{ties.get(name, '')}" for name, dx in event.adj_dx.items())
            first = f" ({listed(event.first, 'and')} first)" if event.first else ""
            return Line("adjDX", ", ".join(order) + first)
        case events.Attack():
            attacks = "shoots at" if event.ranged else "attacks"
            attacks = "takes the opening against" if event.free else attacks
            weapon = f" with {event.weapon}" if event.weapon else ""
            roll = check_words(event.roll, event.adj_dx, event.grade, modifiers=event.modifiers)
            return Line(event.actor, f"{attacks} {event.target}{weapon}, {roll}")
        case events.Defense():
            meets = "parries" if event.kind == "parry" else "blocks"
            roll = check_words(event.roll, event.adj_dx, event.grade, event.times, event.modifiers)
            return Line(event.actor, f"{meets}, {roll}")
        case events.Casting():
            times = None if event.multiplies else 1
            roll = check_words(event.roll, event.adj_dx, event.grade, times, event.modifiers)
            return Line(event.actor, f"rolls for {event.action}, {roll}{casters_choice(event)}")
        case events.SavingRoll():
            roll = save_words(event.roll, event.needed, event.success, event.modifiers)
            return Line(event.actor, f"saves against {event.against} on {event.save}, {roll}")
        case events.Hits():
            rolled = hits_words(event.roll, event.times, event.plus, event.amount)
            return Line(event.actor, f"{_HITS[event.kind]} {rolled}")
        case events.WeaponLost():
            return Line(event.actor, f"{_LOST[event.how]} the {event.weapon or 'weapon'}")
        case events.ShieldLost():
            return Line(event.actor, "loses the shield")
        case events.Reeling():
            lasts = "until the end of the next turn" if event.until == "turn" else "for one action"
            return Line(event.actor, f"reels: -2 DX {lasts}")
        case events.KnockedDown():
            return Line(event.actor, "is knocked down until the end of the next turn")
        case events.Occupied():
            return Line(event.actor, f"spends the turn {event.doing}")
        case events.NewOption():
            return Line(event.actor, "changes its option")
    assert_never(event)


def _on_screen(event: object) -> object:
    if isinstance(event, events.TurnOrder):
        return event._replace(ties={})
    return event


def _turn(fighter: Figure) -> str:
    return f"{fighter.name}, adjDX {fighter.adj_dx}"


def _attributes(fighter: Figure) -> str:
    iq = fighter.sheet.iq
    return f"adjDX {fighter.adj_dx}" + ("" if iq is None else f"; IQ {iq}")


def _arms(fighter: Figure) -> str:
    sheet = fighter.sheet
    derived = fighter.derived()
    untrained = "" if sheet.shield_talent else " without the talent"
    parts = [
        f"{fighter.in_hand()[0].weapon.name or 'weapon'} {derived['attack']}",
        f"off weapon {derived['off_weapon']}" if derived["off_weapon"] else "",
        *(f"its {key.replace('_', ' ')} is broken" for key in fighter.broken),
        *(f"its {name} is broken" for name in fighter.broken_actions),
        f"armour {sheet.armor}" if sheet.armor else "",
        f"shield {derived['shield']}{untrained}" if derived["shield"] else "",
        "its shield is lost" if fighter.shield_lost else "",
        f"fatigue {fighter.spent['st']}" if fighter.spent.get("st") else "",
        "reeling" if derived["reeling"] else "",
        "knocked down" if derived["knocked_down"] else "",
        "rearming" if derived["rearming"] else "",
    ]
    return "; ".join(filter(None, parts))


WORDS = Words(
    _event,
    _arms,
    _TERMS,
    round="turn",
    brief=brief,
    deeds=DEEDS,
    on_screen=_on_screen,
    turn=_turn,
    attributes=_attributes,
)
