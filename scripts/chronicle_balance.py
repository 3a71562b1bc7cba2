#!/usr/bin/env python3
"""Measures the chronicle against its targets in docs/balance.md, and exits with 1 if it misses one."""

import argparse
import json
import subprocess
import sys
from dataclasses import dataclass, field
from typing import Any

Report = dict[str, Any]


@dataclass
class Bench:
    ichor: str
    options: list[str]
    misses: list[str] = field(default_factory=list)

    def sim(self, seeds: int, *options: str) -> Report:
        command = [self.ichor, "sim", "chronicle", "--json", "--seeds", f"0..{seeds}", *self.options, *options]
        report: Report = json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)
        if report["unfinished"]:
            self.misses.append(f"unfinished runs with {options}")
        return report

    def hold(self, what: str, figure: float, least: float = 0, most: float = 100) -> None:
        holds = least <= figure <= most
        print(f"{what:<60}{figure:6.1f}   {least:g} to {most:g}{'' if holds else '   MISSED'}", flush=True)
        if not holds:
            self.misses.append(what)


def wins(report: Report) -> float:
    return float(100 * report["squad_wins"] / report["runs"])


def rate(count: Report) -> float:
    return float(100 * count["won"] / count["played"])


def spread(report: Report) -> float:
    rates = {name: round(rate(count), 1) for name, count in report["sleepers"].items() if count["played"]}
    print(f"  by Sleeper: {rates}")
    return max(rates.values()) - min(rates.values())


def skilled(bench: Bench, seeds: int) -> None:
    normal = bench.sim(seeds)
    bench.hold("skilled wins, %", wins(normal), 15, 40)
    bench.hold("lost on the first night, %", 100 * normal["losses"][0] / seeds, most=4.9)
    bench.hold("points between the Sleepers", spread(normal), most=15)
    objectives = normal["objective_wins"]
    bench.hold("objectives won by killing all, %", 100 * objectives["by_killing_all"] / objectives["won"], most=25)
    offers = {name: it for name, it in normal["offers"].items() if name.startswith(("upgrades/", "relics/"))}
    fixed = [name for name, it in offers.items() if it["taken"] in (0, it["offered"])]
    bench.hold(f"of {len(offers)} upgrades and relics, always or never taken {fixed or ''}", len(fixed), most=0)
    for policy in ("Always", "Never"):
        other = bench.sim(seeds, "--set", f"chronicle.steward.bargains={policy}")
        bench.hold(f"wins when bargains are {policy.lower()} struck, %", wins(other), most=wins(normal))
    stakes = [rate(it) for it in bench.sim(seeds, "--set", "chronicle.steward.blind=true")["stakes"] if it["played"]]
    print(f"  by stake, with cases taken at random: {[round(it, 1) for it in stakes]}")
    bench.hold("points between the lowest stake and the highest", stakes[0] - stakes[-1], least=15)
    for recruit in normal["recruits"]:
        without = wins(bench.sim(seeds // 5, "--without", recruit))
        bench.hold(f"points gained or lost without the {recruit}", abs(without - wins(normal)), most=20)
    hundred = bench.sim(100)
    bench.hold("missions on distinct maps in 100 runs, %", 100 * hundred["distinct_maps"] / hundred["missions"]["runs"], 70)
    bench.hold("skilled wins on story, %", wins(bench.sim(seeds, "--difficulty", "story")), least=70)


def expert(bench: Bench, seeds: int) -> None:
    normal = bench.sim(seeds, "--squad", "expert")
    bench.hold("expert wins, %", wins(normal), most=95)
    bench.hold("expert's runs with a death or a madness, %", 100 * normal["with_a_loss"] / seeds, least=50)
    bench.hold("expert wins on hard, %", wins(bench.sim(seeds, "--squad", "expert", "--difficulty", "hard")), 35, 65)
    bench.hold("expert wins at tier 10, %", wins(bench.sim(seeds, "--squad", "expert", "--tier", "10")), most=15)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, epilog="Other options, such as --jobs, go to `ichor sim`.")
    parser.add_argument("--ichor", default="target/release/ichor", help="the binary [default: %(default)s]")
    parser.add_argument("--skilled", type=int, default=500, help="seeds, or 0 for none [default: %(default)s]")
    parser.add_argument("--expert", type=int, default=100, help="seeds, or 0 for none [default: %(default)s]")
    arguments, options = parser.parse_known_args()
    bench = Bench(arguments.ichor, options)
    if arguments.skilled:
        skilled(bench, arguments.skilled)
    if arguments.expert:
        expert(bench, arguments.expert)
    return 1 if bench.misses else 0


if __name__ == "__main__":
    sys.exit(main())
