"""The `weathergage` command."""

import io
import os
import sys


def main() -> None:
    """Run a Django command; `serve` when none is named."""
    # Imported late, so that a forecast's worker process starts without Django.
    from django.core.management import execute_from_command_line

    os.environ["DJANGO_SETTINGS_MODULE"] = "weathergage.settings"
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A name that the terminal cannot show must not fail a command that has done its work.
        sys.stdout.reconfigure(errors="backslashreplace")
    arguments = sys.argv[1:]
    if not arguments or (arguments[0].startswith("-") and arguments[0] not in ("-h", "--help")):
        arguments.insert(0, "serve")
    execute_from_command_line(["weathergage", *arguments])
