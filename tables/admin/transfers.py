"""The admin's pages for exporting, importing and restoring a table."""

from collections.abc import Callable
from typing import Any

import msgspec
from django.contrib import messages
from django.contrib.auth.models import User
from django.core import signing
from django.core.exceptions import PermissionDenied, ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern, path

from engine.core.state import Refusal
from tables.admin.tables import TableAdmin, part
from tables.forms import SpreadsheetForm, fingerprint
from tables.spreadsheets.editable import EditableTable
from tables.spreadsheets.exporting import download
from tables.spreadsheets.history import Author
from tables.spreadsheets.importing import apply_import, default_sheet, plan_import
from tables.spreadsheets.sheets import Spreadsheet


class TransferAdmin(TableAdmin):
    # Where a table's own pages are, under the admin's list.
    table_path = ""

    def table(self, request: HttpRequest, **ids: str) -> EditableTable:
        raise NotImplementedError

    def get_urls(self) -> list[URLPattern]:
        views: dict[str, Callable[..., HttpResponse]] = {
            "export.<str:file_format>": self.export_view,
            "import/": self.import_view,
            "restore/": self.restore_view,
        }
        return [
            *(path(self.table_path + at, self.admin_site.admin_view(views[at])) for at in views),
            *super().get_urls(),
        ]

    def export_view(self, request: HttpRequest, file_format: str, **ids: str) -> HttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        return download(self.table(request, **ids), file_format)

    def import_view(self, request: HttpRequest, **ids: str) -> HttpResponse:
        if not self.has_change_permission(request):
            raise PermissionDenied
        table = self.table(request, **ids)
        title = f"Import {table.name}"
        form = SpreadsheetForm(*((request.POST, request.FILES) if request.method == "POST" else ()))
        try:
            if "sheet" in request.POST:
                form.fields["file"].required = False
                return self.confirm(request, table)
            if form.is_valid():
                method = f"importing {form.cleaned_data['file'].name}"
                return self.preview(request, table, form.sheet(table), title, "Import", method)
        except Refusal as refusal:
            form.add_error("file", ValidationError(str(refusal).splitlines()))
        legend = part("columns", columns=table.columns.values(), open=True)
        return self.page(request, "import", title=title, form=form, legend=legend, whole=ids)

    def restore_view(self, request: HttpRequest, keys: Any = None, **ids: str) -> HttpResponse:
        if not self.has_change_permission(request):
            raise PermissionDenied
        table = self.table(request, **ids)
        title = f"Restore the defaults of {table.name}"
        sheet = default_sheet(table, keys)
        try:
            return self.preview(request, table, sheet, title, "Restore", "restoring the defaults")
        except Refusal as refusal:
            self.message_user(request, f"Nothing was restored. {refusal}", messages.ERROR)
            return redirect(self.list_url)

    def preview(
        self,
        request: HttpRequest,
        table: EditableTable,
        sheet: Spreadsheet,
        title: str,
        verb: str,
        method: str,
    ) -> HttpResponse:
        """The form carries the sheet itself, so nothing waits on the server for an answer."""
        result = plan_import(table, sheet).result
        shown = (msgspec.to_builtins(sheet, str_keys=True), fingerprint(result), method)
        return self.page(
            request,
            "preview",
            title=title,
            verb=verb,
            result=result,
            changes=part("changes", result=result, ignored=sheet.ignored),
            sheet=signing.dumps(shown, salt=table.key, compress=True),
        )

    def confirm(self, request: HttpRequest, table: EditableTable) -> HttpResponse:
        try:
            saved, previewed, method = signing.loads(request.POST["sheet"], salt=table.key)
        except (signing.BadSignature, ValueError):
            raise Refusal("That preview is not of this table. Choose the file again.") from None
        assert isinstance(request.user, User)
        sheet = msgspec.convert(saved, Spreadsheet, str_keys=True)
        plan = plan_import(table, sheet)
        if plan.edits and fingerprint(plan.result) != previewed:
            raise Refusal("The table changed after that preview, so nothing was saved. Try again.")
        apply_import(plan, Author(request.user, method))
        self.message_user(request, f"{table.name}: {plan.result}.", messages.SUCCESS)
        return redirect(self.list_url)
