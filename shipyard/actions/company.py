"""A ship's people: shore leave, the GM's word on their mood (C1), and prisoners (T5)."""

from uuid import UUID

from msgspec.structs import replace

from campaigns.context import ActionContext
from engine.actions.runner import action
from engine.core.state import Refusal
from engine.core.words import count
from engine.viewer import For
from shipyard.actions.budgets import within_budget
from shipyard.actions.calendar import catch_up
from shipyard.actions.chest import pay, post
from shipyard.actions.common import afloat, owner
from shipyard.actions.harbour import begin_business, begin_port_business
from shipyard.rules import mood
from shipyard.rules.company import Mood, Release
from shipyard.rules.crew import Crew
from world.queries.markets import life_aboard, tariff
from world.rules.goods import Rates


def require_life_aboard(ctx: ActionContext) -> Rates:
    if rates := life_aboard(ctx.campaign):
        return rates
    raise Refusal("Life aboard is off in this campaign's options.")


@action("shipyard.give_leave", For.MEMBERS)
def give_leave(ctx: ActionContext, ship_id: UUID) -> None:
    rates, ship = (
        require_life_aboard(ctx),
        begin_port_business(ctx, ship_id, "shore leave", in_port=True),
    )
    party = owner(ctx, ship)
    if cause := mood.no_leave(ship):
        raise Refusal(cause)
    price, ship = mood.leave_price(ship, rates), ship.after(int(rates.leave_days))
    ctx.say(f"Her hands are ashore until {ctx.viewer.day(ship.date)}.")
    ctx.put(mood.cheered(mood.counted(ship, rested=True), "shore leave", ctx.roller, Mood.WILLING))
    pay(ctx, party.id, price, ctx.label)


@action("shipyard.set_mood", For.GM, overrules=True)
def set_mood(ctx: ActionContext, ship_id: UUID, wanted: Mood, reason: str = "") -> None:
    require_life_aboard(ctx)
    ship = afloat(ctx, ship_id)
    ctx.begin(f"The mood aboard {ship.name}", ship.id)
    changed = mood.with_mood(ship, wanted, reason.rstrip(".") or "the GM's word", ctx.roller)
    if changed == ship:
        raise Refusal(f"Nothing changes: {ship.name}'s crew are as before.", "mood")
    ctx.put(changed)


@action("shipyard.release_prisoners", For.MEMBERS)
def release_prisoners(ctx: ActionContext, ship_id: UUID, many: int, how: Release) -> None:
    """Even a hostile port takes its own people back."""
    [ship] = catch_up(ctx, begin_business(ctx, ship_id, "prisoners"))
    party = owner(ctx, ship)
    if not 0 < many <= ship.prisoners:
        raise Refusal(f"She holds {count(ship.prisoners, 'prisoner')}.", "many")
    if how is not Release.SIGN and not ship.in_harbour:
        raise Refusal(f"{ship.name} is not in a port, so that has to wait.", "how")
    crew = ship.crew - Crew(passengers=many) + Crew(sailors=many if how is Release.SIGN else 0)
    freed = replace(ship, crew=crew, prisoners=ship.prisoners - many)
    ctx.put(within_budget(ctx, ship, freed, ""))
    done = {Release.RANSOM: "Ransomed", Release.LAND: "Put ashore", Release.SIGN: "Signed on"}
    ctx.say(f"{done[how]}: {count(many, 'prisoner')}.")
    if how is Release.RANSOM:
        dollars = tariff(ctx.campaign).rates.ransom(many)
        post(ctx, party.id, dollars, f"Ransom of {count(many, 'prisoner')}")
