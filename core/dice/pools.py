"""Reading one dice term: its size and its modifiers."""

from fracas.core.dice.bounds import ENDLESS, expected_dice, overlap
from fracas.core.dice.scanner import Scanner
from fracas.core.dice.tree import MAX_SIDES, MAX_VALUE, Pool, condition

# Where one spelling starts another, the longer comes first.
_MODIFIERS = (
    *("daro", "taro", "kh", "kl", "k", "dl", "dh", "d", "!!", "!"),
    *("rr", "ro", "r", "min", "max", "mi", "ma", "cs"),
)


def read_pool(scanner: Scanner, dice: int, start: int) -> Pool:
    """Read on from just after the `d` of a term that began at `start`."""
    pool = _read_size(scanner, dice)
    while word := scanner.take(*_MODIFIERS):
        if pool.matching or (word in ("daro", "taro") and not pool.bare):
            scanner.fail("daro and taro take plain dice and no other modifier", start)
        pool = _modified(scanner, pool._replace(bare=False), word, start)
    pool = pool._replace(text=scanner.plain[start : scanner.at])
    if expected_dice(pool) == ENDLESS:
        scanner.fail(f"{pool.text} can never end: every roll calls for another", start)
    if pool.floor is not None and pool.ceiling is not None and pool.floor > pool.ceiling:
        scanner.fail(f"{pool.text} has its min above its max", start)
    if pool.counts and not overlap(_countable(pool), pool.counts):
        scanner.fail(f"no die of {pool.text} can meet its cs condition", start)
    return pool


def _read_size(scanner: Scanner, dice: int) -> Pool:
    if scanner.take("%"):
        return Pool("", dice, 100)
    if scanner.take("f"):
        return Pool("", dice, 3, bare=False, shift=-2)
    at = scanner.at
    sides = scanner.number()
    if sides == 0:
        scanner.fail("a die needs at least one side", at)
    if sides and sides > MAX_SIDES:
        scanner.fail(f"more than the limit of {MAX_SIDES:,} sides", at)
    return Pool("", dice, sides or 6)


def _modified(scanner: Scanner, pool: Pool, word: str, start: int) -> Pool:
    at = scanner.at - len(word)
    if word in ("daro", "taro"):
        return pool._replace(matching=True)
    if word[0] in "kd":
        number = scanner.number()
        if number is None and word == "d":
            scanner.fail("say how many dice to drop, as in 4d6d1")
        keep = {"k": "kh", "d": "dl"}.get(word, word)
        return pool._replace(keeps=(*pool.keeps, (keep, 1 if number is None else number)))
    if word == "ro":
        return pool._replace(reroll_once=(*pool.reroll_once, _faces(scanner, pool, word, start)))
    if word[0] == "r":
        return pool._replace(reroll=(*pool.reroll, _faces(scanner, pool, word, start)))
    if word[0] == "!" and pool.explode is None:
        return pool._replace(explode=_faces(scanner, pool, word, start), compound=word == "!!")
    if word == "cs" and pool.counts is None:
        return pool._replace(counts=_condition(scanner, word))
    if word in ("min", "mi") and pool.floor is None:
        return pool._replace(floor=scanner.signed_number(word))
    if word in ("max", "ma") and pool.ceiling is None:
        return pool._replace(ceiling=scanner.signed_number(word))
    return scanner.fail(f"a dice term takes {word} only once", at)


def _condition(scanner: Scanner, word: str) -> range:
    if operator := scanner.comparison():
        return condition(operator, scanner.signed_number(operator))
    number = scanner.number()
    if number is None:
        scanner.fail(f"{word} needs a face or a condition, as in {word}1 or {word}>=5")
    return condition("=", number)


def _faces(scanner: Scanner, pool: Pool, word: str, start: int) -> range:
    """The faces that a reroll or an explosion is for."""
    at = scanner.at
    if word[0] == "!" and not (scanner.comparison() or scanner.number() is not None):
        return pool.values[-1:]
    scanner.at = at
    met = overlap(pool.values, _condition(scanner, word))
    if not met:
        term, test = scanner.plain[start:at], scanner.plain[at : scanner.at]
        hint = f". To test the total, write ({term}){test}" if word[0] == "!" else ""
        scanner.fail(f"no face of this die meets {test}{'' if test.isdigit() else hint}", at)
    return met


def _countable(pool: Pool) -> range:
    """The values that a die can have by the time it is counted."""
    low = -MAX_VALUE if pool.compound and pool.shift else pool.values[0]
    high = MAX_VALUE if pool.compound else pool.values[-1]
    return range(pool.clamp(low), pool.clamp(high) + 1)
