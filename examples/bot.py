#!/usr/bin/env python3
"""Plays the squad through `ichor bot`: python3 bot.py wharf --seed 3. Set ICHOR if the game is not on the PATH."""
import json
import os
import subprocess
import sys


def worth(order: dict, now: dict) -> float:
    """Strike the weakest monster; or else reload; or else close in."""
    if "unit" not in order:
        return 1 if order.get("travel") == "trail" else 0
    user, target = now["units"][order["unit"]], now["units"].get(str(order["target"]))
    if target and target["side"] == "monsters":
        return 100 - target["hp"]
    if order["ability"]:
        return 50 if order["ability"] == "reload" and user["ammo"] == 0 else -1
    monsters = [unit["at"] for unit in now["units"].values() if unit["side"] == "monsters"]
    goals = monsters or [now["objective"]["landmark"] or user["at"]]
    before, after = (min(abs(x - at[0]) + abs(y - at[1]) for x, y in goals) for at in (user["at"], order["from"]))
    return before - after - 0.5


command = [os.environ.get("ICHOR", "ichor"), "bot", *sys.argv[1:]]
with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as game:
    for now in map(json.loads, game.stdout):
        if "orders" not in now:
            sys.exit(now.get("error") or print(now["result"], "in round", now["round"]))
        best = max(range(len(now["orders"])), key=lambda index: worth(now["orders"][index], now))
        print(json.dumps({"order": best}), file=game.stdin, flush=True)
sys.exit(game.returncode)
