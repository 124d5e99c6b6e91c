"""Plays a file from CS50's course, unchanged, on 3x3.

    tictactoe check "bot:python3 examples/cs50.py tictactoe.py"

The file has a function minimax(board) that returns (row, column). The board is a list of
rows, whose cells are "X", "O" or None, and X starts.
"""

import os
import runpy
import sys
from collections.abc import Callable
from numbers import Integral
from typing import Any, Optional, TextIO

Board = list[list[Optional[str]]]  # noqa: UP045 - Python 3.9 has no `str | None`.
Minimax = Callable[[Board], Any]
# The owner of each marked cell, by its row and column.
Owners = dict[tuple[int, int], int]

# The protocol's owner 1 is the side to move, and owner 2 is the other side.
SIDE_TO_MOVE = 1

STDIN = 0
STDOUT = 1
STDERR = 2


def take_over_streams() -> tuple[TextIO, TextIO]:
    """Returns our standard input and output, and hides both from the student's file.

    The file then reads nothing, and whatever it prints goes to standard error.
    """
    questions = os.fdopen(os.dup(STDIN))
    answers = os.fdopen(os.dup(STDOUT), "w")

    empty_input = os.open(os.devnull, os.O_RDONLY)
    os.dup2(empty_input, STDIN)
    os.dup2(STDERR, STDOUT)
    sys.stdout = sys.stderr
    return questions, answers


def load_minimax(path: str) -> Minimax:
    """Runs the student's file, and returns its function minimax."""
    # The file must find its own modules, and leave no __pycache__ beside them.
    sys.path[0] = os.path.dirname(os.path.abspath(path))
    sys.dont_write_bytecode = True

    definitions = runpy.run_path(path)
    if definitions.get("minimax") is None:
        sys.exit(f"{path} has no function named minimax")
    minimax: Minimax = definitions["minimax"]
    return minimax


def make_board(owners: Owners) -> Board:
    # X starts, so it is to move after an even number of marks.
    x_is_to_move = len(owners) % 2 == 0
    own_mark = "X" if x_is_to_move else "O"
    other_mark = "O" if x_is_to_move else "X"

    board: Board = [[None, None, None] for _ in range(3)]
    for (row, column), owner in owners.items():
        board[row][column] = own_mark if owner == SIDE_TO_MOVE else other_mark
    return board


def choose_move(minimax: Minimax, owners: Owners) -> tuple[int, int]:
    """Returns the row and column that minimax chooses, or exits if it returns anything else."""
    move = minimax(make_board(owners))
    if not is_pair_of_numbers(move):
        sys.exit(f"minimax returned {move!r}, not (row, column): {likely_cause(move)}")
    row, column = move
    return row, column


def is_pair_of_numbers(move: object) -> bool:
    if not isinstance(move, (tuple, list)):
        return False
    return len(move) == 2 and all(isinstance(part, Integral) for part in move)


def likely_cause(bad_move: object) -> str:
    if isinstance(bad_move, (tuple, list)) and any(is_pair_of_numbers(part) for part in bad_move):
        return "it looks like a value together with a move, so return only the move"
    return "a row and a column are two whole numbers"


def main() -> None:
    questions, answers = take_over_streams()
    minimax = load_minimax(sys.argv[1])
    owners: Owners = {}

    for line in questions:
        command = line.strip()
        if command == "START 3":
            print("OK", file=answers, flush=True)
        elif command.startswith(("START", "RECTSTART")):
            print("ERROR 3x3 only", file=answers, flush=True)
        elif command == "BOARD":  # The marked cells follow, one to a line.
            owners = {}
        elif command.count(",") == 2:  # A marked cell, as in "0,2,1".
            column, row, owner = map(int, command.split(","))
            owners[row, column] = owner
        elif command == "DONE":  # The board is complete, and it is our move.
            row, column = choose_move(minimax, owners)
            print(f"{column},{row}", file=answers, flush=True)
        elif command == "END":
            break


if __name__ == "__main__":
    main()
