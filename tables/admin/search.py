"""The search box of every list in the admin."""

from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from engine.core.names import fold


class SearchedAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    """Ignores case, accents and quote marks, which neither database does by itself."""

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Any], search_term: str
    ) -> tuple[QuerySet[Any], bool]:
        if not (words := set(fold(search_term).split())):
            return queryset, False
        found = set()
        for pk, *cells in queryset.values_list("pk", *self.get_search_fields(request)):
            text = fold(" ".join(filter(None, cells)))
            if all(word in text for word in words):
                found.add(pk)
        return queryset.filter(pk__in=found), False
