"""A campaign's own charts, and their pictures."""

from django.db import models

from campaigns.models import Campaign
from engine.models import EntityRow
from world.rules.charts import Chart


class Picture(models.Model):
    """Kept in the database, so that one backup holds everything and any host can serve it.

    A picture never changes. A chart refers to it by `uid`.
    """

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+", db_index=False)
    uid = models.UUIDField()
    content_type = models.CharField(max_length=40)
    content = models.BinaryField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "uid"], name="picture_uid")]

    def __str__(self) -> str:
        return f"picture {self.uid}"


class ChartRow(EntityRow[Chart]):
    holds = Chart
    saved_as = "chart"

    class Meta(EntityRow.Meta):
        verbose_name = "chart"
