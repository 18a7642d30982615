"""Time k-means on a photo against scikit-learn: python -m benchmarks.clustering"""

import os
from functools import partial
from time import perf_counter

import numpy as np
from PIL import Image
from threadpoolctl import threadpool_limits

from benchmarks.memory import peak_megabytes
from labutils import datasets
from labutils.algorithms import Array, palette
from labutils.algorithms.clustering import random_start

SEEDS = range(3)
CORES = os.cpu_count()


def race(photo: Array, K: int, seed: int) -> tuple[float, float, float, float]:
    """Our seconds and the peer's, then both distortions, from one start."""
    from sklearn.cluster import KMeans

    pixels = photo.reshape(-1, 3).astype(float)
    start = random_start(pixels, K, seed)
    with threadpool_limits(1):  # as in a lab
        began = perf_counter()
        ours = palette.compress(photo, K, start)
        our_seconds = perf_counter() - began
    with threadpool_limits(CORES):  # whatever limit the environment sets
        began = perf_counter()
        peer = KMeans(K, init=start, n_init=1).fit(pixels)
        return our_seconds, perf_counter() - began, ours.distortion, peer.inertia_ / len(pixels)


def enlarged(photo: Array) -> Array:
    """12 megapixels. Noise like a camera's keeps the number of different colours high."""
    large = np.asarray(Image.fromarray(photo).resize((4000, 3000)))
    noise = np.random.default_rng(0).integers(-4, 5, large.shape, np.int16)
    return np.clip(large + noise, 0, 255).astype(np.uint8)


def main() -> None:
    coffee, cat = datasets.photo("photo_coffee"), datasets.photo("photo_cat")
    jobs = [("Coffee", coffee, K, SEEDS) for K in (4, 16, 64)]
    jobs += [("Cat", cat, 16, SEEDS), ("Coffee, enlarged", enlarged(coffee), 16, SEEDS[:1])]
    race(cat, 2, 0)  # imports and thread pools are not timed
    print(
        "`palette.compress` runs until no pixel changes cluster; scikit-learn's `KMeans` stops "
        f"sooner, at its default tolerance. Same starts; median of {len(SEEDS)}, or one start at "
        f"12 megapixels. Ours runs on one core, and scikit-learn on {CORES}.\n"
    )
    print(
        "| Photo | Pixels | K | Ours (s) | scikit-learn (s) | Ratio | Our distortion "
        "| Its distortion | Our peak memory (MB) |\n|---|" + "---:|" * 8
    )
    for name, photo, K, seeds in jobs:
        ours, peer, our_J, peer_J = np.median([race(photo, K, seed) for seed in seeds], axis=0)
        peak = peak_megabytes(partial(palette.compress, max_rounds=3), photo, K)
        print(
            f"| {name} | {photo.size // 3:,} | {K} | {ours:.2f} | {peer:.2f} | {ours / peer:.2f}× "
            f"| {our_J:.1f} | {peer_J:.1f} | {peak:.0f} |"
        )


if __name__ == "__main__":
    main()
