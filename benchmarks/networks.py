"""Time training against MLPClassifier and Keras: python -m benchmarks.networks"""

import os
import warnings
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from importlib.util import find_spec
from time import perf_counter

import numpy as np
from threadpoolctl import threadpool_limits

from benchmarks import learner
from labutils import Lab, datasets
from labutils.algorithms import Array
from labutils.algorithms.model import Network, Parts
from labutils.algorithms.training import fit

ALPHA = 0.001
SEEDS = range(3)

# A contender builds an untrained model, and returns its fit(X, y) and its predict(X).
Model = tuple[Callable[[Array, Array], object], Callable[[Array], Array]]


@dataclass(frozen=True)
class Job:
    """By default the digit network of C2_W2, whose batch size is also that of Keras."""

    data: str = "mnist_5k"
    sizes: tuple[int, ...] = (784, 25, 15, 10)
    batch_size: int = 32
    epochs: int = 20
    offset: float = 0.0  # added to each pixel


JOBS = {
    "MNIST": Job(),
    "MNIST − 0.1: no blank pixel": Job(offset=-0.1, epochs=15),
    "8 × 8 digits": Job("digits_8x8", (64, 32, 10), epochs=40),
    "MNIST, large batches": Job(batch_size=200, epochs=20),
    "MNIST, wide layers": Job(sizes=(784, 128, 64, 10), batch_size=64, epochs=8),
}


def learners_parts() -> Parts:
    """A learner's functions as a lesson reaches them: through `my`, once they have passed."""
    my = Lab("C2_W2", vars(learner)).use()
    if refused := [
        name for name in dir(my) if name in vars(learner) and not getattr(my, name).is_yours
    ]:
        raise RuntimeError(f"The course's functions would run in place of {refused}.")
    return Parts(my, dense_batch=learner.dense_batch)  # that one is an exercise of C2_W1


def share_in_functions(job: Job) -> float:
    """The share of training's time that passes inside the learner's functions."""
    inside = 0.0

    def timed(function: Callable[..., object], *args: object) -> object:
        nonlocal inside
        start = perf_counter()
        result = function(*args)
        inside += perf_counter() - start
        return result

    # `relu` runs inside `dense_batch`.
    names = "dense_batch", "softmax", "cross_entropy_from_logits", "dense_backward", "adam_step"
    functions = {name: partial(timed, getattr(learner, name)) for name in names}
    (whole,), _ = race(job, [partial(ours, parts=Parts(learner, **functions))], range(1))
    return inside / whole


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


def race(
    job: Job, builders: list[Callable[[Job, int], Model]], seeds: range = SEEDS
) -> tuple[Array, Array]:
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
    runs = np.array([[measure(build(job, seed)) for build in builders] for seed in seeds])
    return np.median(runs[..., 0], axis=0), runs[..., 1].mean(axis=0)


def main() -> None:
    threadpool_limits(1, "blas")  # as in a lesson, and for scikit-learn too
    learners = partial(ours, parts=learners_parts())
    print(
        f"Float32, Adam and one BLAS thread. Median time and mean accuracy over {len(SEEDS)} seeds.\n"
    )
    print(
        "| Job | Layers | Batch | Epochs | `MLPClassifier` takes, against the course's functions "
        "| Against a learner's | Our time inside those "
        "| Accuracy: the course's, a learner's, `MLPClassifier` |\n"
        "|---|---|---:|---:|---:|---:|---:|---|"
    )
    for name, job in JOBS.items():
        seconds, accuracies = race(job, [ours, learners, scikit_learn])
        ratios = " | ".join(f"{seconds[-1] / taken:.1f}×" for taken in seconds[:2])
        print(
            f"| {name} | {'-'.join(map(str, job.sizes))} | {job.batch_size} | {job.epochs} "
            f"| {ratios} | {share_in_functions(job):.0%} "
            f"| {', '.join(f'{each:.3f}' for each in accuracies)} |",
            flush=True,
        )
    if find_spec("tensorflow"):
        (taken, peer), accuracies = race(Job(), [learners, keras_fit], range(1))
        print(
            f"\nOn the first job and one seed, Keras takes {peer / taken:.1f}× as long as a "
            f"learner's functions. Accuracy: {accuracies[1]:.3f} against {accuracies[0]:.3f}."
        )


if __name__ == "__main__":
    main()
