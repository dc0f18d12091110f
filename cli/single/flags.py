"""The flags of every single operation, declared once."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Any

import typer

from fracas.cli.options import (
    Ask,
    ExitStatus,
    Faces,
    Json,
    Quiet,
    Seed,
    caller_of,
    command_name,
    number,
    refuse_in_batch,
    switch,
    wants_json,
    with_options_of,
)
from fracas.cli.single.operation import Operation, OperationRunner
from fracas.core.dice.sources import Dice
from fracas.core.errors import FracasError

Operations = Sequence[Operation[Any]]
Of = Annotated[
    str | None,
    typer.Option(
        "--of", metavar="KEY", help="Give the odds of one part of the result, such as margin."
    ),
]
Exact = Annotated[bool, switch("The odds as fractions too.", "--exact")]
Rolled = Annotated[
    int | None, number("What the dice came to, with no bonus, if they are already thrown.")
]


def with_roll(dice: Dice, total: int | None, what: str | None = None) -> Dice:
    """Return dice whose first roll, or first roll called `what`, is the `total` from `--roll`."""
    if total is None:
        return dice
    from fracas.core.dice.given import GivenRoll

    return GivenRoll(dice, total, what)


def run(
    what: Operation[Any] | list[Operation[Any]] | Iterator[Operations],
    ctx: typer.Context,
    *,
    as_json: Json = False,
    quiet: Quiet = False,
    seed: Seed = None,
    faces: Faces = None,
    ask: Ask = False,
    times: Annotated[
        int | None, number("Repeat, one result a line.", 1, 10**15, "-n", "--times")
    ] = None,
    odds: Annotated[bool, switch("Roll nothing, and give the exact odds.", "--odds")] = False,
    of: Of = None,
    exact: Exact = False,
    exit_status: ExitStatus = False,
) -> int:
    """Roll `what`, or print its odds: one operation, a list, or a list for each line of stdin."""
    command = command_name(ctx)
    as_json = wants_json(ctx, as_json)
    from_stdin = isinstance(what, Iterator)
    several = isinstance(what, list) and len(what) > 1
    refuse_in_batch(
        ctx, {"-n": times, "--ask": ask, "-": from_stdin, "more than one roll": several}
    )
    if from_stdin and ask:
        raise FracasError("--ask needs stdin for its answers, so the rolls cannot come from there")
    lines = what if isinstance(what, Iterator) else [what if isinstance(what, list) else [what]]
    assumed = _assumed(ctx, what) if isinstance(what, Operation) else ""

    if odds or of or exact:
        from fracas.cli.single.odds import print_odds

        rolling_flags = {"--dice": faces is not None, "--ask": ask, "-n": times, "-e": exit_status}
        for flag in filter(rolling_flags.get, rolling_flags):
            raise FracasError(f"the odds roll nothing, so {flag} does not apply: drop one")
        for operation in (operation for line in lines for operation in line):
            print_odds(
                command,
                operation,
                of=of,
                exact=exact,
                as_json=as_json,
                quiet=quiet,
                assumed=assumed,
                max_dice=caller_of(ctx).max_dice,
            )
        return 0

    rolling = OperationRunner(
        command,
        as_json=as_json,
        quiet=quiet,
        seed=seed,
        faces=faces,
        ask=ask,
        assumed=assumed,
        max_dice=caller_of(ctx).max_dice,
        asker=caller_of(ctx).asker,
    )
    for line in lines:
        rolling.roll(line, times or 1)
        if from_stdin:
            rolling.flush()
    return int(rolling.finish() is False and exit_status)


def _assumed(ctx: typer.Context, operation: Operation[Any]) -> str:
    sources = ((name, ctx.get_parameter_source(name)) for name in operation.assumes)
    defaults = [name for name, source in sources if source and source.name == "DEFAULT"]
    named = ", ".join(f"{_spoken(name)} {ctx.params[name]}" for name in defaults)
    return f" Assumed {named}." if named else ""


def _spoken(name: str) -> str:
    return "DX" if name == "dx" else name.replace("_", " ").replace("armor", "armour")


operation = with_options_of(run)
SHARED_FLAGS = set(run.__kwdefaults__ or ())
"""The names of the parameters that every single operation has."""
