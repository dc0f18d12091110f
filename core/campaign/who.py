"""Parsing WHO: a name, a group, a side, or a comma-separated list of those."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import groupby
from typing import Literal, NamedTuple, get_args

from fracas.core.errors import FracasError
from fracas.core.model.fight.battle import AnyBattle
from fracas.core.model.fight.encounter import Encounter, build_battle
from fracas.core.model.fight.lineup import AWAY, DEAD, FLED, SIDES, SideName
from fracas.core.model.fight.names import NameIndex, fold_name
from fracas.core.model.fight.state import State

SelectionKind = Literal["side", "group", "one"]
_MOST_PARTS_IN_A_NAME = 5


class Selection(NamedTuple):
    places: range
    kind: SelectionKind


def read_who(
    encounter: Encounter, name_index: NameIndex, text: str, all_rooms: NameIndex | None = None
) -> list[Selection]:
    """Parse WHO into selections. Names that are only in `all_rooms` are accepted and skipped."""
    found = []
    for part in _split_who(all_rooms or name_index, text):
        if isinstance(part, str):
            found.append(Selection(encounter.places(part), "side"))
        elif places := name_index.exact(all_rooms.name_of(part)) if all_rooms else part:
            found.append(Selection(places, "group" if len(places) > 1 else "one"))
    return found


def places_of(encounter: Encounter, who: str) -> list[int]:
    named = read_who(encounter, encounter.name_index(), who)
    return sorted({place for selection in named for place in selection.places})


def _split_who(name_index: NameIndex, text: str) -> list[range | SideName]:
    """Split WHO at commas. A name may contain commas, so try the whole text as a name first."""
    try:
        return [_part(name_index, text)]
    except FracasError:
        parts = [part.strip() for part in text.split(",") if part.strip()]
        if "," not in text or not parts:
            raise
    found: list[range | SideName] = []
    while parts:
        length = _length_of_name(name_index, parts)
        found.append(_part(name_index, ", ".join(parts[:length])))
        del parts[:length]
    return found


def _length_of_name(name_index: NameIndex, parts: Sequence[str]) -> int:
    """Count the comma-separated parts in the first name: two for `Grim, the Elder`."""
    lengths = range(min(len(parts), _MOST_PARTS_IN_A_NAME), 1, -1)
    return next((length for length in lengths if name_index.exact(", ".join(parts[:length]))), 1)


def _part(name_index: NameIndex, text: str) -> range | SideName:
    try:
        return name_index.find(text, shortened=True)
    except FracasError:
        for side in SIDES:
            if fold_name(text) == side:
                return side
        raise


def orders_by_group(
    encounter: Encounter, state: State | None, given: Sequence[tuple[Selection, str]]
) -> list[tuple[range, str]]:
    """Split orders into runs of places that share a sheet, sorted so that later ones override.

    A member's orders override its group's, which override its side's. Orders to a side skip groups
    that are dead or fled, but reach those that have yet to arrive.
    """
    fighters = build_battle(encounter, state).fighters if state else []
    gone = {fighter.index for fighter in fighters if fighter.status in (DEAD, FLED)}
    changes = []
    for named, orders in sorted(
        given, key=lambda change: get_args(SelectionKind).index(change[0].kind)
    ):
        for _, members in groupby(named.places, lambda place: encounter.combatants[place].group):
            places = list(members)
            if named.kind != "side" or not gone.issuperset(places):
                changes.append((range(places[0], places[-1] + 1), orders))
    return changes


MOST_WORDS_IN_A_NAME = 20


def length_of_who(encounter: Encounter, words: Sequence[str], most: int) -> int:
    """Count the unquoted words, up to `most`, of the longest WHO that `words` start with."""
    for length in range(min(most, MOST_WORDS_IN_A_NAME), 1, -1):
        # In `hurt orc 2 + 1d6`, the 2 is part of the sum.
        if not "".join(words[length:]).startswith(("+", "-", "*")):
            with suppress(FracasError):
                places_of(encounter, " ".join(words[:length]))
                return length
    return 1


def able_to_follow_orders(battle: AnyBattle, places: Sequence[int]) -> list[int]:
    """Leave out the dead and the fled, and refuse if that leaves nobody."""
    if not places:
        raise FracasError("that side has nobody here")
    able = [place for place in places if battle.fighters[place].status not in (DEAD, FLED)]
    # Those who are away get orders only if nobody else is named.
    able = [place for place in able if battle.fighters[place].status != AWAY] or able
    if not able:
        first = battle.fighters[places[0]]
        raise FracasError(f"{first.name} {'is dead' if first.status == DEAD else 'has fled'}")
    return able


def split_name(encounter: Encounter, line: str) -> tuple[Sequence[int], str]:
    """Split a line into the places of the longest name at its start, and the remaining text."""
    name, equals, orders = line.partition("=")
    if equals or not line.strip():
        return places_of(encounter, name), orders.strip()
    first, *rest = line.split(maxsplit=MOST_WORDS_IN_A_NAME)
    # `ash flee` is a name and an order, even if a combatant is called Ash Fleet.
    all_a_name = line[-1].isdigit() or encounter.name_index().exact(line)
    for more in range(len(rest) if all_a_name else len(rest) - 1, 0, -1):
        with suppress(FracasError):
            name = " ".join([first, *rest[:more]]).removesuffix(":")
            return places_of(encounter, name), " ".join(rest[more:])
    return places_of(encounter, first.removesuffix(":")), " ".join(rest)
