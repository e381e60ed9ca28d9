"""Keeping what seldom changes from one request to the next.

A campaign's stamp is drawn afresh whenever a `stamped` entity or any table changes. It is random,
so neither a transaction that is rolled back nor a restored backup can give one stamp two meanings.
"""

import functools
import threading
from collections import OrderedDict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, TypeVar, cast
from uuid import UUID, uuid4

from django.db import transaction

from engine.models.campaigns import BaseCampaign, all_campaigns
from engine.transactions import consistent_read

C = TypeVar("C", bound=BaseCampaign)
R = TypeVar("R")

MAX_KEPT = 256


@dataclass(frozen=True, eq=False)
class Shared:
    """Many requests share one, so nothing in it may be changed."""

    _kept: dict[object, Any] = field(default_factory=dict, init=False)

    def keep(self, key: object, make: Callable[[], R]) -> R:
        """Something that follows from this alone, worked out once."""
        if key not in self._kept:
            self._kept[key] = make()
        return cast(R, self._kept[key])


@contextmanager
def restamping() -> Iterator[None]:
    """Write something that every campaign may have kept."""
    with transaction.atomic():
        yield
        all_campaigns().update(stamp=uuid4())


def by_stamp(read: Callable[[C], R]) -> Callable[[C], R]:
    """Keep what `read` makes of a campaign, for as long as its stamp stands."""
    kept: OrderedDict[int, tuple[UUID, R]] = OrderedDict()
    lock = threading.Lock()

    @functools.wraps(read)
    def remembered(campaign: C) -> R:
        with lock:
            if (found := kept.get(campaign.pk)) and found[0] == campaign.stamp:
                kept.move_to_end(campaign.pk)
                return found[1]
        with consistent_read():
            # The caller's copy of the campaign may be older than the rows about to be read.
            stamp = all_campaigns().values_list("stamp", flat=True).get(pk=campaign.pk)
            made = read(campaign)
        with lock:
            kept[campaign.pk] = stamp, made
            if len(kept) > MAX_KEPT:
                kept.popitem(last=False)
        return made

    return remembered
