"""What a viewer may see of a battle and of the ships in it."""

from uuid import UUID

from django.http import Http404

from battles.models import BattleRow
from battles.rules import aftermath, artillery, boarding, muster
from battles.rules.battle import QUIET_TURNS, Battle, Out, Phase, Side
from battles.rules.fight import Scene, Vessel
from battles.rules.muster import Signal
from campaigns.models import CharacterRow
from campaigns.rules.options import Gunnery
from campaigns.viewer import Viewer
from engine import history
from engine.core.state import State
from engine.core.words import count
from engine.figures import Figure
from engine.history import Paragraph
from shipyard.display import ships as shipyard
from shipyard.display.ships import ShipCard
from shipyard.models import ShipRow
from shipyard.rules.fit import WORST_SAVE

Named = list[tuple[UUID, str]]


class BattleTitle(State, frozen=True, kw_only=True):
    """`range` is None by the book, where there is none."""

    id: UUID
    name: str
    turn: int
    phase: Phase
    heading: str
    fighting: bool
    chasing: bool
    gunnery: Gunnery
    fought: bool
    over: bool
    range: int | None
    verdict: str
    voyage: UUID | None
    draw_offered: bool
    auto_enemy: bool


class Combatant(State, frozen=True, kw_only=True):
    """`figures` and `people` are empty for a ship whose figures the viewer does not know."""

    ship: ShipCard
    hidden: bool
    out: Out | None
    lead: bool
    acting: bool
    sinking: bool
    figures: list[Figure]
    people: list[tuple[str, int]]
    pcs: list[str]
    pending: list[str]
    signals: list[Signal]

    @property
    def mustered(self) -> int:
        return sum(hands for _, hands in self.people)

    @property
    def states(self) -> str:
        """As CSS classes."""
        flags = {"out": self.out, "acting": self.acting, "sinking": self.sinking}
        return " ".join(name for name, on in (flags | {"lurking": self.hidden}).items() if on)


def named(vessels: list[Vessel]) -> Named:
    return [(each.id, each.name) for each in vessels]


def get_battle(viewer: Viewer, battle_id: UUID) -> Battle:
    if battle := BattleRow.find(viewer.campaign, battle_id):
        return battle
    raise Http404


def scene_of(viewer: Viewer, battle: Battle) -> Scene:
    """Unfiltered: it is for this package, not for a template."""
    ships = ShipRow.all(viewer.campaign, battle=battle.id, fate="")
    characters = CharacterRow.all(viewer.campaign, ship__in=[ship.id for ship in ships])
    return Scene(battle, ships, characters, viewer.options.track_stores)


def title(viewer: Viewer, battle: Battle) -> BattleTitle:
    return BattleTitle(
        id=battle.id,
        name=battle.name,
        turn=battle.turn,
        phase=battle.phase,
        heading=battle.heading,
        fighting=battle.fighting,
        chasing=battle.chasing,
        gunnery=battle.gunnery,
        fought=battle.fought,
        over=battle.over,
        range=battle.range if battle.gun_by_gun else None,
        verdict=battle.verdict,
        voyage=battle.voyage,
        draw_offered=viewer.is_gm and battle.fighting and battle.quiet >= QUIET_TURNS,
        auto_enemy=viewer.is_gm and battle.auto_enemy,
    )


def fleets(viewer: Viewer, scene: Scene) -> dict[Side, list[Combatant]]:
    attack = artillery.firing(scene)
    found: dict[Side, list[Combatant]] = {side: [] for side in Side}
    leads = {side: scene.lead(side) for side in Side if scene.side(side)}
    for vessel in scene.vessels if viewer.is_gm else scene.present:
        ship, status = vessel.ship, vessel.status
        known, lead = shipyard.knows(viewer, ship), leads.get(vessel.side) is vessel
        people = [
            ("fit", ship.crew.hands),
            ("broken", ship.broken.hands),
            ("incapacitated", ship.incapacitated.hands),
            ("dead", status.dead.hands),
            ("overboard", ship.overboard.hands),
        ]
        card = shipyard.card(viewer, ship)
        found[vessel.side].append(
            Combatant(
                ship=card,
                figures=_figures(card.figures, scene.battle) if card.figures else [],
                hidden=not ship.seen,
                out=status.out,
                lead=lead and len(scene.side(vessel.side)) > 1,
                acting=attack is not None and attack.vessel is vessel,
                sinking=aftermath.lost(vessel),
                people=people if known else [],
                pcs=[pc.name for pc in scene.pcs if pc.ship == vessel.id],
                pending=_pending(scene, vessel, known, lead),
                signals=muster.signals(scene, vessel) if viewer.is_gm else [],
            )
        )
    return found


def _figures(it: shipyard.ShipFigures, battle: Battle) -> list[Figure]:
    found = [it.hits_figure()]
    if not (battle.gun_by_gun and battle.range):
        save = [
            "An attack does nothing if her d6 shows this or more.",
            "It worsens by 1 after any turn in which she saves.",
            *["The weight of the attack is added to her roll."] * (battle.gunnery is Gunnery.METAL),
        ]
        found.append(Figure("Save", f"{it.save}+", save, "B8"))
    crew = [
        f"Fit to fight: {it.crew}.",
        f"She strikes if a loss leaves fewer than {it.min_crew}, counting PCs but not passengers.",
    ]
    found += [Figure("Crew", it.crew.hands, crew, "B2"), Figure("Guns", it.rating)]
    if (left := it.broadsides_of_shot) is not None:
        found.append(Figure("Broadsides", left, alarm=left < 2))
    return found


def _pending(scene: Scene, vessel: Vessel, known: bool, lead: bool) -> list[str]:
    status, now, battle = vessel.status, scene.now, scene.battle
    found = []
    if aftermath.sinking(vessel):
        clock = known and status.sinks_on and battle.fighting
        found.append(f"Sinks at the end of turn {status.sinks_on}" if clock else "Sinking")
    if status.out or not battle.fighting:
        return found
    intents = ((now.preparing, "Preparing to"), (now.prepared, "Ready to"), (now.closing, "Will"))
    for approach, words in intents:
        if approach and approach.ship == vessel.id:
            target = scene.still_in(approach.target)
            found.append(f"{words} {approach.move} {target.name if target else ''}".strip())
    if lead and now.victor is vessel.side:
        found.append("Very favourable" if now.very else "Favourable")
    seen: dict[str, object] = {
        "Grappled": vessel in (boarding.grappled(scene) or ()),
        "On fire": status.on_fire,
        "Captain's Gambit, this turn": lead and now.gambit,
        "Captain's Gambit, next turn": lead and now.gambit_next,
        "Steady Now: a reroll this turn": status.steady,
        "Steady Now: a reroll next turn": status.steady_next,
        "Holding her fire": status.holds_fire,
    }
    if known:
        left = status.free + status.attacks if battle.phase is Phase.ARTILLERY else 0
        seen |= {
            f"{count(status.rerolls, 'Effect reroll')} in hand": status.rerolls,
            f"{count(left, 'attack')} left": left and artillery.can_fire(scene, vessel),
            "Save wears at the turn's end": status.saved and vessel.ship.save < WORST_SAVE,
            f"{status.handicap:+} on the next Positioning": status.handicap,
            "Guns laid: +1 to her next attack": status.laid,
            "Looking to run": status.running,
            "Captain out of sight": not status.captain_in_sight,
            "Stranded": vessel.ship.stranded and not vessel.ship.fit.hull.is_fort,
        } | {each.capitalize(): True for each in shipyard.damage(vessel.ship)}
    for pc in scene.pcs:
        if pc.ship == vessel.id:
            seen[f"{pc.name} is overboard"] = pc.id in battle.swimming
            seen[f"{pc.name} has a warning to give"] = pc.id == now.warner
    return found + [words for words, pending in seen.items() if pending]


def at_a_glance(viewer: Viewer, scene: Scene) -> list[list[str]]:
    """A ship to a line: a player's own, or for anyone else each side's lead."""
    mine = next((pc for pc in scene.pcs if viewer.plays(pc)), None)
    vessel = scene.by_id.get(mine.ship) if mine and mine.ship else None
    if mine and vessel and shipyard.knows(viewer, vessel.ship):
        wounds = f"{mine.name} {mine.hit_points}/{mine.full_hit_points} hp"
        return [_state(viewer, vessel) + [wounds] * bool(mine.full_hit_points)]
    fighting = scene.battle.fighting and scene.contested
    return [_state(viewer, scene.lead(side), save=True) for side in Side if fighting]


def _state(viewer: Viewer, vessel: Vessel, *, save: bool = False) -> list[str]:
    ship, fire = vessel.ship, ["on fire"] * vessel.status.on_fire
    if not shipyard.knows(viewer, ship):
        return [ship.name, f"looks {ship.condition}", *fire]
    found = [ship.name, f"Hits {ship.hits}/{ship.fit.hits}", *[f"Save {ship.save}+"] * save]
    return [*found, count(ship.crew.hands, "hand"), *shipyard.damage(ship), *fire]


def latest(viewer: Viewer, battle_id: UUID, newest: int | None = None) -> list[Paragraph]:
    """Its events: all of them, oldest first, or the `newest` few, newest first."""

    def read() -> list[Paragraph]:
        return history.paragraphs(history.events(viewer, subject=battle_id), newest=newest)

    return history.cached(viewer, ("battle", battle_id, newest), read)
