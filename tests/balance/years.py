"""A year of a simple trader's, or a simple pirate's, by the app's own rules and default tables."""

import copy
import datetime
import random
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cache

import msgspec
from django.contrib.auth.models import User
from msgspec.structs import replace

from battles.forecasts import callings_in_turn, company
from battles.rules import aftermath, muster, turn
from battles.rules.battle import Battle, Plunder, Quarter, Terms
from battles.rules.fight import Fight
from battles.rules.life import after_the_fight
from battles.tables import fighting_tables, figures
from campaigns.actions.people import create_campaign
from campaigns.rules.characters import Attribute
from campaigns.rules.checks import check
from campaigns.rules.options import FULL_CAMPAIGN
from campaigns.rules.party import FIRST_PARTY
from engine.core.roller import Roller
from shipyard import tables
from shipyard.queries import quay_at
from shipyard.rules import bills, deals, harbours, lading, mood, port
from shipyard.rules.crew import Crew
from shipyard.rules.loadouts import outfit
from shipyard.rules.ship import Sight
from tables.in_play import site_tables
from tests.support.factories import CharacterFactory
from voyages.display.runs import ranked_runs
from voyages.forecasts.pace import usual_pace
from voyages.queries.waters import winds_for, world_for
from voyages.rules import encounters, life, routes, sailing, sea_room
from voyages.rules.departure import depart
from voyages.rules.orders import Order, obey, orders
from voyages.rules.posts import best_posts
from voyages.rules.voyage import Posts, Stage, Voyage
from world.queries import markets
from world.queries.gazetteer import gazetteer
from world.rules.charts import EARTH
from world.rules.markets import Visit, untouched
from world.rules.runs import best_venture
from world.rules.usual import Sailer

CHART, DAYS = "caribbean", 365
WORKING_MONEY = 20_000
DAYS_OF_FOOD, BROADSIDES = 45, 20


class Setting:
    """All that is read from the database, so that a year needs none."""

    def __init__(self):
        user = User.objects.create_user("balance")
        self.campaign = create_campaign(user, "Balance", FULL_CAMPAIGN).campaign
        self.world, self.tariff = gazetteer(self.campaign), markets.tariff(self.campaign)
        self.catalogue, self.loadouts = (
            tables.catalogue(site_tables()),
            tables.loadouts(site_tables()),
        )
        self.fighting, self.figures = (
            fighting_tables(site_tables(), FULL_CAMPAIGN),
            figures(site_tables()),
        )
        blank = Voyage(FIRST_PARTY, "", chart=CHART, convoy=())
        self.waters = world_for(self.campaign, blank, ())

    def ship(self, hull, loadout):
        made = outfit(
            self.catalogue.hulls[hull], self.loadouts[loadout], self.catalogue, FULL_CAMPAIGN
        )
        return replace(made, date=FULL_CAMPAIGN.first_day, sight=Sight.SEEN)


setting = cache(Setting)


@cache
def sailer_of(hull):
    ship = setting().ship(hull, "merchant")
    return Sailer(usual_pace((ship,), (Posts(ship.id),), {}), winds_for(setting().campaign, CHART))


@cache
def plotted(start, end, hull):
    """The fastest route. The Caribbean's winds are much the same all year."""
    sea = setting().waters.sea
    first, last = (routes.waypoint_at(sea.anchorage(each.port)) for each in (start, end))
    voyage = Voyage(FIRST_PARTY, "", chart=CHART, convoy=(), route=(last,), common_stores=True)
    voyage = routes.with_start(voyage, first, sea)
    return sea_room.cleared(voyage, sea, sailer_of(hull), FULL_CAMPAIGN.first_day)


@dataclass
class Books:
    """`margins` are each passage's takings from trade, and `prizes` what each prize brought."""

    cost: int
    days: int = 0
    profit: int = 0
    upkeep: int = 0
    repairs: int = 0
    margins: list = field(default_factory=list)
    prizes: list = field(default_factory=list)
    fights: int = 0
    mutinies: int = 0
    lost: bool = False


class Year:
    """She pays her way in every port, and sails as soon as she is repaired and loaded."""

    def __init__(self, seed, hull, loadout, start, charisma=0, pcs=0):
        self.it = it = setting()
        dice = random.Random(seed)
        self.roller = Roller(dice.random, recording=False)
        self.campaign = copy.copy(it.campaign)
        self.campaign.options = replace(FULL_CAMPAIGN, secret=dice.getrandbits(48))
        self.hull, self.prices, self.rates = hull, it.catalogue.prices, it.tariff.rates
        self.ship = replace(it.ship(hull, loadout), id=self.uid(), party=FIRST_PARTY, cargo=())
        self.complement, self.prizes = self.ship.crew, []
        self.pcs = [replace(pc, ship=self.ship.id) for pc in company(callings_in_turn(pcs))]
        self.haggler = CharacterFactory(charisma=charisma) if charisma else None
        self.books = Books(bills.quote(None, self.ship, self.prices, FULL_CAMPAIGN).total)
        self.chest, self.markets, self.place = WORKING_MONEY, {}, it.world.place(EARTH, start)
        self.began = self.ship.date

    def uid(self):
        return msgspec.convert(f"{int(self.roller.chance() * 2**52):032x}", type(FIRST_PARTY))

    @property
    def going(self):
        return not self.books.lost and (self.ship.date - self.began).days < DAYS

    def close(self):
        """Her profit is scaled to a year, since the last passage runs past its end."""
        books, days = self.books, (self.ship.date - self.began).days
        gain = self.chest - WORKING_MONEY + sum(lot.cost for lot in self.ship.cargo)
        books.days, books.profit = days, round(gain * DAYS / max(days, DAYS))
        return books

    def quay(self):
        market = self.markets.get(self.place.id) or untouched(self.place)
        return quay_at(self.campaign, self.place, market, FIRST_PARTY, self.ship.date)

    def keep(self, market):
        stalls = markets.prices_at(self.campaign, self.place, market, self.ship.date)
        self.markets[self.place.id] = market.noted(stalls, self.ship.date)

    def deal(self, how, ship, goods):
        quay, dollars, profit = self.quay(), 0, 0
        for key, tons in goods.items():
            done = how(ship, quay, key, Decimal(tons))
            ship, quay = done.ship, quay._replace(market=done.market)
            dollars, profit = dollars + done.dollars, profit + done.profit
        self.keep(quay.market)
        self.chest += dollars if how is deals.sell else -dollars
        return ship, profit

    def sell_all(self, ship):
        lots = deals.lots_by_good(ship, self.it.tariff)
        ship, profit = self.deal(deals.sell, ship, {key: lot.tons for key, lot in lots.items()})
        # Salvage is not in the table.
        return replace(ship, cargo=()), profit

    def spend(self, dollars, account="upkeep"):
        self.chest -= dollars
        setattr(self.books, account, getattr(self.books, account) + dollars)

    def come_in(self):
        percent = 0
        if self.haggler:
            result = check(self.roller, "", self.haggler, Attribute.CHA)
            percent = self.rates.haggle_percent * (result.success + result.great)
        self.keep(self.quay().market.with_visit(FIRST_PARTY, Visit("", percent)))
        self.ship, profit = self.sell_all(mood.in_from_sea(self.ship, self.rates, self.roller))
        self.books.margins.append(profit)
        while self.prizes:
            prize, before = self.prizes.pop(), self.chest
            prize, _ = self.sell_all(prize)
            self.chest += sum(dollars for _, dollars in port.sale_lines(prize, self.prices))
            self.books.prizes[-len(self.prizes) - 1] += self.chest - before
            self.ship = replace(self.ship, crew=self.ship.crew + Crew(prize.crew.sailors))
        self.refit()

    def refit(self):
        ship, tariff = self.ship, self.it.tariff
        hits, masts = harbours.repairable(ship, tariff.harbour(self.place))
        self.spend(port.repair_price(ship, hits, masts, self.prices), "repairs")
        ship = port.repaired(ship, hits, masts, self.prices)
        if ship.company.mood < 0 and not mood.no_leave(ship):
            self.spend(mood.leave_price(ship, self.rates))
            ship = mood.cheered(ship.after(int(self.rates.leave_days)), "", self.roller)
        self.spend(port.wages_owed(ship, self.prices))
        there = harbours.hands_for_hire(self.place, self.quay().market, ship.date, tariff)
        hands = self.complement.share(ship.crew.hands + there)
        ship = mood.paid(replace(ship, unpaid=0, crew=hands, prisoners=0), self.roller)
        self.ship = port.topped_up(ship, DAYS_OF_FOOD, BROADSIDES if self.pcs else 0)
        self.spend(bills.quote(ship, self.ship, self.prices, FULL_CAMPAIGN).total)

    def load_for(self, place):
        seen = place.id in self.markets and self.markets[place.id].seen
        days = datetime.timedelta(7)
        there = markets.likely_at(self.campaign, place, seen or None, self.ship.date + days)
        room = deals.whole_tons_free(self.ship, FULL_CAMPAIGN)
        venture = best_venture(self.quay().stalls, there, room, max(self.chest, WORKING_MONEY))
        self.ship, _ = self.deal(deals.buy, self.ship, venture.tons)

    def load_the_best_run(self):
        """The first that the app offers on this chart, or with none the nearest port."""
        sea, sailer = self.it.waters.sea, sailer_of(self.hull)
        terms = self.chest, self.quay(), self.markets, sailer, self.prices
        runs = ranked_runs(self.campaign, self.ship, *terms)
        for run in runs:
            if sea.holds(run.place.point) and run.place.name != "Acapulco":
                self.ship, _ = self.deal(deals.buy, self.ship, run.venture.tons)
                return run.place
        return markets.nearest_markets(self.it.world, EARTH, self.place.point)[1]

    def sail_to(self, place, hunting=False):
        """Encounters take effect. A trader gives no battle, and a pirate only to a merchant."""
        roller, ships = self.roller, (self.ship,)
        world = copy.copy(self.it.waters)
        world.__dict__["characters"] = {each.id: each for each in self.pcs}
        voyage = replace(
            plotted(self.place, place, self.hull), convoy=(best_posts(self.ship, self.pcs),)
        )
        voyage, ships = depart(voyage, ships, world, roller)
        while voyage.stage is Stage.AT_SEA and not self.books.lost:
            if voyage.halt:
                order = next(iter(orders(voyage, world.sea)), None)
                if order in (None, Order.NEAREST, Order.BACK):
                    # She is on the right coast or the wrong one, and the GM would put her in.
                    break
                voyage = obey(order, voyage, ships, world, roller)
                continue
            voyage, ships = sailing.sail(voyage, ships, world, roller)
            for met in voyage.encounters:
                if met.mutiny:
                    ships = tuple(life.talked_round(ship, roller) for ship in ships)
                    self.books.mutinies += 1
                voyage, ships = encounters.apply(met, voyage, ships, world, roller)
                if hunting and encounters.sighted(met.row) == "merchant" and ships[0].hits:
                    voyage, ships = self.attack(voyage, ships)
                if not ships:
                    break
            voyage = replace(voyage, encounters=())
            stuck = ships and sailing.hindrance(replace(voyage, halt=""), ships, world.characters)
            self.books.lost = not ships or (voyage.stage is Stage.AT_SEA and bool(stuck))
        if ships:
            self.ship, *self.prizes = ships
        self.place = place
        if not self.books.lost:
            self.come_in()

    def attack(self, voyage, ships):
        """She mans what she takes, and ransoms its people."""
        it, roller, (ours, *others) = self.it, self.roller, ships
        hulls = encounters.likely_hulls("merchant", ours.fit.hull, it.catalogue.hulls.values())
        prey = replace(
            it.ship(hulls[int(roller.chance() * len(hulls))].key, "merchant"), id=self.uid()
        )
        ports = [p for p in markets.nearest_markets(it.world, EARTH, voyage.true) if p.exports]
        route = lading.likely_route(ports, it.tariff, roller.chance)
        prey = lading.laden(prey, *route, ours.date, it.tariff, roller.chance)
        scene = muster.drawn_up(
            Battle.under(FULL_CAMPAIGN, it.figures, self.uid(), ""), [ours], [prey]
        )
        fighting = Roller(roller.chance, recording=False)
        vessels = [each.ship for each in scene.vessels]
        fight = Fight(scene.saved(), vessels, self.pcs, True, it.fighting, fighting)
        fight.hand_over(forecast=True)
        turn.settle(fight)
        while fight.battle.fighting:
            turn.finish_phase(fight)
        self.books.fights += 1
        terms = aftermath.terms_for(fight)
        taken = terms[prey.id].fate == aftermath.PRIZE and terms[prey.id].prize_crew > 0
        if terms[prey.id].plunder:
            plunder = Plunder(ours.id, quarter=Quarter.RANSOMED)
            manned = replace(terms[prey.id], plunder=plunder)
            terms[prey.id] = manned if taken else Terms(aftermath.RANSOM, plunder=plunder)
        done = aftermath.settlement(fight, terms)
        if (ours := done.ships[ours.id]).fate or not ours.party:
            return voyage, ()
        if coin := sum(line[2] for line in aftermath.takings(done, terms, self.prices, it.tariff)):
            self.chest += coin
            self.books.prizes.insert(len(self.books.prizes) - (0 if taken else len(others)), coin)
        ours = after_the_fight(fight, fight.by_id[ours.id], ours, bool(coin), self.rates)
        prizes = [done.ships[prey.id]] if taken else []
        convoy = (*voyage.convoy, *(Posts(each.id) for each in prizes))
        return replace(voyage, convoy=convoy), (ours, *others, *prizes)


def on_a_round(seed, hull, loadout, ports, **more):
    """She loads for the next port by what she knows of it, on credit if she must."""
    year = Year(seed, hull, loadout, ports[0], **more)
    while year.going:
        place = year.it.world.place(EARTH, ports[(len(year.books.margins) + 1) % len(ports)])
        if not year.pcs:
            year.load_for(place)
        year.sail_to(place, hunting=bool(year.pcs))
    return year.close()


def by_the_ranking(seed, hull, loadout, start, **more):
    year = Year(seed, hull, loadout, start, **more)
    while year.going:
        year.sail_to(year.load_the_best_run())
    return year.close()
