"""Shorter words for the events of The Fantasy Trip, for the line that tells a whole blow."""

from fracas.cli.fight.narration.lines import Line
from fracas.cli.games.tft.rolls import casters_choice, rolled_words
from fracas.cli.output import style
from fracas.core.errors import listed
from fracas.core.games.tft import events
from fracas.core.games.tft.rolls import MULTIPLIERS, Grade

DEEDS = (events.TurnOrder, events.Attack, events.Occupied, events.NewOption)

_MADE = {"parry": "parried", "block": "blocked"}


def brief(event: events.Event, line: Line) -> Line:
    """Shorten an event's usual `line`. The target's rolls need no name, since the attack has it."""
    match event:
        case events.TurnOrder():
            return Line("Order", _order(event))
        case events.Attack():
            attacks = line.text.rpartition(", needs ")[0]
            return line._replace(text=f"{attacks}, {_rolled(event)}{_outcome(event.grade)}")
        case events.Defense():
            made = event.grade in MULTIPLIERS
            verdict = style.verdict(_MADE[event.kind] if made else f"{event.kind} fails", made)
            return Line("", f"{verdict}, {_rolled(event)}{_outcome(event.grade) if made else ''}")
        case events.Casting():
            return Line("", f"{_rolled(event)}{_outcome(event.grade)}{casters_choice(event)}")
        case events.SavingRoll():
            saves = style.verdict("resists" if event.success else "fails to resist", event.success)
            rolled = rolled_words(event.roll, event.needed, event.modifiers, brief=True)
            return line._replace(text=f"{saves} {event.against} on {event.save}, {rolled}")
        case events.Hits():
            return Line("", line.text.replace("deals", "damage", 1))
        case events.Reeling():
            return line._replace(text="reels (-2 DX)")
        case events.KnockedDown():
            return line._replace(text="is knocked down")
    return line


def _order(event: events.TurnOrder) -> str:
    ties = {
        name: style.dice(f" [{' '.join(map(str, faces))}]") for name, faces in event.ties.items()
    }
    numbers = (f"{dx}{ties.get(name, '')}" for name, dx in event.adj_dx.items())
    first = f"; {listed(event.first, 'and')} first" if event.first else ""
    return f"{', '.join(event.adj_dx)}; adjDX {', '.join(numbers)}{first}"


def _rolled(event: events.Attack | events.Defense | events.Casting) -> str:
    return rolled_words(event.roll, event.adj_dx, event.modifiers, brief=True)


def _outcome(grade: Grade) -> str:
    """Word how a roll went. A plain success needs no word, since what comes of it follows."""
    if grade == "success":
        return ""
    return f", {style.good('critical') if grade in MULTIPLIERS else style.bad('missed')}"
