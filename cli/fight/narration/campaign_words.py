"""Words for what the GM's commands do."""

from collections.abc import Iterable, Mapping
from typing import assert_never

from fracas.cli.fight.narration.action_words import factor_words, pool_words
from fracas.cli.fight.narration.lines import AnyWords, Line
from fracas.cli.output import style
from fracas.cli.output.results import bare
from fracas.cli.output.roll_text import summed, working
from fracas.core.campaign import events
from fracas.core.campaign.events import ByHand, Tested
from fracas.core.errors import listed
from fracas.core.model.fight.events import Damage
from fracas.core.model.fight.lineup import PARTY
from fracas.core.model.keys.durations import duration_words

_NO_CHANGE = "no change"


def with_between(words: AnyWords) -> AnyWords:
    """Extend a game's words to cover the GM's events too."""

    def event_words(event: object) -> Line:
        return _line(event, words) if isinstance(event, events.Event) else words.event(event)

    return words._replace(event=event_words, unending="until it is ended")


def with_rulings(words: AnyWords) -> AnyWords:
    """Extend a game's words for a round in which the GM may make rulings."""

    def brief(event: object, line: Line) -> Line:
        if isinstance(event, events.Note):
            return line._replace(text=f'"{event.note}"')
        if isinstance(event, ByHand) and line.text == _NO_CHANGE:
            return line._replace(text="is unchanged")
        return words.brief(event, line) if words.brief else line

    return words._replace(
        event=with_between(words).event,
        is_printed=is_printed,
        brief=words.brief and brief,
        deeds=(*words.deeds, events.Ruling, events.Note),
    )


def _line(event: events.Event, words: AnyWords) -> Line:
    match event:
        case events.Tested():
            return Line(event.actor, _tested(event))
        case events.ByHand():
            return Line(event.target, _by_hand(event, words.terms))
        case events.SheetRolled():
            rolled = f"{working(event.roll)} = {style.total(event.amount)}"
            return Line(event.target, f"{event.key} {event.dice}: {rolled}")
        case events.Entered():
            return Line("Party", _entered(event))
        case events.Added():
            joins = "join the party" if event.side == PARTY else "come in"
            joins = joins if event.names[1:] else joins.replace(" ", "s ", 1)
            fight = ", and a new fight begins" if event.new_fight else ""
            return Line("Newcomers", f"{listed(event.names, 'and')} {joins}{fight}")
        case events.CharacterMade():
            keys = (key for key in event.sheet if key not in ("name", "actions"))
            pairs = (f"{key} {_value_words(event.sheet[key])}" for key in keys)
            return Line(event.target, "; ".join(pairs))
        case events.TableRolled():
            rolled = f"{summed(event.roll, (event.bonus, ''))} = {event.roll.total + event.bonus}"
            return Line(event.table, f"{rolled}: {event.result}")
        case events.SheetSet():
            before, after = map(_value_words, (event.before, event.after))
            return Line(event.target or "Rules", f"{event.key} {before} -> {style.total(after)}")
        case events.Forgotten():
            return Line(event.target, "is forgotten, with all wounds, gifts and changes")
        case events.Handout():
            rolled = f"{working(event.roll)} = {event.roll.total}, " if event.roll else ""
            return Line(
                "Gift", f"{event.gift}: {rolled}shared" if event.shared else f"{event.gift} each"
            )
        case events.Gift():
            amount = (
                f"{working(event.roll)} = {abs(event.amount)}" if event.roll else abs(event.amount)
            )
            change = f"{event.before} -> {style.total(event.after)}{', a new pool' * event.new}"
            gets = "loses" if event.amount < 0 else "gets"
            if (short := -event.amount - event.before) > 0:
                change += f", {style.wary(f'and is {short} short')}"
            return Line(event.target, f"{gets} {amount} {event.thing}: {change}")
        case events.Rested():
            if not event.seconds:
                return Line("Party", "has nobody dying, and no poison to wait out")
            return Line("Party", f"rests for {duration_words(event.seconds)}")
        case events.Recovering():
            pool = pool_words(event.pool)
            return Line(
                event.target,
                f"gets a point of {pool} back after {duration_words(event.seconds)} more",
            )
        case events.Note():
            return Line("Note", event.note)
        case events.Ruling():
            return Line("GM", f'rules "{event.command}"')
    assert_never(event)


def _value_words(value: object) -> str:
    if isinstance(value, list) and all(isinstance(item, str) for item in value):
        value = ", ".join(value)
    return bare(value) or "none"


def _entered(event: events.Entered) -> str:
    text = "moves on"
    if event.room is not None:
        visit = "for the first time" if event.first_visit else "again, and finds it as it was left"
        visit = (
            "again, and finds it filled afresh" if event.again and not event.first_visit else visit
        )
        text = f"enters {event.title or event.room or 'its own file'} {visit}"
    if event.unfinished:
        text += ". The last fight was not over"
    rules = (f"{key} = {bare(value)}" for key, value in event.rules.items())
    return text + (f". This room has {listed(rules, 'and')}" if event.rules else "")


def room_notes(happened: Iterable[object]) -> list[Line]:
    """Make a line of the log for the notes of a room that the party has entered."""
    rooms = (event for event in happened if isinstance(event, events.Entered))
    return [Line("Notes", " ".join(room.notes.split())) for room in rooms if room.notes]


def is_printed(event: object) -> bool:
    """Whether to print an event. A GM's `Damage` only repeats `ByHand` for scripts."""
    if isinstance(event, Damage):
        return event.cause != "gm"
    return not isinstance(event, events.Recovering)


def _tested(event: Tested) -> str:
    on = "" if event.stat is None else f" on {event.stat}"
    bonus = f" {event.bonus:+}" if event.bonus else ""
    needs = f"needs {event.needed} or {'less' if event.under else 'more'}"
    verdict = "Made it" if event.success else "Missed"
    # An automatic success or failure can have a margin of the wrong sign, which is not shown.
    if event.margin and (event.margin > 0) == event.success:
        verdict += f" by {abs(event.margin)}"
    earned = f" ({event.ap} AP)" if event.ap else ""
    rolled = f"{working(event.roll)} = {style.total(event.roll.total)}"
    verdict = style.verdict(verdict, event.success)
    return f"{event.test}{on}{bonus}, {needs}: {rolled}. {verdict}{earned}"


def _by_hand(event: ByHand, terms: Mapping[str, str]) -> str:
    changes = [
        f"{terms.get(pool, pool_words(pool))} {had} -> {style.total(event.left[pool])}"
        for pool, had in event.had.items()
        if had != event.left[pool]
    ]
    outcome = ", ".join(changes) or _NO_CHANGE
    if event.roll is None and not event.stopped and not event.by:
        return outcome
    amount = f"{working(event.roll)} = {event.amount}" if event.roll else str(event.amount)
    amount += f" {event.what}"
    if event.by:
        amount += f" {factor_words(event.times, event.by)} = {event.scaled}"
    stopped = (f"{points} {terms.get(by, by)}" for by, points in event.stopped)
    return f"{' - '.join([amount, *stopped])}: {outcome}"
