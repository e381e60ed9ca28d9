"""An upgrade is all or nothing, on either database."""

import re
from pathlib import Path

import pytest

OLDEST = Path(__file__).parents[2] / "fixtures" / "1.0.0" / "site.zip"
LATER = ("--settings", "tests.weathergage.backup.upgrade.settings")
DUMP = """
from hashlib import sha256
from django.db import connection
with connection.cursor() as cursor:
    for table in sorted(connection.introspection.table_names()):
        cursor.execute(f'SELECT * FROM "{table}"')
        rows = repr(sorted(map(repr, cursor.fetchall())))
        print(table, [each[0] for each in cursor.description], sha256(rows.encode()).hexdigest())
"""


def dump(site):
    return site.say("shell", "-v", 0, "-c", DUMP)


@pytest.fixture
def old_site(make_site):
    site = make_site()
    site.say("restore", OLDEST)
    return site


@pytest.mark.parametrize(
    ("failure", "cause"),
    [("exception", "A row makes no sense"), ("query", "not.null"), ("foreign key", "foreign key")],
)
def test_a_migration_that_fails_after_others_leaves_everything_as_it_was(old_site, failure, cause):
    before = dump(old_site)
    old_site.environment["FAILURE"] = failure
    said = old_site.refusal("serve", "--port", 0, *LATER)
    assert "could not be upgraded, so it was left as it was" in said
    assert re.search(cause, said, re.IGNORECASE)
    assert dump(old_site) == before


def test_an_upgrade_that_is_cut_off_changes_nothing_and_the_next_start_finishes_it(old_site):
    before = dump(old_site)
    old_site.environment["FAILURE"] = "power cut"
    assert old_site.run("campaign", *LATER, "list").returncode == 1
    assert dump(old_site) == before

    del old_site.environment["FAILURE"]
    assert "Upgraded" in old_site.say("campaign", *LATER, "list")
    assert re.findall(r"^upgrade_\w+", dump(old_site), re.MULTILINE) == ["upgrade_new"]


def test_foreign_keys_are_enforced_again_after_an_upgrade(make_site):
    script = (
        "from weathergage import startup; from django.db import connection; startup.prepare();"
        "print(*connection.cursor().execute('PRAGMA foreign_keys').fetchone())"
    )
    assert make_site(sqlite=True).say("shell", "-v", 0, "-c", script) == "1\n"


def test_a_site_that_is_not_yet_upgraded_is_backed_up_as_it_is(old_site, make_site, tmp_path):
    old_site.say("backup", tmp_path / "again.zip")
    other = make_site()
    other.say("restore", tmp_path / "again.zip")
    # The times at which the migrations were applied are each database's own.
    dumps = [re.sub(r"django_migrations .*", "", dump(site)) for site in (old_site, other)]
    assert dumps[0] == dumps[1]
    assert "[ ] 0002" in other.say("showmigrations", "campaigns")
    assert not list(other.folder.glob("backups/.draft-*"))
