"""The ships and tracks on the Chart, as its script takes them."""

from collections.abc import Iterator
from typing import Any
from uuid import UUID

from voyages.display.chart import Drawing, Marker, as_json, other_ship, paper
from voyages.display.features import pointers, rounded
from voyages.display.prices import of_the_good
from voyages.display.survey import Convoy, Survey
from voyages.rules.voyage import Stage
from world.rules.charts import paper_of
from world.rules.geometry import Point
from world.rules.traffic import noon_of

PAST_VOYAGES = 8


def chart_drawing(now: Survey, subject: UUID | None, *, winds: bool) -> Drawing:
    key, viewer = now.view.key, now.viewer
    sea, chosen = now.world.sea(key), now.world.places.get(subject) if subject else None
    ships = [each for each in _markers(now) if sea.holds((each.x, each.y))]
    data = paper(viewer, key, sea) | pointers(viewer, key, now.view.date)
    data |= {
        "ships": ships,
        "tracks": list(_tracks(now, subject)),
        "chosen": subject,
        "focus": chosen.point if chosen else next((e[2:4] for e in ships if e.id == subject), None),
        "outlines": winds,
        "prices": {
            str(it.id): f"{viewer.money(it.buy)} / {viewer.money(it.sell)}"
            for it in of_the_good(now)
        },
    }
    keeps = f"chart {key} {sea.surface.scale} {viewer.is_gm}"
    return Drawing(keeps, sea.name, sea.surface.globe, as_json(data), bool(data["blowing"]))


def _markers(now: Survey) -> Iterator[Marker]:
    here = paper_of(now.view.key)

    for convoy in now.convoys:
        if convoy.voyage.stage is Stage.AT_SEA and convoy.ships:
            yield from _at_sea(now, convoy)
    for ship in now.ships.values():
        # A fort is on its place's card, and is no sail on the chart.
        if not ship.fit.hull.is_fort and (spot := now.resting_place(ship)) and spot[0] == here:
            marker = other_ship(now.world, ship, ship.name, spot[1], None)
            yield marker._replace(kind="ours") if ship.party else marker
    for itinerary, sails, at in now.traffic:
        lead = next((sail for sail in sails if sail.id == now.subject), sails[0])
        name = itinerary.name if now.viewer.is_gm else lead.name
        place = now.world.place(here, at.call.name) if at.in_port else None
        point, heading = place.point if place else at.point, None if at.lying else round(at.heading)
        yield other_ship(now.world, lead, name, point, heading)


def _at_sea(now: Survey, convoy: Convoy) -> Iterator[Marker]:
    """A GM who looks ahead sees her where her usual speed would bring her."""
    voyage, ships, course = convoy
    lead = next((ship for ship in ships if ship.id == now.subject), ships[0])
    name = lead.name + (f" and {len(ships) - 1} more" if len(ships) > 1 else "")
    kind, heading = "ours" if voyage.public else "other hidden", round(voyage.heading)
    if course and now.view.ahead > 0:
        then = course.at(noon_of(now.view.date))
        yield Marker(lead.id, name, *rounded(then.point), round(then.heading), f"{kind} ahead")
        return
    if now.viewer.is_gm and voyage.true != voyage.reckoned:
        yield Marker(lead.id, f"{name}, truly", *rounded(voyage.true), heading, "true")
    yield Marker(lead.id, name, *rounded(voyage.reckoned), heading, kind)


def _tracks(now: Survey, subject: UUID | None) -> Iterator[tuple[str, Any]]:
    """Each is a class of the style sheet, and its points."""
    here = paper_of(now.view.key)
    past = [each for each in now.past if paper_of(each.chart) == here]
    for voyage in past[:PAST_VOYAGES]:
        yield "past", [point[:2] for point in voyage.track]
    for voyage, *_ in now.convoys:
        if voyage.route:
            ahead: list[Point] = [voyage.reckoned, *(each.point for each in voyage.route)]
            yield "planned", list(map(rounded, ahead))
        if now.viewer.is_gm and voyage.true != voyage.reckoned:
            yield "true", voyage.true_track
        yield "reckoned", voyage.track
    if now.viewer.is_gm and subject and (itinerary := now.itinerary_of(subject)):
        yield "round", [rounded(mark[1:]) for mark in itinerary.marks]
