"""The state of a fight as a table: `[state]` in a file, and `encounter.state` in JSON."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Annotated, Any, NamedTuple

from fracas.core.loading.document import MAX_COMBATANTS
from fracas.core.loading.keys import Name, TableField
from fracas.core.loading.reader import Keys, Location, Reader
from fracas.core.model.actions.effect_keys import active_effects_field
from fracas.core.model.actions.effects import ActiveEffect
from fracas.core.model.fight.lineup import Identity
from fracas.core.model.fight.names import fold_name
from fracas.core.model.fight.state import Marked, Marks, State, Summons
from fracas.core.model.game import AnyGame, load_game
from fracas.core.model.keys.fields import MAX_NUMBER, Number, Several, Text, optional

_MAX_ROUNDS = 1000 * MAX_NUMBER


class _StateKeys(NamedTuple):
    round: Annotated[int, Number("Rounds played.", 0, _MAX_ROUNDS)]
    fought: Annotated[int | None, Number("Those with fighting in them.", 0, _MAX_ROUNDS)] = None
    fight: Annotated[int, Number("Which fight of its campaign this is.", 1, _MAX_ROUNDS)] = 1
    seed: Annotated[str | None, Text("The seed that later rounds use.")] = None
    answers: Annotated[
        tuple[str, ...], Several(Text("Questions of the coming round, each with its answer."))
    ] = ()
    combatants: Annotated[
        tuple[dict[str, Any], ...], Several(TableField("What happened to each."), may_be_empty=True)
    ] = ()


class _IdentityKeys(NamedTuple):
    name: Annotated[str, Name("Its own name, or its group's.")]
    place: Annotated[int, Number("Its place in the group.", 1, MAX_NUMBER + MAX_COMBATANTS)] = 1


@cache
def mark_keys_of(game: str) -> Keys:
    """Build the keys of a combatant's state. Cached, as every undo step has its own state."""
    rules = load_game(game)
    effects = optional("effects", active_effects_field(rules.dialect), {})
    return Keys(_IdentityKeys, Marks, rules.marks, more={"effects": effects})


def read_state(reader: Reader, table: dict[str, Any], location: Location, game: AnyGame) -> State:
    keys = Keys(_StateKeys)
    given = reader.table(table, location, keys, " in the state")
    reader.require(given, location, keys, " in the state")
    progress = keys.build(_StateKeys, given)
    combatants = {}
    if progress.combatants:
        combatants = read_marks(reader, progress.combatants, given["combatants"].location, game)
    fought = progress.round if progress.fought is None else progress.fought
    return State(
        progress.round, fought, progress.seed, combatants, progress.fight, progress.answers
    )


def read_marks(
    reader: Reader, tables: Sequence[dict[str, Any]], location: Location, game: AnyGame
) -> dict[Identity, Marked]:
    """Read a list of tables, each with a combatant's name and marks."""
    combatants = {}
    for index, table in enumerate(tables):
        if not table:
            continue
        keys = mark_keys_of(game.key)
        given = reader.table(table, location.at(index), keys, " in the state")
        reader.require(given, location.at(index), keys, " in the state")
        who = keys.build(_IdentityKeys, given)
        marks = {name: given[name].value for name in given if name not in _IdentityKeys._fields}
        combatants[fold_name(who.name), who.place] = Marked(who.name, marks)
    return combatants


def state_table(state: State) -> dict[str, Any]:
    table: dict[str, Any] = {"round": state.round, "fought": state.fought}
    if state.fight > 1:
        table["fight"] = state.fight
    if state.seed is not None:
        table["seed"] = state.seed
    if state.answers:
        table["answers"] = list(state.answers)
    return table | {"combatants": marks_tables(state.combatants)}


def marks_tables(combatants: Mapping[Identity, Marked]) -> list[dict[str, Any]]:
    return [
        {
            "name": marked.group,
            "place": place,
            **{name: _written(mark) for name, mark in marked.marks.items()},
        }
        for (_, place), marked in combatants.items()
    ]


def _written(mark: object) -> object:
    if isinstance(mark, ActiveEffect | Summons):
        return mark.table()
    if isinstance(mark, Mapping):
        return {name: _written(entry) for name, entry in mark.items()}
    return list(mark) if isinstance(mark, tuple) else mark
