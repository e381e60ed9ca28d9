"""A party's chest and ledger, which every player may read."""

from decimal import Decimal
from itertools import count, islice
from typing import NamedTuple
from uuid import UUID

from django.http import Http404

from campaigns.models import CharacterRow, PartyRow
from campaigns.rules.party import FIRST_PARTY, LEDGER, Party, Posting, share_key
from campaigns.viewer import Viewer
from engine import history
from engine.core.state import State
from shipyard.display.ships import visible

LEDGER_PAGE = 40
MAX_SHARERS = 240
HANDS, OTHER = "Hands of ", "other"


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


class Sharer(NamedTuple):
    """A row of a share-out. Its `key` stays with its name."""

    key: str
    name: str
    heads: int | str
    weight: Decimal
    purse: int | None = None


def sharers(viewer: Viewer, party: Party) -> list[Sharer]:
    """By the party's articles. A new ship's hands share as the others' do."""
    weights, one = {each.key: each.weight for each in party.articles}, Decimal(1)
    rows = [
        Sharer(share_key(it), it.name, 1, weights.get(share_key(it), one), it.purse)
        for it in CharacterRow.all(viewer.campaign)
        if it.party == party.id and not it.lost
    ]
    usual = next((it.weight for it in party.articles if it.name.startswith(HANDS)), one)
    rows += [
        Sharer(share_key(it), HANDS + it.name, it.aboard.hands, weights.get(share_key(it), usual))
        for it in visible(viewer, party=party.id, fate="")
        if it.aboard.hands
    ]
    others = {it.key: it for it in party.articles if it.key.startswith(OTHER)}
    rows += [Sharer(it.key, it.name, it.heads, it.weight) for it in others.values()]
    spare = (key for number in count(1) if (key := f"{OTHER}{number}") not in others)
    return [*rows[:MAX_SHARERS], *(Sharer(key, "", "", one) for key in islice(spare, 2))]


def chest_url(viewer: Viewer, party_id: UUID | None) -> str:
    query = "" if party_id in (None, FIRST_PARTY) else f"?party={party_id}"
    return viewer.url("shipyard:chest") + query
