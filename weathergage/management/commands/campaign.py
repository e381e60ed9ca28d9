from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from campaigns import links
from campaigns.actions.people import make_owner
from campaigns.models import Campaign, Link
from engine.core.names import named
from engine.core.state import Refusal
from engine.core.words import count, day, listing, printable
from engine.models import Step
from engine.models.history import StepState
from engine.transactions import locked
from weathergage import startup
from weathergage.backup import accounts, reading
from weathergage.backup.exporting import export_campaign
from weathergage.backup.importing import import_campaign
from weathergage.files import atomic_write


class Command(startup.SiteCommand):
    help = "List campaigns, export one to a file, import one, or name the owner of one."

    def add_arguments(self, parser: ArgumentParser) -> None:
        jobs = parser.add_subparsers(dest="job", required=True)
        jobs.add_parser("list", help="a line for each campaign, its id first")
        export = jobs.add_parser("export", help="write a campaign, with its secrets, to a file")
        export.add_argument("id", type=int, metavar="ID")
        export.add_argument("file", type=Path, metavar="FILE")
        take = jobs.add_parser("import", help="make a new campaign from a file")
        take.add_argument("file", type=Path, metavar="FILE")
        take.add_argument("--gm", metavar="NAME", help="its GM's account; by default the admin's")
        owner = jobs.add_parser("owner", help="make a member the owner, and print their link")
        owner.add_argument("id", type=int, metavar="ID")
        owner.add_argument("name", metavar="NAME", help="their name in the campaign")

    def handle(self, *args: str, job: str, **options: Any) -> None:
        startup.prepare()
        if job == "list":
            for campaign in Campaign.objects.order_by("pk"):
                self.stdout.write(_line(campaign))
        elif job == "export":
            self._export(options["id"], options["file"])
        elif job == "owner":
            self._hand_on(_campaign(options["id"]), options["name"])
        else:
            self._import(options["file"], options["gm"])

    def _hand_on(self, campaign: Campaign, name: str) -> None:
        """The way back for a campaign whose owner has gone, or has lost their only device."""
        with locked(campaign):
            members = campaign.members.exclude(user__is_active=False)
            heir = named(members, name)
            if heir is None:
                names = printable(listing(each.name for each in members))
                raise Refusal(f"No member is named {name}. Members: {names}.")
            make_owner(heir)
            link = links.issue(Link.Kind.SEAT, member=heir, campaign=campaign)
        self.stdout.write(f"{printable(heir.name)} owns it: {startup.link_url(link)}")

    def _export(self, pk: int, path: Path) -> None:
        campaign = _campaign(pk)
        with atomic_write(path, reading.is_export) as file:
            export_campaign(campaign, file)
        self.stdout.write(f"Exported {printable(campaign.name)} to {path}.")

    def _import(self, path: Path, account: str | None) -> None:
        owner = accounts.account_named(account) if account else accounts.first_admin()
        with path.open("rb") as file:
            imported = import_campaign(file, owner, admin=True)
        campaign = imported.gm.campaign
        link = links.issue(Link.Kind.SEAT, member=imported.gm, campaign=campaign)
        report = [_line(campaign), *map(printable, imported.notices)]
        if owner:
            report.append(f"It is among the campaigns of the account {owner.get_username()}.")
        self.stdout.write("\n".join([*report, f"GM: {startup.link_url(link)}"]))


def _campaign(pk: int) -> Campaign:
    if campaign := Campaign.objects.filter(pk=pk).first():
        return campaign
    raise Refusal(f"No campaign has the id {pk}. `campaign list` shows them.")


def _line(campaign: Campaign) -> str:
    deleted = f", deleted {day(campaign.deleted)}" if campaign.deleted else ""
    in_force = Step.objects.filter(campaign=campaign, state=StepState.IN_FORCE)
    entries = count(in_force.count(), "entry", "entries")
    return f"{campaign.pk}\t{printable(campaign.name)}\t{entries}{deleted}"
