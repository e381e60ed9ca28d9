"""Accounts, as the command line names them."""

from django.contrib.auth.models import User

from engine.core.names import same_name
from engine.core.state import Refusal
from engine.core.words import listing


def account_named(name: str) -> User:
    users = User.objects.filter(is_active=True).order_by("pk")
    alike = [user for user in users if same_name(user.username, name)]
    found = [user for user in alike if user.username == name] or alike
    if not found:
        names = listing(user.username for user in users[:20]) or "none yet"
        raise Refusal(f"No account is named {name}. Accounts: {names}.")
    if len(found) > 1:
        names = listing((user.username for user in found), "or")
        raise Refusal(f"{name} could be {names}. Type the name exactly.")
    return found[0]


def first_admin() -> User | None:
    return User.objects.filter(is_active=True, is_superuser=True).order_by("pk").first()
