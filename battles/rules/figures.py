"""The house figures of gunnery, morale and the chase. A battle keeps its own copy."""

from engine.core.state import State

# The least and the most of a figure, by its last word.
_LIMITS = {"percent": (1, 1000), "yards": (0, 10_000), "hours": (1, 6), "miles": (1, 100)}
# Without it, two ships that cannot hurt each other would fight for ever.
_LIMITS["turn-nerve"] = (1, 20)


def limits_of(key: str) -> tuple[int, int]:
    return _LIMITS.get(key) or _LIMITS.get(key.rpartition("-")[2], (0, 20))


class Figures(State, frozen=True, rename="kebab"):
    """The rows of the Battle figures table, whose notes say what each means."""

    feeble_percent: float
    light_percent: float
    middling_percent: float
    stout_percent: float
    full_percent: float
    heavy_percent: float
    short_gun_yards: int
    trader_percent: float
    warship_percent: float
    fresh_nerve: int
    trader_nerve: int
    warship_nerve: int
    captain_nerve: int
    guns_nerve: int
    men_nerve: int
    hurt_percent: float
    fresh_turns: int
    turn_nerve: int
    ruse_nerve: int
    gage: int
    round_hours: int
    lost_miles: int
    size_miles: int
    colours_miles: int
    guns_miles: int
    close_hauled_percent: float
    running_mph: int
    crowd_mph: int
    cargo_mph: int
    guns_mph: int
    night_miles: int

    @property
    def weights(self) -> tuple[float, ...]:
        return (
            self.feeble_percent,
            self.light_percent,
            self.middling_percent,
            self.stout_percent,
            self.full_percent,
            self.heavy_percent,
        )
