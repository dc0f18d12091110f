"""The fight of `heroes.toml` as a bare die-by-die loop, with no rule that it does not use."""

import sys
from random import random


def party_wins() -> bool:
    heroes, mr = [15, 15, 15], 93
    while heroes and mr > 0:
        party = 10 * len(heroes)
        for _ in range(4 * len(heroes)):
            party += int(random() * 6) + 1
        troll = (mr + 1) // 2
        for _ in range(mr // 10 + 1):
            troll += int(random() * 6) + 1
        if party >= troll:
            mr -= party - troll
        else:
            each, leftover = divmod(troll - party, len(heroes))
            heroes = [con - max(0, each + (n < leftover) - 3) for n, con in enumerate(heroes)]
            heroes = [con for con in heroes if con > 0]
    return mr <= 0


fights = int(sys.argv[1])
print(sum(party_wins() for _ in range(fights)) / fights)
