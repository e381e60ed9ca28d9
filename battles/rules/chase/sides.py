"""The two sides of a chase, as a scene holds them."""

from msgspec.structs import replace

from battles.rules.battle import Side
from battles.rules.chase.state import Chase, Runner
from battles.rules.fight import Scene, Vessel
from campaigns.rules.characters import Character


def chase_of(scene: Scene) -> Chase:
    assert scene.battle.chase is not None
    return scene.battle.chase


def runner(scene: Scene, side: Side) -> Runner:
    chase = chase_of(scene)
    return chase.ours if side is Side.PARTY else chase.theirs


def company(scene: Scene, side: Side) -> list[Vessel]:
    """Its ships that are still in the chase. A stranger is hidden until she is within hail."""
    return [each for each in scene.vessels if each.side is side and not each.status.out]


def aboard(scene: Scene, side: Side) -> list[Character]:
    """The PCs in its company."""
    return [pc for each in company(scene, side) for pc in scene.aboard(each)]


def update_chase(scene: Scene, **figures: object) -> None:
    scene.update_battle(chase=replace(chase_of(scene), **figures))


def update_runner(scene: Scene, side: Side, **figures: object) -> None:
    name = "ours" if side is Side.PARTY else "theirs"
    update_chase(scene, **{name: replace(runner(scene, side), **figures)})
