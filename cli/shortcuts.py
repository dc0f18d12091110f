"""Running the commonest lines without Typer, which takes a quarter of their time to load.

A line with any other flag, or with anything unusual, is left to Typer.
"""

from collections.abc import Collection, Sequence

from fracas.core.games import GAMES

Flags = dict[str, str]


def run_shortcut(arguments: Sequence[str]) -> int | None:
    """Run a plain `roll`, `round` or `fight`, and return its exit code. Else return None."""
    words_in_name = 2 if arguments and arguments[0] in GAMES else 1
    command = " ".join(arguments[:words_in_name])
    rest = arguments[words_in_name:]
    if command == "roll" and (line := _split(rest, ("--json", "-q"), ("--seed", "-n"))):
        return _roll(*line)
    is_a_round = command.rpartition(" ")[2] in ("round", "fight") and " " not in arguments[0]
    if is_a_round and (line := _split(rest, ("--json", "-q", "-w"), ("--seed",))):
        return _round(command, *line)
    return None


def _split(
    arguments: Sequence[str], switches: Collection[str], with_values: Collection[str]
) -> tuple[list[str], Flags] | None:
    """Sort arguments into words and flags. Return None if there is no word, or another flag."""
    words = []
    flags = {}
    rest = iter(arguments)
    for word in rest:
        if word in switches:
            flags[word] = ""
        elif word in with_values and (value := next(rest, None)) is not None:
            flags[word] = value
        elif word.startswith("-"):
            return None
        else:
            words.append(word)
    return (words, flags) if words else None


def _roll(words: list[str], flags: Flags) -> int | None:
    from fracas.cli.single.free_roll import roll_operations
    from fracas.cli.single.operation import OperationRunner

    times = flags.get("-n", "1")
    if not (times.isascii() and times.isdigit()) or len(times) > 9 or times[0] == "0":
        return None
    operations = roll_operations(words)
    as_json = "--json" in flags
    quiet = as_json or "-q" in flags
    runner = OperationRunner("roll", as_json=as_json, quiet=quiet, seed=flags.get("--seed"))
    runner.roll(operations, int(times))
    runner.finish()
    return 0


def _round(command: str, words: list[str], flags: Flags) -> int | None:
    from fracas.cli.commands.round_runner import RoundRequest, play_rounds

    if len(words) > 1:
        return None
    return play_rounds(
        RoundRequest(
            command,
            words[0],
            as_json="--json" in flags,
            quiet="-q" in flags,
            write="-w" in flags,
            seed=flags.get("--seed"),
        )
    )
