"""The other spellings of a game command's flags, which follow from the keys of the game's sheet."""

from collections.abc import Collection, Iterator
from importlib import import_module

from fracas.core.model.actions.dialect import Dialect
from fracas.core.model.keys.fields import fold_key

ARGUMENT = ""
"""What a flag stands for if it names the command's argument, as in `tnt monster --mr 80`."""

_HITS = ("hits", "damage")
_FOE = ("foe", "enemy", "target")


def as_flag(name: str) -> str:
    """Write a key as a flag, or normalise a flag, so that `--Foe_MR` becomes `--foe-mr`."""
    return f"--{fold_key(name).replace('_', '-')}"


def flag_spellings(
    game: str, command: str, flags: Collection[str], argument: str | None
) -> dict[str, str]:
    """Map each spelling that a command takes to its flag. One that fits two flags is left out.

    `flags` are those that take a value. `argument` names the command's only argument, if any.
    """
    dialect: Dialect = import_module(f"fracas.core.games.{game}.sheet").DIALECT
    meanings = {fold_key(flag): flag for flag in flags}
    if argument:
        meanings[argument] = ARGUMENT
    found: dict[str, str] = {}
    for spell in (_same_key, _looser_words):
        fitting: dict[str, set[str]] = {}
        for name, flag in meanings.items():
            for spelling in spell(name, dialect):
                fitting.setdefault(as_flag(spelling), set()).add(flag)
        for spelling, fits in fitting.items():
            if len(fits) == 1:
                found.setdefault(spelling, *fits)
    if "--bonus" in flags:
        found.setdefault(as_flag(f"{command} bonus"), "--bonus")
        # A sheet's `dodge` is the bonus of `palladium dodge`.
        if fold_key(command) in dialect.sheet:
            found.setdefault(as_flag(command), "--bonus")
    return found


def _spellings_of(key: str, dialect: Dialect) -> tuple[str, ...]:
    if key in dialect.sheet:
        return key, *dialect.sheet[key].field.also
    if key in _HITS:
        return _HITS
    return (key,)


def _split(name: str, dialect: Dialect) -> tuple[str, str]:
    """Split `foe_mr` into whose number it is and the key. The first is "" for a plain `mr`."""
    whose, _, key = name.partition("_")
    is_owned = whose in _FOE or key in (*dialect.sheet, *_HITS)
    if is_owned and name not in dialect.sheet:
        return whose, key
    return "", name


def _same_key(name: str, dialect: Dialect) -> Iterator[str]:
    """Yield a flag's name in each spelling of its key: `mage_spd` is also `mage_speed`."""
    whose, key = _split(name, dialect)
    owners = _FOE if whose in _FOE else (whose,)
    for owner in owners:
        for spelling in _spellings_of(key, dialect):
            yield f"{owner} {spelling}"


def _looser_words(name: str, dialect: Dialect) -> Iterator[str]:
    """Yield the words that stand for a flag if they spell no other: `mr` for `foe_mr`."""
    whose, key = _split(name, dialect)
    if whose:
        yield from _spellings_of(key, dialect)
    elif key == "stat":
        for attribute in dialect.attributes:
            yield from _spellings_of(attribute, dialect)
    elif key in dialect.attributes:
        yield "stat"
    elif key == "weapon":
        yield "damage"
    elif key in _HITS:
        yield from _HITS
