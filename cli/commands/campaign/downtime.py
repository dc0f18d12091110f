"""`rest`, `note` and `order`."""

import re
from typing import Annotated

import typer

from fracas.cli.fight.gm_step import Done, GmStep, Who, changes_of, plain_text, take_step
from fracas.cli.fight.narration.status_text import orders_words
from fracas.cli.options import File, with_options_of
from fracas.cli.output.tables import Table
from fracas.core.campaign import resting
from fracas.core.campaign.events import Note
from fracas.core.campaign.orders import change_orders, with_standing_orders
from fracas.core.campaign.scene import Scene
from fracas.core.campaign.situation import Situation
from fracas.core.campaign.who import able_to_follow_orders, split_name
from fracas.core.errors import FracasError, quoted
from fracas.core.model.keys.durations import MAX_SECONDS, duration_words, read_duration

MAX_NOTE = 10_000


@with_options_of(take_step)
def rest(
    file: File,
    time: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[TIME]",
            help="As in 10m, 2h or 3d. By default, until nobody is dying and no poison is left.",
        ),
    ] = None,
) -> GmStep:
    """Let time pass: effects run their course, and the party recovers.

    fracas new tnt inn.toml
    fracas leave inn.toml
    fracas rest inn.toml 2h
    """
    text = " ".join(time or ()).strip()
    is_bare = re.fullmatch(r"[0-9]{1,7}", text) is not None
    seconds = read_duration(f"{text}m" if is_bare else text) if text else None
    if text and seconds is None:
        raise FracasError(f"a rest is a time such as 10m, 2h, 3d or 2 weeks, not {quoted(text)}")
    if seconds is not None and not 0 < seconds <= MAX_SECONDS:
        raise FracasError(f"a rest is from 1 second to {duration_words(MAX_SECONDS)}")

    def take(scene: Scene) -> Done:
        resting.rest(scene, seconds)
        if is_bare:
            scene.notes.append(
                f"hint: {text} means minutes. For hours or days, write {text}h or {text}d."
            )
        elif seconds is None:
            scene.notes.append("hint: to recover, give a time, as in: rest 8h")
        return Done(changes_of(scene))

    return GmStep(file, take)


@with_options_of(take_step)
def write_note(
    file: File, text: Annotated[list[str], typer.Argument(metavar="TEXT", help="What to record.")]
) -> GmStep:
    """Write a line in the log.

    fracas new tnt diary.toml
    fracas note diary.toml The cook knew the way down.
    """
    line = " ".join(" ".join(plain_text(text)).split())
    if not 0 < len(line) <= MAX_NOTE:
        raise FracasError(f"a note has from 1 to {MAX_NOTE:,} characters")

    def take(scene: Situation) -> Done:
        scene.events.append(Note(line))
        return Done(text=[f"Noted: {line}"])

    return GmStep(file, take)


@with_options_of(take_step)
def order(
    file: File,
    who: Who,
    orders: Annotated[
        list[str],
        typer.Argument(
            metavar="ORDERS",
            help="Orders, as in `play`. The word `sheet` restores those on the sheet.",
        ),
    ],
) -> GmStep:
    """Give orders that stand until changed, as for a game played by post.

    fracas new tnt post.toml
    fracas order post.toml brannoc parry
    """

    def take(scene: Scene) -> Done:
        places, typed = split_name(scene.encounter, " ".join(plain_text([who, *orders])))
        places = able_to_follow_orders(scene.battle, places)
        state = scene.battle.state()
        standing, once = change_orders(scene.encounter, state, {}, places, typed)
        if once:
            scene.notes.append(
                "warning: a qualifier or an item does not stand: give it by round --do."
            )
        scene.go_on_from(with_standing_orders(scene.encounter, state, standing))
        name_index, fighters = (
            scene.encounter.name_index(),
            [scene.battle.fighters[it] for it in places],
        )
        given = {
            it.name: orders_words(scene.encounter, name_index, scene.battle, it) for it in fighters
        }
        return Done({"orders": given}, [Table(list(given.items()))])

    return GmStep(file, take, logged=False)
