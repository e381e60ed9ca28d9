"""Exported campaigns, whole and tampered with."""

import gzip
import io
import json

from django.apps import apps

from tests.support.cast import Person
from tests.support.factories import UserFactory
from weathergage.backup import archive
from weathergage.backup.exporting import export_campaign
from weathergage.backup.importing import import_campaign


def exported(campaign):
    file = io.BytesIO()
    export_campaign(campaign, file)
    return file.getvalue()


def imported(content, admin=False):
    """The GM of the new campaign, and what they were told."""
    done = import_campaign(io.BytesIO(content), UserFactory(), admin=admin)
    return Person(done.gm), done.notices


def parts_of(content):
    """Each line as a dict, with a picture's bytes under `content`."""
    file, parts = io.BytesIO(gzip.decompress(content)), []
    while line := file.readline():
        parts.append(json.loads(line))
        if parts[-1].get("part") == "picture":
            parts[-1]["content"] = file.read(parts[-1]["size"])
    return parts


def packed(parts):
    lines = (
        json.dumps({k: v for k, v in part.items() if k != "content"}).encode()
        + b"\n"
        + part.get("content", b"")
        for part in parts
    )
    return gzip.compress(b"".join(lines), 1)


def first(parts, part, **having):
    return next(each for each in parts if ({"part": part} | having).items() <= each.items())


def bomb(megabytes):
    heading = json.dumps({"kind": archive.KIND, "version": 1}).encode() + b"\n"
    return gzip.compress(heading) + gzip.compress(b" " * archive.MB) * megabytes


def row_counts():
    game = ("engine", "tables", "campaigns", "world", "shipyard", "voyages", "battles")
    return {m: m.objects.count() for m in apps.get_models() if m._meta.app_label in game}
