"""How a duellist with nothing to count but its PF stands after each blow.

A blow convolves the chances of every PF with those of its damage. Laid out side by side in one
long integer, they are convolved by one multiplication: several times faster than a Python loop.
"""

from collections.abc import Iterable, Iterator, Mapping
from itertools import repeat

BITS = 52  # a chance is a whole number of this many bits: as fine as a float
CERTAIN = 1 << BITS
SLOT = 2 * BITS + 1  # room for the product of two
ONE_SLOT = (1 << SLOT) - 1
WIDE = SLOT + 15  # room for the product of a chance and some PF
ONE_WIDE = (1 << WIDE - BITS) - 1

Packed = tuple[int, int]  # a blow's least damage, and from there up the chance of each in a slot
Left = tuple[int, int]  # the chance of standing, and the mean PF: both times CERTAIN


def packed(damage: Mapping[int, float]) -> Packed:
    """A blow's chances in slots. They add up exactly, so that what is impossible stays so."""
    least = min(damage)
    more = {n - least: int(chance * CERTAIN) for n, chance in damage.items() if n > least}
    return least, CERTAIN - sum(more.values()) + sum([p << SLOT * n for n, p in more.items()])


def after_each(hp: int, blows: Iterable[Packed], counts_hp: bool) -> Iterator[Left]:
    """What is left after each of these blows. The mean PF are 0 unless they are asked for."""
    # Slot n holds the chance that the damage so far is at most n more than the least possible.
    ones = ((1 << SLOT * hp) - 1) // ONE_SLOT
    slots, mask = ones * CERTAIN, ones * (2 * CERTAIN - 1)
    for least, blow in blows:
        if least:
            hp, mask = max(1, hp - least), mask >> SLOT * least
        slots = (slots * blow >> BITS) & mask
        # The mean is the sum of the slots, got as in casting out nines.
        yield slots >> SLOT * (hp - 1), slots % ONE_SLOT if counts_hp else 0


def after_equal(hp: int, damage: Mapping[int, float], counts_hp: bool) -> Iterator[Left]:
    """The same, sooner, when all the blows are alike: only the number of wounds then matters."""
    hurts = sum([chance for amount, chance in damage.items() if amount])
    wound = {amount: chance / hurts for amount, chance in damage.items() if amount} or {hp: 1.0}
    # Slot n holds what would be left after n more wounds.
    standing, mean, mask, place = CERTAIN, hp * CERTAIN * counts_hp, ONE_WIDE, 0
    for stands, left in after_each(hp, repeat(packed(wound)), counts_hp):
        if not stands:
            break
        place += WIDE
        standing, mean = standing | stands << place, mean | left << place
        mask = mask << WIDE | ONE_WIDE
    hit = round(hurts / (hurts + damage.get(0, 0.0)) * CERTAIN)
    blow = hit + (CERTAIN - hit << WIDE)
    while True:
        standing = standing * blow >> WIDE + BITS & mask
        mean = mean * blow >> WIDE + BITS & mask
        yield standing & ONE_WIDE, mean & ONE_WIDE
