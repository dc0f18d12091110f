"""Reading the words of `set` and `--set`: whose key each assignment is for."""

import re
from collections.abc import Iterable, Iterator, Sequence

from fracas.core.campaign.assignments import Assignment, split_assignments
from fracas.core.campaign.scene import Scene
from fracas.core.campaign.who import places_of
from fracas.core.errors import FracasError, quoted
from fracas.core.loading.settings import RULES, is_a_rule, split_owner
from fracas.core.model.keys.fields import fold_key

Change = tuple[str | None, Assignment]
"""A WHO, or None for a rule, and what to set."""

_DOTTED = r"(?s)((?:[^.=]+|[^. ]+)\.[^=]+?)([-+]?)=(.*)"
"""NAME.KEY=VALUE. A name of one word may hold an equals sign, and so may the value."""


def read_flag(scene: Scene, text: str) -> Iterator[Change]:
    """Read what follows `--set`: `ogre.mr=80`, or `ogre mr=80`."""
    if dotted := re.fullmatch(_DOTTED, text):
        key, sign, value = dotted.groups()
        assignment = Assignment(key.strip(), sign, value.strip())
        return _with_owners(scene, "", [assignment])
    if "=" not in text or " " not in text.partition("=")[0].strip():
        raise FracasError(f"write NAME.KEY=VALUE, as in ogre.mr=80, and not {quoted(text)}")
    return read_words(scene, text.split())


def read_words(scene: Scene, words: Sequence[str]) -> Iterator[Change]:
    """Read `WHO KEY=VALUE...` or `NAME.KEY=VALUE...`. WHO may be `rules`."""
    head, assignments = split_assignments(words)
    # In `set mir actions.call lightning=...`, the key starts at the word with the dot.
    dotted = next((n for n, word in enumerate(head) if n and "." in word[1:-1]), 0)
    if dotted and assignments and not _is_owner(scene, " ".join(head)):
        assignments[0] = assignments[0]._replace(key=" ".join([*head[dotted:], assignments[0].key]))
        head = head[:dotted]
    who = " ".join(head)
    if not assignments or not (who or "." in assignments[0].key):
        raise FracasError("say whom and what to set, as in: set bran st=18")
    rest_of_name, dot, _ = assignments[0].key.partition(".")
    # In `set orc 2.mr=9`, the name runs on to the dot.
    if who and dot and (_is_somebody(scene, f"{who} {rest_of_name}") or not _is_owner(scene, who)):
        assignments[0] = assignments[0]._replace(key=f"{who} {assignments[0].key}")
        who = ""
    return _with_owners(scene, who, assignments)


def _with_owners(scene: Scene, who: str, assignments: Iterable[Assignment]) -> Iterator[Change]:
    """Pair assignments with `who` or, if that is empty, with the name at the start of each key."""
    for assignment in assignments:
        key = assignment.key
        if is_a_rule(scene.encounter, f"{who}.{key}" if who else key):
            yield None, assignment if who else assignment._replace(key=key.partition(".")[2])
        elif who:
            yield who, assignment
        else:
            owner, rest = _split_off_owner(scene, key)
            yield owner, assignment._replace(key=rest)


def _split_off_owner(scene: Scene, key: str) -> tuple[str, str]:
    """Split WHO.KEY. WHO may also be a side, a list, or a name that has left the files."""
    name_index = scene.encounter.name_index()
    try:
        rest = split_owner(name_index, key)[1]
    except FracasError:
        rest = key.partition(".")[2]
    return key[: -len(rest) - 1], rest


def _is_owner(scene: Scene, who: str) -> bool:
    return fold_key(who) == RULES or _is_somebody(scene, who)


def _is_somebody(scene: Scene, who: str) -> bool:
    try:
        return bool(places_of(scene.encounter, who))
    except FracasError:
        return False
