"""Time training against MLPClassifier and Keras: python -m benchmarks.networks"""

import os
import warnings
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from importlib.util import find_spec
from time import perf_counter

import numpy as np

from benchmarks.learner import PARTS
from labutils import datasets
from labutils.algorithms import Array
from labutils.algorithms.model import Network, Parts
from labutils.algorithms.training import fit

ALPHA = 0.001
SEEDS = range(5)

# A contender builds an untrained model, and returns its fit(X, y) and its predict(X).
Model = tuple[Callable[[Array, Array], object], Callable[[Array], Array]]


@dataclass(frozen=True)
class Job:
    """By default the digit network of C2_W2, whose batch size is also that of Keras."""

    data: str = "mnist_5k"
    sizes: tuple[int, ...] = (784, 25, 15, 10)
    batch_size: int = 32
    epochs: int = 40
    offset: float = 0.0  # added to each pixel


OTHER_JOBS = {
    "MNIST − 0.1: no blank pixel": Job(offset=-0.1),
    "8 × 8 digits": Job("digits_8x8", (64, 32, 10), epochs=60),
    "MNIST, large batches": Job(batch_size=200),
    "MNIST, wide layers": Job(sizes=(784, 128, 64, 10), batch_size=64, epochs=15),
}


def ours(job: Job, seed: int, parts: Parts | None = None) -> Model:
    network = Network(job.sizes, loss="softmax", seed=seed, parts=parts)
    settings = {"alpha": ALPHA, "batch_size": job.batch_size, "seed": seed}
    return lambda X, y: fit(network, X, y, job.epochs, **settings), network.predict


def scikit_learn(job: Job, seed: int) -> Model:
    from sklearn.exceptions import ConvergenceWarning
    from sklearn.neural_network import MLPClassifier

    warnings.simplefilter("ignore", ConvergenceWarning)  # the number of epochs is fixed
    model = MLPClassifier(
        job.sizes[1:-1],
        alpha=0,
        batch_size=job.batch_size,
        learning_rate_init=ALPHA,
        max_iter=job.epochs,
        n_iter_no_change=job.epochs,
        random_state=seed,
    )
    return model.fit, model.predict


def keras_fit(job: Job, seed: int) -> Model:
    os.environ.setdefault("TF_CPP_MIN_LOG_LEVEL", "3")
    import keras

    keras.utils.set_random_seed(seed)
    inputs, *hidden, outputs = job.sizes
    layers = [keras.layers.Dense(units, "relu") for units in hidden]
    model = keras.Sequential([keras.Input((inputs,)), *layers, keras.layers.Dense(outputs)])
    loss = keras.losses.SparseCategoricalCrossentropy(from_logits=True)
    model.compile(keras.optimizers.Adam(ALPHA), loss)
    return (
        lambda X, y: model.fit(X, y, batch_size=job.batch_size, epochs=job.epochs, verbose=0),
        lambda X: np.argmax(model(X), axis=1),
    )


def race(job: Job, builders: list[Callable[[Job, int], Model]]) -> tuple[Array, Array]:
    """Each contender's median seconds, and its mean accuracy on a held-out fifth of the rows."""
    images, labels = datasets.images(job.data)
    X = images.reshape(len(labels), -1) + job.offset
    seen, held = np.split(np.random.default_rng(0).permutation(len(X)), [len(X) * 4 // 5])
    examples = X[seen], labels[seen]

    def measure(model: Model) -> tuple[float, float]:
        train, predict = model
        start = perf_counter()
        train(*examples)
        return perf_counter() - start, np.mean(predict(X[held]) == labels[held])

    # They take turns, so that a busy moment on the machine does not fall on one alone.
    runs = np.array([[measure(build(job, seed)) for build in builders] for seed in SEEDS])
    return np.median(runs[..., 0], axis=0), runs[..., 1].mean(axis=0)


def report_digit_network() -> None:
    unrecorded = replace(PARTS, relu=lambda z: z.clip(0))
    builders: dict[str, Callable[[Job, int], Model]] = {
        "ML Labs, the course's functions": ours,
        "ML Labs, a learner's functions": partial(ours, parts=PARTS),
        "The same with one that cannot be replayed": partial(ours, parts=unrecorded),
        "scikit-learn `MLPClassifier`": scikit_learn,
        "Keras `fit`": keras_fit,
    }
    seconds, accuracies = race(Job(), list(builders.values()))
    print("| Trainer | Seconds | `MLPClassifier` takes | Keras takes | Held-out accuracy |")
    print("|---|---:|---:|---:|---:|")
    for name, taken, accuracy in zip(builders, seconds, accuracies):
        ratios = " | ".join(f"{peer / taken:.1f}×" for peer in seconds[-2:])
        print(f"| {name} | {taken:.2f} | {ratios} | {accuracy:.3f} |")


def report_other_jobs() -> None:
    print(
        "\n| Job | Layers | Batch | Epochs | Ours, s | `MLPClassifier` takes | Keras takes "
        "| Accuracy, in that order |\n|---|---|---:|---:|---:|---:|---:|---|"
    )
    for name, job in OTHER_JOBS.items():
        (taken, *peers), accuracies = race(job, [ours, scikit_learn, keras_fit])
        ratios = " | ".join(f"{peer / taken:.1f}×" for peer in peers)
        print(
            f"| {name} | {'-'.join(map(str, job.sizes))} | {job.batch_size} | {job.epochs} "
            f"| {taken:.2f} | {ratios} | {', '.join(f'{each:.3f}' for each in accuracies)} |"
        )


def main() -> None:
    if not (find_spec("sklearn") and find_spec("tensorflow")):
        print("This needs scikit-learn and Keras. They are in the `toolkits` extra.")
        return
    print(f"Float32 and Adam. Median time and mean accuracy over {len(SEEDS)} seeds.\n")
    report_digit_network()
    report_other_jobs()


if __name__ == "__main__":
    main()
