"""Figures beside their targets."""

import math
from dataclasses import dataclass


@dataclass
class Figure:
    """It is met when `value` is from `least` to `target`. With no target it is only reported."""

    what: str
    value: float
    target: float | None
    unit: str
    note: str = ""
    least: float = -math.inf

    @property
    def share(self):
        if self.target is None:
            return -1
        return self.value / self.target if self.target else math.inf if self.value else 0

    @property
    def missed(self):
        return self.share > 1 or self.value < self.least


def _number(figure):
    return f"{figure:,.0f}" if figure >= 100 or figure == int(figure) else f"{figure:.3g}"


def in_brief(figures):
    """Those with a target; of pages and of actions that meet theirs, only the slowest."""
    shown, met = [], set()
    for each in sorted(figures, key=lambda figure: -figure.share):
        kind = each.what.partition(":")[0]
        if each.target is not None and (each.missed or kind not in met):
            shown.append(each)
            if kind in ("Page", "Action") and not each.missed:
                met.add(kind)
    return shown + [each for each in figures if each.what.startswith("The floor")]


def table(figures):
    """Markdown, worst first."""
    lines = ["| | What | Figure | Target | |", "|---|---|---|---|---|"]
    for each in sorted(figures, key=lambda figure: -figure.share):
        target = "" if each.target is None else f"{_number(each.target)} {each.unit}"
        target = f"{_number(each.least)} to {target}" if each.least > -math.inf else target
        verdict = "MISSED" if each.missed else "met" if target else ""
        figure = f"{_number(each.value)} {each.unit}"
        lines.append(f"| {verdict} | {each.what} | {figure} | {target} | {each.note} |")
    return "\n".join(lines)
