from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from weathergage.backup import backups
from weathergage.startup import SiteCommand


class Command(SiteCommand):
    help = "Copy the whole site to one file, while it runs."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")

    def handle(self, *args: str, file: Path, **options: Any) -> None:
        backups.back_up(file)
        self.stdout.write(f"Backed up to {file}. It opens every account, so keep it private.")
