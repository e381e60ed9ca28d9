"""A ship in profile as SVG paths, bow to the right, in a box 240 wide with the sea at 184."""

from collections import defaultdict
from functools import lru_cache
from typing import NamedTuple

Point = tuple[float, float]
# In the order in which they are painted.
LAYERS = ("ropes", "spars", "canvas", "squares", "seams", "rock", "wall", "hull", "wale", "trim")
LAYERS_ABOVE = ("ports", "holes", "wreckage")


class Look(NamedTuple):
    """`damage` runs from 0 to 4. Sails are `furled` once she has given up."""

    build: str
    fore_and_aft: bool
    masts: int
    standing: int
    damage: int = 0
    tattered: bool = False
    furled: bool = False


class Drawing(NamedTuple):
    """Each path has its CSS class. Her flag flies from the `staff`."""

    paths: tuple[tuple[str, str], ...]
    staff: tuple[int, int]


class Build(NamedTuple):
    """A kind of hull. Masts stand between the ends of `deck`, and `ports` are rows of guns."""

    hull: str
    wale: str
    trim: str
    ports: str
    deck: tuple[int, int]
    rail: int
    truck: int
    tiers: int
    stern: Point
    bowsprit: tuple[Point, Point] | None


BUILDS = {
    "boat": Build(
        "M56 164Q120 178 190 160Q182 182 166 192H72Q60 180 56 164z",
        "M58 169Q120 182 187 165",
        "M92 172l-16 22M118 174l-16 22M144 172l-16 22",
        "",
        (100, 156),
        172,
        56,
        1,
        (58, 164),
        None,
    ),
    "sloop": Build(
        "M46 153H78L81 161Q136 169 190 156Q184 178 168 194H64Q50 178 46 153z",
        "M52 171Q124 180 185 166",
        "M47 157H76M82 163Q136 171 188 159",
        "M70 173Q126 178 174 168",
        (92, 166),
        164,
        8,
        2,
        (48, 153),
        ((182, 159), (236, 142)),
    ),
    "brig": Build(
        "M32 146H68L71 154Q132 162 198 149Q196 176 178 194H52Q36 174 32 146z",
        "M38 165Q120 176 195 160",
        "M33 150H67M72 157Q132 165 197 152M36 157H50",
        "M56 167Q122 174 184 163",
        (62, 186),
        158,
        10,
        3,
        (34, 146),
        ((190, 152), (238, 128)),
    ),
    "galleon": Build(
        "M16 108L44 113L46 126L70 130L72 141L96 144L98 151H158L160 136L190 133L191 153L220 147"
        "L212 157L194 166Q192 184 176 194H46Q30 176 28 156z",
        "M30 159Q110 172 194 161M38 176Q110 184 188 175",
        "M19 115L44 119M22 128L68 136M25 141L95 150M161 141L190 138M193 157L214 151"
        "M26 120v6M33 121v6M28 133v7M36 134v7M44 135v7M18 108v-7",
        "M46 162Q112 170 184 162M54 178Q112 183 178 176",
        (42, 190),
        150,
        8,
        3,
        (22, 109),
        ((188, 146), (238, 110)),
    ),
    "clipper": Build(
        "M12 155Q110 168 214 150Q200 168 190 194H34Q30 170 14 164z",
        "M22 169Q110 178 203 163",
        "M13 158Q110 171 211 153",
        "M44 171Q112 177 190 165",
        (32, 198),
        162,
        6,
        5,
        (15, 155),
        ((206, 152), (239, 138)),
    ),
    "cog": Build(
        "M44 132H80V152Q122 162 166 150V134H198L194 152Q186 180 168 194H72Q54 176 48 152z",
        "M52 164Q122 180 190 162",
        "M45 138H79M167 140H196M58 177Q122 190 182 175",
        "",
        (84, 160),
        158,
        30,
        1,
        (48, 132),
        None,
    ),
    "longship": Build(
        "M22 126Q16 112 30 112Q22 122 32 140Q44 168 120 168T206 140Q214 122 206 112L226 116L220 124"
        "Q222 176 180 194H60Q22 176 22 126z",
        "M40 162Q120 190 204 160",
        "M74 180l-14 16M98 183l-14 14M122 183l-14 14M146 182l-14 14M170 178l-14 16",
        "M54 169Q120 183 192 167",
        (84, 160),
        168,
        52,
        1,
        (28, 114),
        None,
    ),
}
_HOLES = ((128, 176), (86, 171), (158, 170), (106, 180), (70, 178), (144, 181), (172, 176))


class _Pen:
    def __init__(self, look: Look) -> None:
        self.look = look
        self.paths: dict[str, list[str]] = defaultdict(list)
        self._sails = 0

    def draw(self, layer: str, *steps: str | Point) -> None:
        words = (s if isinstance(s, str) else f"{s[0]:.0f} {s[1]:.0f}" for s in steps)
        self.paths[layer].append(" ".join(words))

    def line(self, layer: str, *points: Point) -> None:
        self.draw(layer, "M", *points)

    def hole(self, layer: str, x: float, y: float, size: int) -> None:
        jag = (-3, -1), (-1, -3), (0, -2), (3, -3), (2, 0), (3, 2), (0, 2), (-2, 3)
        self.draw(layer, "M", *((x + dx * size / 3, y + dy * size / 3) for dx, dy in jag), "z")

    def shot_through(self, layer: str, x: float, y: float, room: float) -> None:
        """The worse she is hurt, the more of her sails have holes."""
        self._sails += 1
        if self._sails * 3 % 4 < self.look.damage + 2 * self.look.tattered:
            self.hole(layer, x + room * (self._sails % 3 - 1) / 3, y, max(int(room / 3), 2))

    def square(self, x: float, top: float, foot: float, head: float, clew: float) -> None:
        """`head` and `clew` are half its width at the yard, and at the foot."""
        port, starboard, middle = (x - head, top + 2), (x + head, top - 2), (top + foot) / 2
        self.line("spars", (x - head - 3, top + 2), (x + head + 3, top - 2))
        if self.look.furled:
            self.draw("squares", "M", port, starboard, "Q", (x, top + 10), port, "z")
        elif self.look.tattered and self._sails % 2:
            self._sails += 1
            rags = ((0.9, 0.7), (0.5, 0.3), (0.2, 0.9), (-0.2, 0.25), (-0.5, 0.6), (-0.7, 0.3))
            torn = ((x + head * dx, top + (foot - top) * dy) for dx, dy in rags)
            self.draw("squares", "M", port, starboard, *torn, "z")
        else:
            edge = "Q", (x + clew + 9, middle), (x + clew + 2, foot - 2)
            hem = "Q", (x + 4, foot - 10), (x - clew + 2, foot + 1)
            self.draw(
                "squares", "M", port, starboard, *edge, *hem, "Q", (x - head + 7, middle), port
            )
            for dx in (-0.4, 0.1, 0.6):
                belly, end = (x + clew * dx + 8, middle), (x + clew * dx + 3, foot - 6)
                self.draw("seams", "M", (x + head * dx, top + 1), "Q", belly, end)
            self.shot_through("squares", x + 4, middle - 2, min(head, (foot - top) / 1.6))

    def sail(self, *corners: Point) -> None:
        """A fore-and-aft sail, whose last edge bellies."""
        if not self.look.furled:
            (x0, y0), (x1, y1) = corners[0], corners[-1]
            x, y = (sum(axis) / len(corners) for axis in zip(*corners, strict=True))
            self.draw(
                "canvas", "M", *corners, "Q", ((x0 + x1 + x) / 3, (y0 + y1 + y) / 3), corners[0]
            )
            self.shot_through("canvas", x, y, 15 if len(corners) > 3 else 7)

    def gaff(self, x: float, throat: float, foot: float, boom: float) -> None:
        peak, clew = (x - boom * 0.56, throat - boom * 0.26), (x - boom, foot - 4)
        self.draw("spars", "M", peak, (x, throat), "M", clew, (x, foot))
        self.sail(peak, (x - 2, throat + 1), (x - 2, foot - 2), (clew[0] + 3, clew[1] - 1))
        for share in () if self.look.furled else (0.3, 0.55, 0.8):
            head = (x + (peak[0] - x) * share, throat + (peak[1] - throat) * share + 2)
            self.line("seams", head, (x - boom * share * 0.92, foot - 5))

    def lateen(self, x: float, top: float, foot: float, reach: float) -> None:
        peak, tack = (x - reach * 0.8, top), (x + reach * 0.7, foot - 4)
        self.line("spars", peak, tack)
        self.sail(peak, tack, (x - reach * 0.7, foot))


@lru_cache(maxsize=512)
def drawn(look: Look) -> Drawing:
    pen = _Pen(look)
    staff = _fort(pen) if look.build == "fort" else _ship(pen, BUILDS[look.build])
    for x, y in _HOLES[: (0, 1, 3, 5, 7)[look.damage]]:
        pen.hole("holes", x, y - 26 * (look.build == "fort"), 3 + look.damage // 2)
    layers = (layer for layer in (*LAYERS, *LAYERS_ABOVE) if pen.paths[layer])
    paths = tuple((layer, "".join(pen.paths[layer])) for layer in layers)
    return Drawing(paths, (round(staff[0]), round(staff[1])))


def _ship(pen: _Pen, build: Build) -> Point:
    look, (aft, fore) = pen.look, build.deck
    for layer in ("hull", "wale", "trim", "ports"):
        pen.paths[layer] += filter(None, [getattr(build, layer)])
    if build.bowsprit:
        pen.line("spars", *build.bowsprit)
    room, main = (fore - aft) / (look.masts or 1), (look.masts - 1) // 2
    # The foremast is the first to go, and the main the last.
    kept = sorted(range(look.masts), key=lambda at: (abs(at - main), at))[: look.standing]
    staff = build.stern[0] - 4, build.stern[1] - 34
    for place in range(look.masts):
        x = aft + room * (place + 0.5)
        top = build.truck + (0 if place == main else 34 if place < main else 12 * (place - main))
        if place in kept:
            _mast(pen, build, place, x, top + 10, min(room, 76))
            staff = (x, top) if place == main else staff
        else:
            pen.draw("spars", "M", (x, build.rail), "v-24l-2 5l-1 -7")
            pen.draw("wreckage", "M", (x + 2, build.rail - 6), "l-44 36m14 -24l12 22")
    if main not in kept:
        pen.line("spars", build.stern, staff)
    return staff


def _mast(pen: _Pen, build: Build, place: int, x: float, top: float, room: float) -> None:
    look, rail = pen.look, build.rail
    foot, hounds = rail - 12, top + (rail - top) * 0.3
    pen.line("spars", (x, rail + 4), (x, top - 10))
    for spread in (-20, -14, -8):
        pen.line("ropes", (x, hounds), (x + spread, rail + 2))
    if look.tattered:
        pen.draw("ropes", "M", (x, top), "q-22 30 -14 62m14 -40q20 22 10 52")
    else:
        pen.line("ropes", (x, top), (max(x - 60, build.stern[0] + 4), rail))
    aftmost, foremost = place == 0, place == look.masts - 1
    if foremost and build.bowsprit:
        heel, end = build.bowsprit
        pen.line("ropes", (x, top), end)
        pen.sail((x + 6, top + 10), (end[0] - 4, end[1] - 3), (heel[0] + 4, heel[1] - 16))
        if look.fore_and_aft:
            pen.sail((x + 3, hounds), (heel[0] + 2, heel[1] - 5), (x + 7, foot + 2))
    castled = build is BUILDS["galleon"]
    if (look.fore_and_aft and castled) or (aftmost and castled and look.masts > 2):
        pen.lateen(x, top - 4, foot - 22 * aftmost, room * 0.85)
    elif look.fore_and_aft:
        pen.gaff(x, hounds, foot + 2, 96 if look.masts == 1 and build.bowsprit else room * 0.8)
        if build.tiers > 1:
            pen.square(x, top + 4, hounds - 8, 12, 17)
    else:
        if aftmost and look.masts > 1:
            pen.gaff(x, foot - 54, foot - 2, min(x - 10, 66))
        _squares(pen, x, top, foot, room * (0.72 if look.masts == 1 else 0.46), build.tiers)


def _squares(pen: _Pen, x: float, top: float, foot: float, half: float, tiers: int) -> None:
    shares = [1 + 0.4 * tier for tier in range(tiers)]
    for tier, share in enumerate(shares):
        depth = (foot - top) * share / sum(shares)
        head, clew = (half * (0.45 + 0.55 * step / tiers) for step in (tier + 0.4, tier + 1))
        pen.square(x, top + 2, top + depth, head, clew)
        top += depth


def _fort(pen: _Pen) -> Point:
    """It has a tier of walls for each of its `masts`, and loses its merlons as it is hurt."""
    pen.draw("rock", "M6 194L18 172L40 166H204L224 174L236 194z")
    foot = 168
    for tier, half in enumerate((88, 58, 26)[: pen.look.masts]):
        top = foot - (34, 36, 46)[tier]
        corners = (120 - half, foot), (126 - half, top), (114 + half, top), (120 + half, foot)
        pen.draw("wall", "M", *corners, "z")
        for y in range(top + 22, foot, 7):
            pen.line("trim", (126 - half, y), (114 + half, y))
        for place, x in enumerate(range(126 - half, 110 + half, 15)):
            if place * 3 % 5 >= pen.look.damage:
                pen.draw("wall", "M", (x, top), "v-7h9v7z")
        pen.line("ports", (136 - half, top + 13), (106 + half, top + 13))
        foot = top
    pen.line("spars", (120, foot), (120, foot - 40))
    return 120, foot - 40
