from argparse import ArgumentParser
from typing import Any

from campaigns import links
from campaigns.models import Link
from weathergage import startup
from weathergage.backup.accounts import account_named


class Command(startup.SiteCommand):
    help = "Print a one-time sign-in link for an account whose password is lost."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name", metavar="NAME")

    def handle(self, *args: str, name: str, **options: Any) -> None:
        startup.prepare()
        link = links.issue(Link.Kind.ACCOUNT, user=account_named(name))
        self.stdout.write(startup.link_url(link))
