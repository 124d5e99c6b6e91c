"""Play `tictactoe brain --ultimate` against three engines, at 100 ms a move and one thread each.

Usage: python benches/ultimate_matches.py PATH/TO/crossfish PATH/TO/EARLIER/tictactoe
Needs `pip install open_spiel` and `cargo build --release`.
"""

import sys

from matches import BENCHES_FOLDER, BINARY, bot, play_match, print_result

PLAIN_RULES = ["--ultimate"]
MOST_BOARDS_RULES = ["--ultimate", "--most-boards"]


def brain(program_path: str, rules: list[str]) -> str:
    """Return the name of a bot that is the expert of this build of `tictactoe`."""
    return bot(program_path, "brain", *rules, "--move-time", "100")


def play_against(rival_name: str, rival: str, rules: list[str], games: int, target: float) -> None:
    """Play a match, and print our share of the points beside `target`."""
    # Each engine keeps its own time. The limit here only has to be above OpenSpiel's free moves.
    options = [*rules, "--games", str(games), "--move-time", "250"]
    ours, _theirs = play_match([brain(str(BINARY), rules), rival], options)
    print_result(rival_name, ours, ["wins", "draws", "losses", "distinct"], target)


def main() -> None:
    engine_paths = sys.argv[1:]
    if len(engine_paths) != 2:
        sys.exit(__doc__)
    crossfish_path, earlier_release_path = engine_paths

    open_spiel = bot(sys.executable, str(BENCHES_FOLDER / "open_spiel_bot.py"))
    play_against("OpenSpiel's MCTSBot", open_spiel, PLAIN_RULES, games=40, target=0.95)

    crossfish = bot(crossfish_path)
    play_against("crossfish", crossfish, MOST_BOARDS_RULES, games=100, target=0.9)

    earlier_release = brain(earlier_release_path, MOST_BOARDS_RULES)
    play_against("the earlier release", earlier_release, MOST_BOARDS_RULES, games=200, target=0.7)


if __name__ == "__main__":
    main()
