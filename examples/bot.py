"""A first bot. To play it, run `tictactoe --o "bot:python3 examples/bot.py"`."""

import sys

Cell = tuple[int, int]  # A column and a row, counted from 0 at the top left.

# The protocol follows each marked cell with one of these numbers.
MINE = 1
THEIRS = 2


def choose(width: int, height: int, mine: set[Cell], theirs: set[Cell]) -> Cell:
    """Returns the free cell nearest the middle. This is the part to make cleverer."""
    all_cells = [(column, row) for column in range(width) for row in range(height)]
    free_cells = [cell for cell in all_cells if cell not in mine and cell not in theirs]

    def distance_from_middle(cell: Cell) -> float:
        column, row = cell
        return abs(column - (width - 1) / 2) + abs(row - (height - 1) / 2)

    return min(free_cells, key=distance_from_middle)


def answer(text: str) -> None:
    # Without the flush, the answer would never leave this process.
    print(text, flush=True)


def main() -> None:
    width = 0
    height = 0
    marks: dict[int, set[Cell]] = {}

    for line in sys.stdin:
        command, _, argument = line.strip().partition(" ")
        if command == "START":  # As in "START 3".
            width = int(argument)
            height = width
            answer("OK")
        elif command == "RECTSTART":  # As in "RECTSTART 7,6".
            width, height = map(int, argument.split(","))
            answer("OK")
        elif command == "BOARD":  # The marked cells follow, one to a line.
            marks = {MINE: set(), THEIRS: set()}
        elif "," in command:  # A marked cell, as in "0,2,1".
            column, row, owner = map(int, command.split(","))
            marks[owner].add((column, row))
        elif command == "DONE":  # The board is complete, and it is our move.
            column, row = choose(width, height, marks[MINE], marks[THEIRS])
            answer(f"{column},{row}")
        elif command == "END":
            break


if __name__ == "__main__":
    main()
