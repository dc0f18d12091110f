"""Suggesting a correction for dice notation that cannot be parsed.

Advice after "write" is the user's whole line, corrected and parsed again to check it. If no
correction parses, the message gives only an example, after "as in".
"""

import re
import shlex
from collections.abc import Callable, Sequence
from typing import NamedTuple

from fracas.core.dice.scanner import Scanner
from fracas.core.dice.tree import Expression, Pool
from fracas.core.errors import DiceError, quoted

Rolls = list[tuple[Expression, int]]
"""The rolls that were read, and where each ends."""
Read = Callable[[Sequence[str]], tuple[Rolls, DiceError | None]]

_LONGEST = 200
_MOST_MENDS = 8
# Separates the arguments of a line while it is corrected. A scanner reads it as a space.
_GAP = "\n"

_MODIFIER = r"""(?x) \ * (?:
    (?:k[hl]?|d[hl]|r[ro]?|mi|ma|min|max|cs|f) \ * (?:[<>=]+\ *)? \d+  # k3, r<3
  | !!? (?:[op]\b|[op]?(?:[<>=]+|\ *)\d+(?!d))?                        # !, !o, !>5
  | d(\d+)                                                             # d1, or another die
  | (?:k[hl]?|d[hl]|[dt]aro|s[ad]?) (?![\w'])                          # those with no number
)"""
# `DC 15`, `vs. AC15` or `TN: 8`, after any other words.
_TARGET = r"([^\d#]*?)\b(?:(?:vs|versus|against|dc|ac|tn|target)[.:= ]*){1,2}(?=\d)"
# A word with no digit in it, and not the name of a function.
_WORD = r"[^\W\d_]+(?![\w(%{])"
# Words, and then more of the sum or another roll.
_LABEL = rf"({_WORD}(?:[ '-]{_WORD})*)(?= *[-+*/,;<>=]+ *(?:[\d(]|d[\d%])|( +\d*d[\d%]))"
_KEEP = r"(drop|keep) (?:the )?(?:(high|low)(?:est)? ?(\d*)|(\d+)(?: (high|low)(?:est)?)?)\b"
_ADVANTAGE = r"(?:with )?(adv|dis)(?:antage|advantage|adv)?\b"


class _Mend(NamedTuple):
    why: str
    at: int
    example: str
    lines: dict[str, str]
    """The corrected line for each possible intention, keyed by the words that describe it."""


def as_typed(text: str) -> str:
    """Put a roll in quotes, if a shell would need them."""
    return f'"{text}"' if re.fullmatch(r"[^\"$`!\\]*'[^\"$`!\\]*", text) else shlex.quote(text)


def with_mend(error: DiceError, rolls: Rolls, arguments: Sequence[str], read: Read) -> DiceError:
    """Add a suggested correction to an error, if one can be found."""
    mend = _mend(_GAP.join(argument.replace(_GAP, " ") for argument in arguments), rolls, error)
    if mend is None:
        return error
    ways = [
        f"{purpose}write {as_typed(whole)}"
        for purpose, line in mend.lines.items()
        if (whole := _finished(line, read))
    ]
    advice = f": {'; or '.join(ways)}" if ways else mend.example and f", as in {mend.example}"
    return DiceError(mend.why + advice, error.text, mend.at + 1)


def _finished(line: str, read: Read) -> str | None:
    """Correct a line's remaining faults. Return it as one argument, or None if it still fails."""
    for _ in range(_MOST_MENDS if len(line) <= _LONGEST else 0):
        rolls, error = read(line.split(_GAP))
        if error is None:
            if any(roll.comment for roll, _ in rolls[:-1]):
                return None
            comment = rolls[-1][0].comment
            return ", ".join(roll.text for roll, _ in rolls) + (f" # {comment}" if comment else "")
        if not (mend := _mend(line, rolls, error)) or not mend.lines:
            return None
        line = next(iter(mend.lines.values()))
    return None


def _mend(line: str, rolls: Rolls, error: DiceError) -> _Mend | None:
    text = Scanner(line).text
    if mend := _test_after_explosion(line, text, rolls[-1][1] if rolls else 0, error):
        return mend
    while len(rolls) > 1 and _belongs_to_the_last(text, rolls):
        rolls = rolls[:-1]
    if not rolls or rolls[-1][0].comment:
        return None
    roll, end = rolls[-1]
    at = len(text) - len(text[end:].lstrip(" "))
    if text.startswith("!=", at):
        why = '"not equal" is written <>, since ! explodes dice'
        return _Mend(why, at, "'1d20<>3'", {"": f"{line[:at]}<>{line[at + 2 :]}"})
    if not roll.pools:
        return None
    return _loose_modifiers(line, text, roll, end, at) or _words(line, text, roll, end, at)


def _test_after_explosion(line: str, text: str, unread: int, error: DiceError) -> _Mend | None:
    """Correct `2d6!>=8` or `1d6!>=1d6`, where the comparison was read as the exploding faces."""
    at = error.column - 1
    if found := re.compile(r"![op]?(?=[<>=]+\d*d[\d%])").search(text, unread):
        why = f"{error}. To test the total against dice, leave a space after the !"
        return _Mend(why, at, "'2d6! >= 2d6'", {"": f"{line[: found.end()]} {line[found.end() :]}"})
    test = text[:at].rstrip("op").endswith("!") and text.startswith(("<", ">", "="), at)
    if not (test and str(error).startswith("no face")):
        return None
    start = len(text) - len(text[unread:].lstrip(" ,;"))
    lines = {"to test the total, ": f"{line[:start]}({line[start:at]}){line[at:]}"}
    if text[at - 1 : at + 1] == "!=":
        lines['for "not equal", '] = f"{line[: at - 1]}<>{line[at + 1 :]}"
    return _Mend(str(error), at, "", lines)


def _belongs_to_the_last(text: str, rolls: Rolls) -> bool:
    """Whether the last "roll" is really the D of `DC`, or the `d1` of `3d20 d1 kl1`."""
    (before, before_end), (roll, end) = rolls[-2:]
    if roll.text.isalpha():
        return bool(text[end : end + 1].strip())
    joined, stop = _modifiers(text, before, before_end)
    return not before.test and bool(joined) and (stop > end or joined in ("d1", "d2"))


def _modifiers(text: str, roll: Expression, end: int) -> tuple[str, int]:
    """Return the modifiers that follow a roll, without spaces, and the offset of their end."""
    joined = ""
    pattern = re.compile(_MODIFIER)
    while roll.pools and (found := pattern.match(text, end)):
        if found[1] and (roll.between[-1] or int(found[1][:20]) >= roll.pools[-1].dice):
            break
        joined = joined + found[0].replace(" ", "")
        end = found.end()
    return joined, end


def _loose_modifiers(line: str, text: str, roll: Expression, end: int, at: int) -> _Mend | None:
    """Correct modifiers that are apart from their dice, as in `4d6 k3`, `4d6+2k3` or `2d10>7!`."""
    joined, stop = _modifiers(text, roll, end)
    if not joined:
        return None
    pool = roll.pools[0]
    start = end - len(roll.text)
    rest = line[stop:]
    target = roll.test[1] if roll.test else None
    lines = {}
    if at > end and joined == "!" and re.match(f" *{_WORD}", text[stop:]):
        why = "a comment follows a #, not a !"
        words = rest.replace(_GAP, " ").strip()
        lines = {"": f"{line[:end]} # {words}", "to explode the dice, ": f"{line[:end]}! # {words}"}
        return _Mend(why, at, "'2d6 # fire'", lines)
    if at > end and not roll.test and not roll.between[-1]:
        return _Mend("a dice term takes no spaces", at, "4d6k3", {"": line[:end] + joined + rest})
    # With several pools, the modifiers' owner is unknown. In `2d[1,2]` the label may mean faces.
    alone = len(roll.pools) == 1 and not roll.nested and not isinstance(target, Expression)
    if alone and not (pool.label and pool.text[-1] in "dD"):
        first = start + len(roll.between[0])
        last = first + len(pool.text)
        dice = pool.text + joined
        after = line[last:end]
        if roll.test and joined[0] == "f":
            lines[""] = f"{line[:last]}cs{after.replace(' ', '')}{joined}{rest}"
        else:
            whole = f"({dice})" if "!" in joined and after.startswith(("<", ">", "=")) else dice
            lines["to test the total, " if roll.test else ""] = line[:first] + whole + after + rest
            if roll.test and isinstance(roll.root, Pool) and pool.dice > 1:
                lines["to count dice, "] = f"{line[:first]}{dice}cs{after.replace(' ', '')}{rest}"
    if roll.test and joined[0] == "f":
        return _Mend("only dice counted by cs have failures", at, "'10d10cs>=6f1'", lines)
    return _Mend(f"{joined[:20]} must come straight after its dice", at, "'4d6!k3+2'", lines)


def _words(line: str, text: str, roll: Expression, end: int, at: int) -> _Mend | None:
    """Correct words after a roll that meant advantage, a keep, a target, a label or a comment."""
    head = line[:end]
    rest = text[at:]
    typed = line[at:].replace(_GAP, " ")
    if found := re.match(_ADVANTAGE, rest):
        start = end - len(roll.text)
        two = "2d20kh1" if found[1] == "adv" else "2d20kl1"
        both, count = re.subn(r"(?i)(?<![\w)])1?d20(?![\w!])", two, line[start:end])
        lines = {"": line[:start] + both + line[at + found.end() :]} if count == 1 else {}
        why = f"{quoted(typed[: found.end()])} is not notation, so roll two dice and keep one"
        return _Mend(why, at, two, lines)
    if found := re.match(_KEEP, rest):
        side = found[2] or found[5] or ("low" if found[1] == "drop" else "high")
        mended = f"{head} {found[1][0]}{side[0]}{found[3] or found[4] or 1} "
        why = f"{quoted(found[0].strip())} is not notation"
        return _Mend(why, at, "4d6dl1 or 4d6kh3", {"": mended + line[at + found.end() :].lstrip()})
    if not roll.test and (found := re.match(_TARGET, rest[:_LONGEST])):
        test = " >=" if re.search(r"![op]?$", text[:end]) else ">="
        mended = f"{head}{test}{line[at + found.end() :]} {typed[: found.end(1)].strip(' ,')}"
        return _Mend("a target is a comparison, not words", at, "'1d20>=15'", {"": mended})
    if at == end or not re.match(_WORD, rest):
        return None
    if found := re.match(_LABEL, rest[:_LONGEST]):
        label = typed[: found.end()]
        mended = f"{head}[{label}]{',' if found[2] else ''}{line[at + found.end() :]}"
        why = f"{quoted(label)} is not dice. A label goes in brackets"
        return _Mend(why, at, "'2d6[fire]+3'", {"": mended})
    why = f"{quoted(typed.strip())} is not dice. A comment follows a #"
    return _Mend(why, at, "'2d6 # fire'", {"": f"{head} # {typed}"})
