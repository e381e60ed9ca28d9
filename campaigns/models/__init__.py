from campaigns.models.entities import CharacterRow, PartyRow
from campaigns.models.people import Campaign, Link, Member

__all__ = ["Campaign", "CharacterRow", "Link", "Member", "PartyRow"]
