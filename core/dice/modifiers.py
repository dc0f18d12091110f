"""Parsing dice modifiers: custom faces, rerolls, explosions, keeps and success counts."""

from typing import Literal

from fracas.core.dice.bounds import ENDLESS, expected_dice
from fracas.core.dice.extremes import inside, runs_of
from fracas.core.dice.scanner import Scanner
from fracas.core.dice.tree import MAX_SIDES, MAX_VALUE, Comparison, Condition, Keeps, Pool

# Where one spelling starts another, the longer comes first.
_KEEPS: dict[str, Literal["kh", "kl", "dl", "dh"]] = {
    "kh": "kh",
    "kl": "kl",
    "k": "kh",
    "dl": "dl",
    "dh": "dh",
    "d": "dl",
}
_MODIFIERS = ("daro", "taro", *_KEEPS, "!!", "!", "rr", "ro", "r", "min", "max", "mi", "ma", "cs")
_SORTS: dict[str, Literal["rising", "falling"]] = {"sd": "falling", "sa": "rising", "s": "rising"}


def read_modifiers(scanner: Scanner, pool: Pool, start: int) -> Pool:
    """Parse a pool's modifiers, from just after its sides. The term began at `start`."""
    while word := _next_modifier(scanner):
        modified = not pool.bare or pool.sort
        if pool.matching or (word in ("daro", "taro") and modified):
            scanner.fail("daro and taro take plain dice and no other modifier", start)
        pool = _modified(scanner, pool, word)
    text = scanner.plain[start : scanner.at]
    if expected_dice(pool) == ENDLESS:
        scanner.fail(f"{text} can never end: every roll calls for another", start)
    if pool.floor is not None and pool.ceiling is not None and pool.floor > pool.ceiling:
        scanner.fail(f"{text} has its min above its max", start)
    if pool.failures and not pool.successes:
        scanner.fail("f takes failures from successes, so it needs cs, as in '10d10cs>=6f1'", start)
    for word, condition in (("cs", pool.successes), ("f", pool.failures)):
        if condition and not inside([_countable(pool)], condition):
            scanner.fail(f"no die of {text} can meet its {word} condition", start)
    return pool


def read_keeps(scanner: Scanner) -> Keeps:
    keeps: Keeps = ()
    while word := scanner.take(*_KEEPS):
        keeps += _keep(scanner, word)
    return keeps


def read_own_values(scanner: Scanner) -> tuple[int, ...]:
    """Parse custom faces, from just after the `{` of `d{1,2,4,8}`."""
    values = []
    mark = "{"
    while mark:
        scanner.skip_spaces()
        at = scanner.at
        values.append(scanner.signed_number(f'"{mark}", as in d{{1,2,4,8}}'))
        if abs(values[-1]) > MAX_SIDES:
            scanner.fail(f"a face is past the limit of {MAX_SIDES:,}", at)
        mark = scanner.take_spaced(",")
    if not scanner.take_spaced("}"):
        scanner.fail('expected "," or "}": faces are whole numbers, as in d{1,2,4,8}')
    return tuple(values)


def _next_modifier(scanner: Scanner) -> str:
    at = scanner.at
    # In `sd1` and `sdl1` the d starts a drop. The f of `2d6fire` and the s of `2d6sword` are not
    # modifiers.
    for word in ("f", *_SORTS):
        if scanner.take(word):
            following = scanner.peek()
            drop = word == "sd" and (following.isdigit() or following in ("l", "h"))
            modifier_follows = scanner.text.startswith((*_MODIFIERS, "f", "x"), scanner.at)
            if not drop and (modifier_follows or not following.isalpha()):
                return word
            scanner.at = at
    return scanner.take(*_MODIFIERS)


def _modified(scanner: Scanner, pool: Pool, word: str) -> Pool:
    at = scanner.at - len(word)
    if word in _SORTS and pool.sort is None:
        return pool._replace(sort=_SORTS[word])
    pool = pool._replace(bare=False)
    if word in ("daro", "taro"):
        return pool._replace(matching=True)
    if word in _KEEPS:
        return pool._replace(keeps=pool.keeps + _keep(scanner, word))
    if word == "ro":
        return pool._replace(reroll_once=pool.reroll_once + _faces(scanner, pool, word))
    if word in ("r", "rr"):
        return pool._replace(reroll=pool.reroll + _faces(scanner, pool, word))
    if word in ("!", "!!") and not pool.explode:
        return _exploding(scanner, pool._replace(compound=word == "!!"))
    if word == "cs" and not pool.successes:
        return pool._replace(successes=_condition(scanner, word))
    if word == "f" and not pool.failures:
        return pool._replace(failures=_condition(scanner, word))
    if word in ("min", "mi") and pool.floor is None:
        return pool._replace(floor=scanner.signed_number(word))
    if word in ("max", "ma") and pool.ceiling is None:
        return pool._replace(ceiling=scanner.signed_number(word))
    return scanner.fail(f"a dice term takes {word} only once", at)


def _keep(scanner: Scanner, word: str) -> Keeps:
    number = scanner.number()
    if number is None and word == "d":
        scanner.fail("say how many dice to drop, as in 4d6d1")
    return ((_KEEPS[word], 1 if number is None else number),)


def _exploding(scanner: Scanner, pool: Pool) -> Pool:
    manner = scanner.take("o", "p")
    pool = pool._replace(explode_once=manner == "o", penetration=1 if manner == "p" else 0)
    at = scanner.at
    if scanner.comparison() or scanner.digits():
        scanner.at = at
        return pool._replace(explode=_faces(scanner, pool, "!"))
    top = max(pool.own_values, default=pool.sides)
    return pool._replace(explode=_values_that("=", top), explode_on_top=True)


def _condition(scanner: Scanner, word: str) -> Condition:
    if comparison := scanner.comparison():
        return _values_that(comparison, scanner.signed_number(comparison))
    number = scanner.number()
    if number is None:
        scanner.fail(f"{word} needs a face or a condition, as in {word}1 or {word}>=5")
    return _values_that("=", number)


def _values_that(comparison: Comparison, number: int) -> Condition:
    if comparison == "<>":
        return _values_that("<", number) + _values_that(">", number)
    least = {">": number + 1, ">=": number, "=": number}.get(comparison, -2 * MAX_VALUE)
    most = {"<": number - 1, "<=": number, "=": number}.get(comparison, 2 * MAX_VALUE)
    return (range(least, most + 1),)


def _faces(scanner: Scanner, pool: Pool, word: str) -> Condition:
    """Parse the condition of a reroll or an explosion, which some face must meet."""
    at = scanner.at
    condition = _condition(scanner, word)
    if not inside(runs_of(pool), condition):
        scanner.fail(f"no face of this die meets {scanner.plain[at : scanner.at]}", at)
    return condition


def _countable(pool: Pool) -> range:
    """Return the range of values that a die can have when successes are counted."""
    low = min(pool.own_values, default=1) - pool.penetration
    high = max(pool.own_values, default=pool.sides)
    if pool.compound:
        low = -MAX_VALUE if low < 0 else low
        high = MAX_VALUE
    return range(pool.clamp(low), pool.clamp(high) + 1)
