from campaigns.models.journal import Entry, Mention, OpenAction, Record, Replay
from campaigns.models.people import Campaign, Link, Member
from campaigns.models.pictures import Picture
from campaigns.models.pieces import CharacterRow, PartyRow, PieceRow
from campaigns.models.tables import RollRow, RollTable, TableRow

__all__ = [
    "Campaign",
    "CharacterRow",
    "Entry",
    "Link",
    "Member",
    "Mention",
    "OpenAction",
    "PartyRow",
    "Picture",
    "PieceRow",
    "Record",
    "Replay",
    "RollRow",
    "RollTable",
    "TableRow",
]
