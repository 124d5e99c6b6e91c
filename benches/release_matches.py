"""Play this build against an earlier release at equal time, from each opening on both sides.

Usage: python3 benches/release_matches.py gomoku|ultimate PATH/TO/EARLIER/tictactoe
Needs `cargo build --release`.
"""

import math
import statistics
import sys

from matches import BENCHES_FOLDER, BINARY, Standing, bot, play_match, print_result
from ultimate_matches import MOST_BOARDS_RULES, PLAIN_RULES, play_ultimate, print_points_by_side

MOVE_TIME = ["--move-time", "30"]
TARGET = 0.6
COUNT_NAMES = ["wins", "draws", "losses", "forfeits"]

# A 95% interval reaches this many standard errors to either side of a mean.
STANDARD_ERRORS = 1.96


def play_gomoku(earlier_path: str) -> None:
    players = [bot(path, "brain", "--seed", "1") for path in (str(BINARY), earlier_path)]
    openings = BENCHES_FOLDER / "openings-15.txt"
    ours, theirs = play_match(players, ["--board", "15", *MOVE_TIME, "--openings", str(openings)])
    print_result("15x15", ours, COUNT_NAMES, TARGET)
    print(f"The earlier release forfeited {theirs['forfeits']} games")


def brain_after(opening: str, program_path: str, rules: list[str]) -> str:
    """Return the name of a bot that plays `opening`, and then as this build's expert."""
    opening_bot = [sys.executable, str(BENCHES_FOLDER / "opening_bot.py"), opening]
    return bot(*opening_bot, program_path, "brain", *rules, *MOVE_TIME, "--seed", "1")


def total_of(pairs: list[Standing]) -> Standing:
    """Add up our standings in pairs of games. The interval comes from how the pairs differ."""
    total: Standing = {name: sum(pair[name] for pair in pairs) for name in COUNT_NAMES}
    scores = [pair["score"] for pair in pairs]
    margin = STANDARD_ERRORS * statistics.stdev(scores) / math.sqrt(len(scores))
    total["score"] = statistics.mean(scores)
    total["low"] = total["score"] - margin
    total["high"] = total["score"] + margin
    return total


def play_ultimate_openings(earlier_path: str) -> None:
    """Play a match of two games from each opening. The openings take the two rules in turn."""
    openings = (BENCHES_FOLDER / "openings-ultimate.txt").read_text().split()
    results = []
    for index, opening in enumerate(openings):
        rules = PLAIN_RULES if index % 2 == 0 else MOST_BOARDS_RULES
        ours = brain_after(opening, str(BINARY), rules)
        theirs = brain_after(opening, earlier_path, rules)
        results.append(play_ultimate(ours, theirs, rules, games=2))

    print_result("Ultimate", total_of([result.ours for result in results]), COUNT_NAMES, TARGET)
    print_points_by_side(results)


def main() -> None:
    match sys.argv[1:]:
        case ["gomoku", earlier_path]:
            play_gomoku(earlier_path)
        case ["ultimate", earlier_path]:
            play_ultimate_openings(earlier_path)
        case _:
            sys.exit(__doc__)


if __name__ == "__main__":
    main()
