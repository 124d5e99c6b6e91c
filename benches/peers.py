"""Time `tictactoe simulate` against plain CPython and OpenSpiel's C++ loop, in one run.

Needs `pip install open_spiel` and `cargo build --release`.
"""

import random
import resource
import subprocess
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import pyspiel

BINARY = Path(__file__).resolve().parent.parent / "target/release/tictactoe"
ROUNDS = 5
LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]


def play_plain_game() -> int | None:
    """Play one random game as a student would write it, and return the winner, if there is one."""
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


def play_in_cpython(games: int) -> None:
    random.seed(1)
    for _ in range(games):
        play_plain_game()


def play_in_open_spiel(game_name: str, games: int) -> None:
    """Play random games that never leave C++.

    A tree search with one simulation only evaluates the empty board, which it does by playing
    as many random games as its evaluator is told to.
    """
    game = pyspiel.load_game(game_name)
    bot = pyspiel.MCTSBot(
        game=game,
        evaluator=pyspiel.RandomRolloutEvaluator(n_rollouts=games, seed=1),
        uct_c=2.0,
        max_simulations=1,
        max_memory_mb=1000,
        solve=False,
        seed=1,
        verbose=False,
    )
    bot.mcts_search(game.new_initial_state())


def play_in_tictactoe(board_option: str, games: int) -> None:
    options = ["--summary", "--threads=1", board_option, f"--games={games}"]
    subprocess.run([BINARY, "simulate", *options], check=True, stdout=subprocess.DEVNULL)


@dataclass
class Simulator:
    """A simulator is one program that plays random games on one board."""

    name: str
    # This function plays as many games as it is told to.
    play: Callable[[int], None]
    games_per_round: int


@dataclass
class Target:
    """A target says how many times as fast as a rival one of our simulators is meant to be."""

    ours: str
    rival: str
    times_as_fast: int


SIMULATORS = [
    Simulator("tictactoe 3x3", partial(play_in_tictactoe, "--board=3"), 50_000_000),
    Simulator("CPython 3x3", play_in_cpython, 200_000),
    Simulator("OpenSpiel 3x3", partial(play_in_open_spiel, "tic_tac_toe"), 1_000_000),
    Simulator("tictactoe 15x15", partial(play_in_tictactoe, "--board=15"), 300_000),
    Simulator("OpenSpiel 15x15", partial(play_in_open_spiel, "gomoku"), 10_000),
    Simulator("tictactoe ultimate", partial(play_in_tictactoe, "--ultimate"), 1_000_000),
    Simulator("OpenSpiel ultimate", partial(play_in_open_spiel, "ultimate_tic_tac_toe"), 30_000),
]

TARGETS = [
    Target(ours="tictactoe 3x3", rival="CPython 3x3", times_as_fast=100),
    Target(ours="tictactoe 3x3", rival="OpenSpiel 3x3", times_as_fast=15),
    Target(ours="tictactoe 15x15", rival="OpenSpiel 15x15", times_as_fast=20),
    Target(ours="tictactoe ultimate", rival="OpenSpiel ultimate", times_as_fast=20),
]


def cpu_seconds() -> float:
    """Return the processor time that this process and its finished children have used."""
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime


def measure_games_per_second(simulator: Simulator) -> float:
    started = cpu_seconds()
    simulator.play(simulator.games_per_round)
    seconds = cpu_seconds() - started
    return simulator.games_per_round / seconds


def measure_best_rates() -> dict[str, float]:
    """Return the most games a second that each simulator played in any round, by its name."""
    best_rates = {simulator.name: 0.0 for simulator in SIMULATORS}
    # The simulators take turns, so that a slow spell of the machine falls on all of them.
    for _ in range(ROUNDS):
        for simulator in SIMULATORS:
            rate = measure_games_per_second(simulator)
            best_rates[simulator.name] = max(best_rates[simulator.name], rate)
    return best_rates


def main() -> None:
    rates = measure_best_rates()
    for name, rate in rates.items():
        print(f"{name:18} {rate:12,.0f} games a second")

    for target in TARGETS:
        ratio = rates[target.ours] / rates[target.rival]
        verdict = "met" if ratio >= target.times_as_fast else "MISSED"
        print(f"{ratio:5.1f} times {target.rival}; target {target.times_as_fast}: {verdict}")


if __name__ == "__main__":
    main()
