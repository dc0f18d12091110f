"""Turning written sheets into combatants, one for each member of a group."""

from collections.abc import Mapping

from fracas.core.errors import quoted
from fracas.core.loading.document import MAX_COMBATANTS, TOO_MANY_COMBATANTS
from fracas.core.loading.keys import Member
from fracas.core.loading.reader import Keys, Reader
from fracas.core.loading.sheets import WrittenSheet, owned_by
from fracas.core.model.actions import Action, Cost
from fracas.core.model.fields import fold_key
from fracas.core.model.game import AnyGame
from fracas.core.model.lineup import SIDES, AnyCombatant, Combatant, SideName
from fracas.core.model.names import fold_name


def expand_groups(
    reader: Reader, sides: Mapping[SideName, list[WrittenSheet]], keys: Keys, game: AnyGame
) -> list[tuple[WrittenSheet, AnyCombatant]]:
    """Make a combatant for each group member. Orders are read later, once all names are known."""
    enrolled: list[tuple[WrittenSheet, AnyCombatant]] = []
    taken: set[str] = set()
    for side, entry in [(name, each) for name in SIDES for each in sides[name]]:
        if entry.whole:
            reader.require(entry.given, entry.location, keys, owned_by(entry.name))
        member = keys.build(Member, entry.given)
        count = member.count_
        if len(enrolled) + count > MAX_COMBATANTS:
            reader.fault(entry.locate("count"), TOO_MANY_COMBATANTS, "limit")
            break
        group = member.name or f"number {len(enrolled) + 1}"
        names = [f"{group} {number}" for number in range(1, count + 1)] if count > 1 else [group]
        if twice := next((n for n in (group, *names) if fold_name(n) in taken), None):
            other = quoted(f"{group} B")
            message = f"the name {quoted(twice)} is taken: give this one another, such as {other}."
            reader.fault(entry.locate("name"), message, "duplicate-name")
            names = [group := f"{group} (number {len(enrolled) + 1})"]
        taken.update(map(fold_name, (group, *names)))
        first: AnyCombatant = Combatant(
            name=group,
            group=group,
            number=1,
            side=side,
            sheet=keys.build(game.sheet, entry.given),
            planned=len(member.plan) > 1,
            wounds=member.wounds,
            flee_at=member.flee_at,
            actions=_actions(entry, member.pools, keys),
            pools=member.pools,
            effects=entry.given["effects"].value if "effects" in entry.given else {},
            arrives=member.arrives,
            natural_weapons=member.natural_weapons,
            immune=member.immune,
        )
        enrolled += [
            (entry, first._replace(name=name, number=number))
            for number, name in enumerate(names, 1)
        ]
    return enrolled


def _actions(entry: WrittenSheet, pools: Mapping[str, int], keys: Keys) -> dict[str, Action]:
    """Return a sheet's actions with their names set, and pool names in costs normalised."""
    if "actions" not in entry.given:
        return {}
    listed = {fold_key(name): name for name in pools}

    def spelt(cost: Cost | None) -> Cost | None:
        if cost is None:
            return None
        on_sheet = keys.find(cost.pool)
        pool = listed.get(fold_key(cost.pool)) or (on_sheet.name if on_sheet else cost.pool)
        return cost._replace(pool=pool)

    return {
        name: action._replace(name=name, cost=spelt(action.cost), upkeep=spelt(action.upkeep))
        for name, action in entry.given["actions"].value.items()
    }
