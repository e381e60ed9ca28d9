import datetime
import json
from argparse import ArgumentParser
from typing import Any

from django.core.management.base import CommandError
from msgspec.structs import asdict

from battles import forecasts
from campaigns.rules.options import AS_PRINTED, FULL_CAMPAIGN
from engine.core.words import count
from engine.figures import percent
from shipyard.queries import ship_from_keys
from voyages.forecasts.trials import PassageTrial, try_passage
from voyages.rules.sea_room import FASTEST, SHORTEST
from weathergage import startup

MAX_RUNS = 100_000


class Command(startup.SiteCommand):
    help = (
        "Give the odds of a battle, or of a passage between built-in ports, from the site's tables."
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        kinds = parser.add_subparsers(dest="kind", required=True)
        passage = kinds.add_parser("passage", help="a passage, with food enough")
        passage.add_argument("start", metavar="FROM", help="a built-in port")
        passage.add_argument("end", metavar="TO")
        passage.add_argument(
            "--ship", default="small-brig:merchant", metavar="S", help="hull:loadout, by key"
        )
        passage.add_argument("--month", type=int, choices=range(1, 13), default=3, metavar="1-12")
        passage.add_argument("--route", choices=[FASTEST, SHORTEST], default=FASTEST)
        battle = kinds.add_parser("battle", help="one ship against another")
        battle.add_argument("ours", metavar="OURS", help="hull:loadout, by key")
        battle.add_argument("theirs", metavar="THEIRS")
        battle.add_argument(
            "--pcs", type=int, default=0, metavar="N", help="aboard ours, with the callings in turn"
        )
        printed = {passage: "one wind everywhere, from the east", battle: "the book's gunnery"}
        for kind, has in printed.items():
            kind.add_argument(
                "--rules", choices=["full", "printed"], default="full", help=f"printed has {has}"
            )
            kind.add_argument("--runs", type=int, default=1000, metavar="N")
            kind.add_argument("--json", action="store_true", help="print one JSON object")

    def handle(self, *args: str, runs: int, **options: Any) -> None:
        if not 1 <= runs <= MAX_RUNS:
            raise CommandError(f"--runs is from 1 to {MAX_RUNS:,}, not {runs:,}.")
        startup.prepare()
        self.stdout.write((_battle if options["kind"] == "battle" else _passage)(runs, options))


def _battle(runs: int, options: dict[str, Any]) -> str:
    if not 0 <= (pcs := options["pcs"]) <= forecasts.MAX_PCS:
        raise CommandError(f"--pcs is from 0 to {forecasts.MAX_PCS}, not {pcs:,}.")
    ours, theirs = ship_from_keys(options["ours"]), ship_from_keys(options["theirs"])
    rules = FULL_CAMPAIGN if options["rules"] == "full" else AS_PRINTED
    trial = forecasts.try_battle(
        forecasts.duel(ours, theirs, forecasts.callings_in_turn(pcs), rules), runs
    )
    if options["json"]:
        return json.dumps(asdict(trial))
    aboard = f" with {count(pcs, 'PC')}" if pcs else ""
    return (
        f"A {ours.name}{aboard} against a {theirs.name}, {rules.gunnery}.\n"
        f"She wins {percent(trial.won)} of {count(runs, 'run')}, and draws {percent(trial.drawn)}. "
        f"She takes a prize in {percent(trial.prize)}, and is sunk in {percent(trial.sunk)}.\n"
        f"The median is {count(trial.median_turns, 'turn')}."
    )


def _passage(runs: int, options: dict[str, Any]) -> str:
    trial = try_passage(
        options["start"],
        options["end"],
        options["ship"],
        datetime.date(1715, options["month"], 1),
        fastest=options["route"] == FASTEST,
        belts=options["rules"] == "full",
        runs=runs,
    )
    return _as_json(trial) if options["json"] else _in_words(trial, options["route"])


def _as_json(trial: PassageTrial) -> str:
    median = trial.days[1] if trial.days else None
    return json.dumps({"miles": trial.miles, "arrived": trial.arrived, "median_days": median})


def _in_words(trial: PassageTrial, route: str) -> str:
    lines = [
        f"{trial.name}, in a {trial.hull}: {count(trial.miles, 'mile')} by the {route} route.",
        f"She arrives in {percent(trial.arrived)} of {count(trial.runs, 'run')}.",
    ]
    if trial.days:
        low, median, high = trial.days
        lines.append(f"The median is {count(median, 'day')}; 8 runs in 10 take {low} to {high}.")
    return "\n".join(lines)
