"""The designer, for a new ship, a saved design or a refit; and what its form can be sent to."""

from collections.abc import Callable
from typing import Any
from uuid import UUID

from django.http import Http404, HttpRequest, QueryDict
from msgspec.structs import replace

from campaigns.journal.door import Done
from campaigns.rules.state import Refusal
from campaigns.screens import For, Go, Invalid, Notice, Screen, command, page, site_url, valid
from campaigns.viewer import Viewer
from shipyard import tables
from shipyard.actions import designs, yard
from shipyard.display import ships
from shipyard.display import yard as display
from shipyard.display.sheets import effects_of
from shipyard.forms.plans import PickerForm, PlanForm, field_values
from shipyard.rules import plans
from shipyard.rules.catalogue import Catalogue
from shipyard.rules.crew import Crew
from shipyard.rules.loadouts import outfit
from shipyard.rules.plans import Plan, build, plan_of
from shipyard.rules.ship import Ship

FIRST_HULL = "medium-sloop"


@page(For.MEMBERS)
def new(request: HttpRequest, viewer: Viewer) -> Screen:
    catalogue = tables.catalogue()
    hull = catalogue.hulls.get(FIRST_HULL) or next(iter(catalogue.hulls.values()), None)
    plan = Plan(hull=hull.key, crew=Crew(hull.full_crew)) if hull else Plan(hull="")
    return _designer(viewer, catalogue, plan)


@page(For.MEMBERS)
def like(request: HttpRequest, viewer: Viewer, ship_id: UUID) -> Screen:
    """A new ship, to the plan of one afloat."""
    return _designer(viewer, tables.catalogue(), plan_of(ships.get_known(viewer, ship_id)))


@page(For.MEMBERS)
def design(request: HttpRequest, viewer: Viewer, design_id: UUID) -> Screen:
    saved = display.get_design(viewer, design_id)
    link = site_url(request, viewer.url("shipyard:design", design_id))
    return _designer(viewer, tables.catalogue(), saved.plan, design=saved, link=link)


@page(For.MEMBERS)
def refit(request: HttpRequest, viewer: Viewer, ship_id: UUID) -> Screen:
    ship = ships.get_known(viewer, ship_id)
    return _designer(viewer, tables.catalogue(), plan_of(ship), ship)


def _designer(
    viewer: Viewer, catalogue: Catalogue, plan: Plan, ship: Ship | None = None, **more: Any
) -> Screen:
    offered = plans.on_offer(catalogue, ship)
    if not (ship or offered.hulls):
        return Screen("shipyard/no_hulls.html")
    plan, dropped = plans.still_offered(plan, offered) if ship is None else (plan, [])
    after = build(plan, catalogue, ship)
    rivals = ships.visible(viewer, fate="") if viewer.is_gm else []
    context = {
        "ship": ships.card(viewer, ship) if ship else None,
        "design": None,
        "dropped": dropped,
        "plan": plan,
        "values": field_values(plan),
        "offered": offered,
        "effects_of": effects_of,
        "loadouts": [] if ship else tables.loadouts().values(),
        "picker": display.picker(catalogue.hulls, plan.hull, (), {}),
        "draft": display.draft(
            viewer, ship, after if ship else replace(after, party=True), catalogue.prices
        ),
        "opponents": [(each.id, each.name) for each in rivals if not ship or each.id != ship.id],
        "PlanForm": PlanForm,
        "PickerForm": PickerForm,
    }
    return Screen("shipyard/designer.html", context | more)


@page(For.MEMBERS)
def hulls(request: HttpRequest, viewer: Viewer) -> Screen:
    form = PickerForm(request.GET, viewer.options.currency)
    notices = [] if form.is_valid() else Invalid(form).notices
    chosen, compare = request.GET.get("hull", ""), request.GET.getlist("compare")
    picker = display.picker(tables.hulls(), chosen, compare, form.cleaned_data)
    return Screen(
        "shipyard/picker_reply.html", {"picker": picker, "notices": notices}, fragment=True
    )


@page(For.MEMBERS)
def draft(request: HttpRequest, viewer: Viewer) -> Screen:
    """The ship that the designer's fields describe, after the `helper` that was pressed, if any."""
    data = request.GET
    before = ships.get_known(viewer, _ship_id(data)) if data.get("ship") else None
    form = PlanForm(data, tables.catalogue(), before)
    context: dict[str, Any] = {"draft": None, "values": None, "notices": []}
    try:
        plan = valid(form).plan()
        if data.get("helper") == "hull" and before is None:
            plan = plans.for_new_hull(plan, form.catalogue.hulls[plan.hull])
        after = build(plan, form.catalogue, before)
        if helper := _HELPERS.get(data.get("helper", "")):
            after = helper(after, form, viewer)
            context["values"] = field_values(plan_of(after))
        if before is None:
            after = replace(after, party=form.cleaned_data["owner"] != "gm")
        waived = data.getlist("waived")
        context["draft"] = display.draft(viewer, before, after, form.catalogue.prices, waived)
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
    loadout = tables.loadouts().get(form.data.get("loadout", ""))
    if loadout is None or form.ship:
        raise Refusal("Choose a loadout.", "loadout")
    ready = plan_of(outfit(ship.fit.hull, loadout, form.catalogue, viewer.options))
    kept = plan_of(ship)
    return build(replace(ready, modifications=kept.modifications, cargo=kept.cargo), form.catalogue)


_HELPERS: dict[str, Callable[[Ship, PlanForm, Viewer], Ship]] = {
    "hull": lambda ship, form, viewer: ship,
    "loadout": _from_loadout,
    "gunners": lambda ship, form, viewer: plans.manned(ship),
    "provisions": lambda ship, form, viewer: plans.provisioned(ship, form.cleaned_data["days"]),
    "shot": lambda ship, form, viewer: plans.with_shot(ship, form.cleaned_data["broadsides"]),
}


def _plan_form(request: HttpRequest, viewer: Viewer, ship_id: UUID | None = None) -> PlanForm:
    ship = ships.get_known(viewer, ship_id) if ship_id else None
    return valid(PlanForm(request.POST, tables.catalogue(), ship))


@command(For.GM)
def launch(request: HttpRequest, viewer: Viewer) -> Go:
    form = _plan_form(request, viewer)
    name, party = form.cleaned_data["name"], form.cleaned_data["owner"] != "gm"
    done = yard.launch(viewer, form.plan(), name, party, **form.terms())
    return Go(viewer.url("shipyard:ship", done.result))


@command(For.GM)
def commit_refit(request: HttpRequest, viewer: Viewer, ship_id: UUID) -> Go:
    form = _plan_form(request, viewer, ship_id)
    yard.refit(viewer, ship_id, form.plan(), **form.terms())
    return Go(viewer.url("shipyard:ship", ship_id))


@command(For.MEMBERS)
def propose(request: HttpRequest, viewer: Viewer, ship_id: UUID) -> Go:
    form = _plan_form(request, viewer, ship_id)
    yard.propose(viewer, ship_id, form.plan(), form.cleaned_data["note"])
    return Go(viewer.url("shipyard:ship", ship_id))


@command(For.MEMBERS)
def save_design(
    request: HttpRequest, viewer: Viewer, design_id: UUID | None = None
) -> Done[Any] | Go:
    form = _plan_form(request, viewer)
    plan = form.plan()
    name = form.cleaned_data["name"] or build(plan, form.catalogue).name
    done = designs.save_design(viewer, name, plan, form.cleaned_data["shared"], design_id)
    if design_id:
        return Done(notices=["The design is saved."])
    return Go(viewer.url("shipyard:design", done.result))


@command(For.MEMBERS)
def delete_design(request: HttpRequest, viewer: Viewer, design_id: UUID) -> Done[Any]:
    return designs.delete_design(viewer, design_id)
