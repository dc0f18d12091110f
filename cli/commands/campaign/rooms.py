"""`enter` and `leave`."""

import os
from collections.abc import Iterator
from typing import Annotated, Any, NamedTuple

import typer

from fracas.cli.answers import print_answer
from fracas.cli.fight.gm_step import Done, GmStep, take_step
from fracas.cli.fight.saving.fight_file import FightFile, open_fight
from fracas.cli.files.rooms import toml_files
from fracas.cli.options import File, switch, with_options_of
from fracas.cli.output.tables import Table, show
from fracas.core.campaign.scene import Scene
from fracas.core.campaign.travel import go_to, visited_as
from fracas.core.errors import FracasError
from fracas.core.loading.bestiaries import open_bestiaries
from fracas.core.loading.includes import top_keys
from fracas.core.loading.overlay import NOWHERE
from fracas.core.loading.reader import Reader
from fracas.core.model.fight.lineup import FOES, PARTY, SIDES
from fracas.core.saving.rooms_left import latest_visits

_TOP_KEYS = ("system", "title", "notes", *SIDES)


def _go(step: GmStep | str, ctx: typer.Context, **flags: Any) -> int:
    """Take the step of `enter`. With no ROOM there is only a file's name, so list its rooms."""
    if isinstance(step, GmStep):
        return take_step(step, ctx, **flags)
    _list_rooms(ctx, step, as_json=flags["as_json"], quiet=flags["quiet"])
    return 0


@with_options_of(_go, like=take_step)
def enter(
    file: File,
    room: Annotated[
        list[str] | None,
        typer.Argument(metavar="[ROOM]", help="A room's file; `.toml` may be left off."),
    ] = None,
    again: Annotated[bool, switch("Fill the room afresh.", "--again")] = False,
) -> GmStep | str:
    """Bring a room's foes to the party. With no ROOM, list the rooms.

    fracas new tnt heroes.toml
    fracas enter heroes.toml @crypt
    """

    def take(scene: Scene) -> Done:
        wanted = scene.files.room_named(" ".join(room or ()), scene.sheets.overlay.room)
        go_to(scene, wanted, again=again)
        return Done({"room": scene.sheets.overlay.room})

    return GmStep(file, take, leaves=True) if room else file


@with_options_of(take_step)
def leave(file: File) -> GmStep:
    """Take the party to a place with no foes.

    fracas new tnt road.toml
    fracas leave road.toml
    """

    def take(scene: Scene) -> Done:
        go_to(scene, NOWHERE)
        return Done()

    return GmStep(file, take, leaves=True)


class Room(NamedTuple):
    name: str
    """What to type after `enter`."""
    file: str
    title: str | None
    visited: bool
    here: bool


def rooms_beside(fight: FightFile) -> Iterator[Room]:
    """Find the rooms in a campaign's folder, and any others that its party has been to."""
    files = fight.files
    visits = latest_visits(fight.campaign.rooms, fight.campaign.unsaved_rooms)
    been_to = sorted({*visits, fight.room} - {NOWHERE})
    bestiaries = open_bestiaries(Reader(), [files.document], files.include)[1:]
    paths = [*toml_files(os.path.dirname(files.file)), *map(files.path_of, been_to)]
    listed_rooms = set()
    for path in paths:
        try:
            room = files.room_at(path)
        except FracasError:
            continue
        document = files.documents.argument(path)
        given = top_keys(Reader(), document, *_TOP_KEYS)
        top = {key: value.value for key, value in given.items()}
        is_a_room = FOES in top or (("title" in top or "notes" in top) and PARTY not in top)
        fits = top.get("system") == fight.encounter.game.key and document not in bestiaries
        if is_a_room and fits and room not in listed_rooms:
            listed_rooms.add(room)
            here = fight.was_saved and room == fight.room
            name = (room or os.path.basename(path)).removesuffix(".toml")
            visited = here or visited_as(room, visits, files) is not None
            yield Room(name, path, top.get("title"), visited, here)


def _list_rooms(ctx: typer.Context, file: str, *, as_json: bool, quiet: bool) -> None:
    rooms = list(rooms_beside(open_fight(ctx, file, tolerant=True)))
    rows = [
        (room.name, room.title or "", "here" if room.here else "visited" * room.visited)
        for room in rooms
    ]
    print_answer(
        ctx,
        as_json=as_json,
        quiet=quiet,
        print_text=lambda: show([Table(rows) if rows else "There are no rooms in this folder."]),
        keys={"rooms": [room._asdict() for room in rooms]},
        quiet_lines=(room.name for room in rooms),
    )
