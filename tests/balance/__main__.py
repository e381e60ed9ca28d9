"""`make balance`: how the default tables play. The methods are in the manual."""

import argparse
import os
import sys
import tempfile

import django


def main():
    parser = argparse.ArgumentParser(prog="make balance")
    parser.add_argument("--runs", type=int, default=1000, help="of each battle, passage or year")
    parser.add_argument("--only", choices=("battles", "loadouts", "tactics", "passages", "trade"))
    parser.add_argument("--all", action="store_true", help="also recorded passages, and searoute")
    asked = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        os.environ.pop("DATABASE_URL", None)
        os.environ["WEATHERGAGE_DATA_DIR"] = folder
        os.environ["DJANGO_SETTINGS_MODULE"] = "weathergage.settings"
        django.setup()
        from tests.balance import battles, loadouts, passages, routes, tactics, trade
        from tests.benchmarks.report import table
        from weathergage import startup

        startup.prepare()
        parts = {
            "battles": battles.figures,
            "loadouts": loadouts.figures,
            "tactics": tactics.figures,
            "trade": trade.figures,
            "passages": lambda runs: passages.figures(runs, asked.all),
        }
        wanted = (part for name, part in parts.items() if asked.only in (None, name))
        figures = [figure for part in wanted for figure in part(asked.runs)]
        figures += routes.figures() if asked.all else ()
    print(table(figures))
    return any(each.missed for each in figures)


if __name__ == "__main__":
    sys.exit(main())
