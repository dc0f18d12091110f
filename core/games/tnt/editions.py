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


EDITIONS: dict[EditionName, Edition] = {
    "5": Edition(
        floor=5, spite=False, dice_shrink=True, missiles="never", dies_at_no_strength=True
    ),
    "5.5": Edition(
        floor=5, spite=True, dice_shrink=True, missiles="never", dies_at_no_strength=True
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
