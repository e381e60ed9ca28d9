import pytest

from tables.loading import load_defaults
from tables.models import RollTableRow
from tables.models.kinds import ROLL_KINDS, RollKind
from tables.rules.effects import Takes, Word

OMENS = """low,high,title,text,effects,origin
1,2,Albatross,It follows all day.,,house
3,5,Red dawn,,dead 1d4,book
6,6,Corposant,,dead 1; mast,house
"""


@pytest.fixture
def omens(db, tmp_path, monkeypatch):
    """The default table of a kind that no app declares, so these tests outlive any app's rows."""
    file = tmp_path / "omens-defaults.csv"
    file.write_text(OMENS)
    words = {"dead": Word("{} crew die", (Takes.DICE,)), "mast": Word("a mast is lost")}
    monkeypatch.setitem(ROLL_KINDS, "omens", RollKind("omens", "Omens", "V14", "1d6", words, file))
    load_defaults()
    return RollTableRow.objects.get(key="omens")
