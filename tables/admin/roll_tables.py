"""The admin of roll tables. A new one starts as a copy, so it is whole from the first."""

from typing import Any

from django import forms
from django.contrib import admin
from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse

from engine.core.dice import dice
from engine.core.state import Refusal
from tables.admin.tables import RowForm, TypedForm, glossary
from tables.admin.transfers import TransferAdmin
from tables.models import RollResultRow, RollTableRow
from tables.models.kinds import ROLL_KINDS
from tables.rules.roll_tables import check_coverage
from tables.spreadsheets.columns import columns_of
from tables.spreadsheets.editable import RollRows


class CopyTableForm(RowForm):
    source = forms.ModelChoiceField(
        RollTableRow.objects.all(),
        label="Copy of",
        help_text="The new table is rolled in place of this one, with the same dice. A GM chooses "
        "it under Campaign options.",
    )


class RowsFormSet(forms.BaseInlineFormSet):  # type: ignore[type-arg]
    def clean(self) -> None:
        super().clean()
        kept = [form for form in self.forms if not form.cleaned_data.get("DELETE")]
        if any(form.errors for form in kept):
            return
        rows = [form.cleaned_data for form in kept if form.cleaned_data]
        try:
            check_coverage(dice(self.instance.dice), [(row["low"], row["high"]) for row in rows])
        except Refusal as refusal:
            raise ValidationError(str(refusal)) from None

    def add_fields(self, form: Any, index: int | None) -> None:
        """A table's headings do not label its inputs for a screen reader."""
        super().add_fields(form, index)
        for field in form.fields.values():
            if not field.widget.is_hidden:
                row = "new row" if index is None else f"row {index + 1}"
                field.widget.attrs["aria-label"] = f"{field.label}, {row}"
                field.help_text = ""


class RowsInline(admin.TabularInline):  # type: ignore[type-arg]
    model = RollResultRow
    form = TypedForm
    formset = RowsFormSet
    extra = 0
    verbose_name = "row"
    template = "admin/tables/roll_rows.html"


class KindFilter(admin.SimpleListFilter):
    title = "use"
    parameter_name = "kind"

    def lookups(self, request: HttpRequest, model_admin: object) -> list[tuple[str, str]]:
        return [(kind.key, kind.name) for kind in ROLL_KINDS.values()]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        return queryset.filter(kind=self.value()) if self.value() else queryset


class RollTableAdmin(TransferAdmin):
    about = "Encounters, Artillery Effects and the rest. Edit one, or copy it for one campaign."
    table_path = "<str:object_id>/"
    list_display = ["name", "use", "dice", "key", "origin", "is_retired"]
    list_filter = [KindFilter, "origin", "retired"]
    search_fields = ["name", "key", "note", "rows__title", "rows__text", "rows__effects"]

    def table(self, request: HttpRequest, **ids: str) -> RollRows:
        return RollRows(self.get_row(request, ids["object_id"]))

    def is_default(self, row: RollTableRow) -> bool:
        return row.key == row.kind

    @admin.display(description="used for", ordering="kind")
    def use(self, table: RollTableRow) -> str:
        return f"{table.roll_kind.name} (rule {table.roll_kind.rule})"

    @admin.display(description="retired", ordering="retired")
    def is_retired(self, table: RollTableRow) -> str:
        return "yes" if table.retired else "no"

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        return super().get_queryset(request).filter(kind__in=ROLL_KINDS)

    def get_form(self, request: HttpRequest, obj: Any = None, *args: Any, **kwargs: Any) -> Any:
        kwargs["form"] = RowForm if obj else CopyTableForm
        return super().get_form(request, obj, *args, **kwargs)

    def get_fields(self, request: HttpRequest, obj: Any = None) -> list[Any]:
        if obj is None:
            return ["source", "name", "note"]
        return [("name", "origin", "retired"), "note", ("use", "dice", "key"), "fingerprint"]

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> list[str]:
        return ["use", "dice", "key"]

    def get_inlines(self, request: HttpRequest, obj: Any) -> list[Any]:
        return [RowsInline] if obj else []

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return not (obj and self.is_default(obj)) and super().has_delete_permission(request, obj)

    def save_model(self, request: HttpRequest, obj: RollTableRow, form: Any, change: bool) -> None:
        if change:
            obj.save()
            return
        source = form.cleaned_data["source"]
        obj.kind, obj.dice = source.kind, source.dice
        obj.save()
        rows = source.rows.values(*(column.name for column in columns_of(RollResultRow)))
        RollResultRow.objects.bulk_create(RollResultRow(table=obj, **row) for row in rows)

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return super().changelist_view(request, {"title": "Roll tables"})

    def change_view(
        self, request: HttpRequest, object_id: str, form_url: str = "", extra_context: Any = None
    ) -> HttpResponse:
        vocabulary = self.get_row(request, object_id).roll_kind.vocabulary
        context = {"glossary": glossary(vocabulary), "columns": columns_of(RollResultRow)}
        return super().change_view(request, object_id, form_url, context)
