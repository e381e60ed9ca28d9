from argparse import ArgumentParser
from functools import partial
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError

from engine.core.state import Refusal
from engine.core.words import count
from tables.spreadsheets.editable import EditableTable, find_table
from tables.spreadsheets.exporting import export_table, is_export
from tables.spreadsheets.files import format_of
from tables.spreadsheets.history import Author
from tables.spreadsheets.importing import apply_import, plan_import
from tables.spreadsheets.sheets import read_sheet
from weathergage import startup
from weathergage.backup.accounts import first_admin
from weathergage.files import atomic_write


class Command(startup.SiteCommand):
    help = "Export a table to a CSV or XLSX file, or import one, all or nothing."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("verb", choices=["export", "import"])
        parser.add_argument("name", metavar="NAME", help="hulls, cannon, or another table's key")
        parser.add_argument("file", metavar="FILE", type=Path, help="ending in .csv or .xlsx")
        parser.add_argument(
            "--preview", action="store_true", help="list what an import would change, and stop"
        )

    def handle(self, *args: str, verb: str, name: str, file: Path, **options: Any) -> None:
        if options["preview"] and verb == "export":
            raise CommandError("--preview is for an import.")
        startup.prepare()
        try:
            table = find_table(name.lower())
            if verb == "export":
                self.export_file(table, file)
            else:
                self.import_file(table, file, options["preview"])
        except Refusal as refusal:
            raise CommandError(f"Nothing was {verb}ed.\n{refusal}") from None
        except OSError as error:
            where = error.filename or file
            raise CommandError(f"Nothing was {verb}ed. {where}: {error.strerror}.") from None

    def export_file(self, table: EditableTable, file: Path) -> None:
        file_format = format_of(file.name)
        with atomic_write(file.resolve(), partial(is_export, table, file_format)) as draft:
            draft.write(export_table(table, file_format))
        self.stdout.write(f"Wrote {count(table.stored.count(), 'row')} of {table.name} to {file}.")

    def import_file(self, table: EditableTable, file: Path, preview: bool) -> None:
        with file.open("rb") as opened:
            sheet = read_sheet(opened, file.name, list(table.columns))
        # A line of history needs an account, and the command has none of its own.
        admin = first_admin()
        author = Author(admin, f"importing {file.name} on the command line") if admin else None
        plan = plan_import(table, sheet)
        if not preview:
            apply_import(plan, author)
        for heading in sheet.ignored:
            self.stderr.write(f"The column “{heading}” is not one of this table's, and is ignored.")
        for change in plan.result.changes:
            self.stdout.write(str(change))
        self.stdout.write(f"{'Preview only' if preview else 'Imported'}: {plan.result}.")
