"""Play `expert` against bsdgames' gomoku on 19x19, each starting half of the games.

Needs Debian's bsdgames and `cargo build --release`.
"""

import argparse
import os
import pty
import re
import statistics
import subprocess
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import IO

SIZE = 19
COLUMNS = "ABCDEFGHJKLMNOPQRST"
BINARY = Path(__file__).resolve().parent.parent / "target/release/tictactoe"
POINTS = {"Player X wins!": 1.0, "It's a draw!": 0.5, "Player O wins!": 0.0}


@contextmanager
def running(command: list[str], *, talks: bool) -> Iterator[tuple[IO[str], IO[str] | None]]:
    """A child's standard input and, if it talks, its output. It is killed afterwards."""
    with subprocess.Popen(
        command,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE if talks else subprocess.DEVNULL,
        env={**os.environ, "TERM": "vt100"},
        text=True,
    ) as child:
        assert child.stdin
        try:
            yield child.stdin, child.stdout
        finally:
            child.kill()


def gomoku_moves(log: IO[str], colour: str) -> Iterator[tuple[int, int]]:
    """Gomoku's moves as a row from the top and a column. It prints them only to its log."""
    for line in log:
        move = re.fullmatch(r"\s*(\d+)\s+([A-T])(\d+)\s*", line)
        if move and int(move[1]) % 2 == (colour == "black"):
            yield SIZE + 1 - int(move[3]), COLUMNS.index(move[2]) + 1


def play(options: argparse.Namespace, seed: int, thinking: list[float]) -> tuple[float, int]:
    """One game, with the expert as X. Returns its points and the number of its moves."""
    starts = seed % 2 == 1
    ours, theirs = ("black", "white") if starts else ("white", "black")
    classic = [str(options.binary), "classic", f"--board={SIZE}", "--x=expert", f"--seed={seed}"]
    classic.append("--first=x" if starts else "--first=o")
    with ExitStack() as stack:
        # Gomoku buffers a log that is not a terminal.
        reader, writer = pty.openpty()
        stack.callback(os.close, writer)
        replies = gomoku_moves(stack.enter_context(open(reader)), theirs)
        gomoku = [options.gomoku, "-D", os.ttyname(writer)]
        to_gomoku, _ = stack.enter_context(running(gomoku, talks=False))
        to_expert, from_expert = stack.enter_context(running(classic, talks=True))
        assert from_expert
        print(ours, file=to_gomoku, flush=True)
        moves, our_turn, asked = 0, starts, time.perf_counter()
        for line in from_expert:
            if line.strip() in POINTS:
                return POINTS[line.strip()], moves
            if move := re.match(r"player X plays row (\d+), col (\d+)", line):
                thinking.append(time.perf_counter() - asked)
                cell = f"{COLUMNS[int(move[2]) - 1]}{SIZE + 1 - int(move[1])}"
                print(cell, file=to_gomoku, flush=True)
                moves, our_turn = moves + 1, False
            elif line.startswith("\\") and not our_turn:
                # After a board comes either a prompt for O or the result.
                if from_expert.read(1) != "p":
                    ending = from_expert.readline().strip()
                    return next(p for text, p in POINTS.items() if text.endswith(ending)), moves
                print(*next(replies), file=to_expert, flush=True)
                our_turn, asked = True, time.perf_counter()
    raise RuntimeError("the game ended without a result")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=20)
    parser.add_argument("--binary", default=BINARY)
    parser.add_argument("--gomoku", default="/usr/games/gomoku")
    options = parser.parse_args()
    total = 0.0
    thinking: list[float] = []
    for seed in range(1, options.games + 1):
        points, moves = play(options, seed, thinking)
        total += points
        side = "first" if seed % 2 else "second"
        print(f"game {seed:2}: expert {side:6} {points:3} in {moves} moves", flush=True)
    print(f"expert took {total} of {options.games} points ({total / options.games:.0%})")
    print(f"its median move {statistics.median(thinking):.2f} s, longest {max(thinking):.2f} s")


if __name__ == "__main__":
    main()
