import secrets
from typing import Any

from django.contrib.auth.models import User
from django.db import transaction

from campaigns import links
from campaigns.models import Link
from weathergage import startup
from weathergage.demo import make_sample


class Command(startup.SiteCommand):
    help = "Add a sample campaign, and print links that open it as its GM and as a player."

    def handle(self, *args: str, **options: Any) -> None:
        startup.prepare()
        with transaction.atomic():
            # An account with no password and no admin rights, so the link can do little harm.
            name = f"sample-{secrets.token_hex(4)}"
            campaign = make_sample(User.objects.create_user(name, first_name="GM")).campaign
        for member in campaign.members.order_by("pk"):
            link = links.issue(Link.Kind.SEAT, campaign=campaign, member=member, user=member.user)
            self.stdout.write(f"{'GM' if member.is_gm else 'Player'}: {startup.link_url(link)}")
