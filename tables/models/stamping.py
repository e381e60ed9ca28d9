"""Campaigns keep the tables in memory, so every write to one renews their stamps."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from uuid import uuid4

from django.db import models, transaction

from engine.models.campaigns import all_campaigns


@contextmanager
def restamping() -> Iterator[None]:
    with transaction.atomic():
        yield
        all_campaigns().update(stamp=uuid4())


class StampingQuerySet(models.QuerySet[Any]):
    def update(self, **cells: Any) -> int:
        with restamping():
            return super().update(**cells)

    def delete(self) -> tuple[int, dict[str, int]]:
        with restamping():
            return super().delete()

    def bulk_create(self, objs: Any, *args: Any, **options: Any) -> list[Any]:
        with restamping():
            return super().bulk_create(objs, *args, **options)


class Stamping(models.Model):
    objects = StampingQuerySet.as_manager()

    class Meta:
        abstract = True

    def save(self, **options: Any) -> None:
        with restamping():
            super().save(**options)

    def delete(self, *args: Any, **options: Any) -> tuple[int, dict[str, int]]:
        with restamping():
            return super().delete(*args, **options)
