"""The party's track as its navigators reckoned it, drawn on each chart that it has sailed."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple
from uuid import UUID

from campaigns.models import Campaign
from voyages.models import VoyageRow
from voyages.rules.voyage import Stage, Voyage
from world.atlas import find_sea
from world.queries.gazetteer import Gazetteer, gazetteer
from world.rules.charts import GRID, Bounds, charts_of, paper_of
from world.rules.geometry import Point
from world.rules.places import Place

WIDTH, HEIGHT = 1000, 620
MARGIN = 1.35
FEWEST_DEGREES = 9
MAX_LABELS = 26
# The room that a name needs, for each letter and in height, at the size that a phone draws it.
LETTER, LINE = 14, 32


class Label(NamedTuple):
    """A place that the party has `visited`, or one that is there for the reader's bearings."""

    name: str
    x: int
    y: int
    leftward: bool
    visited: bool


class Sketch(NamedTuple):
    """`land` and `tracks` are SVG paths. A GM's own map is a `picture`, with its box."""

    name: str
    land: str
    picture: tuple[UUID, int, int, int, int] | None
    tracks: str
    ships: list[tuple[int, int]]
    labels: list[Label]
    voyages: int
    miles: int


def sailed(campaign: Campaign, **lookups: object) -> list[Voyage]:
    """The voyages that players know of, and that have left a track on a chart."""
    voyages = VoyageRow.all(campaign, public=True, **lookups)
    return [each for each in voyages if each.chart != GRID and len(each.track) > 1]


def sketches(campaign: Campaign) -> list[Sketch]:
    world, by_paper = gazetteer(campaign).known, defaultdict(list)
    for voyage in sailed(campaign):
        by_paper[paper_of(voyage.chart)].append(voyage)
    return [_sketch(world, paper, them) for paper, them in by_paper.items() if world.surface(paper)]


def _sketch(world: Gazetteer, paper: str, voyages: list[Voyage]) -> Sketch:
    own, tracks = world.charts.get(paper), list(_joined(world, paper, voyages))
    box = _frame(
        [point for track in tracks for point in track], own.width / 3 if own else FEWEST_DEGREES
    )
    key = next((it for it in charts_of(paper) if _holds(world, it, box)), charts_of(paper)[-1])
    picture = None
    if own:
        (left, top), (right, bottom) = (_on(box, it) for it in ((0, own.height), (own.width, 0)))
        picture = own.id, left, top, right - left, bottom - top
    called = {it.start.name for it in voyages if it.start} | {it.ending for it in voyages}
    return Sketch(
        world.sea(key).name,
        "" if own else _land(key, box),
        picture,
        "".join(dict.fromkeys(_path(box, track) for track in tracks)),
        [
            _on(box, t[-1])
            for t, it in zip(tracks, voyages, strict=True)
            if it.stage is Stage.AT_SEA
        ],
        list(_labels(world, key, box, called)),
        len(voyages),
        round(sum(each.miles for each in voyages)),
    )


def _joined(world: Gazetteer, paper: str, voyages: list[Voyage]) -> Iterator[list[Point]]:
    """Each on the turn of the globe that starts nearest to where the last one ended."""
    surface, last = world.sea(charts_of(paper)[-1]).surface, voyages[0].track[0][:2]
    for voyage in voyages:
        start = voyage.track[0][:2]
        turn = surface.beside(start, last)[0] - start[0]
        track = [(x + turn, y) for x, y, _ in voyage.track]
        if voyage.stage is Stage.AT_SEA:
            track.append((voyage.reckoned[0] + turn, voyage.reckoned[1]))
        last = track[-1]
        yield track


def _frame(points: list[Point], narrowest: float) -> Bounds:
    xs, ys = zip(*points, strict=True)
    wide = max(max(xs) - min(xs), (max(ys) - min(ys)) * WIDTH / HEIGHT) * MARGIN
    across = max(wide, narrowest) / 2
    x, y, up = (min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2, across * HEIGHT / WIDTH
    return x - across, y - up, x + across, y + up


def _holds(world: Gazetteer, key: str, box: Bounds) -> bool:
    return world.sea(key).holds(box[:2]) and world.sea(key).holds(box[2:])


def _on(box: Bounds, point: Point) -> tuple[int, int]:
    scale = WIDTH / (box[2] - box[0])
    return round((point[0] - box[0]) * scale), round((box[3] - point[1]) * scale)


def _path(box: Bounds, points: Iterable[Point]) -> str:
    return "M" + " ".join(f"{x},{y}" for (x, y), _ in groupby(_on(box, each) for each in points))


@lru_cache(maxsize=32)
def _land(key: str, box: Bounds) -> str:
    coasts, pixel = find_sea(key).coasts, (box[2] - box[0]) / WIDTH
    assert coasts
    # Land is cut off outside the frame, so that the cut is not drawn as a coast.
    wider = [edge + 30 * pixel * way for edge, way in zip(box, (-1, -1, 1, 1), strict=True)]
    return "".join(f"{_path(box, each)}Z" for each in coasts.land_within(tuple(wider), pixel))


def _labels(world: Gazetteer, key: str, box: Bounds, called: set[str]) -> Iterator[Label]:
    def rank(place: Place) -> tuple[bool, int]:
        return place.name not in called, -place.size

    taken: list[tuple[int, int, int]] = []
    middle = ((box[0] + box[2]) / 2, 0.0)
    for place in sorted(world.places_on(key), key=rank):
        x, y = _on(box, world.sea(key).surface.beside(place.point, middle))
        length = LETTER * len(place.name) + LINE // 2
        for left in (x, x - length) if 0 < x < WIDTH and LINE < y < HEIGHT - LINE / 2 else ():
            clear = all(
                abs(y - at) > LINE or left > end or left + length < start
                for start, end, at in taken
            )
            if clear and 0 < left < WIDTH - length and len(taken) < MAX_LABELS:
                taken.append((left - LINE // 2, left + length + LINE // 2, y))
                yield Label(place.name, x, y, left < x, place.name in called)
                break
