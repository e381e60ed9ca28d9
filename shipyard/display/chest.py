"""The party's chest and ledger, which the whole table may read."""

from django.db.models import Q

from campaigns.journal import history
from campaigns.models import PartyRow
from campaigns.rules.party import Party
from campaigns.rules.state import State
from campaigns.viewer import Viewer
from shipyard.actions.chest import LEDGER, Posting

LEDGER_PAGE = 40


def party(viewer: Viewer) -> Party:
    return PartyRow.all(viewer.campaign)[0]


class Ledger(State, frozen=True):
    lines: list[tuple[str, Posting]]
    older: str


def ledger(viewer: Viewer, before: str) -> Ledger:
    leaf = history.leaf(viewer, history.records(viewer, kind=LEDGER), before, LEDGER_PAGE)
    return Ledger([(each.title, each.data(Posting)) for each in leaf.paragraphs], leaf.older)


def without_ledger(records: Q) -> Q:
    """For a log: the action that made a posting has told of it already."""
    return records & ~Q(kind=LEDGER)
