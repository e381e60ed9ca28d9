"""Asks uv's resolver whether each system can install the app with no compiler."""

import subprocess
import sys
from pathlib import Path

from uv import find_uv_bin

SYSTEMS = [
    f"{processor}-{system}"
    for system in ("pc-windows-msvc", "apple-darwin", "manylinux_2_28")
    for processor in ("x86_64", "aarch64")
]
PYTHONS = ("3.11", "3.14")


def resolve(system, python, *options):
    command = [find_uv_bin(), "pip", "compile", "pyproject.toml", "--extra", "postgres"]
    command += ["--python", sys.executable, "--python-platform", system, "--python-version", python]
    command += ["--no-header", "--no-annotate", *options]
    return subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, text=True)


def faults():
    for system in SYSTEMS:
        for python in PYTHONS:
            usual, wheels = resolve(system, python), resolve(system, python, "--only-binary=:all:")
            if usual.returncode or wheels.returncode:
                yield f"{system}, Python {python}: {usual.stderr}{wheels.stderr}"
            # An installer takes the newest version, even where only an older one has a wheel.
            elif built := set(usual.stdout.split()) - set(wheels.stdout.split()):
                yield f"{system}, Python {python} would compile {', '.join(sorted(built))}"


if __name__ == "__main__":
    found = "\n".join(faults())
    print(found or f"Every dependency has a wheel for {', '.join(SYSTEMS)}.")
    sys.exit(bool(found))
