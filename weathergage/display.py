"""What a viewer may see of a whole campaign at once."""

import datetime
from uuid import UUID

from django.db.models import Model, Q

from battles.display import summaries as battles
from battles.models import BattleRow
from campaigns.display import CharacterCard, characters, run_together
from campaigns.models import CharacterRow
from campaigns.rules.party import Party
from campaigns.viewer import Viewer
from engine import history
from engine.core.state import State
from engine.history import Paragraph
from engine.prepared import select
from shipyard.actions.common import campaign_date
from shipyard.display import ships
from shipyard.display.chest import party, without_ledger
from shipyard.display.sheets import ShipSheet, sheet
from shipyard.models import ShipRow
from voyages.display import summaries as voyages
from voyages.models import VoyageRow

SUBJECTS_OF_A_KIND = 40
LATELY = 5


class Overview(State, frozen=True, kw_only=True):
    """`fleet` has the viewer's own ships first, then the flagship."""

    date: datetime.date
    party: Party
    fleet: list[ShipSheet]
    aboard: set[UUID | None]
    characters: list[CharacterCard]
    voyages: list[voyages.VoyageSummary]
    battles: list[battles.BattleSummary]


def overview(viewer: Viewer) -> Overview:
    company, held = characters(viewer), party(viewer)
    aboard = {card.sheet.ship for card in company if card.mine}
    afloat = ships.visible(viewer, party=True, fate="")
    sheets = [card.sheet for card in company]
    afloat.sort(key=lambda ship: (ship.id not in aboard, ship.id != held.flagship))
    return Overview(
        date=campaign_date(viewer.campaign),
        party=held,
        fleet=[shown for ship in afloat if (shown := sheet(viewer, ship, sheets))],
        aboard=aboard,
        characters=company,
        voyages=voyages.under_way(viewer),
        battles=battles.in_progress(viewer),
    )


def lately(viewer: Viewer) -> list[Paragraph]:
    """Newest first."""
    found = history.paragraphs(viewer, without_ledger(history.records(viewer)), newest=LATELY)
    return run_together(found[::-1])[::-1]


def subjects(viewer: Viewer, chosen: UUID | None) -> dict[str, list[tuple[UUID, str]]]:
    """What the journal can be filtered by: the newest of each kind, and whichever is chosen."""
    found = {}
    for kind, row, known in _kinds_of_subject(viewer):
        found[kind] = select(row, ("uid", "name"), known, ("-pk",), SUBJECTS_OF_A_KIND)
        if chosen:
            also = select(row, ("uid", "name"), known & Q(uid=chosen))
            found[kind] += [each for each in also if each not in found[kind]]
    return found


def is_subject(viewer: Viewer, uid: UUID) -> bool:
    kinds = _kinds_of_subject(viewer)
    return any(select(row, ("pk",), known & Q(uid=uid)) for _, row, known in kinds)


def _kinds_of_subject(viewer: Viewer) -> list[tuple[str, type[Model], Q]]:
    held = Q(campaign_id=viewer.campaign.pk, gone=False)
    return [
        ("Ships", ShipRow, held & Q(**ships.known_to_exist(viewer))),
        ("Voyages", VoyageRow, held & Q(**voyages.known_to_exist(viewer))),
        ("Battles", BattleRow, held),
        ("Characters", CharacterRow, held),
    ]
