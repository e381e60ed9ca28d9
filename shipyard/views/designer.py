"""The designer, for a new ship, a saved design or a refit; and what its form can be sent to."""

from collections.abc import Callable
from typing import Any
from uuid import UUID

from django.http import Http404, HttpRequest, QueryDict
from msgspec.structs import replace

from campaigns.display.company import parties
from campaigns.forms.parties import PartyForm
from campaigns.rules.party import FIRST_PARTY
from campaigns.viewer import Viewer
from engine.actions.runner import Done
from engine.core.state import Refusal
from engine.http import site_url
from engine.screens import Go, Invalid, Notice, Screen, command, page, valid
from engine.viewer import For
from shipyard import tables
from shipyard.actions import designs, refit_proposals, yard
from shipyard.display import ships
from shipyard.display import yard as display
from shipyard.display.sheets import effects_of
from shipyard.forms.plans import NEW_LOTS, PickerForm, PlanForm, field_values, lot_key
from shipyard.rules import plans, port
from shipyard.rules.catalogue import Catalogue
from shipyard.rules.crew import Crew
from shipyard.rules.loadouts import outfit
from shipyard.rules.plans import Plan, build, plan_of
from shipyard.rules.ship import Ship
from shipyard.views.fleet import sheet_screen

FIRST_HULL = "medium-sloop"


@page(For.MEMBERS)
def new(request: HttpRequest, viewer: Viewer) -> Screen:
    catalogue = tables.catalogue(viewer.tables)
    hull = catalogue.hulls.get(FIRST_HULL) or next(iter(catalogue.hulls.values()), None)
    plan = Plan(hull=hull.key, crew=Crew(hull.full_crew)) if hull else Plan(hull="")
    asked = PartyForm(request.GET)
    party = asked.cleaned_data["party"] if asked.is_valid() else FIRST_PARTY
    return _designer(viewer, catalogue, plan, party=party)


@page(For.MEMBERS)
def like(request: HttpRequest, viewer: Viewer, ship_id: UUID) -> Screen:
    """A new ship, to the plan of one afloat."""
    plan = plan_of(ships.get_known(viewer, ship_id))
    plan = replace(plan, cargo=()) if viewer.options.markets else plan
    return _designer(viewer, tables.catalogue(viewer.tables), plan)


@page(For.MEMBERS)
def design(request: HttpRequest, viewer: Viewer, design_id: UUID) -> Screen:
    saved = display.get_design(viewer, design_id)
    link = site_url(request, viewer.url("shipyard:design", design_id))
    return _designer(
        viewer,
        tables.catalogue(viewer.tables),
        saved.plan,
        party=saved.owner,
        design=saved,
        link=link,
    )


@page(For.MEMBERS)
def refit(request: HttpRequest, viewer: Viewer, ship_id: UUID) -> Screen:
    ship = ships.get_known(viewer, ship_id)
    if ship.fate:
        return sheet_screen(request, viewer, ship)
    return _designer(viewer, tables.catalogue(viewer.tables), plan_of(ship), ship, party=ship.party)


def _designer(
    viewer: Viewer,
    catalogue: Catalogue,
    plan: Plan,
    ship: Ship | None = None,
    party: UUID | None = FIRST_PARTY,
    **more: Any,
) -> Screen:
    offered = plans.on_offer(catalogue, ship)
    if not (ship or offered.hulls):
        return Screen("shipyard/no_hulls.html")
    plan, dropped = plans.still_offered(plan, offered) if ship is None else (plan, [])
    if party and party != FIRST_PARTY and party not in parties(viewer):
        # A design outlives the undoing of its party.
        party = FIRST_PARTY
    after = build(plan, catalogue, ship)
    rivals = ships.visible(viewer, fate="") if viewer.is_gm else []
    yards = [] if ship else display.yards(viewer)
    drafted, built_at = replace(after, party=party), yards[0][0] if yards else None
    context = {
        "ship": ships.card(viewer, ship) if ship else None,
        "parties": parties(viewer),
        "design": None,
        "dropped": dropped,
        "plan": plan,
        "values": field_values(plan),
        "lot_keys": [*map(lot_key, plan.cargo), *NEW_LOTS],
        "offered": offered,
        "effects_of": effects_of,
        "loadouts": [] if ship else tables.loadouts(viewer.tables).values(),
        "picker": display.picker(catalogue.hulls, plan.hull, (), {}),
        "draft": display.draft(viewer, ship, drafted, catalogue.prices, (), built_at),
        "yards": yards,
        "opponents": [(each.id, each.name) for each in rivals if not ship or each.id != ship.id],
        "owner": display.owner_key(party),
        "owners": display.owners(viewer) if ship is None else [],
        "PlanForm": PlanForm,
        "PickerForm": PickerForm,
    }
    return Screen("shipyard/designer.html", context | more, ship.id if ship else None)


@page(For.MEMBERS)
def hulls(request: HttpRequest, viewer: Viewer) -> Screen:
    form = PickerForm(request.GET, viewer.options.currency)
    notices = [] if form.is_valid() else Invalid(form).notices
    chosen, compare = request.GET.get("hull", ""), request.GET.getlist("compare")
    picker = display.picker(tables.hulls(viewer.tables), chosen, compare, form.cleaned_data)
    return Screen(
        "shipyard/picker_reply.html", {"picker": picker, "notices": notices}, fragment=True
    )


@page(For.MEMBERS)
def draft(request: HttpRequest, viewer: Viewer) -> Screen:
    """The ship that the designer's fields describe, after the `helper` that was pressed, if any."""
    data = request.GET
    before = ships.get_known(viewer, _ship_id(data)) if data.get("ship") else None
    form = PlanForm(data, tables.catalogue(viewer.tables), before)
    context: dict[str, Any] = {"draft": None, "values": None, "notices": []}
    try:
        plan = valid(form).plan()
        if data.get("helper") == "hull" and before is None:
            hulls = form.catalogue.hulls
            plan = plans.for_new_hull(plan, hulls[plan.hull], hulls.get(data.get("was", "")))
        after = build(plan, form.catalogue, before)
        if helper := _HELPERS.get(data.get("helper", "")):
            typed, after = after, helper(after, form, viewer)
            if before and after == typed:
                context["notices"] = [Notice("She has that much already. A helper only tops up.")]
            context["values"] = field_values(plan_of(after))
        if before is None:
            after = replace(after, party=form.cleaned_data["owner"])
        terms = data.getlist("waived"), form.cleaned_data["yard"]
        context["draft"] = display.draft(viewer, before, after, form.catalogue.prices, *terms)
    except Invalid as invalid:
        context["notices"] = invalid.notices
    except Refusal as refusal:
        context["notices"] = [Notice(str(refusal), refusal.field, True)]
    return Screen("shipyard/draft_reply.html", context, fragment=True)


def _ship_id(data: QueryDict) -> UUID:
    try:
        return UUID(data.get("ship", ""))
    except ValueError:
        raise Http404 from None


def _from_loadout(ship: Ship, form: PlanForm, viewer: Viewer) -> Ship:
    loadout = tables.loadouts(viewer.tables).get(form.data.get("loadout", ""))
    if loadout is None or form.ship:
        raise Refusal("Choose a loadout.", "loadout")
    ready = plan_of(outfit(ship.fit.hull, loadout, form.catalogue, viewer.options))
    kept = plan_of(ship)
    chosen = replace(
        ready, modifications=kept.modifications, cargo=kept.cargo, boats=kept.boats or ready.boats
    )
    return build(chosen, form.catalogue)


# On the slipway a helper sets a figure. In a refit it only tops up, since the rest is paid for.
def _gunners(ship: Ship, form: PlanForm, viewer: Viewer) -> Ship:
    return plans.manned(ship, ship.crew.gunners if form.ship else 0)


def _provisions(ship: Ship, form: PlanForm, viewer: Viewer) -> Ship:
    days = form.cleaned_data["days"]
    return port.topped_up(ship, days=days) if form.ship else plans.provisioned(ship, days)


def _shot(ship: Ship, form: PlanForm, viewer: Viewer) -> Ship:
    many = form.cleaned_data["broadsides"]
    return port.topped_up(ship, broadsides=many) if form.ship else plans.with_shot(ship, many)


_HELPERS: dict[str, Callable[[Ship, PlanForm, Viewer], Ship]] = {
    "hull": lambda ship, form, viewer: ship,
    "loadout": _from_loadout,
    "gunners": _gunners,
    "provisions": _provisions,
    "shot": _shot,
}


def _plan_form(request: HttpRequest, viewer: Viewer, ship_id: UUID | None = None) -> PlanForm:
    ship = ships.get_known(viewer, ship_id) if ship_id else None
    return valid(PlanForm(request.POST, tables.catalogue(viewer.tables), ship))


@command(For.GM)
def launch(request: HttpRequest, viewer: Viewer) -> Go:
    form = _plan_form(request, viewer)
    name, party = form.cleaned_data["name"], form.cleaned_data["owner"]
    done = yard.launch(
        viewer, form.plan(), name, party, yard=form.cleaned_data["yard"], **form.terms()
    )
    return Go(viewer.url("shipyard:ship", done.result), done)


@command(For.GM)
def commit_refit(request: HttpRequest, viewer: Viewer, ship_id: UUID) -> Go:
    form = _plan_form(request, viewer, ship_id)
    done = yard.refit(viewer, ship_id, form.plan(), **form.terms())
    return Go(viewer.url("shipyard:ship", ship_id), done)


@command(For.MEMBERS)
def propose(request: HttpRequest, viewer: Viewer, ship_id: UUID) -> Go:
    form = _plan_form(request, viewer, ship_id)
    refit_proposals.propose(viewer.unquoted(), ship_id, form.plan(), form.cleaned_data["note"])
    told = Done[None](notices=["Your proposal is with the GM. You will be told the answer."])
    return Go(viewer.url("shipyard:ship", ship_id), told)


@command(For.MEMBERS)
def save_design(
    request: HttpRequest, viewer: Viewer, design_id: UUID | None = None
) -> Done[Any] | Go:
    form = _plan_form(request, viewer)
    plan = form.plan()
    name = form.cleaned_data["name"] or build(plan, form.catalogue).name
    shared, party = form.cleaned_data["shared"], form.cleaned_data["owner"]
    done = designs.save_design(
        viewer.unquoted(),
        name,
        plan,
        shared,
        design_id,
        party or (None if viewer.is_gm else FIRST_PARTY),
    )
    return done if design_id else Go(viewer.url("shipyard:design", done.result), done)


@command(For.MEMBERS)
def delete_design(request: HttpRequest, viewer: Viewer, design_id: UUID) -> Done[Any]:
    return designs.delete_design(viewer, design_id)
