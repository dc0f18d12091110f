"""Giving and ending effects by hand."""

from collections.abc import Mapping
from functools import partial

from fracas.core.campaign.situation import Chosen, Situation
from fracas.core.dice.misreadings import typed_warnings
from fracas.core.errors import FracasError, listed, quoted, suggestion
from fracas.core.loading.document import Document
from fracas.core.loading.keys import NAME
from fracas.core.loading.reader import Location, Reader
from fracas.core.model.actions import summoning
from fracas.core.model.actions.action import GameTime
from fracas.core.model.actions.action_keys import LASTING, RoundsField
from fracas.core.model.actions.affecting import SumRoller, end_effect, give_effect
from fracas.core.model.actions.effect_keys import effect_field
from fracas.core.model.actions.effects import ActiveEffect, Effect
from fracas.core.model.fight.lineup import DEAD
from fracas.core.model.keys.fields import Number, fold_key
from fracas.core.model.keys.sums import Sum

Length = int | Sum | GameTime | None
"""How long an effect lasts. None is until it is ended."""


def read_effect(scene: Situation, table: Mapping[str, object]) -> Effect:
    """Parse an effect from a table that has the same keys as in an encounter file."""
    reader = Reader()
    field = effect_field(scene.encounter.game.dialect)
    given = reader.value(dict(table), Location(Document("", {}), ()), field, "the effect", "")
    if reader.findings:
        raise reader.findings[0].as_error()
    effect: Effect = given.value
    for amount in filter(None, (effect.hurt, effect.heal)):
        scene.notes += typed_warnings(amount.warnings)
    return effect


def read_rounds(scene: Situation, text: str | None) -> Length:
    """Parse `--rounds`. None, like "lasting", means until the effect is ended."""
    field = RoundsField(Number("", 1), scene.encounter.game.dialect)
    try:
        rounds = None if text is None else field.read(text)
    except FracasError as error:
        raise FracasError(f"--rounds {error}") from None
    return None if rounds == LASTING else rounds


def give(scene: Situation, chosen: Chosen, name: str, effect: Effect, rounds: Length) -> None:
    """Give each chosen fighter an effect. Dice are rolled for each, and `@key` is its own."""
    try:
        name = NAME.read(name)
    except FracasError as error:
        raise FracasError(f"the effect's name {error}") from None
    for fighter in chosen.fighters:
        if fighter.status == DEAD:
            raise FracasError(f"{fighter.name} is dead, and no effect reaches the dead")
        lookup = partial(scene.value_of, fighter)
        roller = SumRoller(scene.battle, scene.dice, fighter, fighter, name, lookup)
        lasts = roller.rounds(rounds) if isinstance(rounds, Sum | GameTime) else rounds
        active = ActiveEffect(roller.effect(effect), lasts, travels=True)
        if isinstance(rounds, GameTime):
            active = active._replace(round_seconds=rounds.round_seconds)
        give_effect(scene.battle, fighter, name, active)


def end(scene: Situation, chosen: Chosen, name: str) -> None:
    """End the named effect on each chosen fighter that has it."""
    key = fold_key(name)
    fighters = chosen.fighters
    ending = [
        (fighter, own) for fighter in fighters for own in fighter.active if fold_key(own) == key
    ]
    if not ending and any(key in map(fold_key, fighter.effects) for fighter in fighters):
        raise FracasError(f"{quoted(name)} is on the sheet, so it never ends: edit the file")
    if not ending:
        known = dict.fromkeys(own for fighter in fighters for own in fighter.active)
        hint = suggestion(name, known) or (f" Choose {listed(known)}." if known else "")
        who = listed(fighter.name for fighter in fighters)
        raise FracasError(f"there is no effect {quoted(name)} on {who}.{hint}")
    for fighter, own in ending:
        end_effect(scene.battle, fighter, own)


def drop(scene: Situation, chosen: Chosen, name: str) -> None:
    """End the effects and the summons that the chosen fighters keep up under a name."""
    battle = scene.battle
    casters = dict.fromkeys(fighter.name for fighter in chosen.fighters)
    effects = [
        (target, own)
        for target in battle.fighters
        for own, active in target.active.items()
        if active.kept_by in casters
    ]
    summoned = [
        (fighter, fighter.summons.action)
        for fighter in battle.fighters
        if fighter.summons and fighter.summons.by in casters
    ]
    known = dict.fromkeys(own for _, own in (*effects, *summoned))
    if fold_key(name) not in map(fold_key, known):
        hint = suggestion(name, known) or (f" Choose {listed(known)}." if known else "")
        hint = hint or " For an effect with no upkeep, name its target and give --end."
        raise FracasError(f"nothing called {quoted(name)} is kept up by {listed(casters)}.{hint}")
    for target, own in effects:
        if fold_key(own) == fold_key(name):
            end_effect(battle, target, own)
    for target, own in summoned:
        if fold_key(own) == fold_key(name):
            summoning.dismiss(battle, target, "dropped")


def keys_nobody_has(chosen: Chosen, effect: Effect) -> list[str]:
    """List the sheet numbers that the effect changes but that no chosen fighter has."""
    keys = (change.key for change in effect.changes)
    return [key for key in keys if all(fighter.lacks(key) for fighter in chosen.fighters)]
