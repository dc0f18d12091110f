"""The entries of a saved fight's log."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import Any, NamedTuple

from fracas.cli.fight.narration.blows import round_lines
from fracas.cli.fight.narration.lines import AnyWords, event_keys, narrate
from fracas.cli.fight.narration.status_text import verdict_words
from fracas.cli.output.results import envelope
from fracas.core.dice.sources import Record
from fracas.core.errors import FracasError
from fracas.core.model.fight.encounter import Played
from fracas.core.saving.packing import unpack_all


class LogEntry(NamedTuple):
    """A logged round or command. Its text is stored too, since the sheets may change later."""

    command: str
    round: int
    events: Sequence[dict[str, Any]] = ()
    rolls: Sequence[dict[str, Any]] = ()
    seed: str | None = None
    fresh: bool = False
    """Whether the command restarted the fight with `--fresh`."""
    played: bool = False
    """True for the round itself, and False for a command after that round."""
    lines: Sequence[Sequence[str]] = ()
    """Each blow, or other event, as a `Line`."""
    verdict: str = ""
    """The sentence that gives the outcome, if there was a winner."""
    fight: int = 1
    room: str = ""
    """The title of the party's room."""
    lasting: str = ""
    """The command as typed, if it changed a sheet or gave something."""

    def table(self) -> dict[str, Any]:
        return {
            key: value
            for key, value in self._asdict().items()
            if key not in _NEWER or value != _NEWER[key]
        }


_NEWER = {key: LogEntry._field_defaults[key] for key in ("fight", "room", "lasting")}
"""The keys that an entry may leave out, with their defaults."""
_ONLY_LOGGED = ("note", "pick", "play")
"""The commands that change nothing but the log."""


_TYPES: dict[str, tuple[type, ...]] = {
    "command": (str,),
    "round": (int,),
    "events": (list,),
    "rolls": (list,),
    "seed": (str, type(None)),
    "fresh": (bool,),
    "played": (bool,),
    "lines": (list,),
    "verdict": (str,),
    **{key: (type(default),) for key, default in _NEWER.items()},
}


def entry_of(
    command: str,
    round: int,
    words: AnyWords,
    events: Sequence[object],
    records: Iterable[Record],
    seed: str | None,
) -> LogEntry:
    keys = [event_keys(words, event) for event in events]
    lines = [narrate(words, event) for event in events]
    rolls = envelope(command, {"round": round}, seed, records)["rolls"]
    return LogEntry(command, round, keys, rolls, seed, lines=lines)


def round_entry(
    command: str, words: AnyWords, played: Played, records: Iterable[Record], seed: str | None
) -> LogEntry:
    battle = played.battle
    entry = entry_of(command, battle.round, words, played.events, records, seed)
    return entry._replace(
        played=True,
        lines=round_lines(words, played.events),
        verdict=verdict_words(battle, words) if battle.winner else "",
    )


def read_log(lines: Sequence[str], path: str) -> list[LogEntry]:
    entries = []
    for number, table in enumerate(unpack_all(lines), 1):
        if table is None or not _is_an_entry(table := _NEWER | table):
            raise FracasError(
                f"entry {number} of the log in {path} is damaged or too large: "
                "delete that line to read the rest"
            )
        entries.append(LogEntry(**{key: table[key] for key in _TYPES}))
    return entries


def since_the_fight_began(lines: Sequence[str], fight: int) -> list[LogEntry]:
    """List the steps that a restart of the present fight would take back."""
    entries: list[LogEntry] = []
    for table in unpack_all(lines[::-1]):
        if table is None or not _is_an_entry(table := _NEWER | table):
            continue
        entry = LogEntry(**{key: table[key] for key in _TYPES})
        if entry.fight != fight:
            del entries[-1:]  # That step began the fight.
        if entry.fight != fight or entry.command == "reset":
            break
        entries.append(entry)
        if entry.fresh:
            break
    else:
        del entries[len(entries) - (fight > 1) :]
    return [entry for entry in reversed(entries) if entry.command not in _ONLY_LOGGED]


def steps_words(entries: Iterable[LogEntry], unit: str) -> list[str]:
    """Name some rounds and commands, as in `rounds 1 to 3` and `give party 5 gold`."""
    names: list[str] = []
    steps = (entry for entry in entries if entry.command != "sheets")
    for (played, _), run in groupby(steps, lambda entry: (entry.played, entry.fight)):
        first, *rest = run
        if not played:
            names += (entry.lasting or entry.command for entry in (first, *rest))
        elif rest:
            names.append(f"{unit}s {first.round} to {rest[-1].round}")
        else:
            names.append(f"{unit} {first.round}")
    return names


def _is_an_entry(table: dict[str, Any]) -> bool:
    if not all(type(table.get(key, ...)) in types for key, types in _TYPES.items()):
        return False
    lines = table["lines"]
    return all(type(line) is list and list(map(type, line)) == [str] * 3 for line in lines)
