"""A first bot for ultimate, as CodinGame's contest wants it.

tictactoe --ultimate --o "bot:python3 examples/ultimate.py"
"""

import sys

Cell = tuple[int, int]  # row and column, from 0 at the top left


def choose(moves: list[Cell]) -> Cell:
    """Keeps the other side out of the centre board. This is the part to make cleverer."""
    return min(moves, key=lambda move: move[0] % 3 == move[1] % 3 == 1)


def cell(line: str) -> Cell:
    row, column = map(int, line.split())
    return row, column


while line := sys.stdin.readline():
    last = cell(line)  # the other side's move, or -1 -1
    legal = [cell(input()) for _ in range(int(input()))]
    print(*choose(legal), flush=True)  # without flush, the answer never leaves
