"""Functions for worker processes to import."""

import os
import sys
import threading

from engine.core.state import Refusal


def refuse(message, field):
    raise Refusal(message, field)


def is_loaded(module):
    return module in sys.modules


def work_for_ever():
    print(os.getpid(), flush=True)
    threading.Event().wait()
