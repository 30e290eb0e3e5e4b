"""A Seabattle bot with no kit: one JSON event a line in, one JSON action a line out."""

from __future__ import annotations

import json
import sys
from random import Random
from typing import Any

from fleet import Cell, random_fleet

Message = dict[str, Any]
SIDES = ((-1, 0), (0, -1), (0, 1), (1, 0))


class Game:
    """What the bot knows of the opponent's field."""

    def __init__(self, start: Message) -> None:
        self.seat = start["seat"]
        self.rules = start["rules"]
        self.random = Random(int(start["seed"]))
        self.untried = [(row, col) for row in range(self.rules["height"]) for col in range(self.rules["width"])]
        self.random.shuffle(self.untried)
        self.hits: set[Cell] = set()

    def place(self) -> list[Message]:
        """Returns the fleet for one game."""
        fleet = random_fleet(self.rules, self.random)
        return [{"kind": kind, "cells": [write(cell) for cell in cells]} for kind, cells in fleet]

    def fire(self, shots: int) -> list[Cell]:
        """Names the cells to shoot at: first those beside a hit, then any."""
        beside = {(row + down, col + right) for row, col in self.hits for down, right in SIDES}
        return sorted(self.untried, key=lambda cell: cell not in beside)[:shots]

    def record(self, shot: Message) -> None:
        """Takes in the result of one of the bot's own shots."""
        cell = read(shot["cell"])
        if cell in self.untried:
            self.untried.remove(cell)
        if shot["outcome"] in ("OUTCOME_HIT", "OUTCOME_SUNK"):
            self.hits.add(cell)
        self.hits -= {read(sunk) for sunk in shot["sunk_cells"]}

    def hear(self, event: Message) -> Message | None:
        """Returns the answer to a call, and None for any other event."""
        if "placement_turn" in event:
            return {"placement": {"pieces": self.place()}}
        if "fire_turn" in event:
            return {"fire": {"cells": [write(cell) for cell in self.fire(event["fire_turn"]["shots"])]}}
        if "disclosure_turn" in event:
            return {"disclosure": {"cell": event["disclosure_turn"]["choices"][0]}}
        if "shot_result" in event and event["shot_result"]["by"] == self.seat:
            self.record(event["shot_result"])
        if "violation" in event and event["violation"]["by"] == self.seat:
            print(event["violation"]["message"], file=sys.stderr)
        return None


def read(cell: Message) -> Cell:
    return cell["row"], cell["col"]


def write(cell: Cell) -> Message:
    return {"row": cell[0], "col": cell[1]}


def main() -> None:
    game = None
    for line in sys.stdin.buffer:  # as bytes, because the input is UTF-8 whatever the system's encoding
        event = json.loads(line)
        if "game_start" in event:
            game = Game(event["game_start"])
        elif game and (answer := game.hear(event)):
            print(json.dumps({"table": event["table"], "turn_id": event["turn_id"], **answer}), flush=True)


if __name__ == "__main__":
    main()
