"""The shortest route between every two built-in ports, against the `searoute` package's."""

from itertools import combinations

from tests.benchmarks.report import Figure
from tests.support.sea_routes import against_searoute
from world.queries.gazetteer import site_gazetteer
from world.rules.charts import BUILT_IN


def figures():
    world = site_gazetteer()
    for key, name in BUILT_IN.items():
        sea = world.sea(key)
        pairs = [(one.name, other.name) for one, other in combinations(sea.ports, 2)]
        ratios = {pair: ratio for pair in pairs if (ratio := against_searoute(sea, *pair))}
        worst = max(ratios, key=ratios.get)
        shorter = sum(ratio < 0.92 for ratio in ratios.values())
        note = f"{' to '.join(worst)}; of {len(ratios):,} pairs, {shorter:,} are over 8% shorter"
        yield Figure(f"{name}: longest against searoute", 100 * (ratios[worst] - 1), 8, "%", note)
