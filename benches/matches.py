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

HERE = Path(__file__).resolve().parent
BINARY = HERE.parent / "target/release/tictactoe"
SEEDS = 20


def bot(*words: str) -> str:
    return "bot:" + shlex.join(words)


def brain(seed: int) -> str:
    return bot(str(BINARY), "brain", "--seed", str(seed))


def match(x: str, o: str, openings: Path, *options: str) -> dict[str, dict[str, float]]:
    """Each player's row of the table."""
    common = ["--board", "15", "--move-time", "300", "--format", "json"]
    command = [str(BINARY), "match", x, o, *common, "--openings", str(openings), *options]
    lines = subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout.splitlines()
    return {row["player"]: row for row in map(json.loads, lines)}


def against_rapfi(rapfi: str) -> None:
    row = match(brain(1), bot(rapfi), HERE / "openings-15.txt", "--games", "100")[brain(1)]
    results = ", ".join(f"{row[name]} {name}" for name in ("wins", "draws", "losses", "forfeits"))
    interval = f"{row['low']:.0%} to {row['high']:.0%}"
    print(f"Rapfi: {results}: {row['score']:.0%} ({interval})", end="")
    print(f"; target 55%: {'met' if row['score'] >= 0.55 else 'MISSED'}", flush=True)


def against_figrid(figrid: str) -> None:
    with tempfile.TemporaryDirectory() as folder:
        centre = Path(folder, "centre.txt")
        centre.write_text("h8")
        rows = [
            match(bot(figrid), brain(seed), centre, "--games", "1")[brain(seed)]
            for seed in range(1, SEEDS + 1)
        ]
    print(f"figrid, as O after h8: {sum(row['score'] for row in rows)} points of {SEEDS}")


if __name__ == "__main__":
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    against_rapfi(sys.argv[1])
    if len(sys.argv) == 3:
        against_figrid(sys.argv[2])
