"""Time the digit network against MLPClassifier and Keras: python -m benchmarks.networks"""

import os
import warnings
from collections.abc import Callable
from importlib.util import find_spec
from time import perf_counter

import numpy as np

from labutils import datasets
from labutils.algorithms import Array
from labutils.algorithms.model import Network
from labutils.algorithms.training import fit

SIZES = (784, 25, 15, 10)
EPOCHS, ALPHA, TRAINING_ROWS = 40, 0.001, 4000
BATCH_SIZES = (32, 200)  # the default of Keras, and that of MLPClassifier
SEEDS = range(3)

# A contender builds an untrained model, and returns its fit(X, y) and its predict(X).
Model = tuple[Callable[[Array, Array], object], Callable[[Array], Array]]


def ours(seed: int, batch_size: int) -> Model:
    network = Network(SIZES, loss="softmax", seed=seed)
    return (
        lambda X, y: fit(network, X, y, EPOCHS, alpha=ALPHA, batch_size=batch_size, seed=seed),
        network.predict,
    )


def scikit_learn(seed: int, batch_size: int) -> Model:
    from sklearn.exceptions import ConvergenceWarning
    from sklearn.neural_network import MLPClassifier

    warnings.simplefilter("ignore", ConvergenceWarning)  # the number of epochs is fixed
    model = MLPClassifier(
        SIZES[1:-1],
        alpha=0,
        batch_size=batch_size,
        learning_rate_init=ALPHA,
        max_iter=EPOCHS,
        n_iter_no_change=EPOCHS,
        random_state=seed,
    )
    return model.fit, model.predict


def keras_fit(seed: int, batch_size: int) -> Model:
    os.environ.setdefault("TF_CPP_MIN_LOG_LEVEL", "3")
    import keras

    keras.utils.set_random_seed(seed)
    hidden = [keras.layers.Dense(units, "relu") for units in SIZES[1:-1]]
    model = keras.Sequential([keras.Input(SIZES[:1]), *hidden, keras.layers.Dense(SIZES[-1])])
    loss = keras.losses.SparseCategoricalCrossentropy(from_logits=True)
    model.compile(keras.optimizers.Adam(ALPHA), loss)
    return (
        lambda X, y: model.fit(X, y, batch_size=batch_size, epochs=EPOCHS, verbose=0),
        lambda X: np.argmax(model(X), axis=1),
    )


def measure(model: Model, X: Array, y: Array) -> tuple[float, float]:
    """The seconds that fitting takes, and the accuracy on the held-out rows."""
    train, predict = model
    start = perf_counter()
    train(X[:TRAINING_ROWS], y[:TRAINING_ROWS])
    seconds = perf_counter() - start
    return seconds, float(np.mean(predict(X[TRAINING_ROWS:]) == y[TRAINING_ROWS:]))


def main() -> None:
    images, labels = datasets.images("mnist_5k")
    order = np.random.default_rng(0).permutation(len(labels))
    X, y = images.reshape(len(labels), -1)[order], labels[order]
    contenders = {
        "ML Labs": (ours, "numpy"),
        "scikit-learn `MLPClassifier`": (scikit_learn, "sklearn"),
        "Keras `fit`": (keras_fit, "tensorflow"),
    }
    builders = {name: build for name, (build, needs) in contenders.items() if find_spec(needs)}
    print(
        f"{'-'.join(map(str, SIZES))}, float32, Adam, {EPOCHS} epochs on {TRAINING_ROWS:,} digits. "
        f"Median time and mean accuracy over {len(SEEDS)} seeds.\n"
    )
    print("| Trainer | Batch size | Seconds | Times ours | Held-out accuracy |")
    print("|---|---:|---:|---:|---:|")
    for size in BATCH_SIZES:
        # They take turns, so that a busy moment on the machine does not fall on one alone.
        runs = np.array(
            [[measure(build(seed, size), X, y) for build in builders.values()] for seed in SEEDS]
        )
        seconds, accuracies = np.median(runs[..., 0], axis=0), runs[..., 1].mean(axis=0)
        for name, taken, accuracy in zip(builders, seconds, accuracies):
            print(f"| {name} | {size} | {taken:.2f} | {taken / seconds[0]:.1f}× | {accuracy:.3f} |")
    for name in contenders:
        if name not in builders:
            print(f"| {name} | not installed: it is in the `toolkits` extra | | | |")


if __name__ == "__main__":
    main()
