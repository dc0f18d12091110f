"""Words for what happens between rounds."""

from collections.abc import Mapping

from fracas.cli.fight.action_words import pool_words
from fracas.cli.fight.narration import AnyWords, Line
from fracas.cli.output import style
from fracas.cli.output.roll_text import working
from fracas.core.between.events import ByHand, Tested
from fracas.core.model.events import Damage


def with_between(words: AnyWords) -> AnyWords:
    """Extend a game's `Words` to describe the events between rounds too."""

    def event_words(event: object) -> Line:
        if isinstance(event, Tested):
            return Line(event.actor, _tested(event))
        if isinstance(event, ByHand):
            return Line(event.target, _by_hand(event, words.terms))
        return words.event(event)

    return words._replace(event=event_words, unending="until it is ended")


def is_printed(event: object) -> bool:
    """Whether to print an event. A GM's `Damage` only repeats `ByHand` for scripts."""
    return not (isinstance(event, Damage) and event.cause == "gm")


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
    outcome = ", ".join(changes) or "no change"
    if event.roll is None and not event.stopped:
        return outcome
    amount = f"{working(event.roll)} = {event.amount}" if event.roll else str(event.amount)
    stopped = (f"{points} {terms.get(by, by)}" for by, points in event.stopped)
    return f"{' - '.join([f'{amount} {event.what}', *stopped])}: {outcome}"
