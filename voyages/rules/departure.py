"""Leaving port."""

from msgspec.structs import replace

from engine.core.roller import Roller
from voyages.rules.convoy import embarked, on_one_date
from voyages.rules.routes import legs
from voyages.rules.stores import pooled
from voyages.rules.tracks import marked
from voyages.rules.voyage import Mark, Ships, Stage, Voyage, World
from voyages.rules.weather import entered, prevailing_for, within_limits


def depart(voyage: Voyage, ships: Ships, world: World, roller: Roller) -> tuple[Voyage, Ships]:
    """With no chart, the end of the last leg is the destination, whether or not it has a name."""
    assert voyage.start
    sea, ships = world.sea, pooled(voyage, on_one_date(ships))
    *route, last = voyage.route
    if sea.bounds is None and not last.name:
        last = replace(last, name="her destination")
    voyage = replace(
        voyage,
        stage=Stage.AT_SEA,
        route=(*route, last),
        convoy=tuple(map(embarked, voyage.convoy, ships)),
        blind=voyage.start.uncharted,
        heading=legs(voyage, sea)[0].heading,
    )
    now = prevailing_for(voyage, world.winds, ships[0].date)
    return marked(within_limits(entered(voyage, now, roller), now), roller, Mark.DAY), ships
