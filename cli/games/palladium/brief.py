"""Shorter words for Palladium's events, for the line that tells a whole exchange."""

from fracas.cli.fight.narration.lines import Line
from fracas.cli.games.palladium.rolls import d20_words
from fracas.cli.output import style
from fracas.cli.output.roll_text import working
from fracas.core.dice.evaluation import Roll
from fracas.core.games.palladium import events
from fracas.core.games.palladium.rolls import ReactionKind
from fracas.core.model.fight.modifiers import Terms

DEEDS = (events.Initiative, events.Strike, events.AttackLost, events.Rearmed)

_MADE: dict[ReactionKind, str] = {
    "parry": "parried",
    "dodge": "dodged",
    "entangle": "entangled",
    "roll with impact": "impact halved",
}


def brief(event: events.Event, line: Line) -> Line:
    """Shorten an event's usual `line`. The target's rolls need no name, since the strike has it."""
    match event:
        case events.Initiative():
            totals = ("/".join(map(str, event.totals.get(name, "-"))) for name in event.order)
            rolled = f"; totals {', '.join(totals)}" if event.totals else ""
            return line._replace(text=", ".join(event.order) + rolled)
        case events.Strike():
            return line._replace(text=f"{line.text.rpartition('. ')[0]}{_outcome(event)}")
        case events.Defense():
            return Line("", _defence(event))
        case events.Blow():
            return Line("", line.text.replace("deals", "damage", 1).replace(" to the body", ""))
        case events.Delay() if event.amount:
            return Line("", f"costs {event.amount}s")
        case events.SavingThrow():
            saves = f"{'resists' if event.success else 'fails to resist'} {event.against}"
            rolled = f"{_rolled(event.roll, event.total)} (needs {event.needed})"
            return line._replace(text=f"{style.verdict(saves, event.success)} {rolled}")
    return line


def _outcome(event: events.Strike) -> str:
    """Word how a strike went. A plain hit needs no word, since the rest of the exchange follows."""
    if event.outcome == "hit":
        return ""
    if event.outcome == "critical":
        return f", {style.good('critical')}"
    if event.outcome == "fumble":
        return f", {style.bad('fumbled')}"
    if event.natural_ar and event.needed == event.natural_ar + 1:
        return f", {style.bad('missed')} (natural AR {event.natural_ar})"
    return f", {style.bad('missed')} (needs {event.needed or 'a critical'})"


def _defence(event: events.Defense) -> str:
    failed = f"{event.kind.removeprefix('roll with ')} {'blunts it' if event.blunted else 'fails'}"
    verdict = style.verdict(_MADE[event.kind] if event.success else failed, event.success)
    return f"{verdict} {_rolled(event.roll, event.total, event.modifiers)}"


def _rolled(roll: Roll, total: int, modifiers: Terms = ()) -> str:
    return d20_words(roll, total, modifiers) if modifiers or total != roll.total else working(roll)
