from campaigns.models.entities import CharacterRow, PartyRow
from campaigns.models.journal import Entry, Mention, OpenAction, Record, Replay
from campaigns.models.people import Campaign, Link, Member

__all__ = [
    "Campaign",
    "CharacterRow",
    "Entry",
    "Link",
    "Member",
    "Mention",
    "OpenAction",
    "PartyRow",
    "Record",
    "Replay",
]
