"""What each PC of a convoy is doing, and what they have to watch for (C2)."""

from typing import NamedTuple
from uuid import UUID

from campaigns.display.company import DutyTile, duty_label, duty_tiles
from campaigns.rules.characters import Character, SeaDuty
from engine.core.state import NOBODY
from engine.core.words import count, listing
from shipyard.rules.company import Mood
from shipyard.rules.mood import DAYS_A_WEEK
from shipyard.rules.ship import Ship
from voyages.display.situation import Situation
from voyages.rules.life import can_be_mended
from voyages.rules.posts import GENERIC, holder
from voyages.rules.voyage import Stage


class Hand(NamedTuple):
    """A PC. `tiles` and the `vacant` posts are offered only to whoever may choose for them."""

    id: UUID
    name: str
    mine: bool
    doing: str
    awaits: str
    has_post: bool
    idle: bool
    tiles: list[DutyTile]
    vacant: list[str]


def hands(now: Situation) -> list[Hand]:
    """The viewer's own first."""
    viewer, found = now.viewer, []
    if not (viewer.options.life_aboard and now.voyage.public) or now.voyage.stage is Stage.ENDED:
        return []
    for ship, posts in zip(now.ships, now.voyage.convoy, strict=True):
        posted = [post for post in GENERIC if post != "navigator" or ship is now.ships[0]]
        holders = {post: holder(post, posts, now.characters).id for post in posted}
        for who in (it for it in now.characters.values() if it.ship == ship.id and not it.lost):
            held = [post for post, uid in holders.items() if uid == who.id]
            chooses = viewer.may_act_for(who)
            hand = Hand(
                who.id,
                who.name,
                viewer.plays(who),
                listing(held).capitalize() or duty_label(who) or "No duty yet",
                "" if held else _awaits(who, ship),
                bool(held),
                not (held or who.duty),
                duty_tiles(who) if chooses else [],
                [post for post, uid in holders.items() if uid == NOBODY and chooses],
            )
            found.append(hand)
    return sorted(found, key=lambda hand: not hand.mine)


def _awaits(who: Character, ship: Ship) -> str:
    weekly = f"rolls in {count(DAYS_A_WEEK - ship.company.days_sailed % DAYS_A_WEEK, 'day')}"
    return {
        SeaDuty.NONE: "",
        SeaDuty.LOOKOUT: "rolls when battle is given",
        SeaDuty.FISH: weekly,
        SeaDuty.CARPENTER: weekly if can_be_mended(ship) else "nothing to mend at sea",
        SeaDuty.SURGEON: "rolls when hands would die",
        SeaDuty.DRILL: "rolls when battle is given",
        SeaDuty.SPIRITS: weekly if ship.company.mood < Mood.WILLING else "they need no cheering",
    }[who.duty]
