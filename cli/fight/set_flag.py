"""`--set`: overriding an encounter's values for one command."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from fracas.cli.output.streams import note
from fracas.core.errors import FracasError, quoted
from fracas.core.loading.settings import KeyPath, find_key, read_value, with_values
from fracas.core.model.fight.encounter import Encounter

# NAME.KEY=VALUE. The name may hold an equals sign, and so may the value.
_SETTING = r"(?s)([^.]+\.[^=]+)=(.*\S.*)"


def split_setting(text: str, usage: str) -> tuple[str, str]:
    if not (found := re.fullmatch(_SETTING, text)):
        raise FracasError(f"{usage}, not {quoted(text)}")
    return found[1].strip(), found[2].strip()


def split_set(text: str) -> tuple[str, str]:
    return split_setting(text, "--set takes NAME.KEY=VALUE, as in ogre.mr=80 or rules.edition=7")


def apply_set(encounter: Encounter, settings: Sequence[str]) -> Encounter:
    if not settings:
        return encounter
    values: dict[KeyPath, object] = {}
    for key, value in map(split_set, settings):
        with errors_about(f"--set {quoted(key)}"):
            path = find_key(encounter, key)
        if path in values:
            note(f"warning: only the last --set for {quoted(key)} counts.")
        values[path] = read_value(value)
    with errors_about("--set"):
        changed = with_values(encounter, values)
    known = with_values(encounter, {}).warnings if changed.warnings else []
    for warning in changed.warnings:
        if warning not in known:
            note(f"warning: --set: {warning.message}")
    return changed.encounter


@contextmanager
def errors_about(what: str) -> Iterator[None]:
    """Prefix any error raised in the block with `what`, such as a flag's name."""
    try:
        yield
    except FracasError as error:
        raise error.reworded(f"{what}: {error}") from None
