"""A GM's pages for the house tables: all of them, a table of named rows, and one row."""

from collections import Counter
from dataclasses import replace
from typing import Any

import msgspec
from django.core import signing
from django.http import Http404, HttpRequest, HttpResponse

from campaigns.actions.options import roll_on
from campaigns.actions.tables import revise
from campaigns.viewer import Viewer
from engine.actions.runner import Done
from engine.core.state import Refusal, refusals_at
from engine.http import attachment
from engine.screens import Go, Screen, command, page, valid
from engine.viewer import For
from tables import display, house, house_files
from tables.forms import HouseFileForm, SpreadsheetForm, fingerprint, glossary, row_form
from tables.models import RollTableRow, TableRow
from tables.models.house import house_models
from tables.models.kinds import ROLL_KINDS, ROW_KINDS
from tables.models.rows import free_key
from tables.rules.house import ROLLS
from tables.spreadsheets.changes import ImportResult
from tables.spreadsheets.columns import columns_of, listed_columns
from tables.spreadsheets.editable import EditableTable, NamedRows, RollRows
from tables.spreadsheets.exporting import download
from tables.spreadsheets.importing import plan_import
from tables.spreadsheets.sheets import Spreadsheet
from voyages.display.regions import where_rolled

Choices = dict[str, str]


def get_row(viewer: Viewer, model: type[TableRow], key: str) -> Any:
    if key not in viewer.tables.rows[model]:
        raise Http404
    return viewer.tables.rows[model][key]


def _model(table: str) -> type[TableRow]:
    if table == ROLLS or table not in house_models():
        raise Http404
    return house_models()[table]


@page(For.GM)
def all_tables(request: HttpRequest, viewer: Viewer) -> Screen:
    tables, places = viewer.tables, where_rolled(viewer)
    own = Counter(entry.table for entry in tables.house.values())
    context = {
        "named": [
            (key, model.title(), model.about, own[key])
            for key, model in sorted(house_models().items(), key=lambda each: each[1].fixed)
            if key != ROLLS
        ],
        "rolls": [
            (table, display.marks(tables, table), places.get(table.key, ""))
            for kind in sorted(ROLL_KINDS.values(), key=lambda kind: not kind.secret)
            for table in tables.of_kind(kind).values()
            if tables.is_house(table)
            or table.key in (*places, *viewer.options.own_tables)
            or not table.retired
        ],
        "any_own": bool(own),
        "HouseFileForm": HouseFileForm,
    }
    return Screen("tables/all.html", context)


@page(For.GM)
def table(request: HttpRequest, viewer: Viewer, table: str) -> Screen:
    model = _model(table)
    context = {
        "table": table,
        "model": model,
        "title": model.title(),
        "listed": listed_columns(model),
        "columns": columns_of(model, house=True),
        "rows": display.listed_rows(viewer.tables, model),
        "SpreadsheetForm": SpreadsheetForm,
    }
    return Screen("tables/table.html", context)


@page(For.GM)
def row(request: HttpRequest, viewer: Viewer, table: str, key: str = "") -> Screen:
    """With no key it is a new row, which may start `like` another."""
    model, tables = _model(table), viewer.tables
    if model.fixed and not key:
        raise Http404
    saved = get_row(viewer, model, key) if key else None
    draft = house.draft(
        tables, saved or tables.rows[model].get(request.GET.get("like", "")) or model()
    )
    if not saved:
        draft.key, draft.name, draft.origin, draft.retired = "", "", model().origin, False
    context = {
        "table": table,
        "title": model.title(),
        "what": model._meta.verbose_name,
        "saved": saved,
        "marks": display.marks(tables, saved) if saved else [],
        "originals": display.originals(tables, saved) if saved else {},
        "form": row_form(draft),
        "glossary": glossary(model.vocabulary),
    }
    return Screen("tables/row.html", context)


@command(For.GM)
def save_row(request: HttpRequest, viewer: Viewer, table: str, key: str = "") -> Go:
    model, tables = _model(table), viewer.tables
    draft = house.draft(tables, get_row(viewer, model, key) if key else model())
    valid(row_form(draft, request.POST))
    draft.key = draft.key or free_key(draft.name, draft.taken_keys())
    revise(viewer, house.plan_change(tables, [draft]))
    said = f"{draft.name} is saved, for this campaign alone."
    return Go(viewer.url("house_table", table), Done(notices=[said]))


@command(For.GM)
def put_back(request: HttpRequest, viewer: Viewer, table: str, key: str) -> Go:
    """A changed row is the site's again, and an added one is deleted."""
    tables = viewer.tables
    found = get_row(viewer, RollTableRow if table == ROLLS else _model(table), key)
    original = tables.original(found)
    if not tables.is_house(found):
        raise Refusal(f"{found.name} is as the site has it already.")
    if table == ROLLS and not original and (where := where_rolled(viewer).get(key)):
        raise Refusal(f"{found.name} is still rolled {where}. Choose another table there first.")
    revise(viewer, house.plan_change(tables, drop=[found]))
    said = f"{original.name} is as the site has it." if original else f"{found.name} is deleted."
    back = viewer.url("house_tables") if table == ROLLS else viewer.url("house_table", table)
    return Go(back, Done(notices=[said]))


def _editable(viewer: Viewer, table: str) -> EditableTable:
    """A roll table's key is never that of a table of named rows."""
    if table in house_models() and table != ROLLS:
        return NamedRows(ROW_KINDS[table], viewer.tables)
    return RollRows(get_row(viewer, RollTableRow, table))


@page(For.GM)
def export(request: HttpRequest, viewer: Viewer, table: str, file_format: str) -> HttpResponse:
    return download(_editable(viewer, table), file_format)


@command(For.GM)
def preview_file(request: HttpRequest, viewer: Viewer, table: str) -> Done[Any]:
    editable, form = _editable(viewer, table), valid(SpreadsheetForm(request.POST, request.FILES))
    with refusals_at("file"):
        return preview_sheet(viewer, editable, form.sheet(editable))


def preview_sheet(viewer: Viewer, editable: EditableTable, sheet: Spreadsheet) -> Done[Any]:
    plan = plan_import(editable, sheet)
    change = house.imported(viewer.tables, plan)
    house.tables_after(viewer.tables, change)
    back = viewer.url(
        "roll_table" if isinstance(editable, RollRows) else "house_table", editable.key
    )
    return _preview(viewer, change, plan.result, back, sheet.ignored)


def _preview(
    viewer: Viewer,
    change: house.Change,
    result: ImportResult,
    back: str,
    ignored: tuple[str, ...] = (),
    chosen: Choices | None = None,
) -> Done[Any]:
    """Its form carries the change itself, so nothing waits on the server for an answer."""
    carried = msgspec.to_builtins((change, chosen or {}, str(result), back))
    signed = signing.dumps(carried, salt=viewer.url("house_tables"), compress=True)
    rolled = [
        it.name for it in change.put if it.table == ROLLS and it.key in (chosen or {}).values()
    ]
    shown = {"result": result, "ignored": ignored, "rolled": rolled, "back": back}
    return Done(once=shown | {"change": signed, "key": fingerprint(signed)})


@command(For.GM)
def confirm(request: HttpRequest, viewer: Viewer) -> Go:
    try:
        carried = signing.loads(request.POST.get("change", ""), salt=viewer.url("house_tables"))
    except signing.BadSignature:
        raise Refusal("That preview is not of these tables. Choose the file again.") from None
    change, chosen, result, back = msgspec.convert(carried, tuple[house.Change, Choices, str, str])
    done = revise(viewer, change)
    if chosen:
        roll_on(viewer, chosen)
    return Go(back, replace(done, notices=[f"Imported: {result}."]))


@page(For.GM)
def save_all(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    content = house_files.write(viewer.tables, viewer.options.roll_tables)
    return attachment(f"{viewer.campaign.name} house tables", "json", "application/json", content)


@command(For.GM)
def preview_all(request: HttpRequest, viewer: Viewer) -> Done[Any]:
    file = valid(HouseFileForm(request.POST, request.FILES)).cleaned_data["file"]
    with refusals_at("file"):
        saved = house_files.read(file)
        change, result = house_files.loading(viewer.tables, saved)
    held = {(str(it.cells["kind"]), it.key) for it in change.put if it.table == ROLLS}
    chosen = dict(held & saved.roll_tables.items())
    return _preview(viewer, change, result, viewer.url("house_tables"), chosen=chosen)
