"""Dice as text, so that anyone at the table can check the sum."""

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING

from fracas.cli.output import style
from fracas.core.dice.evaluation import Roll, Thrown
from fracas.core.dice.tree import Pool, meets

if TYPE_CHECKING:
    from fracas.core.dice.each_die import Die
    from fracas.core.dice.nested import Worked

_MOST_SHOWN = 1000


def working(roll: Roll) -> str:
    """Show a roll's expression with each pool replaced by its dice: `[5 4 2]+4`."""
    if roll.expression is None:
        return str(roll.total)
    if roll.expression.nested:
        from fracas.core.dice.nested import retrace

        return _nested(retrace(roll.expression, roll))
    return _woven(roll.expression.between, map(_pool, roll.thrown))


def summed(roll: Roll, *terms: tuple[int, str]) -> str:
    """Show a roll's working plus named terms, as in `[5 4 2]+4 +9 adds`. Zeroes are left out."""
    return " ".join([working(roll), *(f"{n:+} {name}".rstrip() for n, name in terms if n)])


def equated(sum_text: str, total: int) -> str:
    """Show a sum and its total, as in `[5 4]+2 = 11`. A bare number is shown once."""
    if sum_text == str(total):
        return style.total(total)
    return f"{sum_text} = {style.total(total)}"


def _woven(between: Sequence[str], pieces: Iterable[str]) -> str:
    first, *after = between
    return first + "".join(piece + text for piece, text in zip(pieces, after, strict=True))


def _nested(worked: "Worked") -> str:
    pieces = [
        _pool(inner) if isinstance(inner, Thrown) else _nested(inner) for inner in worked.inner
    ]
    text = _woven(worked.between, pieces)
    return f"({text})" if worked.dropped else text


def _pool(thrown: Thrown) -> str:
    pool = thrown.pool
    faces = thrown.faces
    if faces is None:
        return f"({thrown.total} on {pool.text})"
    if pool.matching:
        throws = (faces[at : at + pool.dice] for at in range(0, len(faces), pool.dice))
        return " ".join(_bracketed(list(map(str, throw))) for throw in throws)
    if pool.bare and not pool.sort:
        return _bracketed(list(map(str, faces)))
    from fracas.core.dice.each_die import each_die

    return _bracketed([_die(pool, die) for die in each_die(thrown)])


def _bracketed(dice: list[str]) -> str:
    if len(dice) > _MOST_SHOWN:
        dice[_MOST_SHOWN:] = [f"... {len(dice) - _MOST_SHOWN:,} more, which --json lists"]
    return style.dice(f"[{' '.join(dice)}]")


def _die(pool: Pool, die: "Die") -> str:
    """Format one die with its marks, which docs/dice.md lists."""
    value = pool.value_of(die.face)
    text = "-0+"[die.face - 1] if pool.fate else str(value)
    if die.rerolled:
        return f"{text}r"
    if die.exploded:
        text += "!"
    if die.extra and pool.penetration:
        text += f"-{pool.penetration}"
        value -= pool.penetration
    folded = pool.compound and die.extra
    if folded:
        text = f"+{text}"
    elif die.value != value and not (pool.compound and die.exploded):
        text += f">{die.value}"
    if die.dropped:
        return f"({text})"
    if not folded and meets(die.value, pool.successes):
        text += "*"
    if not folded and meets(die.value, pool.failures):
        text += "f"
    return text


def modifier_terms(
    modifiers: Iterable[tuple[str, int]], names: Mapping[str, str]
) -> list[tuple[int, str]]:
    """Convert modifiers to terms for `summed`. The GM's unnamed bonus becomes "as ordered"."""
    return [(by, names.get(name, name) or "as ordered") for name, by in modifiers]
