"""Dice as text, so that anyone at the table can check the sum."""

from fracas.core.dice.evaluation import Die, Roll, Thrown
from fracas.core.dice.tree import Pool

_MOST_SHOWN = 1000


def working(roll: Roll) -> str:
    """The expression with each pool replaced by its dice: `[5 4 2]+4`."""
    if roll.expression is None:
        return str(roll.total)
    first, *after = roll.expression.between
    return first + "".join(
        f"{_pool(thrown)}{text}" for thrown, text in zip(roll.thrown, after, strict=True)
    )


def summed(roll: Roll, *terms: tuple[int, str]) -> str:
    """The working with further named terms, as in `[5 4 2]+4 +9 adds`; zeroes are left out."""
    return " ".join([working(roll), *(f"{n:+} {name}".rstrip() for n, name in terms if n)])


def _pool(thrown: Thrown) -> str:
    pool, faces = thrown.pool, thrown.faces
    if faces is None:
        return f"({thrown.total} on {pool.text})"
    if pool.matching:
        throws = (faces[at : at + pool.dice] for at in range(0, len(faces), pool.dice))
        return " ".join(_bracketed(list(map(str, throw))) for throw in throws)
    if pool.bare:
        return _bracketed(list(map(str, faces)))
    dice = thrown.dice()
    folded = [pool.compound and before.exploded for before in dice]
    return _bracketed([_die(pool, *each) for each in zip(dice, [False, *folded], strict=False)])


def _bracketed(dice: list[str]) -> str:
    if len(dice) > _MOST_SHOWN:
        dice[_MOST_SHOWN:] = [f"... {len(dice) - _MOST_SHOWN:,} more, which --json lists"]
    return f"[{' '.join(dice)}]"


def _die(pool: Pool, die: Die, folded: bool) -> str:
    """`1r` was rerolled, `6!` exploded, `+2` was added to it, `1>2` was clamped, `(1)` dropped."""
    shown = die.face + pool.shift
    text = f"{'+' if folded else ''}{'-0+'[die.face - 1] if pool.shift else shown}"
    if die.rerolled:
        return f"{text}r"
    text += "!" * die.exploded
    if not folded and die.value != shown and not (pool.compound and die.exploded):
        text += f">{die.value}"
    if die.dropped:
        return f"({text})"
    return f"{text}*" if pool.counts and not folded and die.value in pool.counts else text
