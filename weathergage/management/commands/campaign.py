from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from campaigns import links
from campaigns.models import Campaign, Link
from campaigns.rules.state import Refusal
from campaigns.rules.words import count, day
from weathergage import startup
from weathergage.keeping import accounts, inspection
from weathergage.keeping.exporting import export_campaign
from weathergage.keeping.files import written_whole
from weathergage.keeping.importing import import_campaign


class Command(startup.SiteCommand):
    help = "List campaigns, export one to a file, or import one as a new campaign."

    def add_arguments(self, parser: ArgumentParser) -> None:
        jobs = parser.add_subparsers(dest="job", required=True)
        jobs.add_parser("list", help="a line for each campaign, its id first")
        export = jobs.add_parser("export", help="write a campaign, with its secrets, to a file")
        export.add_argument("id", type=int, metavar="ID")
        export.add_argument("file", type=Path, metavar="FILE")
        take = jobs.add_parser("import", help="make a new campaign from a file")
        take.add_argument("file", type=Path, metavar="FILE")
        take.add_argument("--gm", metavar="NAME", help="its GM's account; by default the admin's")

    def handle(self, *args: str, job: str, **options: Any) -> None:
        startup.prepare()
        if job == "list":
            for campaign in Campaign.objects.order_by("pk"):
                self.stdout.write(_line(campaign))
        elif job == "export":
            self._export(options["id"], options["file"])
        else:
            self._import(options["file"], options["gm"])

    def _export(self, pk: int, path: Path) -> None:
        campaign = Campaign.objects.filter(pk=pk).first()
        if campaign is None:
            raise Refusal(f"No campaign has the id {pk}. `campaign list` shows them.")
        with written_whole(path, inspection.is_export) as file:
            export_campaign(campaign, file)
        self.stdout.write(f"Exported {_printable(campaign.name)} to {path}.")

    def _import(self, path: Path, account: str | None) -> None:
        owner = accounts.account_named(account) if account else accounts.first_admin()
        with path.open("rb") as file:
            imported = import_campaign(file, owner, admin=True)
        campaign = imported.gm.campaign
        link = links.issue(Link.Kind.SEAT, member=imported.gm, campaign=campaign)
        report = [_line(campaign), *map(_printable, imported.notices)]
        if owner:
            report.append(f"It is among the campaigns of the account {owner.get_username()}.")
        self.stdout.write("\n".join([*report, f"GM: {startup.link_url(link)}"]))


def _line(campaign: Campaign) -> str:
    deleted = f", deleted {day(campaign.deleted)}" if campaign.deleted else ""
    entries = count(campaign.head, "entry", "entries")
    return f"{campaign.pk}\t{_printable(campaign.name)}\t{entries}{deleted}"


def _printable(text: str) -> str:
    """A name cannot start a new line, or steer the terminal."""
    return "".join(each if each.isprintable() else " " for each in text)
