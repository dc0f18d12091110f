"""`give`: gold, experience, and things that pools count."""

import re
from collections.abc import Sequence

from fracas.core.campaign.events import Gift, Handout
from fracas.core.campaign.gear import Change, Stores
from fracas.core.campaign.gift_words import read_gifts, reward_named
from fracas.core.campaign.resting import recovery_rates
from fracas.core.campaign.scene import Scene
from fracas.core.campaign.situation import PoolChange
from fracas.core.dice.evaluation import Roll
from fracas.core.dice.weapons import Weapon, parse_weapon
from fracas.core.errors import FracasError, quoted, slip_for, suggestion
from fracas.core.loading.sheets import sheet_keys_of
from fracas.core.model.fight.fighter import AnyFighter
from fracas.core.model.fight.lineup import Reward
from fracas.core.model.fight.names import SILVER, pool_named
from fracas.core.model.keys.fields import MAX_NUMBER, Number, fold_key, shown


def give(scene: Scene, words: Sequence[str], *, share: bool) -> list[int]:
    """Hand out each gift that follows WHO, and return the amounts. `share` divides each amount."""
    stores = Stores(scene)
    who, gifts = read_gifts(scene, stores, words)
    chosen = scene.choose(who)
    fighters = [fighter for fighter in chosen.fighters if not fighter.summons]
    if not fighters:
        raise FracasError("a summons keeps nothing when it leaves: give it to somebody else")
    sharers = [one for one in fighters if one.combatant.has_a_share or one in chosen.by_name]
    origins = {scene.origin_of(fighter) for fighter in sharers or fighters}
    amounts = []
    for amount, thing, for_each in gifts:
        # A gift may change the sheets, and so build the battle again.
        takers = [one for one in scene.battle.fighters if scene.origin_of(one) in origins]
        amounts += _hand_out(scene, stores, takers, amount, thing, share=share and not for_each)
    return amounts


def _hand_out(
    scene: Scene,
    stores: Stores,
    fighters: Sequence[AnyFighter],
    amount: str,
    thing: str,
    *,
    share: bool,
) -> list[int]:
    sign = -1 if amount.startswith("-") else 1
    dice = _read_amount(amount.lstrip("-+ "))
    gifts: list[tuple[int, Roll | None]]
    if share:
        points, roll = _rolled(scene, dice, "")
        each, odd = divmod(points, len(fighters))
        gifts = [(each + (number < odd), None) for number in range(len(fighters))]
        scene.events.append(Handout(f"{amount} {thing}", True, roll))
    else:
        if len(fighters) > 1:
            scene.events.append(Handout(f"{amount} {thing}", False, None))
        gifts = [_rolled(scene, dice, fighter.name) for fighter in fighters]

    pools = stores.pools()
    spelling = pool_named(thing, pools)
    reward = reward_named(thing)
    if not (reward or spelling) and (meant := slip_for(thing.casefold(), ["gold", *pools])):
        scene.notes.append(f"warning: {quoted(thing)} is new. If you meant {meant}, use undo.")
    none_to_lose = sign < 0 and not (
        spelling or reward or any(stores.listed_as(one, thing) for one in fighters)
    )
    grown: list[Change] = []
    for fighter, (points, roll) in zip(fighters, gifts, strict=True):
        pool = pool_named(thing, fighter.combatant.pools)
        if pool is None and reward:
            _give_reward(scene, fighter, reward, sign * points, roll)
            continue
        _refuse_if_no_pool(scene, fighter, pool or thing)
        listed = 0 if pool else stores.times_listed(fighter, thing)
        if none_to_lose:
            raise FracasError(f"nobody has any {quoted(thing)} to lose.{suggestion(thing, pools)}")
        pool = pool or spelling or thing
        if (full := _give_to_pool(scene, fighter, pool, listed, sign * points, roll)) is not None:
            grown.append((fighter.index, ("pools", pool), full))
        grown += stores.listing(fighter, thing, scene.changes[-1].before, scene.changes[-1].after)
    if grown:
        scene.change_sheets(scene.sheets.with_values(grown))
    return [sign * points for points, _ in gifts]


def _read_amount(text: str) -> int | Weapon:
    is_a_number = re.fullmatch(r"[0-9., ]*", text)
    try:
        return Number("").read(text) if is_a_number else parse_weapon(text, printed=False)
    except FracasError as error:
        what = "the amount" if is_a_number else f"the amount {quoted(text)} cannot be rolled:"
        raise FracasError(f"{what} {error}") from None


def _rolled(scene: Scene, amount: int | Weapon, who: str) -> tuple[int, Roll | None]:
    if isinstance(amount, int):
        return amount, None
    roll = scene.dice.roll(amount.dice, "gift", who)
    if roll.total > MAX_NUMBER:
        raise FracasError(f"{quoted(amount.text)} came to more than the limit of {MAX_NUMBER:,}")
    return max(0, roll.total), roll


def _refuse_if_no_pool(scene: Scene, fighter: AnyFighter, thing: str) -> None:
    game = scene.encounter.game
    key = fold_key(thing)
    declared = None if key == SILVER else sheet_keys_of(game.key).find(key)
    key = declared.name if declared else key
    if key in ("health", "hp", "hit_points", fighter.track):
        raise FracasError(f"health is not given: use heal {fighter.name} AMOUNT, or hurt")
    pools = set(map(fold_key, scene.referee.pools(fighter)))
    if key in pools and (thing not in fighter.combatant.pools or key in recovery_rates(scene)):
        raise FracasError(f"{thing} is not given: use heal {fighter.name} AMOUNT --pool {key}")
    if key in game.dialect.sheet and thing not in fighter.combatant.pools:
        raise FracasError(
            f"{thing} is a key of the sheet: use set {fighter.name} {key}=VALUE, or give the "
            "thing another name"
        )


def _give_reward(
    scene: Scene, fighter: AnyFighter, reward: Reward, points: int, roll: Roll | None
) -> None:
    written = scene.sheets.written(fighter.index).get(reward)
    if reward == "gold" and written is not None and reward not in fighter.combatant.purse:
        raise FracasError(
            f"{fighter.name}'s gold is {shown(written)}, which is no number: "
            f"first use set {fighter.name} gold=NUMBER"
        )
    before = fighter.earnings().get(reward, 0)
    fighter.gain(reward, max(points, -before))
    _tell(
        scene, Gift(fighter.name, points, reward, roll, before, fighter.earnings()[reward], False)
    )


def _give_to_pool(
    scene: Scene, fighter: AnyFighter, pool: str, listed: int, points: int, roll: Roll | None
) -> int | None:
    """Refill or drain a pool. If the pool has to grow, return its new size.

    A new pool starts from `listed`, the number of times that `equipment` has the thing.
    """
    full = fighter.combatant.pools.get(pool)
    before = listed if full is None else fighter.left_in(pool)
    after = max(0, before + points)
    fighter.spend(pool, max(0, (full or 0) - after) - fighter.spent.get(pool, 0))
    _tell(scene, Gift(fighter.name, points, pool, roll, before, after, full is None and after > 0))
    return after if after > (full or 0) else None


def _tell(scene: Scene, gift: Gift) -> None:
    scene.events.append(gift)
    scene.changes.append(PoolChange(gift.target, gift.thing, gift.before, gift.after))
