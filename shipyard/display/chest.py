"""The party's chest and ledger, which the whole table may read."""

from django.db.models import Q

from campaigns.models import CharacterRow, PartyRow
from campaigns.rules.party import Party
from campaigns.viewer import Viewer
from engine import history
from engine.core.state import State
from shipyard.actions.chest import LEDGER, Posting
from shipyard.display.ships import visible

LEDGER_PAGE = 40
MAX_SHARERS = 240


def party(viewer: Viewer) -> Party:
    return PartyRow.all(viewer.campaign)[0]


class Ledger(State, frozen=True):
    lines: list[tuple[str, Posting]]
    older: str


def ledger(viewer: Viewer, before: str) -> Ledger:
    leaf = history.leaf(viewer, history.records(viewer, kind=LEDGER), before, LEDGER_PAGE)
    return Ledger([(each.title, each.data(Posting)) for each in leaf.paragraphs], leaf.older)


def sharers(viewer: Viewer) -> list[tuple[str, str, int | str]]:
    """The rows of a share-out: a key that stays with each name, the name, and its heads."""
    rows: list[tuple[str, str, int | str]] = [
        (each.id.hex[:12], each.name, 1)
        for each in CharacterRow.all(viewer.campaign)
        if not each.lost
    ]
    rows += [
        (ship.id.hex[:12], f"Hands of {ship.name}", ship.aboard.hands)
        for ship in visible(viewer, party=True, fate="")
        if ship.aboard.hands
    ]
    return [*rows[:MAX_SHARERS], ("other1", "", ""), ("other2", "", "")]


def without_ledger(records: Q) -> Q:
    """For a log: the action that made a posting has told of it already."""
    return records & ~Q(kind=LEDGER)
