"""`python -m training`: learn the weights of `hard`, or from those the coach's."""

import argparse
from pathlib import Path

import numpy as np
from rich.progress import track

from bot.ai.network import ONE
from training import learning, points
from training.learning import Net

FOLDER = Path(__file__).parent.parent / "bot" / "ai"
AT_A_TIME = 2000
USUAL = {
    "hard": {"count": 1_500_000, "rate": 0.008, "out": FOLDER / "weights.npz", "start": None},
    "coach": {
        "count": 5_000_000,
        "rate": 0.003,
        "out": FOLDER / "points.npz",
        "start": FOLDER / "weights.npz",
    },
}


def main() -> None:
    parser = argparse.ArgumentParser("python -m training", description="Train a network.")
    parser.add_argument("network", choices=USUAL)
    parser.add_argument("--count", type=int, help="games for hard, and rounds for the coach")
    parser.add_argument("--rate", type=float, help="the first rate, which falls to a hundredth")
    parser.add_argument("--start", type=Path, help="weights to go on from")
    parser.add_argument("--width", type=int, help="units in the first layer")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--out", type=Path)
    parser.set_defaults(**USUAL[parser.parse_args().network])
    arguments = parser.parse_args()
    net = _load(arguments.start) if arguments.start else learning.untrained(arguments.seed)
    net = learning.widened(net, arguments.width or net.first.shape[1], arguments.seed)
    learn = learning.play_and_learn if arguments.network == "hard" else points.play_and_learn
    rates = np.geomspace(arguments.rate, arguments.rate / 100, max(arguments.count // AT_A_TIME, 1))
    seeds = np.random.default_rng(arguments.seed)
    for rate in track(rates, "Playing"):
        learn(net, AT_A_TIME, rate, seeds.integers(2**31))
    whole = {name: np.round(ONE * each) for name, each in net._asdict().items()}
    if not all(np.abs(each).max() < 2**15 for each in whole.values()):
        parser.exit(1, "A weight does not fit 16 bits, so training has diverged.\n")
    np.savez_compressed(
        arguments.out, **{name: each.astype(np.int16) for name, each in whole.items()}
    )
    print(f"The weights are in {arguments.out}.")


def _load(path: Path) -> Net:
    with np.load(path) as stored:
        return Net(*((stored[name] / ONE).astype(np.float32) for name in Net._fields))


if __name__ == "__main__":
    main()
