"""A first bot for ultimate, as CodinGame's contest wants it.

To play it, run `tictactoe --ultimate --o "bot:python3 examples/ultimate.py"`.
"""

import sys

Cell = tuple[int, int]  # A row and a column, counted from 0 at the top left.


def choose(moves: list[Cell]) -> Cell:
    """Keeps the other side out of the centre board. This is the part to make cleverer."""
    for move in moves:
        if not is_centre_of_its_board(move):
            return move
    return moves[0]


def is_centre_of_its_board(cell: Cell) -> bool:
    """A move on the centre of a small board sends the other side to the centre board."""
    row, column = cell
    return row % 3 == 1 and column % 3 == 1


def parse_cell(line: str) -> Cell:
    row, column = map(int, line.split())
    return row, column


def main() -> None:
    # Each turn begins with the other side's move, or with "-1 -1" if there is none yet.
    for line in sys.stdin:
        _last_move = parse_cell(line)  # A cleverer bot would keep track of the board.
        move_count = int(input())
        legal_moves = [parse_cell(input()) for _ in range(move_count)]

        row, column = choose(legal_moves)
        # Without the flush, the answer would never leave this process.
        print(row, column, flush=True)


if __name__ == "__main__":
    main()
