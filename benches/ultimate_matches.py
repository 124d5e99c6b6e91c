"""Play `tictactoe brain --ultimate` against three engines, at 100 ms a move and one thread each.

Usage: python benches/ultimate_matches.py PATH/TO/crossfish PATH/TO/EARLIER/tictactoe
Needs `pip install open_spiel` and `cargo build --release`.
"""

import json
import subprocess
import sys

from matches import BINARY, HERE, bot


def measure(name: str, rival: str, rules: list[str], games: int, target: float) -> None:
    ours = bot(str(BINARY), "brain", *rules, "--move-time", "100")
    # Each engine keeps its own time. The limit here only has to be above OpenSpiel's free moves.
    options = ["--games", str(games), "--move-time", "250", "--format", "json"]
    command = [str(BINARY), "match", ours, rival, *rules, *options]
    lines = subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout.splitlines()
    row = next(row for row in map(json.loads, lines) if row["entry"] == 1)
    results = ", ".join(
        f"{row[field]} {field}" for field in ("wins", "draws", "losses", "distinct")
    )
    verdict = "met" if row["score"] >= target else "MISSED"
    print(f"{name}: {results}: {row['score']:.0%} ({row['low']:.0%} to {row['high']:.0%})", end="")
    print(f"; target {target:.0%}: {verdict}", flush=True)


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    open_spiel = bot(sys.executable, str(HERE / "open_spiel_bot.py"))
    measure("OpenSpiel's MCTSBot", open_spiel, ["--ultimate"], 40, 0.95)
    most_boards = ["--ultimate", "--most-boards"]
    measure("crossfish", bot(sys.argv[1]), most_boards, 100, 0.9)
    earlier = bot(sys.argv[2], "brain", *most_boards, "--move-time", "100")
    measure("the earlier release", earlier, most_boards, 200, 0.7)
