"""Giving and ending effects by hand."""

from collections.abc import Mapping

from fracas.core.between.scene import Chosen, Scene
from fracas.core.dice.misreadings import typed_warnings
from fracas.core.errors import FracasError, listed, quoted, suggestion
from fracas.core.loading.document import Document
from fracas.core.loading.keys import NAME
from fracas.core.loading.reader import Location, Reader
from fracas.core.model.action_keys import effect_field
from fracas.core.model.affecting import end_effect, give_effect
from fracas.core.model.effects import ActiveEffect, Effect
from fracas.core.model.fields import fold_key
from fracas.core.model.lineup import DEAD


def read_effect(scene: Scene, table: Mapping[str, object]) -> Effect:
    """Parse an effect from a table that has the same keys as in an encounter file."""
    reader, field = Reader(), effect_field(scene.encounter.game.dialect)
    given = reader.value(dict(table), Location(Document("", {}), ()), field, "the effect", "")
    if reader.findings:
        raise FracasError(reader.findings[0].message)
    effect: Effect = given.value
    for amount in filter(None, (effect.hurt, effect.heal)):
        scene.notes += typed_warnings(amount.dice.misreadings)
    return effect


def give(scene: Scene, chosen: Chosen, name: str, effect: Effect, rounds: int | None) -> None:
    try:
        name = NAME.read(name)
    except FracasError as error:
        raise FracasError(f"the effect's name {error}") from None
    for fighter in chosen.fighters:
        if fighter.status == DEAD:
            raise FracasError(f"{fighter.name} is dead, and no effect reaches the dead")
        give_effect(scene.battle, fighter, name, ActiveEffect(effect, rounds, travels=True))


def end(scene: Scene, chosen: Chosen, name: str) -> None:
    """End the named effect on each chosen fighter that has it."""
    key, fighters = fold_key(name), chosen.fighters
    ending = [(it, own) for it in fighters for own in it.active if fold_key(own) == key]
    if not ending and any(key in map(fold_key, it.effects) for it in fighters):
        raise FracasError(f"{quoted(name)} is on the sheet, so it never ends: edit the file")
    if not ending:
        known = dict.fromkeys(own for it in fighters for own in it.active)
        hint = suggestion(name, known) or (f" Choose {listed(known)}." if known else "")
        who = listed(fighter.name for fighter in fighters)
        raise FracasError(f"there is no effect {quoted(name)} on {who}.{hint}")
    for fighter, own in ending:
        end_effect(scene.battle, fighter, own)


def keys_nobody_has(chosen: Chosen, effect: Effect) -> list[str]:
    """List the sheet numbers that the effect changes but that no chosen fighter has."""
    keys = (change.key for change in effect.changes)
    return [key for key in keys if all(fighter.lacks(key) for fighter in chosen.fighters)]
