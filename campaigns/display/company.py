"""What a viewer may see of the campaign's people."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import NamedTuple
from uuid import UUID

from campaigns.fleet import fleet
from campaigns.models import CharacterRow, PartyRow
from campaigns.rules.characters import Character, SeaDuty
from campaigns.rules.party import Party
from campaigns.rules.sea_duties import TASKS, duty_target
from campaigns.viewer import Viewer
from engine.actions.pending import pending_actions
from engine.core.state import State


def parties(viewer: Viewer) -> dict[UUID, Party]:
    """Oldest first. Every player shares what any party knows (W3)."""
    return {each.id: each for each in PartyRow.all(viewer.campaign)}


def party_choices(viewer: Viewer) -> list[tuple[UUID, str]]:
    """Empty while there is only one party, so that no form asks which."""
    found = PartyRow.listed(viewer.campaign, "uid", "name")
    return list(found) if len(found) > 1 else []


DUTIES = {
    SeaDuty.LOOKOUT: ("Lookout", "Sees farther, and may win +2 to the first Positioning."),
    SeaDuty.FISH: ("Fish", "Two days' food a week, or four."),
    SeaDuty.CARPENTER: ("Carpenter", "A Hit a week, up to three quarters."),
    SeaDuty.SURGEON: ("Surgeon", "Saves a quarter of the dying, or half."),
    SeaDuty.DRILL: ("Drill", "+1 to her attacks in a battle's first turn."),
    SeaDuty.SPIRITS: ("Keep up spirits", "A step of mood a week."),
}


class DutyTile(NamedTuple):
    """`chance` is a percent."""

    duty: SeaDuty
    label: str
    effect: str
    attribute: str
    chance: int
    chosen: bool


def duty_label(who: Character) -> str:
    return DUTIES[who.duty][0] if who.duty else ""


def duty_tiles(who: Character) -> list[DutyTile]:
    return [
        DutyTile(duty, *words, task.attribute.short, 5 * duty_target(who, duty), duty is who.duty)
        for duty, words in DUTIES.items()
        for task in [TASKS[duty]]
    ]


class CharacterCard(State, frozen=True):
    """Nothing on a character's sheet is secret from players."""

    sheet: Character
    player: str
    mine: bool
    may_act: bool
    where: str

    @property
    def duties(self) -> list[DutyTile]:
        return duty_tiles(self.sheet)

    @property
    def duty(self) -> str:
        return duty_label(self.sheet)


def characters(
    viewer: Viewer, aboard: Mapping[UUID, str] = MappingProxyType({})
) -> list[CharacterCard]:
    """The viewer's own first, each without what they have spent in an unfinished action.

    `aboard` has the whereabouts of any ships that the caller has read already.
    """
    so_far = {
        each.uid: CharacterRow.load(bytes(each.after), each.format)
        for action in pending_actions(viewer.campaign).values()
        if viewer.is_gm or not action.secret
        for each in action.actors
    }
    everyone = [so_far.get(each.id, each) for each in CharacterRow.all(viewer.campaign)]
    ships = {each.ship for each in everyone if each.ship}
    aboard = {**aboard, **fleet.whereabouts(viewer, ships - aboard.keys())}
    players = dict(viewer.campaign.members.values_list("uid", "name"))
    cards = [
        CharacterCard(
            each,
            players.get(each.player, "") if each.player else "",
            viewer.plays(each),
            viewer.may_act_for(each),
            f"Lost: {each.lost}" if each.lost else aboard[each.ship] if each.ship else "Ashore",
        )
        for each in everyone
    ]
    return sorted(cards, key=lambda card: not card.mine)
