"""Parsing the text of orders into typed parts. Targets stay as text until they are resolved."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

from fracas.core.dice.scanner import plain_forms
from fracas.core.errors import FracasError, listed, quoted, suggestion
from fracas.core.model.actions.action import Action
from fracas.core.model.keys.fields import fold_key
from fracas.core.model.orders.order import FLANKS, AnyVerb, Flank, Qualifier
from fracas.core.prefixes import starting_with

_BONUS = r"[+-] ?[0-9]{1,6}"
_STRENGTH = r"[x*\u00d7] ?([0-9]{1,6})"
_MOST_WORDS = 100
"""Longer text is not searched for orders that lack their commas."""

Meaning = AnyVerb | Action
IsTarget = Callable[[Meaning, str], bool]


class ParsedOrder(NamedTuple):
    meaning: Meaning
    target: str = ""


Part = ParsedOrder | Qualifier


def split_orders(text: str) -> list[str]:
    return [part.strip() for part in text.split(",") if part.strip()]


class OrderParser:
    """Parses orders for one sheet. With `shortened`, a prefix of an order is accepted."""

    def __init__(
        self,
        verbs: Sequence[AnyVerb],
        actions: Mapping[str, Action],
        *,
        shortened: bool = False,
        weapons: Iterable[str] = (),
    ) -> None:
        """Each of `weapons` is a name that means the plain attack, as do its last words."""
        keys = (fold_key(name).split("_") for name in weapons if name)
        self._plain = ["_".join(words[n:]) for words in keys for n in range(len(words))]
        self._verbs = verbs
        self._shortened = shortened
        self._actions = {fold_key(name): action for name, action in actions.items()}
        self._words: dict[str, Meaning | Flank] = {}
        """Each word's meaning. An action shadows a qualifier or an order of the same name."""
        if any("flank" in verb.takes for verb in verbs):
            self._words |= {flank: flank for flank in FLANKS}
        self._words |= {fold_key(verb.name): verb for verb in verbs if verb.listed}
        self._words |= self._actions
        self._last_words = [
            (key.rpartition("_")[2], action)
            for key, action in self._actions.items()
            if action.named_in and action.is_weapon
        ]
        """The last word of each weapon from a catalog, such as the `bow` of `small bow`."""

    def parse(self, text: str) -> Part:
        """Parse one order or qualifier as a file has it: `verb`, `verb:TARGET`, `+2` and so on."""
        word, _, target = (part.strip() for part in text.partition(":"))
        if self._is_with(word):
            weapon = self._weapon(target)
            return Qualifier("weapon", f"with:{weapon.name}", weapon=weapon)
        part = self._number(word)
        if part is None:
            meanings = self._meanings(word)
            if len(meanings) != 1:
                raise self.missing_comma(text) or self._unknown(word, meanings)
            if not isinstance(meanings[0], str):
                return ParsedOrder(meanings[0], target)
            part = Qualifier("flank", meanings[0])
        if target:
            raise FracasError(f"{quoted(text)} takes no target: name it in the order before.")
        return part

    def parse_spoken(self, text: str, is_target: IsTarget) -> list[Part]:
        """Parse orders that may have spaces for their colons and commas, as in `bow orc 2 -2`.

        `is_target` says whether some words name a target, since an enemy may be called Rear guard.
        """
        if parts := self._one_order(text, is_target):
            return parts
        words = text.split()
        if len(words) <= _MOST_WORDS:
            for count in reversed(range(1, len(words))):
                if not self._starts_with_an_order(words[count:]):
                    continue
                if parts := self._one_order(" ".join(words[:count]), is_target):
                    return parts + self.parse_spoken(" ".join(words[count:]), is_target)
        order, qualifiers = _without_qualifiers(text)
        return [self.parse(word) for word in (self._with_colon(order), *qualifiers)]

    def _one_order(self, text: str, is_target: IsTarget) -> list[Part]:
        """Parse one order and its qualifiers. Return no parts if the text is anything else."""
        for order, qualifiers in ((text, []), _without_qualifiers(text)):
            for spelling in (order, self._with_colon(order)):
                if self._is_whole(spelling, is_target):
                    return [self.parse(word) for word in (spelling, *qualifiers)]
        return []

    def _is_whole(self, text: str, is_target: IsTarget) -> bool:
        """Whether text is exactly one qualifier, or one order with any target."""
        word, _, target = (part.strip() for part in text.partition(":"))
        if self._is_with(word):
            return len(self._weapons(target)) == 1
        if self._number(word):
            return not target
        meanings = self._meanings(word)
        if len(meanings) != 1:
            return False
        return not target or (not isinstance(meanings[0], str) and is_target(meanings[0], target))

    def _starts_with_an_order(self, words: Sequence[str]) -> bool:
        """Whether words start with an order's whole name. First letters might be a target's."""
        start = fold_key(" ".join(words).partition(":")[0]) + "_"
        return any(start.startswith(f"{key}_") for key in self._order_keys())

    def _order_keys(self) -> list[str]:
        names = (name for verb in self._verbs for name in (verb.name, *verb.also))
        other_names = (name for action in self._actions.values() for name in action.also)
        return [*map(fold_key, names), *self._actions, *map(fold_key, other_names)]

    def missing_comma(self, text: str) -> FracasError | None:
        """Return an error if a qualifier lacks the comma before it, as in `bolt x2`."""
        start, _, last = text.strip().rpartition(" ")
        no_such_flank = last.lower() in FLANKS and last.lower() not in self._words
        if not start or no_such_flank or not looks_like_a_qualifier(last):
            return None
        mended = quoted(f"{start.strip()}, {last}")
        return FracasError(f"a comma goes before {quoted(last)}: write {mended}.")

    def _with_colon(self, order: str) -> str:
        """Insert a colon after the longest run of words that is a prefix of an order's name."""
        keys = [*self._order_keys(), *self._plain, *dict(self._last_words)]
        words = order.split()
        named = 0
        while named < len(words):
            start = fold_key(" ".join(words[: named + 1]))
            if not any(key.startswith(start) for key in keys):
                break
            named += 1
        if ":" in order or named in (0, len(words)):
            return order
        return f"{' '.join(words[:named])}:{' '.join(words[named:])}"

    def _is_with(self, word: str) -> bool:
        return plain_forms(word).lower() == "with" and "with" not in self._actions

    def _number(self, word: str) -> Qualifier | None:
        """Parse a bonus (`+2`) or a strength (`x3`), unless an action has that name."""
        plain = plain_forms(word).lower()
        if fold_key(word) in self._actions and not plain.startswith("-"):
            return None
        if re.fullmatch(_BONUS, plain):
            bonus = int(plain.replace(" ", ""))
            return Qualifier("bonus", f"{bonus:+}", bonus)
        found = re.fullmatch(_STRENGTH, plain)
        return Qualifier("strength", f"x{int(found[1])}", int(found[1])) if found else None

    def _meanings(self, word: str) -> Sequence[Meaning | Flank]:
        """List everything that a word could mean. More than one meaning is ambiguous."""
        key = fold_key(word)
        if key in self._words:
            return [self._words[key]]
        if spelt := [verb for verb in self._verbs if key in map(fold_key, verb.also)]:
            return spelt
        if key and self._shortened and (meanings := self._starting_with(key)):
            return meanings
        return [action for action in self._actions.values() if key in map(fold_key, action.also)]

    def _starting_with(self, key: str) -> Sequence[Meaning | Flank]:
        fitting = [meaning for name, meaning in self._words.items() if name.startswith(key)]
        started = [meaning for meaning in fitting if not _is_from_a_catalog(meaning)]
        if not started and any(name.startswith(key) for name in self._plain):
            return self._verbs[:1]
        by_last_word = [action for end, action in self._last_words if end.startswith(key)]
        return started or fitting or by_last_word

    def _unknown(self, word: str, meanings: Sequence[Meaning | Flank]) -> FracasError:
        if meanings:
            fitting = list(map(_name, meanings))
            message = f"{quoted(word)} could be {listed(fitting)}: type more of the order."
            return FracasError(message, unknown="order", choices=fitting)
        names = [_name(word) for word in self._words.values() if not isinstance(word, str)]
        hint = suggestion(word, map(_name, self._words.values()))
        hint = hint or f" The orders are {', '.join(names)}."
        return FracasError(f"unknown order {quoted(word)}.{hint}", unknown="order", choices=names)

    def _weapons(self, name: str) -> list[Action]:
        weapons = {key: action for key, action in self._actions.items() if action.is_weapon}
        key = fold_key(name)
        return starting_with(key, weapons) if self._shortened or key in weapons else []

    def _weapon(self, name: str) -> Action:
        if len(found := self._weapons(name)) == 1:
            return found[0]
        names = [action.name for action in self._actions.values() if action.is_weapon]
        hint = suggestion(name, names) or (f" It has {listed(names, 'and')}." if names else "")
        message = f"with: needs a weapon action, and {quoted(name)} is none.{hint}"
        raise FracasError(message, unknown="order", choices=names)


def _without_qualifiers(text: str) -> tuple[str, list[str]]:
    """Split text into an order and the qualifiers among its later words."""
    first, *rest = text.split()
    order = [first, *(word for word in rest if not looks_like_a_qualifier(word))]
    return " ".join(order), [word for word in rest if looks_like_a_qualifier(word)]


def looks_like_a_qualifier(word: str) -> bool:
    plain = plain_forms(word).lower()
    return plain in FLANKS or bool(re.fullmatch(f"{_BONUS}|{_STRENGTH}|with:.+", plain))


def _is_from_a_catalog(meaning: Meaning | Flank) -> bool:
    """Whether it is a catalog's action. First letters mean one only if they fit nothing else."""
    return isinstance(meaning, Action) and bool(meaning.named_in)


def _name(meaning: Meaning | Flank) -> str:
    return meaning if isinstance(meaning, str) else str(meaning.name)
