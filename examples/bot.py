"""A first bot. To play it, run `tictactoe --o "bot:python3 examples/bot.py"`."""

import sys

Cell = tuple[int, int]  # column and row, from 0 at the top left


def choose(width: int, height: int, mine: set[Cell], theirs: set[Cell]) -> Cell:
    """The free cell nearest the middle. This is the part to make cleverer."""
    free = {(x, y) for x in range(width) for y in range(height)} - mine - theirs
    return min(sorted(free), key=lambda c: abs(2 * c[0] + 1 - width) + abs(2 * c[1] + 1 - height))


width = height = 0
marks: dict[int, set[Cell]] = {}
for line in sys.stdin:
    word, _, rest = line.strip().partition(" ")
    if word in ("START", "RECTSTART"):  # START 3, or RECTSTART 7,6
        width, height = int(rest.split(",")[0]), int(rest.split(",")[-1])
        print("OK", flush=True)  # without flush, the answer never leaves
    elif word == "BOARD":
        marks = {1: set(), 2: set()}
    elif "," in word:  # x,y,1 is a mark of mine, and x,y,2 one of theirs
        x, y, owner = map(int, word.split(","))
        marks[owner].add((x, y))
    elif word == "DONE":
        x, y = choose(width, height, marks[1], marks[2])
        print(f"{x},{y}", flush=True)
    elif word == "END":
        break
