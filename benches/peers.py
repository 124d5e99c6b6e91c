"""Time `tictactoe simulate` against plain CPython and OpenSpiel's C++ loop, in one run.

Needs `pip install open_spiel` and `cargo build --release`.
"""

import random
import resource
import subprocess
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import pyspiel

BINARY = Path(__file__).resolve().parent.parent / "target/release/tictactoe"
ROUNDS = 5
LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]


def plain_game() -> int | None:
    """The winner of one random game, as a student would write it."""
    board: list[int | None] = [None] * 9
    mover = random.randrange(2)
    for _ in range(9):
        cell = random.randrange(9)
        while board[cell] is not None:
            cell = random.randrange(9)
        board[cell] = mover
        for a, b, c in LINES:
            if board[a] == board[b] == board[c] == mover:
                return mover
        mover = 1 - mover
    return None


def cpython(games: int) -> None:
    random.seed(1)
    for _ in range(games):
        plain_game()


def open_spiel(name: str, games: int) -> None:
    """One simulation of the tree search evaluates the root, by rollouts that never leave C++."""
    game = pyspiel.load_game(name)
    evaluator = pyspiel.RandomRolloutEvaluator(games, 1)
    bot = pyspiel.MCTSBot(game, evaluator, 2.0, 1, 1000, False, 1, False)
    bot.mcts_search(game.new_initial_state())


def simulate(board: str, games: int) -> None:
    options = ["--summary", "--threads=1", board, f"--games={games}"]
    subprocess.run([BINARY, "simulate", *options], check=True, stdout=subprocess.DEVNULL)


def cpu_seconds() -> float:
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime


def main() -> None:
    runs: dict[str, tuple[Callable[[int], None], int]] = {
        "tictactoe 3x3": (partial(simulate, "--board=3"), 50_000_000),
        "CPython 3x3": (cpython, 200_000),
        "OpenSpiel 3x3": (partial(open_spiel, "tic_tac_toe"), 1_000_000),
        "tictactoe 15x15": (partial(simulate, "--board=15"), 300_000),
        "OpenSpiel 15x15": (partial(open_spiel, "gomoku"), 10_000),
        "tictactoe ultimate": (partial(simulate, "--ultimate"), 1_000_000),
        "OpenSpiel ultimate": (partial(open_spiel, "ultimate_tic_tac_toe"), 30_000),
    }
    rates = dict.fromkeys(runs, 0.0)
    # The rivals take turns, so that a slow spell of the machine falls on all of them.
    for _ in range(ROUNDS):
        for name, (play, games) in runs.items():
            before = cpu_seconds()
            play(games)
            rates[name] = max(rates[name], games / (cpu_seconds() - before))
    for name, rate in rates.items():
        print(f"{name:18} {rate:12,.0f} games a second")
    targets = {"CPython 3x3": 100, "OpenSpiel 3x3": 15, "OpenSpiel 15x15": 20}
    for rival, target in (targets | {"OpenSpiel ultimate": 20}).items():
        times = rates[f"tictactoe {rival.split()[1]}"] / rates[rival]
        verdict = "met" if times >= target else "MISSED"
        print(f"{times:5.1f} times {rival}; target {target}: {verdict}")


if __name__ == "__main__":
    main()
