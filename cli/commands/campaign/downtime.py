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
from fracas.core.campaign.orders import (
    change_orders,
    for_the_coming_round,
    with_changed_orders,
)
from fracas.core.campaign.scene import Scene
from fracas.core.campaign.situation import Situation
from fracas.core.campaign.who import able_to_follow_orders, split_name
from fracas.core.errors import FracasError
from fracas.core.model.fight.encounter import build_battle

MAX_NOTE = 10_000


@with_options_of(take_step)
def rest(
    file: File,
    time: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[TIME]",
            help="As in 10m, 2h or 2d6 days. By default, until nobody is dying or poisoned.",
        ),
    ] = None,
    check: Annotated[
        str | None,
        typer.Option(
            metavar="TABLE", help="Roll on this table, and stop if a row brings somebody."
        ),
    ] = None,
    every: Annotated[
        str | None,
        typer.Option(metavar="TIME", help="How often to check. By default, once at the end."),
    ] = None,
) -> GmStep:
    """Let time pass: effects run their course, and the party recovers.

    fracas new tnt inn.toml
    fracas leave inn.toml
    fracas rest inn.toml 2h
    """
    text = " ".join(time or ()).strip()
    is_bare = re.fullmatch(r"[0-9]{1,7}", text) is not None
    length = f"{text}m" if is_bare else text
    if every is not None and check is None:
        raise FracasError("--every says how often to roll on a table: add --check TABLE")
    if every is not None and not re.search("[a-zA-Z]", every):
        raise FracasError('--every needs a unit, as in --every 10m or --every "2 turns"')
    if check is not None and not text:
        raise FracasError("--check needs the length of the rest, as in: rest 8h --check wanderers")

    def take(scene: Scene) -> Done:
        added = []
        if not text:
            resting.rest(scene, None)
            scene.notes.append("hint: to recover, give a time, as in: rest 8h")
        elif check is None:
            resting.rest(scene, resting.read_time(scene, length))
        else:
            from fracas.core.campaign.wanderers import rest_with_checks

            seconds = resting.read_time(scene, length)
            period = resting.read_time(scene, every) if every else seconds
            added = rest_with_checks(scene, seconds, check, period)
        if is_bare:
            scene.notes.append(
                f"hint: {text} means minutes. For hours or days, write {text}h or {text}d."
            )
        return Done({"added": added, **changes_of(scene)})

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
    """Give orders, as for a game by post. An item or a qualifier lasts one round.

    fracas new tnt post.toml
    fracas order post.toml brannoc parry
    """

    def take(scene: Scene) -> Done:
        places, typed = split_name(scene.encounter, " ".join(plain_text([who, *orders])))
        places = able_to_follow_orders(scene.battle, places)
        state = scene.battle.state()
        change = change_orders(scene.encounter, state, places, typed)
        state = with_changed_orders(scene.encounter, state, change)
        scene.go_on_from(state)
        encounter = for_the_coming_round(scene.encounter, state)
        battle = build_battle(encounter, state)
        name_index = encounter.name_index()
        fighters = (battle.fighters[place] for place in places)
        given = {one.name: orders_words(encounter, name_index, battle, one) for one in fighters}
        return Done({"orders": given}, [Table(list(given.items()))])

    return GmStep(file, take, logged=False)
