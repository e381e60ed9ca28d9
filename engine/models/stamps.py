"""Keeping what was read from one request to the next, until what it was read from changes.

A campaign has a `stamp` for the site's tables, and in `stamps` one for each of its own models. A
write draws a new one. They are random, so neither a transaction that is rolled back nor a restored
backup can give one stamp two meanings.
"""

import functools
import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeVar, cast

from django.db.models import Model

from engine.models.campaigns import BaseCampaign
from engine.reading import consistent_read, writing

C = TypeVar("C", bound=BaseCampaign)
R = TypeVar("R")

# About a dozen for each campaign in play.
MAX_CACHED = 4096

_cache: OrderedDict[Hashable, tuple[object, Any]] = OrderedDict()
_lock = threading.Lock()


@dataclass(frozen=True, eq=False)
class Shared:
    """Many requests share one, so nothing in it may be changed."""

    _cache: dict[object, Any] = field(default_factory=dict, init=False)

    def cached(self, key: object, make: Callable[[], R]) -> R:
        """Something that follows from this alone, worked out once."""
        if key not in self._cache:
            self._cache[key] = make()
        return cast(R, self._cache[key])


def cached(campaign: C, models: Sequence[type[Model]], name: Hashable, read: Callable[[C], R]) -> R:
    """What `read` finds in these models and the site's tables. The caller must not change it.

    It is at least as new as the caller's copy of the campaign.
    """
    key = campaign.pk, name
    with _lock:
        if (found := _cache.get(key)) and found[0] == campaign.stamps_of(models):
            _cache.move_to_end(key)
            return cast(R, found[1])
    if (own := writing.get()) is not None:
        # The stamps of what a write has changed are not saved until it ends, so share nothing.
        if (stamped := (key, *campaign.stamps_of(models))) not in own:
            own[stamped] = read(campaign)
        return cast(R, own[stamped])
    with consistent_read():
        # An older copy's stamps would not be those of the rows about to be read.
        if not campaign.is_current:
            campaign = type(campaign)._default_manager.get(pk=campaign.pk)
        made = read(campaign)
    with _lock:
        _cache[key] = campaign.stamps_of(models), made
        if len(_cache) > MAX_CACHED:
            _cache.popitem(last=False)
    return made


def cached_if_current(
    campaign: BaseCampaign, model: type[Model], name: Hashable, read: Callable[[], R]
) -> R:
    """Like `cached`, for what play changes: an old copy of the campaign gets today's rows too."""
    if not campaign.is_current:
        return read()
    return cached(campaign, [model], (model, name), lambda _: read())


def by_stamp(*models: type[Model]) -> Callable[[Callable[[C], R]], Callable[[C], R]]:
    """Make a function of a campaign `cached`. Name every model of the campaign's that it reads."""

    def decorate(read: Callable[[C], R]) -> Callable[[C], R]:
        return functools.wraps(read)(lambda campaign: cached(campaign, models, read, read))

    return decorate
