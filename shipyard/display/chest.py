"""A party's chest and ledger, which every player may read."""

from uuid import UUID

from django.http import Http404

from campaigns.models import CharacterRow, PartyRow
from campaigns.rules.party import FIRST_PARTY, LEDGER, Party
from campaigns.viewer import Viewer
from engine import history
from engine.core.state import State
from shipyard.actions.chest import Posting
from shipyard.display.ships import visible

LEDGER_PAGE = 40
MAX_SHARERS = 240


def get_party(viewer: Viewer, party_id: UUID) -> Party:
    if party := PartyRow.find(viewer.campaign, party_id):
        return party
    raise Http404


class Ledger(State, frozen=True):
    lines: list[tuple[str, Posting]]
    older: str


def ledger(viewer: Viewer, party_id: UUID, before: str) -> Ledger:
    postings = history.events(viewer, subject=party_id, kind=LEDGER)
    page = history.page(postings, before, LEDGER_PAGE)
    return Ledger([(each.title, each.data(Posting)) for each in page.paragraphs], page.older)


def sharers(viewer: Viewer, party_id: UUID) -> list[tuple[str, str, int | str]]:
    """The rows of a share-out: a key that stays with each name, the name, and its heads."""
    rows: list[tuple[str, str, int | str]] = [
        (each.id.hex[:12], each.name, 1)
        for each in CharacterRow.all(viewer.campaign)
        if each.party == party_id and not each.lost
    ]
    rows += [
        (ship.id.hex[:12], f"Hands of {ship.name}", ship.aboard.hands)
        for ship in visible(viewer, party=party_id, fate="")
        if ship.aboard.hands
    ]
    return [*rows[:MAX_SHARERS], ("other1", "", ""), ("other2", "", "")]


def chest_url(viewer: Viewer, party_id: UUID | None) -> str:
    query = "" if party_id in (None, FIRST_PARTY) else f"?party={party_id}"
    return viewer.url("shipyard:chest") + query
