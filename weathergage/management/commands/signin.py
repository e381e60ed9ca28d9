from argparse import ArgumentParser
from typing import Any

from django.contrib.auth.models import User
from django.core.management.base import BaseCommand, CommandError

from campaigns import links
from campaigns.models import Link
from campaigns.rules.words import listing
from weathergage import startup


class Command(BaseCommand):
    help = "Print a one-time sign-in link for an account whose password is lost."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name", metavar="NAME")

    def handle(self, *args: str, name: str, **options: Any) -> None:
        startup.prepare()
        users = User.objects.filter(is_active=True)
        user = users.filter(username=name).first() or users.filter(username__iexact=name).first()
        if user is None:
            names = listing(users.values_list("username", flat=True)[:20]) or "none yet"
            raise CommandError(f"No account is named {name}. Accounts: {names}.")
        self.stdout.write(startup.link_url(links.issue(Link.Kind.ACCOUNT, user=user)))
