"""Reading the words after `add`, and working out which sheets they ask for, and how many."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import takewhile, zip_longest
from typing import Any, NamedTuple

from fracas.core.campaign.assignments import (
    Assignment,
    split_assignments,
    with_assignments,
)
from fracas.core.campaign.events import CharacterMade, SheetRolled, table_rolled
from fracas.core.campaign.scene import Scene
from fracas.core.campaign.sheet_library import SheetLibrary
from fracas.core.dice.scanner import plain_forms
from fracas.core.errors import FracasError, quoted
from fracas.core.loading.document import MAX_COMBATANTS, Refused
from fracas.core.loading.sheets import sheet_keys_of
from fracas.core.loading.tables import gather_tables
from fracas.core.model.fight.lineup import FOES, SIDES, SideName
from fracas.core.model.fight.names import COUNT_IN_WORDS
from fracas.core.model.keys.amounts import Amount
from fracas.core.model.keys.fields import fold_key
from fracas.core.model.random_tables import Tables, means_nothing, pick_from

MOST_CHARACTERS = 1000
_MOST_PICKS = 100
_NOT_COPIED = ("count", "first_number", "arrives", "away", "wounds")
_COUNT = r"(?i)-?[0-9]+|[0-9]+-[0-9]+|[0-9]*d[0-9][\w+*/()-]*|[0-9]+d(?:[-+][0-9]+)?"
_END_OF_A_CLAUSE = r"(?i)[;,]$|^(?:and|&)$"
_ANOTHER_GROUP = r"(?i) (?:with|plus|\+) [0-9]\S* \w"
_COUNT_LAST = r"(?i) (?:x ?[0-9]+|\([0-9]*[d-][0-9][^()]*\))$"
_MOST_CLAUSES = 100


class Wanted(NamedTuple):
    """The words after `add`: `[party] [COUNT] NAME [KEY=VALUE...]`."""

    side: SideName | None
    how_many: str | None
    name: str
    keys: list[Assignment]


class Newcomers(NamedTuple):
    side: SideName
    sheet: dict[str, Any]
    how_many: int


def read_wanted(words: Sequence[str]) -> Wanted:
    head, keys = split_assignments(words)
    side = next((side for side in SIDES if head and head[0].casefold() == side), None)
    head = head[1:] if side else head
    count = plain_forms(head.pop(0)) if head and re.fullmatch(_COUNT, plain_forms(head[0])) else ""
    # A sum may be typed with spaces, as in `1d4 + 1`.
    while count and head and (count[-1] in "+-" or plain_forms(head[0]).startswith(("+", "-"))):
        count += plain_forms(head.pop(0))
    if count.isdigit() and len(head) > 2 and head[0] == "to" and head[1].isdigit():
        count = f"{count}-{head[1]}"
        head = head[2:]
    name = " ".join(head).strip()
    return Wanted(side, count or None, name.removesuffix(",") if keys else name, keys)


def read_groups(words: Sequence[str], is_known: Callable[[str], bool]) -> list[Wanted]:
    """Read one group or several, as in `2 Orcs and 1 Wolf` or `2 Orc mr=9; 1 Wolf mr=3`.

    `is_known` says whether a name has a sheet or a table.
    """
    if len(words) == 1 and not is_known(words[0]):
        words = words[0].split()
    first, *later = _clauses(words)
    groups = [first]
    for clause in later:
        if before := _words_before_a_new_group(groups[-1], clause, is_known):
            groups[-1:] = [before, clause]
        else:
            groups[-1] = [*groups[-1], *clause]
    wanted = [_read_group(group, is_known, after_a_mark=group is not groups[0]) for group in groups]
    for group in wanted:
        for key, times in Counter(fold_key(assignment.key) for assignment in group.keys).items():
            if times > 1:
                raise FracasError(
                    f"{quoted(key)} is given twice: keep one, or part two groups with ;"
                )
    return [group._replace(side=group.side or wanted[0].side) for group in wanted]


def read_characters(words: Sequence[str]) -> list[Wanted]:
    """Read new characters. An `and` that comes before a capital letter or a count parts two."""
    groups: list[list[str]] = [[]]
    for word, following in zip_longest(words, words[1:], fillvalue=""):
        if word == "and" and (following[:1].isupper() or re.fullmatch(_COUNT, following)):
            groups.append([])
        else:
            groups[-1].append(word)
    return list(map(read_wanted, groups))


def _clauses(words: Sequence[str]) -> list[list[str]]:
    """Split words after each `;`, `,`, `and` or `&` that is outside brackets and quotes."""
    clauses: list[list[str]] = [[]]
    depth = 0
    quotes = 0
    for word in words:
        for piece in re.split(r"(?<=;)(?=[0-9])", word):
            ends_a_clause = clauses[-1] and re.search(_END_OF_A_CLAUSE, clauses[-1][-1])
            if ends_a_clause and depth <= 0 and quotes % 2 == 0 and piece.lower() != "and":
                clauses.append([])
            clauses[-1].append(piece)
            depth += sum(map(piece.count, "{[(")) - sum(map(piece.count, "}])"))
            quotes += piece.count('"')
    if len(clauses) > _MOST_CLAUSES:
        raise FracasError(f"add takes at most {_MOST_CLAUSES} groups, or items of a list")
    return clauses


def _words_before_a_new_group(
    before: list[str], clause: list[str], is_known: Callable[[str], bool]
) -> list[str]:
    """If `clause` starts a group, return `before` without its last mark. Else return nothing."""
    ended = list(before)
    while ended and re.search(_END_OF_A_CLAUSE, ended[-1]):
        ended[-1:] = filter(None, [re.sub(_END_OF_A_CLAUSE, "", ended[-1])])
    old = read_wanted(ended)
    new = _read_group(clause, is_known, after_a_mark=True)
    name = re.sub(r"(?i)[;,]$| (?:and|&)$", "", new.name)
    is_one_name = not old.keys and is_known(read_wanted([*before, *clause]).name)
    if not name or is_one_name:
        return []
    after_a_semicolon = before[-1].endswith(";")
    if not old.keys:
        return ended if after_a_semicolon or new.how_many or is_known(name) else []
    # A value may go on past a mark, as in `notes=has a sword and 2 daggers`.
    value_is_whole = re.fullmatch(_COUNT, old.keys[-1].text) is not None
    repeats_a_key = {key.key for key in old.keys} & {key.key for key in new.keys}
    is_marked = after_a_semicolon or new.how_many
    if value_is_whole or repeats_a_key or (is_marked and is_known(name)):
        return ended
    return ended if after_a_semicolon and new.how_many and new.keys else []


def _read_group(
    words: Sequence[str], is_known: Callable[[str], bool], *, after_a_mark: bool = False
) -> Wanted:
    """Read one group. `a` or `an` is a count of 1, unless it may be part of a new name."""
    wanted = read_wanted(words)
    article, _, name = wanted.name.partition(" ")
    if article.lower() not in ("a", "an") or wanted.how_many or is_known(wanted.name):
        return wanted
    if after_a_mark or is_known(name):
        return wanted._replace(how_many="1", name=name)
    return wanted


def read_row(text: str, library: SheetLibrary) -> list[Wanted]:
    """Read a table's row as the rest of an `add`."""
    if means_nothing(text):
        return []
    groups = read_groups(text.split(), library.knows)
    # `{1d6-1} Hornet` may come to 0.
    return [group for group in groups if not re.fullmatch("0|-[0-9]+", group.how_many or "")]


def sheets_for(
    scene: Scene, library: SheetLibrary, wanted: Wanted, *, picked: bool = False
) -> list[Newcomers]:
    """Return each sheet to add, with how many. A table's name stands for one of its rows."""
    if not wanted.name:
        raise FracasError("say whom to add, as in: add 2 wolf, or: add Cook mr=12")
    keys = {fold_key(assignment.key): assignment for assignment in wanted.keys}
    known = sheet_keys_of(scene.encounter.game.key)
    source = keys.pop("from", None)
    typed_count = keys.pop("count", None)
    count = _count(scene, wanted.how_many or (typed_count.text if typed_count else "1"))
    sheet: dict[str, Any] | None
    if source:
        sheet = library.from_file(source.text, wanted.name, typed=not picked)
    else:
        sheet = library.find(wanted.name)
    if sheet is None and not picked and library.has_table(wanted.name):
        return list(_picks(scene, library, wanted._replace(keys=list(keys.values())), count))
    if sheet is None and not wanted.keys:
        sheet = library.starting(wanted.name)
    if sheet is None:
        sheet = library.creature(wanted.name, keys)
    if sheet is None:
        _refuse_a_count_in_the_name(wanted)
    if sheet is None and not wanted.keys and library.has_table(wanted.name):
        raise FracasError(f"{wanted.name} is a table: to roll on it, write {{{wanted.name}}}")
    if sheet is None and not wanted.keys:
        # In `add Orc mr 20`, the name ends at the key that lacks its `=`.
        first, *later = wanted.name.split()
        later = list(takewhile(lambda word: not known.find(word), later))
        example = " ".join([first, *later, *scene.referee.least_sheet])
        raise FracasError(
            f"there is no sheet called {quoted(wanted.name)} in the room, the file or a bestiary."
            f"{library.why_not(wanted.name)} To make one, give its keys, as in: add {example}",
            unknown="name",
            choices=[*library.names, *library.tables],
        )
    table = {"name": wanted.name} if sheet is None else sheet
    table = {key: value for key, value in table.items() if key not in _NOT_COPIED}
    table = with_assignments(table, keys.values(), known, scene.notes)
    if "first_number" in table:
        raise FracasError("add numbers the newcomers itself: drop first_number")
    return [Newcomers(wanted.side or FOES, table, count)] if count else []


def _refuse_a_count_in_the_name(wanted: Wanted) -> None:
    """Refuse a new name such as `two Orcs`, `Orc x3` or `wolves with 1 Ogre`."""
    name = quoted(wanted.name)
    if wanted.how_many != "1" and re.search(_ANOTHER_GROUP, wanted.name):
        raise FracasError(f'{name} looks like two groups: separate them with "and" or ";"')
    has_a_count = re.match(COUNT_IN_WORDS, wanted.name) or re.search(_COUNT_LAST, wanted.name)
    if has_a_count and not wanted.how_many:
        raise FracasError(
            f"write the count of {name} first, in figures or dice. If that is all one name, "
            "put 1 before it"
        )


def rolled_sheets_for(scene: Scene, library: SheetLibrary, wanted: Wanted) -> Iterator[Newcomers]:
    """Make each who is wanted by the book, from the keys that are given."""
    from fracas.core.campaign.characters import make_character

    if not wanted.name:
        raise FracasError("say whom to roll, as in: add party Grim --roll")
    keys = sheet_keys_of(scene.encounter.game.key)
    given = with_assignments({"name": wanted.name}, wanted.keys, keys, scene.notes)
    count = _count(scene, wanted.how_many or str(given.pop("count", 1)))
    if count > MOST_CHARACTERS:
        raise FracasError(f"at most {MOST_CHARACTERS:,} characters are rolled at once")
    for _ in range(count):
        sheet, rolls, warnings = make_character(library.catalog, given, scene.dice)
        for key, roll, _ in rolls:
            text = roll.expression.text if roll.expression else ""
            scene.events.append(SheetRolled(sheet["name"], key, text, roll, roll.total))
        scene.events.append(CharacterMade(sheet["name"], sheet))
        scene.notes += (f"warning: {warning}" for warning in warnings)
        yield Newcomers(wanted.side or FOES, sheet, 1)


def _count(scene: Scene, text: str) -> int:
    try:
        count = sheet_keys_of(scene.encounter.game.key).by_name["count"].field.read(text)
    except FracasError as error:
        raise FracasError(f"the count {error}") from None
    if not isinstance(count, Amount):
        return int(count)
    roll = scene.dice.roll(count.dice.dice, "count")
    amount = max(0, min(MAX_COMBATANTS, roll.total))
    scene.events.append(SheetRolled("Newcomers", "count", text, roll, amount))
    return amount


def _picks(scene: Scene, library: SheetLibrary, wanted: Wanted, times: int) -> Iterator[Newcomers]:
    """Roll on a table, and read each row as the rest of an `add`."""
    if times > _MOST_PICKS:
        raise FracasError(f"add rolls on a table at most {_MOST_PICKS} times")
    tables = gather_tables(library.documents)
    for _ in range(times):
        yield from roll_for_newcomers(scene, library, tables, wanted)


def roll_for_newcomers(
    scene: Scene, library: SheetLibrary, tables: Tables, wanted: Wanted
) -> list[Newcomers]:
    """Roll once on the table that is wanted, and return those whom the row brings."""
    picked = pick_from(scene.dice, tables, wanted.name)
    rolled = table_rolled(picked)
    scene.events.append(rolled)
    groups = []
    try:
        for row in read_row(picked.text, library):
            row = row._replace(side=wanted.side or row.side, keys=[*row.keys, *wanted.keys])
            groups += sheets_for(scene, library, row, picked=True)
    except Refused:
        raise
    except FracasError as error:
        message = f"the table {rolled.table} gave {quoted(picked.text)}: {error}"
        raise error.reworded(message) from None
    return groups
