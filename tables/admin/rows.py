"""The admin of a table of named rows, such as hulls."""

from typing import Any

from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse

from tables.admin.tables import part
from tables.admin.transfers import TransferAdmin
from tables.forms import glossary
from tables.loading import default_keys
from tables.models import TableRow
from tables.models.kinds import ROW_KINDS, RowKind
from tables.spreadsheets.columns import Column, as_words, columns_of, listed_columns
from tables.spreadsheets.editable import NamedRows


class RowsAdmin(TransferAdmin):
    actions = ["restore", "remove"]

    @property
    def kind(self) -> RowKind:
        return next(kind for kind in ROW_KINDS.values() if kind.model is self.model)

    def table(self, request: HttpRequest, **ids: str) -> NamedRows:
        return NamedRows(self.kind)

    def is_default(self, row: TableRow) -> bool:
        return row.key in default_keys(self.kind)

    def get_list_display(self, request: HttpRequest) -> list[Any]:
        last = [each for each in columns_of(self.model) if each.name in ("origin", "retired")]
        return ["name", *map(_listed, [*listed_columns(self.model), *last])]

    def get_list_filter(self, request: HttpRequest) -> list[Any]:
        return [*self.list_filter, "origin", *([] if self.model.fixed else ["retired"])]

    def get_fields(self, request: HttpRequest, obj: Any = None) -> list[Any]:
        names = [column.name for column in columns_of(self.model) if column.name != "key"]
        return [*names, "key", "fingerprint"] if obj else names

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> list[str]:
        return ["key"]

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        context = {
            "title": self.model.title(),
            "legend": part("columns", columns=columns_of(self.model)),
        }
        return super().changelist_view(request, context)

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        context["glossary"] = part("glossary", glossary=glossary(self.model.vocabulary))
        return super().render_change_form(request, context, *args, **kwargs)

    @admin.action(description="Restore their defaults", permissions=["change"])
    def restore(self, request: HttpRequest, queryset: QuerySet[Any]) -> HttpResponse | None:
        if keys := {row.key for row in queryset if self.is_default(row)}:
            return self.restore_view(request, keys)
        self.message_user(request, "Rows that you added have no defaults.", messages.WARNING)
        return None


def _listed(column: Column) -> Any:
    @admin.display(description=column.verbose_name, ordering=column.name)
    def cell(row: TableRow) -> str:
        return as_words(column, getattr(row, column.name))

    cell.__name__ = column.name
    return cell
