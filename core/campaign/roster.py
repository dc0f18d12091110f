"""`roster`: the living party as a clean file, with no state."""

from itertools import groupby
from typing import Any

from fracas.core.campaign.campaign import Campaign
from fracas.core.campaign.sheets import Sheets
from fracas.core.errors import FracasError
from fracas.core.loading.catalog.list_items import with_counts
from fracas.core.loading.overlay import NOWHERE, with_value
from fracas.core.model.fight.battle import AnyBattle
from fracas.core.model.fight.encounter import build_battle
from fracas.core.model.fight.fighter import AnyFighter
from fracas.core.model.fight.lineup import DEAD, PARTY
from fracas.core.model.fight.names import fold_name
from fracas.core.model.keys.fields import fold_key
from fracas.core.model.orders.order import Order, order_words
from fracas.core.saving.lasting import member_moves_on, state_at_the_end
from fracas.core.saving.snapshot import Moment

_OF_THE_FIGHT = ("count", "first_number", "wounds", "away")


def roster_table(campaign: Campaign) -> dict[str, Any]:
    """Make the table of a file with the living party, rested, and with all that it has gained."""
    loaded = campaign.sheets.loaded
    # Whoever is dead under the present room's rules stays dead.
    ended = state_at_the_end(build_battle(loaded.encounter, campaign.state))
    moment = campaign.snapshot.now.with_state(loaded, ended)
    sheets = campaign.sheets.under(loaded.overlay.moved(NOWHERE))
    encounter = sheets.loaded.encounter
    party_marks = {
        who: member_moves_on(encounter.game, marks) for who, marks in moment.party.items()
    }
    battle = build_battle(encounter, Moment(party=party_marks).state_for(sheets.loaded))
    living = [fighter for fighter in battle.party.members if fighter.status != DEAD]
    if not living:
        raise FracasError("nobody in the party is alive, so there is no roster")

    # A summons can be called again even if it died, so its sheet stays.
    actions = (action for member in living for action in member.combatant.actions.values())
    summoned = {fold_name(action.summon) for action in actions if action.summon}
    waiting = {
        member
        for member in battle.party.members
        if member.combatant.away and summoned & {*member.combatant.names}
    }
    kept = [member for member in battle.party.members if member.status != DEAD or member in waiting]
    kept = [fighter for fighter in kept if not fighter.combatant.on_call]

    def likeness(item: tuple[int, AnyFighter]) -> tuple[dict[str, Any], int]:
        """Members who have the same sheet, and numbers in a row, are written once."""
        place, fighter = item
        away = {"away": True} if fighter.is_away or fighter in waiting else {}
        return _sheet(sheets, battle, fighter) | away, fighter.combatant.number - place

    party = []
    for (sheet, _), run in groupby(enumerate(kept), likeness):
        first, *rest = (fighter.combatant for _, fighter in run)
        numbers: dict[str, object] = {"count": len(rest) + 1} if rest else {}
        if first.dice and first.dice[0].key == "count":
            numbers["count"] = first.dice[0].amount.text
        if first.name != first.group and (first.number > 1 or not numbers):
            numbers["first_number"] = first.number
        party.append({"name": first.group, **numbers, **sheet})
    document = encounter.document
    top_keys = ("system", "title", "rules", "catalog", "extra")
    top = {key: document[key] for key in top_keys if key in document}
    return top | {PARTY: party}


def _sheet(sheets: Sheets, battle: AnyBattle, fighter: AnyFighter) -> dict[str, Any]:
    written = sheets.written(fighter.index)
    earnings = fighter.earnings()
    sheet = {key: value for key, value in written.items() if key not in _OF_THE_FIGHT}
    if "ap" in earnings:
        del earnings["xp"]
    sheet |= {key: points for key, points in earnings.items() if points or key in sheet}
    if fighter.combatant.pools:
        sheet = _with_pools(sheet, sheets, fighter)
    lasting = {
        name: active.effect.table()
        for name, active in fighter.active.items()
        if active.rounds is None and not active.kept_by
    }
    if lasting:
        own = sheet.get("effects", {}).items()
        replaced = set(map(fold_key, lasting))
        kept_effects = {name: effect for name, effect in own if fold_key(name) not in replaced}
        sheet["effects"] = kept_effects | lasting
    plan = fighter.combatant.plan
    if any(_aims_at_the_dead(battle, order) for orders in plan for order in orders):
        kept = [
            order_words(order for order in orders if not _aims_at_the_dead(battle, order))
            for orders in plan
        ]
        sheet |= {"plan": kept} if "plan" in sheet else {"orders": kept[0]}
    return sheet


def _with_pools(sheet: dict[str, Any], sheets: Sheets, fighter: AnyFighter) -> dict[str, Any]:
    """Write what is left of each pool, once: in `equipment` if that counts it, or in `pools`."""
    rates = sheets.loaded.encounter.document.get("rules", {}).get("rest", {})
    rested = set(map(fold_key, rates))
    pools = {
        pool: full if fold_key(pool) in rested else fighter.left_in(pool)
        for pool, full in fighter.combatant.pools.items()
    }
    if "equipment" in sheet:
        own = sheets.written(fighter.index, edited=False).get("pools", {})
        counts = {pool: left for pool, left in pools.items() if pool not in own}
        equipment, counted = with_counts(sheet["equipment"], counts)
        sheet = sheet | {"equipment": equipment}
        pools = {pool: left for pool, left in pools.items() if pool not in counted}
    return with_value(sheet, ("pools",), pools or None)


def _aims_at_the_dead(battle: AnyBattle, order: Order[Any]) -> bool:
    return any(all(battle.fighters[at].status == DEAD for at in places) for places in order.targets)
