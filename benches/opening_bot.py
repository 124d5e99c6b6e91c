"""Run a bot of ultimate, and make it follow an opening of any length.

CodinGame's protocol cannot set up a position. So while the opening lasts, this script tells the bot
that the opening's move is its only legal one. The bot must choose among the moves that it is sent.

Usage: python3 benches/opening_bot.py OPENING COMMAND...
OPENING is a list of moves without spaces, such as e5d4a1.
"""

import re
import subprocess
import sys

NO_LAST_MOVE = "-1 -1\n"


def protocol_lines(opening: str) -> list[str]:
    """Return each move as the protocol's line: its row and column, from 0 at the top left."""
    lines = []
    for letter, number in re.findall(r"([a-i])([1-9])", opening):
        row = 9 - int(number)
        column = ord(letter) - ord("a")
        lines.append(f"{row} {column}\n")
    return lines


def main() -> None:
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    opening = protocol_lines(sys.argv[1])
    bot = subprocess.Popen(sys.argv[2:], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
    assert bot.stdin is not None and bot.stdout is not None

    moves_played = 0
    while last_move := sys.stdin.readline():
        if last_move != NO_LAST_MOVE:
            moves_played += 1

        move_count = int(sys.stdin.readline())
        legal_moves = [sys.stdin.readline() for _ in range(move_count)]
        if moves_played < len(opening):
            legal_moves = [opening[moves_played]]

        bot.stdin.write(f"{last_move}{len(legal_moves)}\n{''.join(legal_moves)}")
        bot.stdin.flush()
        print(bot.stdout.readline(), end="", flush=True)
        moves_played += 1


if __name__ == "__main__":
    main()
