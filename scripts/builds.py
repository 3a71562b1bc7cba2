#!/usr/bin/env python3
"""Prints what each upgrade, relic and gift adds to the skilled squad's wins, in points, when one investigator has it alone."""

import argparse
import json
import re
import subprocess
import tempfile
from pathlib import Path

DATA: Path = Path(__file__).resolve().parent.parent / "data"
FOLDERS: list[str] = ["upgrades", "relics", "bargains"]
SCENES: list[str] = ["wharf", "chapel", "wreck"]
SQUADS: list[list[str]] = [
    ["detective", "veteran", "occultist", "alienist"],
    ["reporter", "veteran", "bootlegger", "alienist"],
]
PLACEMENT: re.Pattern[str] = re.compile(r'\(id: "\w+", kind: "(\w+)", at: (\(.*?\))\)')


def staged(scene: str, squad: list[str], bearer: str, item: str) -> str:
    """The scene with this squad in the places of its own."""
    kinds = iter(squad)

    def recast(placed: re.Match[str]) -> str:
        if not (DATA / "investigators" / f"{placed[1]}.ron").exists():
            return placed[0]
        kind = next(kinds)
        return f'(id: "{kind}", kind: "{kind}", at: {placed[2]}, statuses: {json.dumps([item] * (kind == bearer))})'

    return PLACEMENT.sub(recast, (DATA / "scenes" / f"{scene}.ron").read_text())


def wins(sim: list[str], squad: list[str], bearer: str = "", item: str = "") -> float:
    total = 0.0
    with tempfile.TemporaryDirectory() as folder:
        for scene in SCENES:
            path = Path(folder) / f"{scene}.ron"
            path.write_text(staged(scene, squad, bearer, item))
            total += json.loads(subprocess.run([*sim, str(path)], check=True, stdout=subprocess.PIPE).stdout)["win_rate"]
    return 100 * total / len(SCENES)


def bearer_of(text: str) -> str:
    """The first whom it suits, or the only one who can have it, or else the veteran."""
    named = re.search(r'suits: \["(\w+)', text) or re.search(r'to: \["(\w+)"\]', text)
    return named[1] if named else "veteran"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, epilog="Other options, such as --jobs=1, go to `ichor sim`.")
    parser.add_argument("--ichor", default="target/release/ichor", help="the binary [default: %(default)s]")
    parser.add_argument("--seeds", type=int, default=100, help="for each scene [default: %(default)s]")
    parser.add_argument("--only", nargs="*", help="the ids to measure, without their folder")
    arguments, options = parser.parse_known_args()
    sim = [arguments.ichor, "sim", "--json", "--jitter", "2", "--seeds", f"0..{arguments.seeds}", *options]
    bare = [wins(sim, squad) for squad in SQUADS]
    print("with nothing, the two squads win", " and ".join(f"{rate:.1f}%" for rate in bare))
    for path in (path for folder in FOLDERS for path in sorted(DATA.glob(f"{folder}/*.ron"))):
        if not arguments.only or path.stem in arguments.only:
            item, bearer = f"{path.parent.name}/{path.stem}", bearer_of(path.read_text())
            squad = 0 if bearer in SQUADS[0] else 1
            print(f"{item:<32}{bearer:<12}{wins(sim, SQUADS[squad], bearer, item) - bare[squad]:+5.1f}", flush=True)


if __name__ == "__main__":
    main()
