"""The two tracks drawn on the chart. Each keeps a bounded number of points, however long."""

from msgspec.structs import replace

from engine.core.roller import Roller
from voyages.rules.voyage import Mark, Track, Voyage
from world.rules.geometry import Point

MAX_POINTS = 100


def marked(voyage: Voyage, roller: Roller, mark: Mark = Mark.TURN) -> Voyage:
    """With both positions added to their tracks. A forecast keeps none."""
    if not roller.recording:
        return voyage
    return replace(
        voyage,
        track=extended(voyage.track, voyage.reckoned, mark),
        true_track=extended(voyage.true_track, voyage.true, Mark(mark % Mark.JUMP)),
    )


def extended(track: Track, point: Point, mark: Mark) -> Track:
    place = (round(point[0], 3), round(point[1], 3))
    if track and track[-1][:2] == place:
        return (*track[:-1], (*place, max(mark, track[-1][2])))
    track = (*track, (*place, mark))
    if len(track) <= MAX_POINTS:
        return track
    # Drop the point that bends the line least. The end of a jump goes last.
    corners = zip(track, track[1:], track[2:], strict=False)
    bends = [
        (
            Mark.JUMP in (b[2], c[2]),
            abs((b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])),
        )
        for a, b, c in corners
    ]
    least = bends.index(min(bends)) + 1
    return track[:least] + track[least + 1 :]
