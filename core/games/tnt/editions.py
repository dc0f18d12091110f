"""Where the editions differ."""

from typing import Literal, NamedTuple

EditionName = Literal["5", "5.5", "7", "deluxe"]


class Edition(NamedTuple):
    floor: int
    """The lowest target number that a saving roll can have."""
    spite: bool
    dice_shrink: bool
    speed_adds: bool = False
    """Whether SPD gives adds. If so, missiles do not count DEX a second time."""
    negative_adds: bool = True
    warrior_adds: bool = False
    warrior_dice: bool = False


EDITIONS: dict[EditionName, Edition] = {
    "5": Edition(floor=5, spite=False, dice_shrink=True),
    "5.5": Edition(floor=5, spite=True, dice_shrink=True),
    "7": Edition(floor=4, spite=True, dice_shrink=False, speed_adds=True, warrior_adds=True),
    "deluxe": Edition(
        floor=4,
        spite=True,
        dice_shrink=False,
        speed_adds=True,
        negative_adds=False,
        warrior_dice=True,
    ),
}
