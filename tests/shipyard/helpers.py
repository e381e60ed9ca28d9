from shipyard.display.chest import party
from shipyard.forms.plans import field_values
from shipyard.models import ShipRow
from shipyard.rules.plans import plan_of


def now(person, ship):
    return ShipRow.find(person.campaign, ship.id)


def chest(person):
    return party(person.viewer).chest


def fields_of(ship, **changes):
    """What the designer's form holds for a ship."""
    plan = plan_of(ship)
    return {"hull": plan.hull, "modifications": plan.modifications} | field_values(plan) | changes
