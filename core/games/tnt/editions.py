"""Where the editions differ."""

from typing import Literal, NamedTuple

EditionName = Literal["5", "5.5", "7", "deluxe"]
Missiles = Literal["hits", "never", "always"]


class Edition(NamedTuple):
    floor: int
    """The lowest target number that a saving roll can have."""
    spite: bool
    dice_shrink: bool
    missiles: Missiles
    """When a shot counts in its side's total."""
    dies_at_no_strength: bool = False
    speed_adds: bool = False
    """Whether SPD gives adds. If so, missiles do not count DEX a second time."""
    negative_adds: bool = True
    warrior_adds: bool = False
    warrior_dice: bool = False
    levels: tuple[int, ...] = ()
    """The adventure points for each level from the second, if points earn levels."""


_LEVELS = (1000, 3000, 7000, 15_000, 25_000, 45_000, 70_000, 100_000, 140_000, 200_000)


EDITIONS: dict[EditionName, Edition] = {
    "5": Edition(
        floor=5,
        spite=False,
        dice_shrink=True,
        missiles="never",
        dies_at_no_strength=True,
        levels=_LEVELS,
    ),
    "5.5": Edition(
        floor=5,
        spite=True,
        dice_shrink=True,
        missiles="never",
        dies_at_no_strength=True,
        levels=_LEVELS,
    ),
    "7": Edition(
        floor=4, spite=True, dice_shrink=False, missiles="hits", speed_adds=True, warrior_adds=True
    ),
    "deluxe": Edition(
        floor=4,
        spite=True,
        dice_shrink=False,
        missiles="always",
        speed_adds=True,
        negative_adds=False,
        warrior_dice=True,
    ),
}
