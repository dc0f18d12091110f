"""Advice for the commands and flags that people try first, and that fracas does not have."""

from collections.abc import Collection

from fracas.core.errors import nearest, quoted

_COMMANDS = {
    ("damage", "wound", "hit", "dmg"): "To deal damage: {fracas}hurt {file}NAME 5",
    ("kill", "slay"): "To kill somebody: {fracas}hurt {file}NAME 999",
    ("cure",): "To heal in full: {fracas}heal {file}party all",
    ("sleep", "camp", "wait"): "To let time pass: {fracas}rest {file}8h",
    ("spawn", "summon", "hire"): "To bring somebody in: {fracas}add {file}NAME",
    ("loot", "award", "pay", "xp", "gold", "take"): "For rewards: {fracas}give {file}NAME 50 gold",
    ("goto", "move", "room", "rooms"): "To list the rooms: {fracas}enter {file}",
    ("status", "state", "list", "ls", "look", "sheet", "sheets", "stats", "info", "who", "hp"): (
        "To see everybody: {fracas}show {file}"
    ),
    ("restart", "redo", "again", "clear"): (
        "To throw this fight away and start it again: {fracas}reset {file}"
    ),
    ("history", "journal"): "To read what has happened: {fracas}log {file}",
    ("cast", "drink"): "For a spell or an item: {fracas}use {file}NAME ACTION",
    ("effect", "buff", "condition"): "To give an effect: {fracas}affect {file}NAME --name dazzled",
    ("validate", "lint", "verify"): "To look for faults: {fracas}check {file}",
    ("init", "create", "generate"): "To start a file, in a shell: fracas new tnt room.toml",
    ("run", "start", "attack", "combat", "battle"): "To run a fight, in a shell: fracas play FILE",
    ("edit", "change", "level", "equip"): "To change a sheet: {fracas}set {file}NAME KEY=VALUE",
    ("r", "dice"): "To roll dice: {fracas}roll 2d6",
    ("chance", "probability", "prob"): "For exact odds: {fracas}odds 2d6",
    ("version",): "For the version, in a shell: fracas --version",
}
_FLAGS = {
    ("--runs", "--fights", "--trials", "--iterations", "--count", "--repeat", "--num"): "-n",
    ("--save",): "-w",
    ("--out", "--output-file"): "-o",
    ("--orders", "--order"): "--do",
}
_NEVER_GUESSED = ("reset", "undo")
"""Commands that discard something, and so are never suggested for a typo."""


def guess_command(word: str, known: Collection[str], *, file: str) -> str:
    """Suggest a command for an unknown word, or return "". In `play`, `file` is empty."""
    for words, advice in _COMMANDS.items():
        if word.casefold() in words:
            return " " + advice.format(fracas=file and "fracas ", file=file and f"{file} ").strip()
    meant = nearest(word, known)
    return "" if meant is None or meant in _NEVER_GUESSED else f" Did you mean {quoted(meant)}?"


def guess_flag(flag: str, known: Collection[str]) -> str | None:
    """Return the `known` flag that an unknown flag probably meant, or None."""
    return next(
        (guess for flags, guess in _FLAGS.items() if flag in flags and guess in known), None
    )
