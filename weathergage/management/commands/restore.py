from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from weathergage.backup import backups
from weathergage.startup import SiteCommand


class Command(SiteCommand):
    help = "Replace a stopped or empty site with a backup. What was there is set aside first."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")

    def handle(self, *args: str, file: Path, **options: Any) -> None:
        self.stdout.write("\n".join(backups.restore(file)))
