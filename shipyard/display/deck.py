"""Where each gun stands on the deck plan: 400 by 150, with the bow to the right."""

import math
from collections.abc import Iterator

from engine.core.state import State
from shipyard.rules.catalogue import Cannon
from shipyard.rules.fit import Fit, Mount

KEEL = 75
HALF_BEAM = 45
WAIST = (78, 290)
TO_A_ROW = 18
ROWS = 3
CHASERS_DRAWN = 6
SHORT_GUN_RANGE = 120


class Gun(State, frozen=True):
    """`bearing` is in degrees clockwise from the bow."""

    x: float
    y: float
    bearing: int
    length: float
    bore: float
    name: str


class DeckPlan(State, frozen=True):
    """`undrawn` counts the guns for which the plan has no room."""

    guns: tuple[Gun, ...]
    masts: tuple[int, ...]
    undrawn: int
    boat: bool


def deck(fit: Fit) -> DeckPlan:
    def mounted(mount: Mount) -> list[Cannon]:
        batteries = [each for each in fit.batteries if each.mount is mount]
        batteries.sort(key=lambda each: -each.cannon.pounds)
        return [each.cannon for each in batteries for _ in range(each.count)]

    broadside = mounted(Mount.BROADSIDE)
    guns = [
        *_side(broadside[0::2], -1),
        *_side(broadside[1::2], 1),
        *_chasers(mounted(Mount.BOW), 328, 0),
        *_chasers(mounted(Mount.STERN), 38, 180),
    ]
    masts = fit.hull.masts
    steps = [90 + 230 * (2 * place + 1) // (2 * masts) for place in range(masts)]
    return DeckPlan(tuple(guns), tuple(steps), fit.rating - len(guns), fit.hull.is_boat)


def _side(guns: list[Cannon], side: int) -> Iterator[Gun]:
    """The heaviest stand amidships. Further decks are drawn as rows further inboard."""
    guns = guns[: TO_A_ROW * ROWS]
    rows = math.ceil(len(guns) / TO_A_ROW)
    aft, fore = WAIST
    for row in range(rows):
        tier = guns[row * len(guns) // rows : (row + 1) * len(guns) // rows]
        for place, cannon in enumerate(tier[0::2][::-1] + tier[1::2]):
            x = aft + (fore - aft) * (place + 0.5) / len(tier)
            y = KEEL + side * (HALF_BEAM - 7 - 13 * row)
            yield _gun(cannon, x, y, 90 * side, 1 if rows == 1 else 0.6)


def _chasers(guns: list[Cannon], x: int, bearing: int) -> Iterator[Gun]:
    guns = guns[:CHASERS_DRAWN]
    gap = min(22, 48 / len(guns)) if guns else 0
    for place, cannon in enumerate(guns):
        y = KEEL + gap * (place - (len(guns) - 1) / 2)
        yield _gun(cannon, x, y, bearing, min(gap / 14, 1))


def _gun(cannon: Cannon, x: float, y: float, bearing: int, scale: float) -> Gun:
    size = min(cannon.pounds, 48) ** (1 / 3)
    length = size * (6 if cannon.long_range <= SHORT_GUN_RANGE else 9.5) * scale
    return Gun(
        round(x, 1),
        round(y, 1),
        bearing,
        round(length, 1),
        round(size * 2.1 * scale, 1),
        cannon.name,
    )
