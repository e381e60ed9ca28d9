"""A campaign set up for each request that the crawler cannot reach or cannot fill in."""

from datetime import date
from decimal import Decimal
from urllib.parse import urlencode

from django.contrib.auth.models import User
from msgspec.structs import replace

from battles.rules.battle import Phase
from campaigns.actions import parties, people, story
from campaigns.models import Webhook
from campaigns.rules.options import FULL_CAMPAIGN
from campaigns.rules.party import FIRST_PARTY
from shipyard.actions import chest, yard
from shipyard.actions.refit_proposals import propose
from shipyard.models import ProposalRow
from shipyard.rules.company import Mood
from shipyard.rules.crew import Crew
from shipyard.rules.plans import plan_of
from tests.battles.support import Fray, foe, friend
from tests.battles.test_endings import SAVED, prepare
from tests.support import staging
from tests.support.cast import Person
from tests.support.factories import CharacterFactory, ShipFactory, place
from tests.support.house import recap_form, upload
from tests.support.routes import forms_in
from tests.support.trade import MERCHANT, aboard, terms
from tests.voyages.support import Trip, encounter, to_panama
from tests.world.support import add_place, found, in_port, now
from voyages.actions import plotting, sailing
from voyages.queries.waters import lined_up
from voyages.rules.voyage import Day, Halt
from world.actions.factions import set_standing
from world.models import NationRow, WindRow
from world.rules.factions import Standing
from world.rules.wind import Wind


class Moments:
    """Each request is undone once it is timed, so none depends on another."""

    def __init__(self):
        self.gm = Person(
            people.create_campaign(User.objects.get(), "Moments", FULL_CAMPAIGN).member
        )
        self.player = Person(people.join(self.gm.campaign, "Mary"))
        self.requests, self.page = [], self.gm.url("campaign")
        chest.adjust_chest(self.gm.viewer, 5_000_000, "A backer")

    def on(self, page, *ids):
        self.page = self.gm.url(page, *ids)

    def post(self, name, /, *ids, **fields):
        self.requests.append((self.gm.url(name, *ids), fields, self.page))

    def get(self, name, /, *ids, **query):
        self.requests.append((f"{self.gm.url(name, *ids)}?{urlencode(query, True)}", None, ""))


def in_battle(at):
    gm = at.gm
    gm.set_options(ask_dice=True, weight_of_metal=False)
    won, ramming = (Fray(gm, ours=[friend(modifications=("ram",))]) for _ in range(2))
    for fray in (won, ramming):
        target = prepare(fray, "ram")
        fray.do("position", typed=(14, 15))
    ramming.do("manoeuvre", move="ram", **target)
    ramming.next(*SAVED * 5)
    gm.set_options(ask_dice=False, weight_of_metal=True)
    firing, struck = Fray(gm), Fray(gm)
    firing.skip_to(Phase.ARTILLERY)
    struck.do("signal", struck.vixen.id, signal="strikes her colours")
    prize = struck.vixen.id
    sheet = {"listed": prize, f"fate-{prize}": f"prize:{struck.petrel.id}"}
    sheet |= {f"prize_crew-{prize}": 14}
    for fray, name, fields in (
        (won, "manoeuvre", {"move": "ram", "target": won.vixen.id}),
        (ramming, "ram", {}),
        (firing, "cast", {"ship": firing.petrel.id, "target": firing.vixen.id}),
        (struck, "settle", sheet),
    ):
        at.on("battles:battle", fray.id)
        at.post(f"battles:{name}", fray.id, **fields)
    at.get("battles:preview_terms", struck.id, **sheet)
    ours, theirs = place(gm.campaign, friend()), place(gm.campaign, foe())
    at.get("battles:odds", Fray(gm).id)
    at.get("battles:setup_odds", ours=ours.id, ships=theirs.id)
    at.get("battles:design_odds", hull="medium-sloop", opponent=theirs.id)


def at_sea(at):
    gm, today = at.gm, Day(1, date(1715, 3, 1), "5♣")
    wraith = ShipFactory(name="Wraith", crew=Crew(), provisions=Decimal(0))
    convoy = Trip((0, 1000), ships=[ShipFactory(), wraith]).save(gm.campaign)
    at.on("voyages:voyage", convoy)
    at.post("voyages:send_hands", convoy, wraith.id)
    at.post("voyages:leave", convoy, wraith.id, place="Tortuga")
    at.post("voyages:common_stores", convoy, common="yes")

    trip = to_panama(ships=[ship := ShipFactory()])
    trip.ships = [replace(it, company=replace(it.company, mood=Mood.MUTINOUS)) for it in trip.ships]
    met = encounter("A laden merchant")
    trip.change(today=today, encounters=(met, replace(met, mutiny=ship.id)))
    at.on("voyages:voyage", voyage := trip.save(gm.campaign))
    at.post("voyages:mutiny", voyage, ship=ship.id, outcome="talked")
    at.post("voyages:choose_encounter", voyage, 0, row="encounters-cape 13")
    at.post("voyages:add_encounter", voyage, title="Casks", cargo="Rum", tons=2)
    at.get("voyages:forecast", voyage)

    missed = Trip("Bermuda", start="Havana", chart="caribbean")
    sea = missed.world.sea
    port = sea.port("Bermuda").point
    missed.change(reckoned=port, true=sea.surface.ahead(port, 135, 80), halt=Halt.NO_LAND)
    at.on("voyages:voyage", voyage := missed.save(gm.campaign))
    at.post("voyages:order", voyage, order="back")

    chart = staging.own_chart(gm)
    voyage = plotting.plan_voyage(gm.viewer, [staging.launch(gm)], str(chart), Wind()).result
    for port in ("Home", "Away"):
        plotting.add_waypoint(gm.viewer, voyage, port=port)
    sailing.weigh_anchor(gm.viewer, voyage)
    gm.go_on()
    gm.do("voyages:sail", voyage, hours=1)
    staging.answer_all(gm)
    at.on("voyages:voyage", voyage)
    at.post("voyages:sight_land", voyage, charted="on", destination="on")
    at.on("voyages:card", home := found(gm, "Home", chart).id)
    at.post("voyages:stock_market", home)
    story.share(gm.viewer)
    tale = story.shared_path(gm.viewer)
    at.requests += [(tale, None, ""), (f"{tale}{chart}/", None, "")]


def ashore(at):
    gm = at.gm
    brig = in_port(gm, "Port Royal", **MERCHANT)
    nan = aboard(at.player, brig, purse=500)
    at.get("shipyard:deal_quote", brig.id, **terms(gm, brig, "rum", 2, "buy"))
    plan = plan_of(now(gm, brig))
    propose(at.player.viewer, brig.id, replace(plan, berths=20))
    at.get("shipyard:proposal_bill", ProposalRow.all(gm.campaign)[0].id)
    at.on("shipyard:ship", brig.id)
    at.post("shipyard:embark", brig.id)
    at.post("shipyard:set_mood", brig.id, mood=-1, reason="A flogging")
    at.on("campaigns:character", nan.id)
    at.post("shipyard:use_purse", nan.id, way="spend", dollars=30, purpose="A hat")
    at.post("campaigns:join_party", nan.id, party=parties.add_party(gm.viewer, "Others").result)
    drowned = place(gm.campaign, CharacterFactory(name="Jonah", lost="drowned"))
    at.on("campaigns:character", drowned.id)
    at.post("campaigns:bring_back_character", drowned.id)
    unwelcome = in_port(gm, "Havana", name="Unwelcome", **MERCHANT)
    set_standing(gm.viewer, NationRow.id_for("spain"), FIRST_PARTY, Standing.HOSTILE)
    at.on("shipyard:port", unwelcome.id)
    at.post("shipyard:allow_trade", unwelcome.id)
    return brig


def on_the_chart(at, brig):
    gm = at.gm
    trader, idle = (yard.make_ready(gm.viewer, "small-brig", "merchant").result for _ in range(2))
    gm.do("voyages:add_itinerary", ships=[trader], calls="Bridgetown 3\nVera Cruz")
    itinerary = now(gm, replace(brig, id=trader)).itinerary
    at.on("voyages:card", idle)
    at.post("shipyard:set_allegiance", idle, faction=NationRow.id_for("spain"))
    at.post("voyages:add_itinerary", ships=idle, calls="Havana 3\nNassau")
    at.on("voyages:card", itinerary)
    at.post("voyages:change_itinerary", itinerary, ships=trader, calls="Bridgetown 5\nVera Cruz")
    at.post("voyages:end_itinerary", itinerary)
    at.post("voyages:intercept", itinerary, ships=brig.id)
    at.on("voyages:card", cay := add_place(gm, "Cay", 15, -75).id)
    at.post("voyages:change_place", cay, name="Bank", latitude=14, longitude=-74)
    at.post("voyages:show_place", cay, secret="on")
    at.post("voyages:put_ship", cay, ship=brig.id)
    at.post("voyages:fortify", cay, hull="castle")
    at.post("voyages:remove_place", cay)
    at.on("voyages:card", belt := WindRow.id_for("roaring-forties-summer"))
    at.post("world:change_belt", belt, name="Contrary", corners="62S 180W; 37S 180E", source=90)
    at.post("world:remove_belt", belt)
    at.get("voyages:features", chart="caribbean")


def between_games(at):
    gm, prep = at.gm, {"when": "date", "date": "1716-01-01", "title": "New year"}
    gm.do("voyages:line_up", **prep)
    at.on("voyages:prep")
    at.post("voyages:change_prep", next(iter(lined_up(gm.campaign))), **prep | {"title": "Yule"})
    at.on("campaigns:options")
    at.post("campaigns:rename_party", FIRST_PARTY, name="The King's Men")
    at.get("export_table", "cannon", "csv")
    at.requests.append((at.player.link(), None, ""))


def for_good(at):
    """Undo passes these by, so they come last and are sent once. A `file` is given as its text."""
    gm = at.gm
    at.on("voyages:prep")
    at.post("voyages:line_up", when="date", date="1717-01-01", title="A comet")
    at.on("recap")
    at.post("keep_chapter", **recap_form(gm))
    # Nothing is due for years, so no server ever sends to it.
    hook = {"address": "http://127.0.0.1:9/", "not_before": "2999-01-01T00:00Z"}
    Webhook.objects.create(campaign=gm.campaign, **hook)
    at.post("campaigns:post_recap", **recap_form(gm))
    at.on("campaigns:options")
    at.post("campaigns:test_webhook")
    at.on("house_table", "cannon")
    sheet = gm.get("export_table", "cannon", "csv").text.replace("Long 8", "Long Eight")
    at.post("preview_table", "cannon", file=sheet)
    gm.at = at.page
    preview = gm.do("preview_table", "cannon", file=upload(sheet))
    [form] = [each for each in forms_in(preview.text) if each.action == gm.url("confirm_tables")]
    at.post("confirm_tables", change=form.values["change"])
    at.on("house_tables")
    at.post("add_roll_table", name="Omens", pasted="Gulls\nWhales")
    at.post("preview_house_tables", file=gm.get("save_house_tables").text)
    at.on("voyages:chart_places")
    at.post("voyages:import_places", file="name,latitude,longitude\nRock,20,-60")
    gm.do("voyages:remove_chart", staging.own_chart(gm, "Spare"))
    at.on("voyages:list")
    at.post("voyages:free_pictures")
    at.on("campaigns:options")
    at.post("campaigns:set_calendar", months="Thaw 30", today="3 Thaw 812")
    at.on("campaigns:members")
    at.post("campaigns:choose_address", origin="http://127.0.0.1")
    people.set_gm(gm.viewer, at.player.member.uid, True)
    at.post("campaigns:hand_on", at.player.member.uid)


def set_up():
    """The GM, the requests that may be repeated, and those that may not."""
    at = Moments()
    in_battle(at)
    at_sea(at)
    on_the_chart(at, ashore(at))
    between_games(at)
    again, at.requests = at.requests, []
    for_good(at)
    return at.gm, again, at.requests
