"""No screen or action of play goes through a campaign's whole history."""

import re

import pytest
from django.db import connection

from tests.battles.support import Fray
from tests.voyages.support import Trip

GROWING = re.compile(r"engine_(event|step|touch|concern)|shiprow|voyagerow|battlerow")
pytestmark = pytest.mark.skipif(connection.vendor != "sqlite", reason="Of SQLite's own plans.")


def plans_of(play):
    """Each step that reads a growing table, with its query."""
    queries = {}

    def note(execute, sql, values, *more):
        queries[sql] = values
        return execute(sql, values, *more)

    with connection.execute_wrapper(note):
        play()
    with connection.cursor() as cursor:
        return [
            (step, sql)
            for sql, values in queries.items()
            if sql.startswith(("SELECT", "UPDATE", "DELETE"))
            for *_, step in cursor.execute(f"EXPLAIN QUERY PLAN {sql}", values).fetchall()
            if GROWING.search(step) or ("TEMP B-TREE" in step and "engine_event" in sql)
        ]


def _newest(step, sql):
    return "_newest" in step and "LIMIT" in sql


def test_every_query_narrows_by_more_than_the_campaign_or_takes_only_the_newest(gm, player):
    voyage, fray = Trip((0, 1000)).save(gm.campaign), Fray(gm)

    def play():
        for who in (player, gm):
            for page in ("campaign", "journal", "shipyard:fleet", "voyages:list", "battles:list"):
                who.get(page)
            who.get("shipyard:ship", fray.petrel.id)
            who.get("battles:battle", fray.id)
            who.get("voyages:voyage", voyage)
            who.get("shipyard:chest")
        gm.do("voyages:sail", voyage)
        gm.undo()
        gm.get("voyages:voyage", voyage)
        gm.get("campaign")
        fray.do("play_out")

    steps = plans_of(play)
    assert len(steps) > 20
    wide = [
        (step, sql)
        for step, sql in steps
        if step.startswith(("SCAN", "USE TEMP"))
        or (step.endswith("(campaign_id=?)") and not _newest(step, sql))
    ]
    assert wide == []


@pytest.mark.parametrize("page", ["voyages:log", "journal"])
def test_the_history_of_one_subject_is_read_in_order_from_its_own_index(gm, page):
    voyage = Trip((0, 1000)).save(gm.campaign)
    ids = [voyage] if page == "voyages:log" else []
    steps = plans_of(lambda: gm.get(page, *ids, about=voyage))
    concerns, events = (step for step, sql in steps if "engine_concern" in sql)
    assert "entity=?" in concerns and "rowid=?" in events
