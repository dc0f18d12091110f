"""Rewrite docs/reference.md from the declarations of the commands, the keys and the events.

The page's sections from "Limits" on are written by hand, and are kept.
"""

import json
import re
import shlex
import subprocess
import sys
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from typer.core import TyperOption

from fracas.cli.app import LazyGroup, examples_of, root
from fracas.cli.fight.narration.lines import event_type
from fracas.cli.single.flags import SHARED_FLAGS
from fracas.core.games import GAMES
from fracas.core.loading.catalog.entries import catalog_keys
from fracas.core.loading.keys import CommonRules, Expect, File, Member
from fracas.core.model.actions.action_keys import action_field, sheet_keys
from fracas.core.model.actions.dialect import Dialect, numbers_of
from fracas.core.model.actions.effect_keys import active_effects_field, effect_field
from fracas.core.model.fight.state import Marks
from fracas.core.model.game import load_game
from fracas.core.model.keys.fields import MAX_NUMBER, Key, Number, declared, optional

HEAD = """# Reference

[Commands](#commands) | [Encounter keys](#encounter-keys) | [Events](#events) | [Limits](#limits) |
[Single operations](#single-operations) | [Random tables](#random-tables) |
[Campaigns and saved fights](#campaigns-and-saved-fights) |
[Corners of the rules](#corners-of-the-rules) |
[The order of dice](#the-order-of-dice) | [Other dice rollers](#other-dice-rollers) |
[Exact odds](#exact-odds) | [Simulations and advice](#simulations-and-advice) |
[JSON shapes](#json-shapes) | [Error codes](#error-codes)

`make docs` writes the first three of these from the code."""
CATALOG = 'An entry may have these keys, and those of an action. A `kind = "creature"` is a sheet.'
PAGE = Path(__file__).with_name("reference.md")
ENVELOPE = ("schema", "command", "result", "text", "seed", "rolls", "notes", "exit_code")


def commands(group: Any = None, prefix: str = "") -> Iterator[tuple[str, Any]]:
    """Every command and group that `-h` lists, under its whole name."""
    group = group or root()
    for name in group.list_commands(None):
        command = group.get_command(None, name)
        if not command.hidden:
            yield prefix + name, command
        if isinstance(command, LazyGroup):
            yield from commands(command, f"{name} ")


def code(words: Iterable[str]) -> str:
    return ", ".join(f"`{word}`" for word in words)


def table(head: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [head, ["---"] * len(head), *rows]
    return "\n".join(
        "| " + " | ".join(cell.replace("|", r"\|") for cell in line) + " |" for line in lines
    )


def parameter_table(parameters: Iterable[Any]) -> str:
    rows = []
    for each in parameters:
        value = each.metavar or ""
        if isinstance(each, TyperOption):
            value = f"{', '.join(each.opts)} {value}".strip()
        unset = each.default in (None, "") or each.default is False
        default = "required" if each.required else "" if unset else f"`{each.default}`"
        rows.append((f"`{value}`", default, each.help or ""))
    return table(("Argument", "Default", "Meaning"), rows)


def json_keys(lines: Iterable[str]) -> dict[str, dict[str, None]]:
    """The keys that each command gives when these lines are run, but for those of `--odds`."""
    fracas = [sys.executable, "-m", "fracas.cli"]
    with TemporaryDirectory() as folder:
        rest = []
        for line in lines:
            if line.startswith("fracas new"):
                subprocess.run(fracas + shlex.split(line)[1:], cwd=folder, capture_output=True)
            elif written := re.fullmatch(r"echo '(.*)' > (\S+)", line):
                Path(folder, written[2]).write_text(written[1], encoding="utf-8")
            elif line.startswith("fracas"):
                # A few fights give the same keys as many.
                line = re.sub(r"-n \d{3,}", "-n 10", line)
                rest.append(line.replace(" --odds", "") if line.startswith("fracas roll") else line)
        answers = subprocess.run(
            [*fracas, "batch"], input="\n".join(rest), cwd=folder, capture_output=True, text=True
        )
    keys: dict[str, dict[str, None]] = defaultdict(dict)
    for answer in map(json.loads, answers.stdout.splitlines()):
        if "error" not in answer and ("outcomes" not in answer or answer["command"] == "odds"):
            keys[answer["command"]] |= {key: None for key in answer if key not in ENVELOPE}
    return keys


def command_sections() -> Iterator[str]:
    # Under a game, `round`, `fight` and `sr` are the top-level commands again.
    listed = {
        name: command
        for name, command in commands()
        if not isinstance(command, LazyGroup) and not name.endswith((" round", " fight", " sr"))
    }
    keys = json_keys(line for command in listed.values() for line in examples_of(command))
    yield "## Commands"
    yield "Each takes `-h`. A single operation takes these flags as well as its own:"
    yield parameter_table(each for each in listed["roll"].params if each.name in SHARED_FLAGS)
    for name, command in listed.items():
        own = [each for each in command.params if not getattr(each, "hidden", False)]
        single = {each.name for each in own} >= SHARED_FLAGS
        yield f"### {name}"
        yield f"{command.help} A single operation." if single else command.help
        yield "\n".join(["```sh", *examples_of(command), "```"])
        if own := [each for each in own if not (single and each.name in SHARED_FLAGS)]:
            yield parameter_table(own)
        if name in keys:
            yield f"JSON keys: {code(keys[name])}."


def key_table(*shapes: type[Any], more: Iterable[Key] = ()) -> str:
    def row(key: Key) -> Sequence[str]:
        written = None if key.default is None else key.field.written(key.default)
        default = "" if written in (None, "", [], {}) else f"`{json.dumps(written)}`"
        also = f" Also {code(key.field.also)}." if key.field.also else ""
        meaning = key.field.help + also
        value = key.field.expects
        if isinstance(key.field, Number) and key.field.high >= MAX_NUMBER:
            value = "a whole number" + (f" from {key.field.low}" if key.field.low >= 0 else "")
        return f"`{key.name}`", value, "required" if key.required else default, meaning

    keys = (key for shape in shapes for key in declared(shape).values())
    return table(("Key", "Value", "Default", "Meaning"), map(row, (*keys, *more)))


def effect_keys(dialect: Dialect) -> Iterator[str]:
    numbers = numbers_of(dialect)
    keys = effect_field(dialect).keys.values()
    yield key_table(more=(key for key in keys if key.name not in numbers))
    yield f"It may also add to {code(name for name in numbers if name not in dialect.fixed)}."


def key_sections() -> Iterator[str]:
    yield "## Encounter keys"
    shared = {
        "The top of the file": File,
        "Every combatant": Member,
        "`[rules]` in every game": CommonRules,
        "`[expect]`": Expect,
        "Saved state in every game": Marks,
    }
    for title, shape in shared.items():
        yield from (f"### {title}", key_table(shape))
    for key, (title, *_) in GAMES.items():
        game = load_game(key)
        dialect = game.dialect
        landed = optional("effects", active_effects_field(dialect))
        verbs = (
            (
                f"`{verb.name}`",
                verb.aim or "",
                verb.help + (f" Also {code(verb.also)}." if verb.also else ""),
            )
            for verb in game.verbs
            if verb.listed
        )
        yield from (f"### {title}: sheet", key_table(game.sheet, more=sheet_keys(dialect).values()))
        yield from (f"### {title}: actions", key_table(more=action_field(dialect).keys.values()))
        yield from (f"### {title}: effects", *effect_keys(dialect))
        yield from (f"### {title}: catalog", CATALOG, key_table(more=catalog_keys(key).values()))
        yield from (f"### {title}: switches", key_table(game.rules))
        yield from (f"### {title}: orders", table(("Order", "Target", "Meaning"), verbs))
        yield from (f"### {title}: saved state", key_table(game.marks, more=[landed]))


def event_sections() -> Iterator[str]:
    yield "## Events"
    yield "Each has `type`, `text`, `actor`, `target` and `amount`; those not listed here are null."
    titles = {"model.fight": "Every game", "campaign": "Between fights"} | {
        f"games.{key}": names[0] for key, names in GAMES.items()
    }
    for package, title in titles.items():
        module = import_module(f"fracas.core.{package}.events")
        rows = []
        for shape in vars(module).values():
            if hasattr(shape, "_fields") and shape.__module__ == module.__name__:
                rows.append((f"`{event_type(shape)}`", code(shape._fields), shape.__doc__))
        yield from (f"### {title}: events", table(("Type", "Keys", "Notes"), rows))


def reference() -> str:
    page = PAGE.read_text(encoding="utf-8")
    by_hand = page[page.index("## Limits\n") :]
    return "\n\n".join([HEAD, *command_sections(), *key_sections(), *event_sections(), by_hand])


if __name__ == "__main__":
    PAGE.write_bytes(reference().encode())
