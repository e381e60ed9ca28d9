"""A GM's pages for roll tables: making one, editing it, and saying where it is used."""

from typing import Any
from uuid import UUID

from django.http import HttpRequest

from campaigns.actions.options import roll_on
from campaigns.actions.tables import revise
from campaigns.viewer import Viewer
from engine.actions.runner import Done
from engine.core.names import named
from engine.core.state import Refusal, refusals_at
from engine.screens import Go, Screen, command, page, valid
from engine.viewer import For
from tables import display, house
from tables.forms import PasteForm, RollTableForm, SpreadsheetForm, glossary, row_form
from tables.models import RollResultRow, RollTableRow
from tables.models.kinds import ROLL_KINDS
from tables.models.rows import free_key
from tables.spreadsheets.columns import columns_of
from tables.spreadsheets.editable import RollRows
from tables.spreadsheets.importing import plan_import
from voyages.display.prep import suggested_effects
from voyages.display.regions import where_rolled
from voyages.models import ENCOUNTERS
from weathergage.forms import EVERYWHERE, NewTableForm, UseForm
from weathergage.views.house_tables import get_row, preview_sheet
from world.actions.belts import name_table


@page(For.GM)
def new(request: HttpRequest, viewer: Viewer) -> Screen:
    kind = ROLL_KINDS.get(request.GET.get("kind", ""), ENCOUNTERS)
    context = {
        "kind": kind,
        "kinds": [(each.key, each.name) for each in ROLL_KINDS.values()],
        "use": UseForm(viewer, kind.key),
        "glossary": glossary(kind.vocabulary),
        "NewTableForm": NewTableForm,
        "PasteForm": PasteForm,
    }
    return Screen("tables/new_rolls.html", context)


@command(For.GM)
def add(request: HttpRequest, viewer: Viewer) -> Go:
    kind = ROLL_KINDS.get(request.POST.get("kind", ""), ENCOUNTERS)
    table = _new_table(request, viewer, RollTableRow(kind=kind.key, dice=kind.dice))
    where = valid(UseForm(viewer, kind.key, request.POST)).cleaned_data["where"]
    table.results = []
    sheet = valid(PasteForm(request.POST)).sheet(table)
    with refusals_at("pasted"):
        plan = plan_import(RollRows(table), sheet)
    revise(viewer, house.imported(viewer.tables, plan))
    said = [f"{table.name} has {len(sheet.rows):,} rows, on {table.dice}."]
    said += [f"“{each}” was not taken for a row, and is left out." for each in sheet.ignored[:5]]
    _use(viewer, table, where)
    return Go(viewer.url("roll_table", table.key), Done(notices=[" ".join(said)]))


@command(For.GM)
def copy(request: HttpRequest, viewer: Viewer, rolls: str) -> Go:
    table = _new_table(request, viewer, get_row(viewer, RollTableRow, rolls))
    revise(viewer, house.plan_change(viewer.tables, [table]))
    said = f"{table.name} is this campaign's own. Nothing rolls on it yet."
    return Go(viewer.url("roll_table", table.key), Done(notices=[said]))


def _new_table(request: HttpRequest, viewer: Viewer, like: RollTableRow) -> Any:
    table = house.draft(viewer.tables, like)
    table.name = valid(NewTableForm(request.POST)).cleaned_data["name"]
    table.key, table.retired = free_key(table.name, table.taken_keys()), False
    if twin := named(table.rows_of(RollTableRow), table.name):
        raise Refusal(f"There is a roll table named {twin.name} already.", "name")
    return table


def _form(viewer: Viewer, table: RollTableRow, data: Any = None) -> Any:
    fixed = ("kind", "dice") if table.roll_kind.fixed_dice else ("kind",)
    return row_form(house.draft(viewer.tables, table), data, RollTableForm, *fixed)


@page(For.GM)
def edit(request: HttpRequest, viewer: Viewer, rolls: str) -> Screen:
    tables, saved = viewer.tables, get_row(viewer, RollTableRow, rolls)
    kind = saved.roll_kind
    context = {
        "saved": saved,
        "kind": kind,
        "marks": display.marks(tables, saved),
        "where": where_rolled(viewer).get(rolls, ""),
        "use": UseForm(viewer, kind.key),
        "form": _form(viewer, saved),
        "was": display.originals(tables, saved),
        "originals": display.original_results(tables, saved),
        "glossary": glossary(kind.vocabulary),
        "columns": columns_of(RollResultRow),
        "suggested": suggested_effects(viewer) if kind is ENCOUNTERS else [],
        "NewTableForm": NewTableForm,
        "PasteForm": PasteForm,
        "SpreadsheetForm": SpreadsheetForm,
    }
    return Screen("tables/rolls.html", context)


@command(For.GM)
def save(request: HttpRequest, viewer: Viewer, rolls: str) -> Done[Any]:
    form = valid(_form(viewer, get_row(viewer, RollTableRow, rolls), request.POST))
    revise(viewer, house.imported(viewer.tables, form.plan))
    return Done(notices=[f"{form.instance.name} is saved, for this campaign alone."])


@command(For.GM)
def preview_list(request: HttpRequest, viewer: Viewer, rolls: str) -> Done[Any]:
    table = house.draft(viewer.tables, get_row(viewer, RollTableRow, rolls))
    sheet = valid(PasteForm(request.POST)).sheet(table)
    with refusals_at("pasted"):
        return preview_sheet(viewer, RollRows(table), sheet)


@command(For.GM)
def use(request: HttpRequest, viewer: Viewer, rolls: str) -> Done[Any]:
    table = get_row(viewer, RollTableRow, rolls)
    if not (where := valid(UseForm(viewer, table.kind, request.POST)).cleaned_data["where"]):
        raise Refusal("Choose where it is rolled.", "where")
    _use(viewer, table, where)
    return Done(notices=[f"{table.name} is rolled from now on."])


def _use(viewer: Viewer, table: RollTableRow, where: str) -> None:
    if where == EVERYWHERE:
        roll_on(viewer, {table.kind: table.key})
    elif where:
        name_table(viewer, UUID(where), table.key)
