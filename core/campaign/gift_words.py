"""Reading the words after `give`: who gets it, and how much of what."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from fracas.core.campaign.events import table_rolled
from fracas.core.campaign.gear import Stores
from fracas.core.campaign.scene import Scene
from fracas.core.campaign.who import MOST_WORDS_IN_A_NAME, places_of
from fracas.core.dice.scanner import plain_forms
from fracas.core.errors import FracasError, quoted
from fracas.core.loading.tables import gather_tables
from fracas.core.model.fight.lineup import Reward
from fracas.core.model.fight.names import COUNT_IN_WORDS, singulars
from fracas.core.model.keys.fields import fold_key
from fracas.core.model.random_tables import means_nothing, pick_from

_REWARDS: dict[str, Reward] = {
    **dict.fromkeys(("gold", "gp", "gold_piece", "gold_coin"), "gold"),
    **dict.fromkeys(
        ("xp", "ap", "exp", "ep", "experience", "experience_point", "adventure_point"), "xp"
    ),
}
# A word of an amount: a number, dice, or a sign between them. `10-foot` is none.
_OF_AN_AMOUNT = r"(?i)[-+(]*d?[0-9](?!.*[a-z]{3}).*|[-+*/x][0-9]*"
_BETWEEN_GIFTS = r"(?i)((?:[;,](?![0-9]{3}) ?| )(?:and|&) |[;,](?![0-9]{3}) ?)"
# The gap in `10 gold 5 xp` or `10 gold + 5 xp`.
_AFTER_A_REWARD = r"(?i)(?<=[0-9] )(gold|gp|xp|ap|exp|ep) (?:\+ |plus )?(?=[0-9]\S* [a-z])"
_FOR_EACH = r"(?i) (?:each|apiece)$"
# The start of `2 +1 arrows`, which is no sum.
_COUNT_AND_BONUS = r"[-+]?[0-9]+ [-+][0-9]+"
_MOST_GIFTS = 100
_USAGE = "say whom to give how much of what, as in: give party 2d6x10 gold"


class Present(NamedTuple):
    amount: str
    """A number or dice. It is "" while none is known."""
    thing: str
    for_each: bool = False
    """Whether it says `each`, and so is not shared out."""


def reward_named(thing: str) -> Reward | None:
    return next((_REWARDS[name] for name in singulars(fold_key(thing)) if name in _REWARDS), None)


def read_gifts(scene: Scene, stores: Stores, words: Sequence[str]) -> tuple[str, list[Present]]:
    """Return WHO and the gifts. The name of a table stands for a row of it, which is rolled."""
    who, text = _split_off_who(scene, [word for text in words for word in text.split()])
    if stores.library.has_table(text):
        picked = pick_from(scene.dice, gather_tables(stores.library.documents), text)
        scene.events.append(table_rolled(picked))
        text = " ".join(picked.text.split()).rstrip(".")
        if means_nothing(text):
            return who, []
    gifts = []
    for part in _split_gifts(stores, text):
        gift = _one_gift(part)
        if re.match(COUNT_IN_WORDS, part) and not stores.knows(gift.thing):
            raise FracasError(
                f"write the count of {quoted(part)} in figures. If that is all one name, put 1 "
                "before it"
            )
        if not gift.thing or (not gift.amount and reward_named(gift.thing)):
            raise FracasError(_USAGE)
        if not gift.amount and not stores.entries(gift.thing) and stores.is_a_spell(gift.thing):
            scene.notes.append(
                f"hint: {gift.thing} is given as a thing. To teach the spell, undo this and "
                f"type: set {who} spells+={gift.thing}"
            )
        gifts.append(gift._replace(amount=gift.amount or "1"))
    return who, gifts


def _split_off_who(scene: Scene, words: Sequence[str]) -> tuple[str, str]:
    """WHO is the most words that name somebody and leave an amount, or else leave any thing."""
    problem = FracasError(_USAGE)
    readings = []
    for length in range(min(len(words) - 1, MOST_WORDS_IN_A_NAME), 0, -1):
        who = " ".join(words[:length])
        try:
            places_of(scene.encounter, who)
        except FracasError as error:
            problem = error
        else:
            readings.append((who, " ".join(words[length:])))
    with_amounts = [reading for reading in readings if _has_both_parts(reading[1])]
    if not readings:
        raise problem
    return (with_amounts or readings)[0]


def _has_both_parts(text: str) -> bool:
    gift = _one_gift(text)
    return bool(gift.amount and gift.thing)


def _split_gifts(stores: Stores, text: str) -> list[str]:
    """Split a list such as `an opal and 11 gold`, but not a name such as `2 ball and chains`."""
    first, *rest = re.split(_BETWEEN_GIFTS, re.sub(_AFTER_A_REWARD, r"\1, ", text))
    if not rest or stores.knows(_one_gift(text).thing):
        return [text]
    if len(rest) > 2 * _MOST_GIFTS:
        raise FracasError(f"give takes at most {_MOST_GIFTS} things at once")
    parts = [first]
    for separator, part in zip(rest[::2], rest[1::2], strict=True):
        last = _one_gift(parts[-1])
        last_is_whole = not last.amount or reward_named(last.thing)
        has_a_count = _one_gift(part).amount or (re.match(COUNT_IN_WORDS, part) and part[-1] == "s")
        if last_is_whole or has_a_count or stores.entries(part) or reward_named(part):
            parts.append(part)
        else:
            parts[-1] += separator + part
    return parts


def _one_gift(text: str) -> Present:
    gift, for_each = re.subn(_FOR_EACH, "", text)
    return _amount_and_thing(gift)._replace(for_each=bool(for_each))


def _amount_and_thing(text: str) -> Present:
    """Read `AMOUNT THING`, `THING AMOUNT` or `THING`. `a` and `an` are an amount of 1."""
    words = text.split()
    plain = [plain_forms(word) for word in words]
    if plain and plain[0].casefold() in ("a", "an"):
        has_an_amount = len(words) == 3 and re.fullmatch(_OF_AN_AMOUNT, plain[1])
        if has_an_amount and reward_named(words[2]):
            return Present(plain[1], words[2])
        return Present("1", " ".join(words[1:]))
    numeric = [bool(re.fullmatch(_OF_AN_AMOUNT, word)) for word in plain]
    if all(numeric) or plain[0] in "+*/x":
        return Present(text, "")
    if numeric[0]:
        cut = numeric.index(False)
        if re.fullmatch(_COUNT_AND_BONUS, " ".join(plain[:cut])) and not reward_named(words[cut]):
            cut = 1
        return Present(" ".join(plain[:cut]), " ".join(words[cut:]))
    cut = len(words) - numeric[::-1].index(False)
    return Present(" ".join(plain[cut:]), " ".join(words[:cut]))
