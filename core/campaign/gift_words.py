"""Reading the words after `give`: who gets it, and how much of what."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from fracas.core.campaign.events import table_rolled
from fracas.core.campaign.gear import Stores
from fracas.core.campaign.scene import Scene
from fracas.core.campaign.who import MOST_WORDS_IN_A_NAME, places_of
from fracas.core.dice.scanner import plain_forms
from fracas.core.errors import FracasError
from fracas.core.loading.tables import gather_tables
from fracas.core.model.fight.lineup import Reward
from fracas.core.model.fight.names import pool_named, singulars
from fracas.core.model.keys.fields import fold_key
from fracas.core.model.random_tables import pick_from

_REWARDS: dict[str, Reward] = {
    **dict.fromkeys(("gold", "gp", "gold_piece", "gold_coin"), "gold"),
    **dict.fromkeys(
        ("xp", "ap", "exp", "ep", "experience", "experience_point", "adventure_point"), "xp"
    ),
}
# A word of an amount: a number, dice, or a sign between them. `10-foot` is none.
_OF_AN_AMOUNT = r"(?i)[-+(]*d?[0-9](?!.*[a-z]{3}).*|[-+*/x][0-9]*"
_BETWEEN_GIFTS = r"(?i)((?:[;,](?![0-9]{3}) ?| )(?:and|&) |[;,](?![0-9]{3}) ?)"
_MOST_GIFTS = 100
_USAGE = "say whom to give how much of what, as in: give party 2d6x10 gold"


class Present(NamedTuple):
    amount: str
    """A number or dice. It is "" while none is known."""
    thing: str


def reward_named(thing: str) -> Reward | None:
    return next((_REWARDS[name] for name in singulars(fold_key(thing)) if name in _REWARDS), None)


def read_gifts(scene: Scene, stores: Stores, words: Sequence[str]) -> tuple[str, list[Present]]:
    """Return WHO and the gifts. The name of a table stands for a row of it, which is rolled."""
    who, text = _split_off_who(scene, [word for text in words for word in text.split()])
    if stores.library.has_table(text):
        picked = pick_from(scene.dice, gather_tables(stores.library.documents), text)
        scene.events.append(table_rolled(picked))
        text = " ".join(picked.text.split()).rstrip(".")
        if fold_key(text) in ("", "nothing"):
            return who, []
    gifts = []
    for gift in _split_gifts(scene, stores, text):
        if not gift.thing or (not gift.amount and reward_named(gift.thing)):
            raise FracasError(_USAGE)
        if not gift.amount and not stores.entries(gift.thing) and stores.is_a_spell(gift.thing):
            raise FracasError(f"{gift.thing} is a spell: use set {who} spells+={gift.thing}")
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
    with_amounts = [reading for reading in readings if all(_one_gift(reading[1]))]
    if not readings:
        raise problem
    return (with_amounts or readings)[0]


def _split_gifts(scene: Scene, stores: Stores, text: str) -> list[Present]:
    """Split a list such as `an opal and 11 gold`, but not a name such as `2 ball and chains`."""
    pools = [pool for fighter in scene.battle.fighters for pool in fighter.combatant.pools]
    whole = _one_gift(text)
    first, *rest = re.split(_BETWEEN_GIFTS, text)
    if not rest or pool_named(whole.thing, pools) or stores.entries(whole.thing):
        return [whole]
    if len(rest) > 2 * _MOST_GIFTS:
        raise FracasError(f"give takes at most {_MOST_GIFTS} things at once")
    parts = [first]
    for separator, part in zip(rest[::2], rest[1::2], strict=True):
        is_known = stores.entries(part) or reward_named(part)
        if is_known or _one_gift(part).amount or not _one_gift(parts[-1]).amount:
            parts.append(part)
        else:
            parts[-1] += separator + part
    return list(map(_one_gift, parts))


def _one_gift(text: str) -> Present:
    """Read `AMOUNT THING`, `THING AMOUNT` or `THING`. `a` and `an` are an amount of 1."""
    words = text.split()
    plain = [plain_forms(word) for word in words]
    if plain and plain[0].casefold() in ("a", "an"):
        plain[0] = "1"
    numeric = [bool(re.fullmatch(_OF_AN_AMOUNT, word)) for word in plain]
    if all(numeric) or plain[0] in "+*/x":
        return Present(text, "")
    if numeric[0]:
        cut = numeric.index(False)
        return Present(" ".join(plain[:cut]), " ".join(words[cut:]))
    cut = len(words) - numeric[::-1].index(False)
    return Present(" ".join(plain[cut:]), " ".join(words[:cut]))
