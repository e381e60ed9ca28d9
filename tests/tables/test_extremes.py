"""Whatever figures the admin accepts, a ship can be built from them and shown."""

from uuid import uuid4

from django.core.exceptions import ValidationError
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from campaigns.rules.options import Options
from campaigns.spreadsheets.columns import Figure, columns_of, form_field
from shipyard import tables
from shipyard.display.ships import card
from shipyard.models import CannonRow, HullRow, LoadoutRow, ModificationRow
from shipyard.rules.budgets import warnings
from shipyard.rules.catalogue import MODIFICATION_EFFECTS
from shipyard.rules.loadouts import outfit
from shipyard.rules.plans import build, manned, plan_of

EFFECTS = [
    f"{name} {amount}"
    for name, word in MODIFICATION_EFFECTS.items()
    for amount in (-1000, -90, 1000)
    if word.takes
]


def edit(row, column, value):
    """Save it if the admin would."""
    setattr(row, column, value)
    try:
        row.full_clean()
    except ValidationError:
        row.refresh_from_db()
    row.save()


def extremes(model):
    figures = {column.name: form_field(column) for column in columns_of(model)}
    limits = [
        (name, limit)
        for name, field in figures.items()
        if isinstance(field, Figure)
        for limit in (field.least, field.most)
    ]
    return st.lists(st.sampled_from(limits), min_size=3, max_size=12)


@given(extremes(HullRow), extremes(CannonRow), extremes(LoadoutRow), st.sampled_from(EFFECTS))
def test_any_accepted_figures_make_a_ship(gm, hull, cannon, loadout, effect):
    for row, changes in (
        (HullRow.objects.get(key="cog"), hull),
        (CannonRow.objects.get(key="long-8"), cannon),
        (LoadoutRow.objects.get(key="pirate"), loadout),
        (ModificationRow.objects.get(key="ram"), [("effects", effect)]),
    ):
        for column, value in changes:
            edit(row, column, value)
    catalogue = tables.catalogue()
    ready = outfit(catalogue.hulls["cog"], tables.loadouts()["pirate"], catalogue, Options())
    ship = manned(build(replace(plan_of(ready), modifications=("ram",)), catalogue))
    assert card(gm.viewer, replace(ship, id=uuid4())).figures.hits >= 1
    assert "S8" not in [rule for _, rule in warnings(ship, Options())]
