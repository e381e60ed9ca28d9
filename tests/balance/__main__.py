"""`make balance`: how the default tables play. The methods are in docs/world.md and trade.md."""

import argparse
import os
import sys
import tempfile

import django


def main():
    parser = argparse.ArgumentParser(prog="make balance")
    parser.add_argument("--runs", type=int, default=1000, help="of each passage or year")
    parser.add_argument("--only", choices=("passages", "trade"))
    parser.add_argument("--all", action="store_true", help="also recorded passages, and searoute")
    asked = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        os.environ.pop("DATABASE_URL", None)
        os.environ["WEATHERGAGE_DATA_DIR"] = folder
        os.environ["DJANGO_SETTINGS_MODULE"] = "weathergage.settings"
        django.setup()
        from tests.balance import passages, routes, trade
        from tests.benchmarks.report import table
        from weathergage import startup

        startup.prepare()
        figures = [] if asked.only == "passages" else list(trade.figures(asked.runs))
        figures += () if asked.only == "trade" else passages.figures(asked.runs, asked.all)
        figures += routes.figures() if asked.all else ()
    print(table(figures))
    return any(each.missed for each in figures)


if __name__ == "__main__":
    sys.exit(main())
