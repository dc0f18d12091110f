"""The fields that are both keys in a file and arguments of single commands."""

from typing import Literal, get_args

from fracas.core.games.tnt.editions import EDITIONS, EditionName
from fracas.core.model.keys.fields import Choice, Number

ParryHolds = Literal["weapon", "adds", "all"]
Toughness = Literal["blend", "ladder", "divide"]
SubdualRounds = Literal["real", "half"]

EDITION: Choice[EditionName] = Choice(
    "The edition of the rules.",
    tuple(EDITIONS),
    {"5e": "5", "5th": "5", "5.5e": "5.5", "7e": "7", "7th": "7", "7.5": "7", "dT&T": "deluxe"},
)
PARRY_HOLDS: Choice[ParryHolds] = Choice("What a parry holds back as armour.", get_args(ParryHolds))
TOUGHNESS: Choice[Toughness] = Choice(
    "How toughness sets a called shot's level.", get_args(Toughness)
)
SUBDUAL_ROUNDS: Choice[SubdualRounds] = Choice(
    "Rounds knocked out: one for each CON lost (real), or for every 2 hits (half).",
    get_args(SubdualRounds),
)
MONSTER_RATING = Number(
    "A monster's rating, in place of `con` and `weapon`.",
    1,
    also=("monster_rating",),
    pattern=r"(?:[Mm]\.?[Rr]\.?[ :=]*)?(NUMBER)",
)
