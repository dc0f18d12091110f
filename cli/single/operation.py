"""A single operation, and rolling it and printing its results."""

import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from operator import itemgetter
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, TypeVar

from fracas.cli.output import style
from fracas.cli.output.results import bare, envelope, json_line, json_value
from fracas.cli.output.streams import in_colour, is_terminal, painted, printable
from fracas.cli.prompts.sources import dice_source, fresh_seed
from fracas.core.dice.sources import Dice, RealDice, SeededDice
from fracas.core.dice.tree import Expression

R = TypeVar("R")


ResultKeys = dict[str, Callable[[R], object]]


class Operation(NamedTuple, Generic[R]):
    rule: Callable[[Dice], R]
    keys: Mapping[str, Callable[[R], Any]]
    """How to read each JSON key from the result. The first is also `result`."""
    words: Callable[[R], str | list[str]]
    """Describes a result as one line, or as the lines of a chart."""
    assumes: Sequence[str] = ()
    """The parameters whose default values the text mentions when they were not given."""
    title: str = ""
    total_of: Expression | None = None
    """Set if the operation only totals this roll, which allows rolling in bulk."""


def with_unknown(
    keys: ResultKeys[R], *unknown: str, result: Callable[[R], object] | None = None
) -> ResultKeys[R]:
    """Make null the keys that the flags do not settle. `result` reads another main value."""
    main = {"result": result} if result else {}
    return main | keys | dict.fromkeys(unknown, lambda _: None)


def unrolled(names: Iterable[str], known: Mapping[str, object], text: str) -> Operation[Any]:
    """Make an operation that rolls nothing. Of its JSON keys, those not `known` are null."""
    values = {"result": first(known.values()), **dict.fromkeys(names), **known}
    keys = {name: itemgetter(name) for name in values}
    return Operation(lambda _: values, keys, lambda _: text)


def first(items: Iterable[R]) -> R:
    return next(iter(items))


if TYPE_CHECKING:
    from fracas.cli.prompts.asker import Asker

_LINES_A_WRITE = 1024


class OperationRunner:
    """Rolls operations down one stream of dice, and prints a line for each result."""

    def __init__(
        self,
        command: str,
        *,
        as_json: bool = False,
        quiet: bool = False,
        seed: str | None = None,
        faces: str | None = None,
        ask: bool = False,
        assumed: str = "",
        max_dice: int | None = None,
        asker: "Asker | None" = None,
    ) -> None:
        self._command = command
        self._assumed = assumed
        self.dice: RealDice = dice_source(
            fresh_seed() if seed is None else seed, faces, ask=ask, asker=asker, most=max_dice
        )
        self._report_seed = seed is None
        self._line = self._json if as_json else self._bare if quiet else self._text
        self._colour = in_colour(sys.stdout)
        # Scripted dice may prove too few or too many, so hold output back in case of that error.
        self._hold = 1 if ask else _LINES_A_WRITE * (1 if faces is None else 100)
        self._lines: list[str] = []
        self._last: tuple[Operation[Any], Any] | None = None

    def roll(self, operations: Sequence[Operation[Any]], times: int = 1) -> None:
        if times < _LINES_A_WRITE:
            self._roll(operations, times)
            return
        from fracas.cli.output.progress import Progress

        with Progress("Rolling", times) as progress:
            for done in range(0, times, _LINES_A_WRITE):
                self._roll(operations, batch := min(_LINES_A_WRITE, times - done))
                if not is_terminal(sys.stdout):
                    progress.advance(batch)

    def _roll(self, operations: Sequence[Operation[Any]], times: int) -> None:
        if times > 1 and self._in_bulk(operations, times):
            return
        dice = self.dice
        lines = self._lines
        line = self._line
        hold = self._hold
        size = 0
        for _ in range(times):
            for operation in operations:
                result = operation.rule(dice)
                lines.append(text := line(operation, result))
                size += len(text)
                if len(lines) >= hold or size > _LINES_A_WRITE**2:
                    self.flush()
                    size = 0
        self._last = operation, result

    def _in_bulk(self, operations: Sequence[Operation[Any]], times: int) -> bool:
        """Print many totals of one simple roll at once. Return False if that does not apply."""
        from fracas.core.dice.bulk import bulk_totals

        dice = self.dice
        roll = operations[0].total_of
        if self._line != self._bare or type(dice) is not SeededDice or operations[1:] or not roll:
            return False
        if (totals := bulk_totals(roll, dice, times)) is None:
            return False
        self._lines += map(str, totals)
        self.flush()
        self._last = None
        return True

    def flush(self) -> None:
        if self._lines:
            sys.stdout.write("\n".join(self._lines) + "\n")
            sys.stdout.flush()
            self._lines.clear()

    def finish(self) -> bool | None:
        """Print what is left, and return the last result's `success`."""
        self.dice.finish()
        self.flush()
        if self._last is None or "success" not in self._last[0].keys:
            return None
        success: bool | None = self._last[0].keys["success"](self._last[1])
        return success

    def _json(self, operation: Operation[Any], result: Any) -> str:
        records, seed = self.dice.take_records()
        keys = {key: json_value(read(result)) for key, read in operation.keys.items()}
        words = operation.words(result)
        text = "\n".join(words) if isinstance(words, list) else words + self._assumed
        keys["text"] = style.unmarked(text)
        return json_line(envelope(self._command, keys, seed, records))

    def _bare(self, operation: Operation[Any], result: Any) -> str:
        self.dice.take_records()
        return bare(first(operation.keys.values())(result))

    def _text(self, operation: Operation[Any], result: Any) -> str:
        _, seed = self.dice.take_records()
        words = operation.words(result)
        if isinstance(words, list):
            return "\n".join(words)
        line = words + style.faint(self._assumed)
        if self._report_seed and seed is not None:
            line = line + style.seed(seed)
            self._report_seed = False
        return painted(line) if self._colour else printable(line)
