"""A campaign's characters, parties and chapters."""

from django.db import models

from campaigns.rules.chapters import Chapter
from campaigns.rules.characters import Character
from campaigns.rules.party import Party
from engine.models import EntityRow


class CharacterRow(EntityRow[Character]):
    holds = Character
    saved_as = "character"
    journal_group = "Characters"

    ship = models.UUIDField(null=True)

    class Meta(EntityRow.Meta):
        verbose_name = "character"


class PartyRow(EntityRow[Party]):
    holds = Party
    saved_as = "party"

    class Meta(EntityRow.Meta):
        verbose_name = "party"
        verbose_name_plural = "parties"


class ChapterRow(EntityRow[Chapter]):
    holds = Chapter
    saved_as = "chapter"
    undoable = False

    ended = models.DateTimeField()

    class Meta(EntityRow.Meta):
        verbose_name = "chapter"
        indexes = [models.Index(fields=["campaign", "ended"], name="chapter_ended")]
