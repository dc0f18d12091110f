"""The switches that are both keys in `[rules]` and flags of single commands."""

from typing import Literal, get_args

from fracas.core.model.keys.fields import Choice

Edition = Literal["classic", "legacy"]
CriticalParry = Literal["multiply", "disarm", "opening", "both"]

EDITION: Choice[Edition] = Choice(
    "The edition of the rules. `legacy` is the 2018 books.", get_args(Edition)
)
CRITICAL_PARRY: Choice[CriticalParry] = Choice(
    "What a 3 or 4 does on a parry or a block.", get_args(CriticalParry)
)
