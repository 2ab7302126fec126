"""Plays two word-choosing contests against their winners, and prints Markdown tables.

python benchmarks/contests.py FOLDER [--seconds 30] [--seeds 1]

FOLDER/crozzle/ has a list for each game, GAME.txt, and winners.tsv with the columns game, frame and
winner. The games are The Australian Women's Weekly's, as in geurtjens/CrozzleRectangleMaker.
FOLDER/potm/ has the three final lists of the Programmer of the Month contest of April 1996, as in
xyzzy/jigsaw.
"""

import argparse
import csv
from pathlib import Path
from statistics import fmean

import gridwright

POTM_FRAME = "20x20"
POTM_WINNER = 212
"""The words that the winning program placed, over the three lists."""


def play(path, objective, frame, options):
    """The value reached with each seed."""
    words = path.read_text(encoding="utf-8").split()
    puzzle = gridwright.Crossword(words=words, objective=objective, wishes={"frame": frame})
    return [
        gridwright.solve(puzzle, time_limit=options.seconds, seed=seed).value
        for seed in range(1, options.seeds + 1)
    ]


def line(*cells):
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def heading(*cells):
    print()
    line(*cells)
    line(*["---"] * len(cells))


def crozzle(folder, options):
    heading("Crozzle", "frame", "winner", "points, by seed", "mean / winner")
    with (folder / "winners.tsv").open(encoding="utf-8") as table:
        games = list(csv.DictReader(table, delimiter="\t"))
    ratios = []
    for game in games:
        scores = play(folder / f"{game['game']}.txt", "points", game["frame"], options)
        ratios.append(fmean(scores) / int(game["winner"]))
        shown = ", ".join(map(str, scores))
        line(game["game"], game["frame"], game["winner"], shown, f"{ratios[-1]:.3f}")
    line("mean", "", "", "", f"{fmean(ratios):.3f}")


def potm(folder, options):
    heading("POTM", "words, by seed", "mean", "mean / winner")
    total = 0
    for path in sorted(folder.glob("*.txt")):
        counts = play(path, "words", POTM_FRAME, options)
        total += fmean(counts)
        line(path.stem, ", ".join(map(str, counts)), f"{fmean(counts):.1f}", "")
    line("total", "", f"{total:.1f}", f"{total / POTM_WINNER:.3f}")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path, help="holds crozzle/, potm/ or both")
    parser.add_argument("--seconds", type=float, default=30, help="for each run")
    parser.add_argument("--seeds", type=int, default=1, help="runs of each game")
    options = parser.parse_args()
    contests = [one for one in (crozzle, potm) if (options.folder / one.__name__).is_dir()]
    if not contests:
        parser.error(f"{options.folder} holds neither crozzle/ nor potm/")
    for contest in contests:
        contest(options.folder / contest.__name__, options)


if __name__ == "__main__":
    main()
