"""Accounts. Any account may start a campaign; an admin's also opens these pages."""

from typing import Any

from django import forms
from django.contrib import admin
from django.contrib.auth.admin import UserAdmin
from django.contrib.auth.forms import AdminPasswordChangeForm, BaseUserCreationForm
from django.contrib.auth.models import User
from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html

from engine.core.names import same_name
from tables.admin.search import SearchedAdmin

WORDING = {
    "is_superuser": ("Admin", "May edit the tables and accounts, and look into every game."),
    "is_active": ("Active", "Untick to shut the account. Its campaigns are kept."),
}


class AccountForm(forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        labels = {name: label for name, (label, _) in WORDING.items()}
        help_texts = {name: text for name, (_, text) in WORDING.items()}

    def clean_username(self) -> str:
        """An account may keep the name that it has, even one that is like another's."""
        name: str = self.cleaned_data["username"]
        if not same_name(name, self.instance.username):
            for other in User.objects.values_list("username", flat=True):
                if same_name(name, other):
                    raise ValidationError(f"There is already an account named {other}.")
        return name


class NewAccountForm(AccountForm, BaseUserCreationForm):  # type: ignore[type-arg]
    pass


class PasswordForm(AdminPasswordChangeForm):  # type: ignore[type-arg]
    """Without Django's offer to switch the password off: the site has nothing to use instead."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields.pop("usable_password", None)
        for field in self.fields.values():
            field.required = True


class AccountAdmin(SearchedAdmin, UserAdmin):  # type: ignore[type-arg]
    section = "Accounts"
    about = "Any account can start campaigns and be their GM."
    form = AccountForm
    add_form = NewAccountForm
    change_password_form = PasswordForm
    change_user_password_template = "admin/accounts/password.html"
    add_fieldsets = [(None, {"fields": ["username", "password1", "password2", "is_superuser"]})]
    fieldsets = [(None, {"fields": ["username", "new_password", "is_superuser", "is_active"]})]
    list_display = ["username", "is_superuser", "is_active", "last_login"]
    list_filter = ["is_superuser", "is_active"]
    search_fields = ["username"]
    actions = None

    @admin.display(description="password")
    def new_password(self, user: User) -> str:
        address = reverse("admin:auth_user_password_change", args=[user.pk])
        return format_html('<a href="{}">Set a new password</a>', address)

    def get_readonly_fields(self, request: HttpRequest, obj: User | None = None) -> list[str]:
        """Nobody locks themselves out, so the site always has an admin."""
        return ["new_password", *(WORDING if obj == request.user else ())]

    def has_delete_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        """Deleting a GM's account would leave their campaigns with nobody to run them."""
        return False

    def save_model(self, request: HttpRequest, obj: User, form: Any, change: bool) -> None:
        obj.is_staff = obj.is_superuser
        super().save_model(request, obj, form, change)
