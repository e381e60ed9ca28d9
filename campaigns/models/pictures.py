"""Pictures that a GM has uploaded."""

from django.db import models

from campaigns.models.people import Campaign


class Picture(models.Model):
    """Kept in the database, so that one backup holds everything and any host can serve it.

    A picture never changes. A piece refers to it by `uid`.
    """

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+", db_index=False)
    uid = models.UUIDField()
    content_type = models.CharField(max_length=40)
    content = models.BinaryField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "uid"], name="picture_uid")]

    def __str__(self) -> str:
        return f"picture {self.uid}"
