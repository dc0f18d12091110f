"""Turning events into text and JSON. Shared events are here; each game handles its own."""

import re
from collections.abc import Callable, Mapping, Sequence
from importlib import import_module
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, TypeVar, assert_never

from fracas.cli.fight.narration.action_words import (
    FOR_THE_FIGHT,
    UNTIL_ENDED,
    changes_words,
    factor_words,
    lasting_words,
    pool_words,
    time_words,
)
from fracas.cli.output import style
from fracas.cli.output.results import json_value
from fracas.cli.output.roll_text import working
from fracas.cli.output.streams import counted
from fracas.cli.output.tables import Table
from fracas.core.errors import listed
from fracas.core.model.fight import events
from fracas.core.model.fight.events import Absorbed, Damage, Departure, Fallback, Lack, SharedEvent
from fracas.core.model.fight.lineup import ABSENT, AWAY, DEAD, FLED, GONE, STANDING, Status

if TYPE_CHECKING:
    from fracas.core.analysis.risks import Risk

F = TypeVar("F")
E = TypeVar("E")

LACKS: dict[Lack, str] = {
    "weapon": "it has no weapon",
    "second-weapon": "it has no second weapon",
    "shield": "it has no shield",
    "spell": "no spell is left",
    "breath": "no breath is left",
    "patient": "nobody is dying",
    "ward": "its ward is not standing",
    "caster": "{} is not casting",
    "strength": "it is too weak to go on raging",
    "lost-weapon": "it has lost no weapon",
    "target": "there is nobody to use it on",
    "points": "it has too little {} left",
    "wound": "nobody that it would reach is hurt",
    "need": "it would change nothing",
    "up-to": "{} is too big for it",
    "once": "{} has met it already",
    "summons": "no {} is left to call",
    "broken": "it is broken",
    "second-shot": "it is too slow for a second shot",
}
_DEPARTURES: dict[Departure, str] = {
    "rounds": "its time is up",
    "upkeep": "its upkeep is not paid",
    "summoner": "{} is not standing",
    "lost": "it is out of the fight",
    "over": "the fight is over",
    "dropped": "it is dropped",
}


class Line(NamedTuple):
    who: str
    text: str
    when: str = ""


class Words(NamedTuple, Generic[F, E]):
    """A game's wording for its fighters `F` and events `E`: `WORDS` in its `words` module."""

    event: Callable[[E], Line]
    arms: Callable[[F], str]
    """Says in one line how a fighter attacks and defends."""
    terms: Mapping[str, str]
    """Display names for causes of damage and kinds of protection, where the key will not do."""
    round_keys: Callable[[Sequence[object]], Mapping[str, object]] = lambda _: {}
    """What the game adds to a round's JSON."""
    round: str = "round"
    unending: str = FOR_THE_FIGHT
    """The phrase for the duration of an effect with no `rounds`."""
    brief: Callable[[E, Line], Line] | None = None
    """Shortens an event's line. A game that has this gets one line for all the events of a blow."""
    deeds: tuple[type, ...] = ()
    """The game's events that start such a line."""
    attributes: Callable[[F], str] = lambda _: ""
    """Gives the attributes that matter in a fight, to go before `arms`."""
    timed: bool = False
    """Whether lines give the second of the round."""
    is_printed: Callable[[object], bool] = lambda _: True
    """False for an event that only JSON has."""
    on_screen: Callable[[object], object] = lambda event: event
    """Leaves out of an event the dice that settled a tie, which only `log` and JSON show."""
    turn: Callable[[F], str] | None = None
    """Starts the question at a fighter's turn, in a game that has turns."""
    risk: "Callable[[Risk, str], str] | None" = None
    """Says what an order needs, given its chance, if there is more to say than the number."""


AnyWords = Words[Any, Any]


def words_of(game: str) -> AnyWords:
    words: AnyWords = import_module(f"fracas.cli.games.{game}.words").WORDS
    return words


def narrate(words: AnyWords, event: object) -> Line:
    return _shared(event, words) if isinstance(event, SharedEvent) else words.event(event)


def at_second(second: int | None) -> str:
    return "" if second is None else f"{second}s"


def status_words(status: Status) -> str:
    return (
        style.faint(status)
        if status in (FLED, ABSENT, AWAY)
        else style.verdict(status, status == STANDING)
    )


def log_table(lines: Sequence[Line]) -> Table:
    if any(line.when for line in lines):
        return Table([(line.when, line.who, line.text) for line in lines], right=(0,))
    return Table([(line.who, line.text) for line in lines])


def event_type(shape: type[object]) -> str:
    """Convert an event class to its JSON type: `RollWithPunch` gives `roll-with-punch`."""
    return re.sub(r"\B(?=[A-Z])", "-", shape.__name__).lower()


def event_keys(words: AnyWords, event: Any) -> dict[str, Any]:
    line = narrate(words, event)
    own = {key: json_value(value) for key, value in event._asdict().items()}
    if "stopped" in own:
        own["stopped"] = dict(own["stopped"])
    for key in own.keys() & {"modifiers", "effects"}:
        own[key] = [{"name": name, "amount": amount} for name, amount in own[key]]
    if isinstance(event, Fallback):
        own["reason"] = _reason(event)
    usual = {"type": event_type(type(event)), "actor": None, "target": None, "amount": None}
    return {**usual, "text": style.unmarked(f"{line.who}: {line.text}"), **own}


def _shared(event: SharedEvent, words: AnyWords) -> Line:
    terms = words.terms
    match event:
        case Damage():
            change = _change(event.track, event.before, event.after)
            losses = ", ".join([*_worn_down(event), change])
            return Line(event.target, f"{_less(event, terms)}: {losses}")
        case Absorbed():
            losses = ", ".join(_worn_down(event)) or "no wound"
            return Line(event.target, f"{_less(event, terms)}: {losses}")
        case events.Status():
            back = "arrives" if event.was in GONE and event.was != DEAD else "is standing again"
            special: dict[Status, str] = {STANDING: back, FLED: "flees"}
            return Line(event.actor, special.get(event.status, f"is {status_words(event.status)}"))
        case events.LevelEarned():
            return Line(event.actor, style.good(f"has earned level {event.level}"))
        case events.Pass():
            return Line(event.actor, "passes")
        case Fallback():
            return Line(event.actor, f"sets {event.order} aside, since {_reason(event)}")
        case events.Retarget():
            why = f"{event.named} is not standing"
            return Line(event.actor, f"turns on {event.target}, since {why}")
        case events.RandomTarget():
            return Line(event.actor, f"picks {event.target} at random: {working(event.roll)}")
        case events.Used():
            return Line(event.actor, _used(event), at_second(event.second))
        case events.Spent():
            change = f"{pool_words(event.pool)} {event.before} -> {style.total(event.after)}"
            return Line(event.actor, f"pays {event.amount} for {event.source}: {change}")
        case events.Reload():
            more = f", with {event.left} to go" if event.left else ""
            return Line(event.actor, f"reloads {event.action}{more}", at_second(event.second))
        case events.Rolls():
            rolled = (
                f"({working(event.roll)}) x{event.times}"
                if event.times > 1
                else working(event.roll)
            )
            what = f"{event.source} {event.what}"
            return Line(event.actor, f"{what}: {rolled} = {style.total(event.amount)}")
        case events.Healed():
            gains = (
                _change(key, n, event.left[key])
                for key, n in event.had.items()
                if n != event.left[key]
            )
            return Line(event.target, f"is healed by {event.source}: {', '.join(gains)}")
        case events.Affected():
            return Line(event.target, _affected(event, words))
        case events.EffectEnded():
            unpaid = ", for want of upkeep" if event.unpaid else ""
            return Line(event.target, f"is no longer under {event.effect}{unpaid}")
        case events.Scaled():
            factor = factor_words(event.times, event.by)
            return Line(
                event.target, f"takes {event.before} {factor} = {style.total(event.amount)}"
            )
        case events.Warded():
            change = f"{event.left + event.amount} -> {style.total(event.left)}"
            return Line(event.target, f"{event.effect} absorbs {event.amount}: {change}")
        case events.Summoned():
            lasts = lasting_words(event.rounds, words.round)
            return Line(event.actor, f"summons {event.target} {lasts}, from next {words.round}")
        case events.Dismissed():
            why = _DEPARTURES[event.reason].format(event.actor)
            return Line(event.target, f"is no longer summoned, since {why}")
        case events.Modified():
            return Line(event.actor, f"has {event.amount:+} on this roll")
    assert_never(event)


def _used(event: events.Used) -> str:
    verb = "casts" if event.kind == "spell" else "uses"
    strength = f" x{event.strength}" if event.strength > 1 else ""
    on = "" if event.targets == [event.actor] else f" on {listed(event.targets, 'and')}"
    notes = f": {event.notes.rstrip('.')}" if event.notes else ""
    return f"{verb} {event.action}{strength}{on}{notes}"


def _affected(event: events.Affected, words: AnyWords) -> str:
    does = changes_words(event.changes)
    text = (
        f"is under {style.wary(event.effect)}{'' if does in ('', event.effect) else f' ({does})'}"
    )
    unending = UNTIL_ENDED if event.lasting else words.unending
    if event.seconds:
        text += f" for {time_words(event.seconds)}"
    else:
        text += f" {lasting_words(event.rounds, words.round, unending)}"
    if event.replaces is not None:
        did = "" if event.replaces in ({}, event.changes) else f" ({changes_words(event.replaces)})"
        text += f", which replaces the earlier {event.effect}{did}"
    return text + (f", but has no {listed(event.unchanged)} to change" if event.unchanged else "")


def impossible_words(event: Fallback) -> str:
    return f"{event.actor} cannot use {event.order}, since {_reason(event)}"


def _reason(event: Fallback) -> str:
    return LACKS[event.lacks].format(
        pool_words(event.about) if event.lacks == "points" else event.about
    )


def _change(track: str, before: int, after: int) -> str:
    return f"{track.upper()} {before} -> {style.total(after)}"


def _less(event: Damage | Absorbed, terms: Mapping[str, str]) -> str:
    hits = event.hits
    cause = event.cause
    what = counted(hits, "hit") if cause == "hits" else f"{hits} {terms.get(cause, cause)}"
    if event.source:
        what = (
            f"{hits} fatigue for {event.source}"
            if cause == "fatigue"
            else f"{hits} from {event.source}"
        )
    stopped = (f"{n} {terms.get(by, by)}" for by, n in event.stopped if by not in event.left)
    effects = ", ".join(f"{by:+} {name}" for name, by in event.effects)
    return " - ".join([what, *stopped]) + (f" (with {effects})" if effects else "")


def _worn_down(event: Damage | Absorbed) -> list[str]:
    """Describe each protection that wore down as it absorbed the damage."""
    left = event.left
    return [_change(by, left[by] + n, left[by]) for by, n in event.stopped if by in left]
