"""Plays a file from CS50's course, unchanged, on 3x3.

    tictactoe check "bot:python3 examples/cs50.py tictactoe.py"

The file has a function minimax(board) that returns (row, column). The board is a list of
rows, whose cells are "X", "O" or None, and X starts.
"""

import os
import runpy
import sys
from numbers import Integral

# The file gets neither of our streams: what it prints goes to standard error.
questions, answers = os.fdopen(os.dup(0)), os.fdopen(os.dup(1), "w")
os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
os.dup2(2, 1)
sys.stdout = sys.stderr

sys.dont_write_bytecode = True
sys.path[0] = os.path.dirname(os.path.abspath(sys.argv[1]))  # so that it finds its own modules
minimax = runpy.run_path(sys.argv[1]).get("minimax")
if minimax is None:
    sys.exit(f"{sys.argv[1]} has no function named minimax")


def is_pair_of_numbers(move: object) -> bool:
    if not isinstance(move, (tuple, list)):
        return False
    return len(move) == 2 and all(isinstance(part, Integral) for part in move)


def likely_cause(move: object) -> str:
    if isinstance(move, (tuple, list)) and any(map(is_pair_of_numbers, move)):
        return ": it looks like a value together with a move, so return only the move"
    return ": a row and a column are two whole numbers"


owners: dict[tuple[int, int], int] = {}
for line in questions:
    word = line.strip()
    if "START" in word:
        print("OK" if word == "START 3" else "ERROR 3x3 only", file=answers, flush=True)
    elif word == "BOARD":
        owners = {}
    elif word.count(",") == 2:
        column, row, owner = map(int, word.split(","))
        owners[row, column] = owner
    elif word == "DONE":
        # Owner 1 is the side to move, which is X after an even number of marks.
        marks = {1: "X", 2: "O"} if len(owners) % 2 == 0 else {1: "O", 2: "X"}
        move = minimax([[marks.get(owners.get((i, j), 0)) for j in range(3)] for i in range(3)])
        if not is_pair_of_numbers(move):
            sys.exit(f"minimax returned {move!r}, not (row, column){likely_cause(move)}")
        print(f"{move[1]},{move[0]}", file=answers, flush=True)
    elif word == "END":
        break
