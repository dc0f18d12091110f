"""Joining the events of one blow into one line of the log.

A deed, such as a strike or a spell, starts a line. Each later event about the same people adds a
clause to it, in its usual words unless `_brief` or the game's `Words.brief` has shorter ones.
"""

import re
from collections.abc import Iterable
from typing import Any

from fracas.cli.fight.narration.lines import AnyWords, Line, narrate
from fracas.cli.output import style
from fracas.core.model.actions.action import WEAPONS
from fracas.core.model.fight import events
from fracas.core.model.fight.lineup import FLED, GONE

CLAUSE_END = "; "
_DEEDS = (
    events.Used,
    events.Reload,
    events.Pass,
    events.Fallback,
    events.EffectEnded,
    events.Dismissed,
)


def round_lines(words: AnyWords, happened: Iterable[object]) -> list[Line]:
    joiner = Joiner(words)
    for event in happened:
        joiner.add(event)
    return joiner.take()


def screen_lines(words: AnyWords, happened: Iterable[object]) -> list[Line]:
    return round_lines(words, map(words.on_screen, happened))


class Joiner:
    """Collects a round's events as lines. A game with no `brief` gets a line for each event."""

    def __init__(self, words: AnyWords) -> None:
        self._words = words
        self._lines: list[Line] = []
        self._lead_in: list[object] = []
        """Events that are held back, to be told with the event that they lead up to."""
        self._people: set[str] = set()
        self._source: str | None = None
        """The action or effect that the present blow comes from."""
        self._last = Line("", "")
        """The last clause, under the last name that was given."""

    def add(self, event: object) -> None:
        if not self._words.is_printed(event):
            return
        if self._words.brief is None:
            self._lines.append(narrate(self._words, event))
        elif isinstance(event, events.Used) and event.kind in WEAPONS:
            # The attack that comes next names the weapon and the target.
            if event.notes or event.strength > 1:
                self._lead_in.append(event)
        elif isinstance(event, events.Retarget | events.RandomTarget | events.Modified):
            self._lead_in.append(event)
        else:
            if not self._belongs(event):
                self._people = set()
                self._source = getattr(event, "action", None) or getattr(event, "source", None)
            self._tell(event)

    def take(self) -> list[Line]:
        """Return the lines so far. If their blow goes on, its next line has no `who`."""
        if self._lead_in:
            self._people = set()
            self._tell()
        lines = self._lines
        self._lines = []
        return lines

    def _belongs(self, event: object) -> bool:
        """Whether an event is part of the present blow, or says of another what was just said."""
        clause = self._clause(event)
        if self._repeats(clause) and clause.when == self._last.when and not self._lead_in:
            return True
        if isinstance(event, (*_DEEDS, *self._words.deeds)) or _comes_or_goes(event):
            return False
        is_a_cost = isinstance(event, events.Spent) or getattr(event, "cause", "") == "fatigue"
        same_source = is_a_cost or getattr(event, "source", None) in (None, self._source)
        return same_source and not self._people.isdisjoint(_people_in(event))

    def _repeats(self, clause: Line) -> bool:
        """Whether a clause with no dice is the last one over again, about somebody else."""
        last = self._last
        return clause.text == last.text and "[" not in last.text and clause.who != last.who

    def _tell(self, *latest: object) -> None:
        told = [*self._lead_in, *latest]
        self._lead_in = []
        for event in told:
            clause = self._clause(event)
            if not self._people:
                self._lines.append(clause._replace(when=self._clause(told[-1]).when))
            elif self._lines:
                line = self._lines.pop()
                self._lines.append(line._replace(text=line.text + CLAUSE_END + self._next(clause)))
            else:
                self._lines.append(Line("", sentence(clause)))
            self._people |= _people_in(event)
            self._last = clause._replace(who=clause.who or self._last.who)

    def _next(self, clause: Line) -> str:
        """Word a clause that follows another, without repeating a name or a whole clause."""
        if clause.who == self._last.who:
            return clause.text
        return f"{clause.who} too" if self._repeats(clause) else sentence(clause)

    def _clause(self, event: object) -> Line:
        line = narrate(self._words, event)
        brief = self._words.brief
        if isinstance(event, events.SharedEvent):
            return _brief(event, line, follows=bool(self._people))
        return brief(event, line) if brief else line


def sentence(line: Line) -> str:
    """Put a line's name before its text: `Orc flees`, but `Initiative: Orc, Bo`."""
    if not line.who:
        return line.text
    return f"{line.who}{' ' if style.unmarked(line.text)[:1].islower() else ': '}{line.text}"


def _comes_or_goes(event: object) -> bool:
    return isinstance(event, events.Status) and (event.was in GONE or event.status == FLED)


def _people_in(event: Any) -> set[str]:
    names = getattr(event, "actor", None), getattr(event, "target", None)
    return {*filter(None, names), *getattr(event, "targets", ())}


def _brief(event: events.SharedEvent, line: Line, *, follows: bool) -> Line:
    """Drop the words that the rest of a line makes needless. `follows` if others come before it."""
    text = line.text
    match event:
        case events.Damage() | events.Absorbed():
            if follows and event.source:
                text = re.sub(rf" (for|from) {re.escape(event.source)}", "", text, count=1)
            text = "takes " + re.sub(r"^(\d[\d,]*) (hits?|damage)\b", r"\1", text)
        case events.Used() if event.kind in WEAPONS:
            text = text.replace(f" on {event.target}", "", 1)
        case events.Retarget():
            text = f"turns from {event.named}"
        case events.Rolls() if follows:
            return Line("", text.removeprefix(f"{event.source} ").replace(":", "", 1))
        case events.Rolls():
            text = f"rolls {text}"
        case events.Scaled() if follows:
            return Line("", text.removeprefix(f"takes {event.before} "))
        case events.Spent() if follows:
            return Line("", text.partition(f" for {event.source}: ")[2])
    return line._replace(text=text)
