"""Accounts, as the command line names them."""

from django.contrib.auth.models import User

from campaigns.rules.state import Refusal
from campaigns.rules.words import listing


def account_named(name: str) -> User:
    users = User.objects.filter(is_active=True).order_by("pk")
    user = users.filter(username=name).first() or users.filter(username__iexact=name).first()
    if user is None:
        names = listing(users.values_list("username", flat=True)[:20]) or "none yet"
        raise Refusal(f"No account is named {name}. Accounts: {names}.")
    return user


def first_admin() -> User | None:
    return User.objects.filter(is_active=True, is_superuser=True).order_by("pk").first()
