"""The flags that commands share, and ways to declare a flag from a field of the rules."""

import inspect
from collections.abc import Callable
from functools import partial
from typing import Annotated, Any

import typer

from fracas.cli.caller import Caller
from fracas.cli.output.streams import note
from fracas.core.errors import FracasError
from fracas.core.model.keys.fields import (
    MAX_NUMBER,
    CatalogName,
    Choice,
    Held,
    Number,
    read_or_name,
)


def reader(read: Callable[[Any], Any]) -> Callable[[Any], Any]:
    """Wrap a field's `read` as a Typer parser, so that its errors name the flag."""

    def parse(raw: Any) -> Any:
        try:
            return read(raw)
        except FracasError as error:
            raise typer.BadParameter(str(error)) from None

    return parse


def number(help: str, low: int = 0, high: int = MAX_NUMBER, *names: str) -> Any:
    return typer.Option(*names, help=help, metavar="N", parser=reader(Number(help, low, high).read))


def signed(help: str) -> Any:
    return number(help, -MAX_NUMBER)


def choice(field: Choice[Any]) -> Any:
    return typer.Option(help=field.help, metavar="|".join(field.options), parser=reader(field.read))


def switch(help: str, *names: str) -> Any:
    return typer.Option(*names, help=help)


def read_weapon(text: str, *, printed: bool = True, fixed: bool = False) -> Any:
    """Read the weapon after a flag, and warn if it may have been misread. A name stays a name."""
    from fracas.core.dice.misreadings import typed_warnings
    from fracas.core.dice.weapons import parse_weapon

    weapon = read_or_name(partial(parse_weapon, printed=printed, fixed=fixed), text, "weapon")
    if not isinstance(weapon, CatalogName):
        for warning in typed_warnings(weapon.misreadings):
            note(warning)
    return weapon


def arms(help: str, *names: str, printed: bool = True, fixed: bool = False) -> Any:
    read = partial(read_weapon, printed=printed, fixed=fixed)
    return typer.Option(*names, help=help, metavar="DICE", parser=reader(read))


def armour(help: str, whose: str = "") -> Any:
    return protection(help, "armor", f"--{whose}armor", f"--{whose}armour")


def protection(help: str, sort: Held, *names: str, low: int = 0) -> Any:
    """Declare a flag for the hits that armour or a shield stops, or for its name."""
    read = partial(read_or_name, Number(help, low).read, sort=sort)
    return typer.Option(*names, help=help, metavar="N", parser=reader(read))


Json = Annotated[bool, switch("Print each result as one line of JSON.", "--json")]
Quiet = Annotated[bool, switch("Print only the result.", "-q", "--quiet")]
Seed = Annotated[
    str | None,
    typer.Option(
        "--seed",
        metavar="TEXT",
        help="Make the dice repeatable: the same TEXT gives the same rolls.",
    ),
]
Faces = Annotated[
    str | None, typer.Option("--dice", metavar="FACES", help="Use these faces, as in 6,6,4,5.")
]
Ask = Annotated[bool, switch("Ask for dice rolled at the table.", "--ask")]
ExitStatus = Annotated[bool, switch("Exit with 1 if the roll fails.", "-e", "--exit-status")]
File = Annotated[
    str,
    typer.Argument(metavar="FILE", help="An encounter file, - for stdin, or @NAME for an example."),
]
Party = Annotated[
    str | None,
    typer.Option(
        "--party",
        metavar="FILE",
        help="Try the room with this file's party, as it stands. It saves nothing.",
    ),
]
Fresh = Annotated[bool, switch("Start the present fight again.", "--fresh")]
Do = Annotated[
    list[str] | None,
    typer.Option(
        "--do", metavar="NAME=ORDERS", help="New orders for names, groups or a side. Repeatable."
    ),
]
Settings = Annotated[
    list[str] | None,
    typer.Option(
        "--set",
        metavar="KEY=VALUE",
        help="A `set` for this command only, as in ogre.mr=80. Repeatable.",
    ),
]
Output = Annotated[
    str | None,
    typer.Option(
        "-o",
        "--output",
        metavar="FILE",
        help="Write the sheets and the fight to one file. `-o -` prints them.",
    ),
]
Force = Annotated[bool, switch("Let -o replace a file.", "--force")]
Jobs = Annotated[
    int | None, number("Processes to use; all cores by default.", 1, 1024, "-j", "--jobs")
]


def command_name(ctx: typer.Context) -> str:
    return ctx.command_path.partition(" ")[2]


def game_of(ctx: typer.Context) -> str:
    """Return the game of a command such as `fracas tft attack`."""
    return command_name(ctx).partition(" ")[0]


def caller_of(ctx: typer.Context) -> Caller:
    caller: Caller = ctx.obj
    return caller


def in_batch(ctx: typer.Context) -> bool:
    return caller_of(ctx).kind == "batch"


def in_play(ctx: typer.Context) -> bool:
    return caller_of(ctx).kind == "play"


def wants_json(ctx: typer.Context, as_json: bool) -> bool:
    return as_json or in_batch(ctx)


def refuse_in_batch(ctx: typer.Context, unfit: dict[str, object]) -> None:
    caller_of(ctx).refuse_in_batch(unfit)


def with_options_of(
    run: Callable[..., int], like: Callable[..., int] | None = None
) -> Callable[[Callable[..., Any]], Callable[..., int]]:
    """Make a decorator for a function that only reads a command's own arguments.

    The command also gets the flags of `run`, or those of `like` if that is given. It calls the
    function, and then `run(result, ctx, **flags)`.
    """
    shared = [
        parameter.replace(kind=parameter.KEYWORD_ONLY) for parameter in _parameters(like or run)[1:]
    ]

    def decorate(build: Callable[..., Any]) -> Callable[..., int]:
        def command(**given: Any) -> int:
            flags = {parameter.name: given.pop(parameter.name) for parameter in shared}
            if any(isinstance(value, CatalogName) for value in given.values()):
                given = _with_names_looked_up(flags["ctx"], given)
            runner = caller_of(flags["ctx"]).run or run
            return runner(build(**given), **flags)

        parameters = [*_parameters(build), *shared]
        command.__doc__ = build.__doc__
        command.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
        command.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
        return command

    return decorate


def _with_names_looked_up(ctx: typer.Context, given: dict[str, Any]) -> dict[str, Any]:
    """Replace each weapon or armour that a flag names with its numbers from the game's catalog."""
    from fracas.cli.files.bundled import open_bundled
    from fracas.core.loading.catalog.one_liners import bundled_catalog, numbers_of_name

    catalog = bundled_catalog(game_of(ctx), open_bundled, given.get("edition"))
    values = dict(given)
    for parameter in ctx.command.params:
        key = parameter.name or ""
        name = given.get(key)
        if isinstance(name, CatalogName):
            try:
                values[key] = numbers_of_name(catalog, name)
            except FracasError as error:
                raise FracasError(f"{parameter.opts[0]}: {error}") from None
    return values


def _parameters(function: Callable[..., Any]) -> list[inspect.Parameter]:
    return list(inspect.signature(function).parameters.values())
