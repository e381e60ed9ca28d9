"""The admin of roll tables. A new one starts as a copy, so it is whole from the first."""

from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse

from tables.admin.tables import part
from tables.admin.transfers import TransferAdmin
from tables.forms import RollTableForm, RowForm, glossary
from tables.models import RollResultRow, RollTableRow
from tables.models.house import cells_of
from tables.models.kinds import ROLL_KINDS
from tables.spreadsheets.columns import columns_of
from tables.spreadsheets.editable import RollRows
from tables.spreadsheets.importing import apply_import


class CopyTableForm(RowForm):
    source = forms.ModelChoiceField(
        RollTableRow.objects.all(),
        label="Copy of",
        help_text="The new table is rolled in place of this one, with the same dice. Every GM is "
        "offered it, under Campaign options.",
    )


class KindFilter(admin.SimpleListFilter):
    title = "use"
    parameter_name = "kind"

    def lookups(self, request: HttpRequest, model_admin: object) -> list[tuple[str, str]]:
        return [(kind.key, kind.name) for kind in ROLL_KINDS.values()]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        return queryset.filter(kind=self.value()) if self.value() else queryset


class RollTableAdmin(TransferAdmin):
    table_path = "<str:object_id>/"
    list_display = ["name", "use", "dice", "key", "origin", "is_retired"]
    list_filter = [KindFilter, "origin", "retired"]
    search_fields = ["name", "key", "note", "rows__title", "rows__text", "rows__effects"]

    def table(self, request: HttpRequest, **ids: str) -> RollRows:
        return RollRows(self.get_row(request, ids["object_id"]))

    def is_default(self, row: RollTableRow) -> bool:
        return row.shipped

    @admin.display(description="used for", ordering="kind")
    def use(self, table: RollTableRow) -> str:
        return f"{table.roll_kind.name} (rule {table.roll_kind.rule})"

    @admin.display(description="retired", ordering="retired")
    def is_retired(self, table: RollTableRow) -> str:
        return "yes" if table.retired else "no"

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        return super().get_queryset(request).filter(kind__in=ROLL_KINDS)

    def get_form(self, request: HttpRequest, obj: Any = None, *args: Any, **kwargs: Any) -> Any:
        kwargs["form"] = RollTableForm if obj else CopyTableForm
        return super().get_form(request, obj, *args, **kwargs)

    def get_fields(self, request: HttpRequest, obj: Any = None) -> list[Any]:
        if obj is None:
            return ["source", "name", "note"]
        return [("name", "origin", "retired"), "note", ("use", "dice", "key"), "fingerprint"]

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> list[str]:
        return ["use", "dice", "key"]

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return not (obj and obj.key == obj.kind) and super().has_delete_permission(request, obj)

    def save_model(self, request: HttpRequest, obj: RollTableRow, form: Any, change: bool) -> None:
        if change:
            obj.save()
            apply_import(form.plan)
            return
        source = form.cleaned_data["source"]
        obj.kind, obj.dice = source.kind, source.dice
        obj.save()
        rows = map(cells_of, source.results)
        RollResultRow.objects.bulk_create(RollResultRow(table=obj, **row) for row in rows)

    def construct_change_message(
        self, request: HttpRequest, form: Any, formsets: Any, add: bool = False
    ) -> Any:
        message = super().construct_change_message(request, form, formsets, add)
        if not add and form.plan.edits:
            message.append({"changed": {"fields": list(map(str, form.plan.result.changes))}})
        return message

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return super().changelist_view(request, {"title": "Roll tables"})

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        if table := context["original"]:
            context["grid"] = part("grid", form=context["adminform"].form)
            context["glossary"] = part("glossary", glossary=glossary(table.roll_kind.vocabulary))
            context["legend"] = part("columns", columns=columns_of(RollResultRow))
        return super().render_change_form(request, context, *args, **kwargs)
