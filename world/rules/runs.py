"""What to buy in one market and sell in another."""

import heapq
import math
from typing import NamedTuple

from world.rules.markets import Stalls

PARCELS = 40


class Venture(NamedTuple):
    """Whole tons by each good's key, what they cost, and what they should fetch."""

    tons: dict[str, int]
    cost: int
    proceeds: int


def best_venture(here: Stalls, there: Stalls, room: int, dollars: float = math.inf) -> Venture:
    """A parcel at a time of whatever pays best, until the hold, the money or the profit ends."""
    gains = [(it.ask - there[key].bid, key) for key, it in here.items() if key in there]
    heap = sorted(each for each in gains if each[0] < 0)
    parcel = max(min(room, sum(here[key].on_offer for _, key in heap)) // PARCELS, 1)
    taken: dict[str, int] = {}
    while heap and room > 0:
        key = heapq.heappop(heap)[1]
        stall, outlet, tons = here[key], there[key], taken.get(key, 0)
        more = min(parcel, room, stall.on_offer - tons)
        # At the price of its last ton, so that the whole is sure to be within the money.
        price = stall.ask * stall.step ** (tons + more)
        if more > 0 and (more := int(min(more, (dollars - len(here)) / price))) > 0:
            taken[key], room, dollars = tons + more, room - more, dollars - more * price
            if (loss := price - outlet.bid * outlet.step ** -taken[key]) < 0:
                heapq.heappush(heap, (loss, key))
    cost = sum(here[key].cost(tons) for key, tons in taken.items())
    return Venture(taken, cost, sum(there[key].proceeds(tons) for key, tons in taken.items()))
