from campaigns.models.discord import Post, Webhook
from campaigns.models.entities import ChapterRow, CharacterRow, PartyRow
from campaigns.models.people import Campaign, Link, Member

__all__ = [
    "Campaign",
    "ChapterRow",
    "CharacterRow",
    "Link",
    "Member",
    "PartyRow",
    "Post",
    "Webhook",
]
