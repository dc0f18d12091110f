"""`--odds`: the exact odds of a single operation."""

from collections.abc import Callable
from typing import Any

from fracas.cli.output.odds import odds_blocks, odds_keys, odds_summary
from fracas.cli.output.progress import Progress
from fracas.cli.output.results import bare, envelope, json_line
from fracas.cli.output.tables import show
from fracas.cli.single.operation import Operation, first
from fracas.core.analysis.odds import Value, odds
from fracas.core.errors import FracasError, OutOfReach, listed, quoted


def print_odds(
    command: str,
    operation: Operation[Any],
    *,
    of: str | None,
    exact: bool,
    as_json: bool,
    quiet: bool,
    assumed: str,
    max_dice: int | None,
) -> None:
    key = first(operation.keys) if of in (None, "result") else str(of).lower().replace("-", "_")
    try:
        with Progress("Working out the odds").unattended():
            found = odds(
                operation.rule,
                _reader(operation, key),
                operation.keys.get("success"),
                fractions=exact,
                max_dice=max_dice,
            )
            keys = odds_keys(found, exact=exact) if as_json or quiet else {}
    except OutOfReach as error:
        if max_dice is not None:
            raise  # `batch` takes no -n, so the advice below would not work.
        raise OutOfReach(f"{error}. Roll it many times instead, with -n 10000") from None
    title = f"Odds of {operation.title or f'{key} in {command}'}.{assumed}"
    if as_json:
        text = " ".join([title, *odds_summary(found, exact=exact)])
        print(json_line(envelope(command, {**keys, "of": key, "text": text})))
    elif quiet:
        print(bare(keys.get("chance_exact") or keys["result"]))
    else:
        show(odds_blocks(found, title, exact=exact))


def _reader(operation: Operation[Any], key: str) -> Callable[[Any], Value]:
    """Make a function that reads `KEY` from a result, or `KEY.PART` if that is a record."""
    name, _, part = key.partition(".")
    unknown = FracasError(f"--of takes {listed(operation.keys)}, not {quoted(key)}")
    if name not in operation.keys:
        raise unknown

    def read(result: Any) -> Value:
        value = operation.keys[name](result)
        parts = getattr(value, "reported", ())
        if part and value is not None:
            if part not in parts:
                raise unknown
            value = getattr(value, part)
        if value is None or isinstance(value, int | str):
            return value
        example = f", such as {name}.total" if "total" in parts else ""
        raise FracasError(f"{key} is not one value, so it has no odds: use --of KEY{example}")

    return read
