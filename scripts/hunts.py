#!/usr/bin/env python3
"""Measures hunts: who wins, what each kind of choice is worth, and the shape of the trails that prey flees by.

It plays the figures of docs/balance.md with the binary that it is given, and exits 1 if one misses its target.
"""

import argparse
import json
import re
import subprocess
import sys
import tempfile
from collections import deque
from pathlib import Path
from typing import Any

Cell = tuple[int, int]

# Each squad is the expert with one thing changed, and must win at least this many points less.
HANDICAPS: dict[str, tuple[list[str], int]] = {
    "shorter": (["expert.travel.branch=Shorter"], 5),
    "longer": (["expert.travel.branch=Longer"], 5),
    "no-sites": (["expert.travel.ignores_sites=true"], 5),
    "no-fire": (["hunt.gear=[]", "abilities/balefire.ap=24"], 15),
}
WINS: dict[str, tuple[int, int]] = {"expert": (65, 92), "skilled": (25, 60)}


class Ground:
    """A map, and the steps that can be walked on it."""

    def __init__(self, rows: list[str], is_hex: bool) -> None:
        self.rows = rows
        self.is_hex = is_hex

    def mark(self, x: int, y: int) -> str:
        return self.rows[y][x] if 0 <= y < len(self.rows) and 0 <= x < len(self.rows[0]) else "#"

    def exits(self, cell: Cell) -> list[Cell]:
        x, y = cell
        if self.is_hex:
            left = y % 2 - 1
            around = [(x - 1, y), (x + 1, y)] + [(x + left + dx, y + dy) for dx in (0, 1) for dy in (-1, 1)]
        else:
            around = [(x + dx, y + dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy]
            around = [(a, b) for a, b in around if a == x or b == y or {self.mark(a, y), self.mark(x, b)} <= set(".~/_")]
        return [cell for cell in around if self.mark(*cell) in ".~/_+"]

    def steps(self, start: Cell, limit: int) -> dict[Cell, int]:
        found, queue = {start: 0}, deque([start])
        while queue and found[cell := queue.popleft()] < limit:
            for beside in self.exits(cell):
                if beside not in found:
                    found[beside] = found[cell] + 1
                    queue.append(beside)
        return found


def is_winding(ground: Ground, trail: list[Cell]) -> bool:
    """No overlap, and no straight run, as docs/trails.md defines them."""
    near = sum(not ground.steps(cell, 3).keys().isdisjoint(trail[place + 10 :]) for place, cell in enumerate(trail))
    marks = trail[:-1:8] + trail[-1:]
    taut = sum(ground.steps(a, 8).get(b, 8) for a, b in zip(marks, marks[1:]))
    direct = ground.steps(trail[0], len(trail)).get(trail[-1], len(trail))
    return len(set(trail)) == len(trail) and near <= 0.02 * len(trail) and taut >= 1.25 * direct


def flights(folder: Path, grid: str) -> list[bool]:
    """Whether each flight in these recordings winds."""
    found = []
    for file in folder.glob("*.ichor"):
        text = file.read_text(encoding="utf-8")
        board, laid = re.search(r"^Start\(\(board:(\[.*?\])", text, re.M), re.search(r"TrailLaid\(\(cells:\[(.*?)\]", text)
        if board and laid:
            trail = [(int(x), int(y)) for x, y in re.findall(r"\((\d+),(\d+)\)", laid[1])]
            found.append(is_winding(Ground(json.loads(board[1]), grid == "hex"), trail))
    return found


def simulate(options: argparse.Namespace, grid: str, squad: str, changes: list[str], more: list[str]) -> dict[str, Any]:
    command = [options.ichor, "sim", "hunt", "--json", "--grid", grid, "--squad", squad, *more]
    command += ["--seeds", options.seeds, "--jobs", options.jobs]
    for change in options.set + changes:
        command += ["--set", change]
    return json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)


def measure(options: argparse.Namespace, grid: str) -> bool:
    """Prints one grid's figures, and says whether all meet their targets."""
    met = []

    def show(name: str, figure: float, least: float, most: float = 100) -> None:
        met.append(least <= figure <= most)
        print(f"{grid:7}{name:42}{figure:6.1f}  {'' if met[-1] else f'misses {least:g} to {most:g}'}", flush=True)

    expert = 100.0
    for squad in (squad for squad in WINS if squad in options.only):
        with tempfile.TemporaryDirectory() as folder:
            report = simulate(options, grid, squad, [], ["--record", folder])
            winding = flights(Path(folder), grid)
        runs = report["runs"]
        show(f"{squad}: wins, %", 100 * report["squad_wins"] / runs, *WINS[squad])
        show(f"{squad}: unfinished", report["unfinished"], 0, 0)
        show(f"{squad}: forks a hunt", report["forks"]["times"] / runs, 2)
        for key, least in [("flights", 70), ("cut_offs", 0), ("dodges", 70), ("burns", 50)]:
            show(f"{squad}: hunts with {key}, %", 100 * report[key]["battles"] / runs, least)
        show(f"{squad}: flights that wind, % of {len(winding)}", 100 * sum(winding) / max(len(winding), 1), 95)
        if squad == "expert":
            expert = 100 * report["squad_wins"] / runs
    for name, (changes, points) in HANDICAPS.items():
        if name in options.only:
            report = simulate(options, grid, "expert", changes, [])
            show(f"{name}: wins, %", 100 * report["squad_wins"] / report["runs"], 0, expert - points)
    return all(met)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("ichor", help="an optimised binary")
    parser.add_argument("--seeds", default="0..200")
    parser.add_argument("--jobs", default="0")
    parser.add_argument("--grid", choices=["hex", "square"])
    parser.add_argument("--only", nargs="+", choices=[*WINS, *HANDICAPS], default=[*WINS, *HANDICAPS])
    parser.add_argument("--set", action="append", default=[], metavar="PATH=VALUE", help="as for ichor sim")
    options = parser.parse_args()
    sys.exit(not all([measure(options, grid) for grid in ([options.grid] if options.grid else ["hex", "square"])]))


if __name__ == "__main__":
    main()
