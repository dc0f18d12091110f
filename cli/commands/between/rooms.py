"""`enter` and `leave`."""

import os
from typing import Annotated, Any

import typer

from fracas.cli.fight.between_step import Done, GmStep, take_step
from fracas.cli.fight.fight_file import open_fight
from fracas.cli.files.reading import is_same_file
from fracas.cli.files.rooms import toml_files
from fracas.cli.files.saved_file import stored_names
from fracas.cli.options import File, switch, wants_json, wants_text, with_options_of
from fracas.cli.output.results import bare, envelope, json_line
from fracas.cli.output.tables import Table, show
from fracas.core.between.rooms import go_to
from fracas.core.between.scene import Scene
from fracas.core.errors import FracasError
from fracas.core.loading.bestiaries import open_bestiaries
from fracas.core.loading.includes import top_keys
from fracas.core.loading.overlay import NOWHERE, OWN_ROOM
from fracas.core.loading.reader import Reader
from fracas.core.model.lineup import FOES, PARTY, SIDES
from fracas.core.saving.room_memory import visited


def _go(step: GmStep | str, ctx: typer.Context, **flags: Any) -> int:
    """Take a step; or, given only a file, list its rooms."""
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
        go_to(scene, scene.files.room_named(" ".join(room or ())), again=again)
        return Done({"room": scene.sheets.overlay.room})

    return GmStep(file, take, campaign=True, tolerant=True) if room else file


@with_options_of(take_step)
def leave(file: File) -> GmStep:
    """Take the party to a place with no foes.

    fracas new tnt road.toml
    fracas leave road.toml
    """

    def take(scene: Scene) -> Done:
        go_to(scene, NOWHERE)
        return Done()

    return GmStep(file, take, campaign=True, tolerant=True)


def _list_rooms(ctx: typer.Context, file: str, *, as_json: bool, quiet: bool) -> None:
    fight = open_fight(ctx, file, tolerant=True)
    opened, present = fight.opened, fight.now.overlay.room
    been = {*visited(fight.rooms_left), present} - {None, NOWHERE}
    bestiaries = open_bestiaries(Reader(), [opened.document], fight.include)[1:]
    rooms: list[dict[str, Any]] = []
    for path in dict.fromkeys(
        [*toml_files(os.path.dirname(file)), *map(opened.path_of, sorted(map(str, been)))]
    ):
        room = OWN_ROOM if is_same_file(path, file) else stored_names([path], file)[0]
        try:
            document = opened.documents.argument(path)
        except FracasError:
            continue
        top = top_keys(Reader(), document, "system", "title", *SIDES)
        of_this_game = "system" in top and top["system"].value == fight.encounter.game.key
        is_a_room = FOES in top or ("title" in top and PARTY not in top)
        if of_this_game and is_a_room and document not in bestiaries:
            title = top["title"].value if "title" in top else None
            rooms.append(
                {"file": path, "title": title, "visited": room in been, "here": room == present}
            )
    if wants_text(ctx, as_json or quiet):
        rows = [
            (
                it["file"].removesuffix(".toml"),
                it["title"] or "",
                "here" if it["here"] else "visited" * it["visited"],
            )
            for it in rooms
        ]
        show([Table(rows) if rows else "There are no rooms in this folder."])
    if wants_json(ctx, as_json):
        print(json_line(envelope("enter", {"rooms": rooms})))
    elif quiet:
        print(*(bare(room["file"]) for room in rooms), sep="\n")
