"""Play `tictactoe brain --ultimate` against another engine, at 100 ms a move and one thread each.

Usage: python benches/ultimate_matches.py PATH/TO/crossfish
   or: python benches/ultimate_matches.py open_spiel
Needs `cargo build --release`, and for the second `pip install open_spiel`.
"""

import json
import statistics
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

from matches import BENCHES_FOLDER, BINARY, Standing, bot, play_match, print_result

PLAIN_RULES = ["--ultimate"]
MOST_BOARDS_RULES = ["--ultimate", "--most-boards"]
POINTS_FOR_X = {"x": 1.0, "draw": 0.5, "o": 0.0}


@dataclass
class MatchResult:
    """Both standings of a match, and our points in each game that we played first and second."""

    ours: Standing
    theirs: Standing
    points_as_first: list[float]
    points_as_second: list[float]


def play_ultimate(our_bot: str, rival: str, rules: list[str], games: int) -> MatchResult:
    with tempfile.TemporaryDirectory() as folder:
        saved = Path(folder, "games.jsonl")
        # Each engine keeps its own time. This limit only has to be above OpenSpiel's free moves.
        options = [*rules, "--games", str(games), "--move-time", "250", "--save", str(saved)]
        ours, theirs = play_match([our_bot, rival], options)
        records = [json.loads(line) for line in saved.read_text().splitlines()]

    result = MatchResult(ours, theirs, points_as_first=[], points_as_second=[])
    for record in records:
        points_for_x = POINTS_FOR_X[record["result"]]
        # The player who is named first starts the games with odd numbers.
        if record["game"] % 2 == 1:
            result.points_as_first.append(points_for_x)
        else:
            result.points_as_second.append(1 - points_for_x)
    return result


def print_points_by_side(results: list[MatchResult]) -> None:
    """Print our share of the points from each side, and how often the rival forfeited."""
    as_first = []
    as_second = []
    for result in results:
        as_first += result.points_as_first
        as_second += result.points_as_second

    print(f"As the first player: {statistics.mean(as_first):.1%} of {len(as_first)} games")
    print(f"As the second player: {statistics.mean(as_second):.1%} of {len(as_second)} games")
    print(f"The rival forfeited {sum(result.theirs['forfeits'] for result in results)} games")


def play_against(rival_name: str, rival: str, rules: list[str], games: int, target: float) -> None:
    """Play a match, and print our share of the points beside `target`."""
    our_bot = bot(str(BINARY), "brain", *rules, "--move-time", "100")
    result = play_ultimate(our_bot, rival, rules, games)
    count_names = ["wins", "draws", "losses", "forfeits", "distinct"]
    print_result(rival_name, result.ours, count_names, target)
    print_points_by_side([result])


def main() -> None:
    match sys.argv[1:]:
        case ["open_spiel"]:
            open_spiel = bot(sys.executable, str(BENCHES_FOLDER / "open_spiel_bot.py"))
            play_against("OpenSpiel's MCTSBot", open_spiel, PLAIN_RULES, games=40, target=0.95)
        case [crossfish_path]:
            crossfish = bot(crossfish_path)
            play_against("crossfish", crossfish, MOST_BOARDS_RULES, games=60, target=0.9)
        case _:
            sys.exit(__doc__)


if __name__ == "__main__":
    main()
