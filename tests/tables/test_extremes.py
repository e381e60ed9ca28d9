"""Whatever figures the admin accepts, ships can be built from them, and battles fought."""

from itertools import cycle, islice
from uuid import uuid4

import pytest
from django.core.exceptions import ValidationError
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from battles.models import BattleRow
from campaigns.rules.options import Options
from shipyard import tables
from shipyard.display.ships import card
from shipyard.models import CannonRow, HullRow, LoadoutRow, ModificationRow, ShipRow
from shipyard.rules.budgets import warnings
from shipyard.rules.catalogue import MODIFICATION_EFFECTS
from shipyard.rules.loadouts import outfit
from shipyard.rules.plans import build, manned, plan_of
from tables.in_play import site_tables
from tables.models import RollResultRow
from tables.models.kinds import ROLL_KINDS
from tables.rules.effects import Takes
from tables.spreadsheets.columns import CellNumber, columns_of, form_field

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
        if isinstance(field, CellNumber)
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
    catalogue = tables.catalogue(site_tables())
    ready = outfit(
        catalogue.hulls["cog"], tables.loadouts(site_tables())["pirate"], catalogue, Options()
    )
    ship = manned(build(replace(plan_of(ready), modifications=("ram",)), catalogue))
    assert card(gm.viewer, replace(ship, id=uuid4())).figures.hits >= 1
    assert "S8" not in [rule for _, rule in warnings(ship, Options())]


@pytest.mark.parametrize(("number", "dice"), [("-1000", "0"), ("1000", "100d1000!+1000")])
@pytest.mark.parametrize("gun_by_gun", [False, True])
def test_any_accepted_effects_can_be_fought_with(gm, number, dice, gun_by_gun):
    amounts = {Takes.NUMBER: number, Takes.DICE: dice}
    for kind in ROLL_KINDS.values():
        phrases = cycle(
            " ".join([name, *(amounts.get(part, part[0]) for part in word.takes)])
            for name, word in kind.vocabulary.items()
        )
        for row in RollResultRow.objects.filter(table__key=kind.key):
            edit(row, "effects", "; ".join(islice(phrases, 8)))
    gm.set_options(gun_by_gun=gun_by_gun)
    gm.do("battles:start", own_hull="medium-sloop", hull="medium-sloop")
    [battle] = BattleRow.all(gm.campaign)
    for _ in range(16):
        if BattleRow.find(gm.campaign, battle.id).fighting:
            gm.do("battles:next_phase", battle.id)
    gm.read("battles:battle", battle.id)
    for ship in ShipRow.all(gm.campaign):
        assert min(ship.hits, ship.provisions, ship.crew.sailors, ship.crew.gunners) >= 0
