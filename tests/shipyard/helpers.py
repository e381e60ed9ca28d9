from campaigns.rules.party import FIRST_PARTY
from shipyard.display.chest import get_party
from shipyard.forms.plans import field_values
from shipyard.models import ShipRow
from shipyard.rules.plans import plan_of


def now(person, ship):
    return ShipRow.find(person.campaign, ship.id)


def party(viewer):
    return get_party(viewer, FIRST_PARTY)


def chest(person):
    return party(person.viewer).chest


def fields_of(ship, **changes):
    """What the designer's form holds for a ship."""
    plan = plan_of(ship)
    return {"hull": plan.hull, "modifications": plan.modifications} | field_values(plan) | changes
