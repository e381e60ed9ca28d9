#!/usr/bin/env python
"""The `weathergage` command, from a clone."""

from weathergage.cli import main

if __name__ == "__main__":
    main()
