"""What every table's admin shares: its form, its key, and retiring in place of deleting."""

from typing import Any

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.template.loader import render_to_string
from django.template.response import TemplateResponse
from django.urls import reverse
from django.utils.safestring import SafeString, mark_safe

from tables.admin.search import SearchedAdmin
from tables.forms import RowForm
from tables.models import TableRow


def part(name: str, **context: object) -> SafeString:
    """A piece of the editor that a campaign's own pages show too."""
    return mark_safe(render_to_string(f"tables/{name}.html", context, using="jinja2"))


class TableAdmin(SearchedAdmin):
    section = "Tables"
    form = RowForm
    change_form_template = "admin/tables/change_form.html"
    change_list_template = "admin/tables/change_list.html"
    ordering = ["pk"]
    search_fields = ["name", "key", "note"]
    show_facets = admin.ShowFacets.NEVER
    actions = ["remove"]

    @property
    def about(self) -> str:
        return str(self.model.about)

    def is_default(self, row: Any) -> bool:
        raise NotImplementedError

    @property
    def list_url(self) -> str:
        options = self.model._meta
        return reverse(f"admin:{options.app_label}_{options.model_name}_changelist")

    def page(self, request: HttpRequest, template: str, **context: object) -> HttpResponse:
        shared = self.admin_site.each_context(request) | {"opts": self.model._meta}
        return TemplateResponse(request, f"admin/tables/{template}.html", shared | context)

    def get_row(self, request: HttpRequest, object_id: str) -> Any:
        try:
            return get_object_or_404(self.get_queryset(request), pk=object_id)
        except ValueError:
            raise Http404 from None

    def has_add_permission(self, request: HttpRequest) -> bool:
        return not self.model.fixed and super().has_add_permission(request)

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return not self.model.fixed and super().has_delete_permission(request, obj)

    def delete_view(
        self, request: HttpRequest, object_id: str, extra_context: object = None
    ) -> HttpResponse:
        row = self.get_row(request, object_id)
        if not self.has_delete_permission(request, row):
            raise PermissionDenied("The rules need this table as it is, so it cannot be removed.")
        return self.remove(request, self.get_queryset(request).filter(pk=row.pk))

    @admin.action(description="Delete or retire", permissions=["delete"])
    def remove(self, request: HttpRequest, queryset: QuerySet[Any]) -> HttpResponse:
        if not request.POST.get("post"):
            removals = [(row, *self.removal(request, row)) for row in queryset]
            return self.page(request, "remove", title="Delete or retire", removals=removals)
        with transaction.atomic():
            for row, verb, why in [(row, *self.removal(request, row)) for row in queryset]:
                if verb == "deleted":
                    self.log_deletions(request, queryset.filter(pk=row.pk))
                    row.delete()
                elif verb == "retired":
                    queryset.filter(pk=row.pk).update(retired=True)
                    self.log_change(request, row, "Retired.")
                self.message_user(request, f"“{row}” was {verb}: {why}.", messages.SUCCESS)
        return redirect(self.list_url)

    def removal(self, request: HttpRequest, row: TableRow) -> tuple[str, str]:
        """What becomes of a row that an admin removes, and why."""
        if not self.has_delete_permission(request, row):
            return "kept", "new campaigns start with it"
        if row.in_use():
            return "retired", "it is in use, and whatever uses it keeps it"
        if self.is_default(row):
            return "retired", "it is a default, which would otherwise return at the next start"
        return "deleted", "nothing uses it"
