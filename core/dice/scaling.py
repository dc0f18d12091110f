"""Weapons made stronger: their dice multiplied, or rolled several times over."""

from fracas.core.dice.tree import Chain, Expression, Node, Pool, plain
from fracas.core.dice.weapons import Weapon, parse_weapon


def dice_multiplied(weapon: Weapon, times: int) -> Weapon:
    """Multiply a weapon's dice, but not its flat bonus."""
    dice = weapon.dice
    flat = weapon.flat_adds
    if times == 1 or not dice.pools:
        return weapon
    if dice.additive:
        pools = "+".join(pool.text for pool in dice.pools)
        shown = f"({pools})" if len(dice.pools) > 1 else pools
        adds = flat
    else:
        shown = f"({dice.text})"
        adds = flat - times * flat
    scaled = parse_weapon(f"{shown}*{times}{f'{adds:+}' if adds else ''}", printed=False)
    return scaled._replace(
        text=weapon.text,
        name=weapon.name,
        dice=scaled.dice._replace(flat=flat),
        parts=tuple(part._replace(times=part.times * times) for part in weapon.parts),
    )


def repeated(weapon: Weapon, times: int, *, one_sum: bool = False) -> Weapon:
    """Sum several rolls of a weapon. Each counts as at least 0, unless `one_sum` is set."""
    if times == 1:
        return weapon
    dice = weapon.dice
    as_rolled = one_sum or weapon.low >= 0
    once: Node = dice.root if as_rolled else Chain(dice.root, (("max", 0),))
    between = list(dice.between)
    for _ in range(times - 1):
        between[-1:] = [f"{between[-1]} + {dice.between[0]}", *dice.between[1:]]
    whole = Expression(
        text=f"{dice.text}, {times} times{' as one sum' if one_sum and weapon.low < 0 else ''}",
        root=Chain(once, (("+", once),) * (times - 1)),
        pools=dice.pools * times,
        between=tuple(between),
        flat=dice.flat * times,
        additive=dice.additive and as_rolled,
        nested=dice.nested,
    )
    low, high = (end if as_rolled else max(0, end) for end in (weapon.low, weapon.high))
    return weapon._replace(
        dice=whole, low=low * times, high=high * times, parts=weapon.parts * times
    )


def at_least(weapon: Weapon, least: int) -> Weapon:
    """Give a weapon a minimum total, which is shown in the roll's working."""
    if weapon.low >= least:
        return weapon
    raised = _with_floor(weapon.dice, least)
    return weapon._replace(dice=raised, low=least, high=max(least, weapon.high))


def _with_floor(dice: Expression, least: int) -> Expression:
    note = f" (at least {least})"
    return dice._replace(
        text=dice.text + note,
        root=Chain(dice.root, (("max", least),)),
        between=(*dice.between[:-1], dice.between[-1] + note),
        additive=False,
    )


def in_one_pool(dice: Expression) -> Expression | None:
    """Rewrite plain pools of one kind of die as one pool. None if their sum is not enough."""
    merged = plain(sum(pool.dice for pool in dice.pools), dice.pools[0].sides, dice.flat)
    if dice.additive:
        return merged
    match dice.root:
        case Chain(summed, [("max", int(least))]) if _only_adds(summed):
            return _with_floor(merged, least)
    return None


def _only_adds(node: object) -> bool:
    if not isinstance(node, Chain):
        return isinstance(node, int | Pool)
    return _only_adds(node.first) and all(
        (sign == "+" and _only_adds(term)) or (sign == "-" and isinstance(term, int))
        for sign, term in node.rest
    )
