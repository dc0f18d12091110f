"""Finding combatants by name."""

import re
from collections.abc import Iterable

from fracas.core.errors import FracasError, listed, quoted, suggestion
from fracas.core.model.keys.fields import fold_key
from fracas.core.prefixes import could_be, starting_with

SILVER = "sp"
"""As a thing that is given or carried, this is silver pieces, and never speed."""
FOE_SUFFIX = " (foe)"
"""It ends the name of a foe whose name the party has."""
SUMMONED_PREFIX = "Summoned "
"""It starts the group's name of a summons that has no sheet on its side."""
_NUMBERED = r"(.*[^0-9 ]) ?([0-9]+)"
_KEYWORDS = ("party", "foes", "side", "rear")
"""Words that mean something else where a name could stand, and so never find `Hunting party`."""
COUNT_IN_WORDS = (
    r"(?i)(?:one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve"
    r"|(?:thir|four|fif|six|seven|eigh|nine)teen|(?:twen|thir|for|fif|six|seven|eigh|nine)ty\S*"
    r"|(?:a )?(?:dozen|hundred|thousand)) "
)
"""The start of `two daggers`, where a count must be in figures."""


def fold_name(name: str) -> str:
    """Normalise a name's case, spacing and accent encoding, for comparison."""
    if not name.isascii():
        from unicodedata import normalize

        name = normalize("NFC", name).replace("\u2019", "'")
    return " ".join(name.casefold().split())


def singulars(word: str) -> list[str]:
    """Return a lower-case word, and then each singular that it could be the plural of.

    In `potions of healing`, the plural may be before the `of`.
    """
    endings = (("s", ""), ("es", ""), ("ies", "y"), ("ves", "f"), ("ves", "fe"), ("men", "man"))
    readings = [(word, "")]
    if of := re.search("[ _]of[ _]", word):
        readings.append((word[: of.start()], word[of.start() :]))
    return [
        word,
        *(
            noun.removesuffix(end) + singular + rest
            for noun, rest in readings
            for end, singular in endings
            if noun.endswith(end)
        ),
    ]


def pool_named(thing: str, pools: Iterable[str]) -> str | None:
    """Find a pool by its name, in the singular or the plural."""
    by_key = {fold_key(pool): pool for pool in pools}
    typed = fold_key(thing)
    for singular in singulars(typed):
        if singular in by_key:
            return by_key[singular]
    return next((pool for key, pool in by_key.items() if typed in singulars(key)), None)


class NameIndex:
    """Maps each combatant's or group's name to its range of places (indexes in file order)."""

    def __init__(self, members: Iterable[tuple[str, str]]) -> None:
        """`members` holds each combatant's (name, group name)."""
        self.names: list[str] = []
        self._group_at: list[str] = []
        self._members: dict[str, range] = {}
        self._groups: dict[str, range] = {}
        self._spelled: dict[str, str] = {}
        self._hints_left = 20
        for place, (name, group) in enumerate(members):
            self.names.append(name)
            self._group_at.append(group)
            self._members[fold_name(name)] = range(place, place + 1)
            key = fold_name(group)
            self._groups[key] = range(self._groups.get(key, range(place, 0)).start, place + 1)
            self._spelled[key] = group

    def exact(self, name: str) -> range | None:
        key = fold_name(name)
        return self._members.get(key) or self._groups.get(key)

    def find(self, name: str, *, shortened: bool = False) -> range:
        """Find a name's places, or raise. `shortened` accepts a unique prefix, such as `gob2`.

        If no name starts so, a later word of one will do: `hugh` finds Sir Hugh.
        """
        if found := self.exact(name):
            return found
        matches = self._shortened_to(fold_name(name)) if shortened and name.strip() else []
        if len(matches) == 1:
            return matches[0]
        if matches:
            error = could_be(name, list(map(self.title, matches)), "name")
            # A title such as "Goblin 1 to 3" cannot be typed.
            raise FracasError(str(error), unknown="name", choices=map(self.name_of, matches))
        message = f"nobody is called {quoted(name)}.{self._hint(name)}"
        raise FracasError(message, unknown="name", choices=self.names)

    def matches(self, name: str) -> bool:
        """Whether a name, or a part of one, fits anybody but a summons on call."""
        key = fold_name(name)
        return bool(self.exact(name)) or not all(map(self._is_summoned, self._shortened_to(key)))

    def find_one(self, name: str) -> int:
        """Find the place of one combatant by a name or a prefix. A group is an error."""
        found = self.find(name, shortened=True)
        if len(found) > 1:
            raise FracasError(f"{quoted(name)} is a group: name one of {self.title(found)}.")
        return found[0]

    def name_of(self, places: range) -> str:
        """Return the combatant's name for one place, or the group's name for several."""
        return self.names[places[0]] if len(places) == 1 else self._group_at[places[0]]

    def title(self, places: range) -> str:
        first = self.names[places[0]]
        return first if len(places) == 1 else f"{first} to {len(places)}"

    def _hint(self, name: str) -> str:
        # A hint scans every name, so limit the hints for a file that is full of typos.
        self._hints_left -= 1
        if self._hints_left < 0:
            return ""
        if numbered := re.fullmatch(_NUMBERED, fold_name(name)):
            groups = [places for places in self._starting(numbered[1]) if len(places) > 1]
            if len(groups) == 1:
                return f" That group is {self.title(groups[0])}."
        known = f" The names are {listed(map(self.title, self._groups.values()), 'and')}."
        return suggestion(name, self._spelled.values()) or known

    def _shortened_to(self, typed: str) -> list[range]:
        """List whom a part of a name could mean. A summons counts only if nobody else does."""
        summoned: list[range] = []
        for search in (self._starting, self._with_later_words):
            matches = search(typed)
            if others := [places for places in matches if not self._is_summoned(places)]:
                return others
            summoned = summoned or matches
        return summoned

    def _is_summoned(self, places: range) -> bool:
        return self._group_at[places[0]].startswith(SUMMONED_PREFIX)

    def _starting(self, start: str) -> list[range]:
        groups = starting_with(start, self._groups)
        numbered = re.fullmatch(_NUMBERED, start)
        if groups or not numbered:
            return groups
        return [
            places
            for key, places in self._members.items()
            if key.startswith(numbered[1]) and key.endswith(f" {numbered[2]}")
        ]

    def _with_later_words(self, words: str) -> list[range]:
        if not words[:1].isalpha() or words in _KEYWORDS:
            return []
        groups = [places for key, places in self._groups.items() if f" {words} " in f"{key} "]
        numbered = re.fullmatch(_NUMBERED, words)
        if groups or not numbered:
            return groups
        return [
            places
            for key, places in self._members.items()
            if f" {numbered[1]} " in key and key.endswith(f" {numbered[2]}")
        ]
