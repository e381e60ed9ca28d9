"""The aftermath's before-and-after sheet. Players get the rows of ships whose figures they know."""

from uuid import UUID

from battles.display.plunder import PlunderSheet, plunder_sheet
from battles.rules import aftermath
from battles.rules.aftermath import Disposal
from battles.rules.battle import Tally, Terms
from battles.rules.fight import Scene, Vessel
from battles.rules.muster import stood_down
from campaigns.viewer import Viewer
from engine.actions.quotes import Quote
from engine.core.state import Refusal, State
from engine.core.words import number
from shipyard import tables
from shipyard.display.ships import knows
from shipyard.rules import budgets
from world.queries.markets import tariff


class AftermathRow(State, frozen=True, kw_only=True):
    """`prize` is those of her `fates` that call for a prize crew.

    So many people have `moved` aboard her from other ships, or below 0 have left her for them.
    """

    id: UUID
    name: str
    before: Tally
    after: Tally
    dead: int
    recovered: int
    drowned: int
    moved: int
    story: str
    warnings: list[str]
    fates: list[tuple[str, str]]
    fate: str
    terms: Terms
    prize: list[str]
    prisoners: bool
    lost: list[str]
    afloat: bool
    plunder: PlunderSheet | None


class AftermathSheet(State, frozen=True):
    """`holds` are the prizes', for players. The GM has a `quote` if there is plunder."""

    rows: list[AftermathRow]
    flagships: list[tuple[UUID, str]]
    flagship: UUID | None
    holds: list[tuple[str, PlunderSheet]]
    quote: Quote | None


def sheet(viewer: Viewer, scene: Scene) -> AftermathSheet:
    try:
        terms = aftermath.terms_for(scene)
        done = aftermath.settlement(scene, terms)
    except Refusal:
        # A correction to a ship has overtaken the GM's draft.
        scene.update_battle(terms={})
        terms = aftermath.terms_for(scene)
        done = aftermath.settlement(scene, terms)
    rows, flagships, holds = [], [], []
    short = aftermath.short_handed(scene, done, terms) if viewer.is_gm else {}
    for vessel in scene.present:
        ship, given = done.ships[vessel.id], terms[vessel.id]
        booty = plunder_sheet(viewer, scene, vessel, given.plunder) if given.plunder else None
        if booty and not viewer.is_gm:
            holds.append((vessel.name, booty))
        if not knows(viewer, vessel.ship):
            continue
        fates = aftermath.fates(scene, vessel) if viewer.is_gm else []
        prize = [fate.key for fate in fates if fate.kind == aftermath.PRIZE]
        swimmers = vessel.ship.overboard.hands
        drowned = 0 if vessel.side is scene.battle.holder else swimmers
        hurt = (vessel.ship.broken + vessel.ship.incapacitated).hands
        living = stood_down(vessel, not drowned)
        if not viewer.is_gm:
            # The draft would count the prisoners from a ship whose crew is secret.
            ship = living
        over = {} if ship.fate else budgets.overloads(ship, viewer.options)
        warnings = [f"{budgets.explain(ship, *each)} Play goes on." for each in over.items()]
        rows.append(
            AftermathRow(
                id=vessel.id,
                name=vessel.name,
                before=vessel.status.before,
                after=Tally.of(ship),
                dead=vessel.status.dead.hands,
                recovered=hurt + swimmers - drowned,
                drowned=drowned,
                moved=0 if ship.fate else ship.aboard.heads - living.aboard.heads,
                story=done.stories.get(vessel.id, "") if viewer.is_gm else "",
                warnings=warnings + ([short[vessel.id]] if vessel.id in short else []),
                fates=[(fate.key, _label(vessel, fate)) for fate in fates],
                fate=f"{given.fate}:{given.to}" if given.to else given.fate,
                terms=given,
                prize=prize,
                prisoners=bool(prize) and living.aboard.heads > 0,
                lost=[
                    f"{pc.name} is lost: {pc.lost}."
                    for pc in aftermath.lost_characters(scene, vessel)
                ],
                plunder=booty,
                afloat=not aftermath.lost(vessel),
            )
        )
        seaworthy = not (aftermath.lost(vessel) or ship.fit.hull.is_fort)
        if seaworthy and (ship.party or (prize and not vessel.ship.party)):
            flagships.append((vessel.id, vessel.name))
    quote = None
    if done.spoils and viewer.is_gm:
        lines = aftermath.takings(
            done, terms, tables.prices(viewer.tables), tariff(viewer.campaign)
        )
        takers = {
            it.plunder.taker: done.ships[it.plunder.taker] for it in terms.values() if it.plunder
        }
        left = (
            f"{it.name} is left with {number(budgets.free_tons(it, viewer.options))} t free."
            for it in takers.values()
        )
        quote = Quote(tuple(line[1:] for line in lines), tuple(left))
    return AftermathSheet(rows, flagships, scene.battle.flagship, holds, quote)


def _label(vessel: Vessel, fate: Disposal) -> str:
    if fate.to:
        verb = "A prize of" if fate.kind == aftermath.PRIZE else "Survivors are picked up by"
        return f"{verb} {fate.to.name}"
    return {
        aftermath.KEEP: "Let go" if vessel.status.out else "Sails on",
        aftermath.RANSOM: "Ransomed, and let go",
        aftermath.SCUTTLE: "Scuttled",
        aftermath.BOATS: "Survivors take to a boat",
        aftermath.FLOTSAM: "Survivors cling to flotsam",
    }[fate.kind]
