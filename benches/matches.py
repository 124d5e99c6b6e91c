"""Play `tictactoe brain` against two tournament engines on 15x15, one thread each.

Usage: python3 benches/matches.py PATH/TO/pbrain-rapfi [PATH/TO/pbrain-figrid]
Needs `cargo build --release`.
"""

import json
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

BENCHES_FOLDER = Path(__file__).resolve().parent
BINARY = BENCHES_FOLDER.parent / "target/release/tictactoe"
OPTIONS_FOR_15X15 = ["--board", "15", "--move-time", "300"]
TARGET_AGAINST_RAPFI = 0.55
GAMES_AGAINST_FIGRID = 20

# A standing is one player's line of the JSON that `tictactoe match` prints.
Standing = dict[str, Any]


def bot(*command: str) -> str:
    """Return the name by which `tictactoe match` knows a bot that runs this command."""
    return "bot:" + shlex.join(command)


def our_brain(seed: int) -> str:
    """Return the name of a bot that is our own expert."""
    return bot(str(BINARY), "brain", "--seed", str(seed))


def play_match(players: list[str], options: list[str]) -> list[Standing]:
    """Run `tictactoe match`, and return the players' standings in the order of `players`."""
    command = [str(BINARY), "match", *players, *options, "--format", "json"]
    output = subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout
    standings: list[Standing] = [json.loads(line) for line in output.splitlines()]
    standings.sort(key=lambda standing: standing["entry"])
    return standings


def print_result(rival: str, standing: Standing, count_names: list[str], target: float) -> None:
    """Print the named counts of our standing, and our share of the points beside `target`."""
    counts = ", ".join(f"{standing[name]} {name}" for name in count_names)
    score = f"{standing['score']:.0%} ({standing['low']:.0%} to {standing['high']:.0%})"
    verdict = "met" if standing["score"] >= target else "MISSED"
    print(f"{rival}: {counts}: {score}; target {target:.0%}: {verdict}", flush=True)


def play_against_rapfi(rapfi_path: str) -> None:
    openings = BENCHES_FOLDER / "openings-15.txt"
    options = [*OPTIONS_FOR_15X15, "--openings", str(openings), "--games", "50"]
    ours, theirs = play_match([our_brain(seed=1), bot(rapfi_path)], options)
    print_result("Rapfi", ours, ["wins", "draws", "losses", "forfeits"], TARGET_AGAINST_RAPFI)
    print(f"Rapfi forfeited {theirs['forfeits']} games")


def play_against_figrid(figrid_path: str) -> None:
    """Play O after figrid has opened in the centre, with another seed for each game."""
    points = 0.0
    with tempfile.TemporaryDirectory() as folder:
        openings = Path(folder, "centre.txt")
        openings.write_text("h8")
        options = [*OPTIONS_FOR_15X15, "--openings", str(openings), "--games", "1"]

        for seed in range(1, GAMES_AGAINST_FIGRID + 1):
            _theirs, ours = play_match([bot(figrid_path), our_brain(seed)], options)
            points += ours["score"]

    print(f"figrid, as O after h8: {points} points of {GAMES_AGAINST_FIGRID}")


def main() -> None:
    engine_paths = sys.argv[1:]
    if len(engine_paths) not in (1, 2):
        sys.exit(__doc__)

    play_against_rapfi(engine_paths[0])
    if len(engine_paths) == 2:
        play_against_figrid(engine_paths[1])


if __name__ == "__main__":
    main()
