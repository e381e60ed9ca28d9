"""Players' proposals that await the GM. They concern a party's ship, so anyone may read them."""

from typing import Any, NamedTuple
from uuid import UUID

from campaigns.viewer import Viewer
from engine.core.state import Refusal
from shipyard import tables
from shipyard.models import MotionRow
from shipyard.rules import bills, deals
from shipyard.rules.deals import Quay
from shipyard.rules.motions import Business, Motion
from shipyard.rules.port import topped_up
from shipyard.rules.ship import Ship


class MotionCard(NamedTuple):
    """`dollars` is what a purchase would do to the chest, where that has been worked out."""

    id: UUID
    ship: UUID
    name: str
    words: str
    is_route: bool
    mine: bool
    dollars: int | None = None
    why: str = ""


def motions(viewer: Viewer) -> list[MotionCard]:
    return [_card(viewer, each) for each in _waiting(viewer)]


def priced_motions(viewer: Viewer, ship: Ship, quay: Quay | None) -> list[MotionCard]:
    cards = []
    for motion in _waiting(viewer, ship=ship.id):
        try:
            cards.append(_card(viewer, motion)._replace(dollars=_total(viewer, motion, ship, quay)))
        except Refusal as refusal:
            cards.append(_card(viewer, motion)._replace(why=str(refusal)))
    return cards


def _waiting(viewer: Viewer, **lookups: Any) -> list[Motion]:
    return MotionRow.all(viewer.campaign, **lookups) if viewer.options.life_aboard else []


def _card(viewer: Viewer, motion: Motion) -> MotionCard:
    route, mine = motion.business is Business.ROUTE, motion.author == viewer.member.uid
    return MotionCard(motion.id, motion.ship, motion.name, motion.words, route, mine)


def _total(viewer: Viewer, motion: Motion, ship: Ship, quay: Quay | None) -> int | None:
    if motion.business is Business.ROUTE:
        return None
    if motion.business is Business.STORES:
        stored = topped_up(ship, motion.days, motion.broadsides)
        return -bills.quote(ship, stored, tables.prices(viewer.tables), viewer.options).total
    if quay is None:
        raise Refusal("She is not at that market.")
    deal, sign = (deals.buy, -1) if motion.business is Business.BUY else (deals.sell, 1)
    return sign * sum(deal(ship, quay, *lot).dollars for lot in motion.goods.items())
