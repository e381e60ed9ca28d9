"""Campaigns and their entities, read-only: only actions may change them."""

from typing import Any

import msgspec
from django.http import HttpRequest
from django.utils.html import format_html

from engine.models import EntityRow
from tables.admin.search import SearchedAdmin


class ReadOnlyAdmin(SearchedAdmin):
    section = "Games"
    about = ""
    search_fields = ["name"]
    actions = None

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return False


class CampaignAdmin(ReadOnlyAdmin):
    fields = list_display = ("name", "id", "created", "deleted")


class MemberAdmin(ReadOnlyAdmin):
    fields = list_display = ("name", "campaign", "is_gm", "user")
    list_filter = ["campaign", "is_gm"]
    list_select_related = ["campaign", "user"]


class EntityAdmin(ReadOnlyAdmin):
    list_display = ["name", "campaign", "gone"]
    list_filter = ["campaign", "gone"]
    fields = ["name", "campaign", "uid", "gone", "saved_state"]

    def saved_state(self, row: EntityRow[Any]) -> str:
        return format_html("<pre>{}</pre>", msgspec.json.format(row.state))
