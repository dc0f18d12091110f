"""Hints about rolls that can be read, but perhaps not as their writer meant."""

import re
from collections.abc import Iterator, Sequence

from fracas.core.dice.error_hints import as_typed
from fracas.core.dice.scanner import plain_forms
from fracas.core.dice.tree import MAX_DICE, Expression, Nested, Pool, Term, fold, kept

_MOST = 5
_LONGEST = 200
"""A longer roll gets no hints: it was not typed by hand, and a correction would be unreadable."""
_LABEL = r"\s*\[[^\]]*\]"
# Dice at the start of a text, perhaps in brackets.
_DICE = r"[({\s]*\d*d[\d%f{(]"
# A term up to the end of its sides, and one keep or drop.
_SIZE = r"(?:\d*|.*\))d(?:\d*|%|f|\{.*\}|\(.*\))"
_KEEP = r"[kd][hl]?\d*"


def hints(rolls: Sequence[Expression], arguments: Sequence[str]) -> list[str]:
    """List hints for the rolls parsed from `arguments`, without duplicates."""
    found = list(_parted(rolls, plain_forms(" ".join(arguments)))) if len(rolls) > 1 else []
    for roll in rolls:
        if len(roll.text) > _LONGEST:
            continue
        found += [*_repeat(roll), *_count(roll), *_swallowed_roll(roll), *_fractions(roll)]
        for term in _terms(roll):
            found += _nothing_left(roll, term)
            pool = term if isinstance(term, Pool) else term.pool
            if pool:
                found += [*_table_die(pool), *_keep_first(roll, pool), *_signed_clamp(roll, pool)]
                found += [*_faces_as_label(roll, pool), *_critical_mark(roll, pool)]
    return list(dict.fromkeys(found))[:_MOST]


def _terms(roll: Expression) -> Iterator[Term]:
    """Yield every term of a roll, including nested terms and the target's."""
    outer: list[Term] = []
    fold(roll.root, lambda _: None, outer.append, lambda *_: None)
    for term in outer:
        yield term
        for part in term.parts if isinstance(term, Nested) else ():
            yield from _terms(part)
    if roll.test and isinstance(roll.test[1], Expression):
        yield from _terms(roll.test[1])


def _parted(rolls: Sequence[Expression], typed: str) -> Iterator[str]:
    """Hint at rolls that may have been meant as part of the roll before."""
    for before, roll in zip([rolls[0], *rolls], rolls, strict=False):
        joined = f"{before.text} {roll.text}"
        only_a_space = before is not roll and len(joined) <= _LONGEST and joined in typed
        drop = re.match(r"d([12])\b", roll.text, re.IGNORECASE)
        # The count of the previous roll's last dice, if nothing follows them; else 0.
        open_dice = before.pools[-1].dice if before.pools and not before.between[-1] else 0
        if only_a_space and before.test and roll.text[0] in "+-":
            yield f"{roll.text} is a roll of its own here. For one target, write '{joined}'"
        elif only_a_space and drop and not before.test and int(drop[1]) < open_dice:
            mend = as_typed(before.text + roll.text)
            yield f"{drop[0]} is a die of its own here. To drop dice, write {mend}"
        elif not roll.pools:
            yield f"{roll.text} is a roll of its own here. Is an operator missing?"


def _repeat(roll: Expression) -> Iterator[str]:
    """Hint at `6#4d6` and `6x4d6`, which mean six rolls in other dice rollers."""
    if roll.text.isdigit() and re.match(_DICE, plain_forms(roll.comment or ""), re.IGNORECASE):
        again = as_typed(roll.comment or "")
        yield f"# starts a comment. To repeat a roll, write {again} -n {roll.text}"
    times, _, rest = roll.text.replace("X", "x", 1).partition("x")
    if (times := times.strip()).isdigit() and re.match(_DICE, rest, re.IGNORECASE):
        again = as_typed(rest.strip())
        yield f"x multiplies one roll by {times}. To repeat it, write {again} -n {times}"


def _count(roll: Expression) -> Iterator[str]:
    """Hint at `10d10>=8`, which counts successes in other dice rollers."""
    pool = roll.root
    if isinstance(pool, Pool) and pool.bare and pool.dice >= 3 and roll.test:
        comparison, target = roll.test
        if isinstance(target, int) and target <= pool.sides:
            mend = as_typed(f"{pool.text}cs{comparison}{target}")
            yield f"this compares the total. To count dice, write {mend}"


def _swallowed_roll(roll: Expression) -> Iterator[str]:
    if roll.comment and re.search(f";{_DICE}", roll.comment, re.IGNORECASE):
        yield "a comment takes in a ; and all after it. To name each roll: '1d20[hit]; 1d8[damage]'"


def _fractions(roll: Expression) -> Iterator[str]:
    """Hint at `2d6*(1/2)` and `1/2*2d6`, where the fraction is rounded before it multiplies."""
    if not roll.pools or "/" not in roll.text:
        return
    text = re.sub(_LABEL, "", roll.text).replace(" ", "")
    # `*(a/b)`; or `(a/b)*` or `a/b*` at the start of a product, with any plain dice that follow.
    for found in re.finditer(
        r"[*x]\((\d+)/(\d+)\)|(?<![^-+(,{<=>])(\()?(\d+)/(\d+)(?(3)\))[*x](\d*d\d+(?![\w!]))?",
        text,
        re.IGNORECASE,
    ):
        top = int(found[1] or found[4])
        bottom = int(found[2] or found[5])
        if top % bottom:
            last = f"/{bottom}" if top == 1 else f"*{top}/{bottom}"
            mend = f"2d6{last}"
            if found[1] or found[6]:
                mend = f"{text[: found.start()]}{found[6] or ''}{last}{text[found.end() :]}"
            rounded = f"{top}/{bottom} is rounded down to {top // bottom} before it multiplies"
            yield f"{rounded}. Divide last, as in {as_typed(mend)}"


def _nothing_left(roll: Expression, term: Term) -> Iterator[str]:
    pool = term if isinstance(term, Pool) else term.pool
    if pool is None:
        if isinstance(term, Nested) and len(range(*kept(term.keeps, len(term.parts)))) == 0:
            yield "this group keeps none of its rolls. For the best one, end it with kh1 alone"
        return
    most = MAX_DICE if pool.rolled_size or (pool.explode and not pool.compound) else pool.dice
    if not pool.dice or range(*kept(pool.keeps, most)):
        return
    if twice := re.fullmatch(r"(\d*d\d+)(d\d+)", pool.text, re.IGNORECASE):
        mend = f"For a rolled number of dice, write {_with(roll, pool, f'({twice[1]}){twice[2]}')}"
    elif test := re.fullmatch(r"(.*![op]?)([<>=]+\d+d\d+)", pool.text, re.IGNORECASE):
        mend = f"To test the total against dice, write {_with(roll, pool, f'{test[1]} {test[2]}')}"
    elif len(pool.keeps) > 1:
        first = re.match(rf"{_SIZE}[^kd]*{_KEEP}", pool.text, re.IGNORECASE)
        alone = _with(roll, pool, first[0]) if first else "4d6k3"
        mend = f"Each keep or drop works on what the last one left: use one, as in {alone}"
    else:
        mend = "Keep at least one, or drop fewer than are thrown"
    yield f"nothing is left of {pool.text}, so it is always 0. {mend}"


def _table_die(pool: Pool) -> Iterator[str]:
    if pool.sides == 66 and not pool.rolled_size:
        yield "d66 is one die with 66 sides. For 11 to 66, write d6x10+d6"
    elif pool.sides == 666 and not pool.rolled_size:
        yield "d666 is one die with 666 sides. For 111 to 666, write d6x100+d6x10+d6"


def _keep_first(roll: Expression, pool: Pool) -> Iterator[str]:
    """Hint at `2d6k1!`, where other dice rollers would explode only the die that was kept."""
    order = rf"({_SIZE})((?:{_KEEP})+)([!r].*)"
    rolls_on = pool.explode or pool.reroll or pool.reroll_once
    if pool.keeps and rolls_on and (found := re.fullmatch(order, pool.text, re.IGNORECASE)):
        dice, keeps, later = found.groups()
        if later[0] != "!":
            mend = _with(roll, pool, dice + later + keeps)
            yield f"{pool.text} rerolls before it keeps. To say so, write {mend}"
            return
        yield (
            f"{pool.text} explodes before it keeps. To keep dice with their explosions added, "
            f"write {_with(roll, pool, dice + '!!' + later.lstrip('!') + keeps)}"
        )


def _signed_clamp(roll: Expression, pool: Pool) -> Iterator[str]:
    """Hint at `3d6max+2`, where the +2 looks like a bonus but is the maximum."""
    if pool.own_values or (pool.floor is None and pool.ceiling is None):
        return
    if found := re.search(r"(min?|max?)([-+]\d+)", pool.text, re.IGNORECASE):
        word = found[1].lower()
        add = found[2]
        end, face = ("most", pool.sides) if word.startswith("ma") else ("least", 1)
        dice = pool.text[: found.start()] + pool.text[found.end() :]
        extreme = len(range(*kept(pool.keeps, pool.dice))) * face
        yield (
            f"in {pool.text}, {int(add)} is the {end} that each die counts for. "
            f"To add it, write {_with(roll, pool, dice + add)}; or for the {end} that the dice "
            f"can roll, write {_with(roll, pool, f'{extreme}{add}')}"
        )


def _faces_as_label(roll: Expression, pool: Pool) -> Iterator[str]:
    """Hint at `1d[3,5]`, which in other dice rollers is a die with those faces or that range."""
    label = plain_forms(pool.label or "").replace(" ", "")
    if pool.text[-1] not in "dD" or pool.rolled_size:
        return
    ways = []
    if re.fullmatch(r"-?\d{1,9}(?:,-?\d{1,9})+", label):
        ways.append(("those faces", f"{pool.text}{{{label}}}"))
    ends = re.fullmatch(r"(-?\d{1,8})(?:,|-|:|\.\.)(\d{1,8})", label)
    if ends and (least := int(ends[1])) < (most := int(ends[2])):
        dice = f"{pool.text}{most - least + 1}{pool.dice * (least - 1):+}".removesuffix("+0")
        ways.append((f"{least} to {most}", dice if roll.root == pool else f"({dice})"))
    if ways:
        term = rf"{pool.text}\s*\[{re.escape(plain_forms(pool.label or ''))}\]"
        mends = (f"{what}, write {as_typed(re.sub(term, way, roll.text))}" for what, way in ways)
        yield f"[{pool.label}] only labels six-sided dice. For {'; or for '.join(mends)}"


def _critical_mark(roll: Expression, pool: Pool) -> Iterator[str]:
    """Hint at `1d20cs>18+5`, where `cs` in other dice rollers only marks a critical success."""
    one_die = len(range(*kept(pool.keeps, pool.dice))) == 1
    if pool.successes and one_die and (pool.sides == 20 or roll.flat):
        mend = _with(roll, pool, re.sub(r"(?i)(?:cs|f)[<>=]*[-+]?\d+", "", pool.text))
        yield (
            f"cs marks no critical: it counts dice, so {pool.text} is 1 or 0. "
            f"For the number on the die, write {mend}"
        )


def _with(roll: Expression, pool: Pool, other: str) -> str:
    """Return the roll's text, quoted for a shell, with `other` in place of one pool."""
    term = rf"(?<!\d){re.escape(pool.text)}(?!\d)"
    return as_typed(re.sub(term, lambda _: other, roll.text))
