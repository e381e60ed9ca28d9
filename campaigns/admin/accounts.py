"""Accounts. Any account may start a campaign; an admin's also opens these pages."""

from typing import Any

from django.contrib.auth.admin import UserAdmin
from django.contrib.auth.forms import UserCreationForm
from django.contrib.auth.models import User
from django.http import HttpRequest

WORDING = {
    "is_superuser": ("Admin", "May edit the tables and accounts, and look into every game."),
    "is_active": ("Active", "Untick to shut the account. Its campaigns are kept."),
}


class AccountAdmin(UserAdmin):  # type: ignore[type-arg]
    section = "Accounts"
    about = "Any account can start campaigns and be their GM."
    add_form = UserCreationForm
    add_fieldsets = [(None, {"fields": ["username", "password1", "password2", "is_superuser"]})]
    fieldsets = [(None, {"fields": ["username", "password", "is_superuser", "is_active"]})]
    list_display = ["username", "is_superuser", "is_active", "last_login"]
    list_filter = ["is_superuser", "is_active"]
    search_fields = ["username"]
    actions = None

    def formfield_for_dbfield(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        if db_field.name in WORDING:
            kwargs["label"], kwargs["help_text"] = WORDING[db_field.name]
        return super().formfield_for_dbfield(db_field, request, **kwargs)

    def get_readonly_fields(self, request: HttpRequest, obj: User | None = None) -> list[str]:
        """Nobody locks themselves out, so the site always has an admin."""
        return list(WORDING) if obj == request.user else []

    def has_delete_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        """Deleting a GM's account would leave their campaigns with nobody to run them."""
        return False

    def save_model(self, request: HttpRequest, obj: User, form: Any, change: bool) -> None:
        obj.is_staff = obj.is_superuser
        super().save_model(request, obj, form, change)
