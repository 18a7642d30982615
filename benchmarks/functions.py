"""Time and memory of docs/api.md at two sizes: python -m benchmarks.functions [GROUP …] [--all]"""

import gc
from argparse import ArgumentParser
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from heapq import nlargest
from pathlib import Path
from tempfile import TemporaryDirectory
from time import process_time
from typing import Any

import matplotlib
import numpy as np
import pandas as pd
from matplotlib import pyplot
from matplotlib.axes import Axes
from PIL import Image
from threadpoolctl import threadpool_limits

import labutils
from benchmarks.memory import peak_megabytes
from labutils import datasets, environments, explorers, plots
from labutils.algorithms import (
    Array,
    anomaly,
    clustering,
    collaborative,
    deep_q,
    evaluation,
    features,
    generative,
    inputs,
    palette,
    pca,
    polynomial,
    preparation,
    ratings,
    rover,
    solvers,
    svm,
    tables,
    towers,
    training,
    tree_models,
    trees,
    validation,
)
from labutils.algorithms.model import Network
from labutils.catalogue import Catalogue

Jobs = dict[str, Callable[[], Any]]
Group = Callable[[int], tuple[str, Jobs]]  # from a multiple of the data to its size and its jobs

TIMES, WORST, NOTICED_MS = 10, 3, 50
# First runs also pay for fresh memory, which can cost far more than a short job does.
# A first run also pays for fresh memory, so the larger size needs its repeats as the usual one does.
MOST_REPEATS, SECONDS_TO_REPEAT = 3, 2.0
FILES = TemporaryDirectory()


def enlarged(values: Array, times: int) -> Array:
    """Rows drawn with replacement. Jitter keeps copies apart: trees and palettes merge equal ones."""
    if times == 1:
        return values
    rng = np.random.default_rng(0)
    drawn = values[drawn_rows(len(values), times)].astype(np.float32)
    return drawn + 0.05 * drawn.std(axis=0) * rng.standard_normal(drawn.shape, np.float32)


def drawn_rows(count: int, times: int) -> Array:
    """The same rows on every call, so that features and labels stay paired."""
    if times == 1:
        return np.arange(count)
    return np.random.default_rng(1).integers(count, size=count * times)


def table(name: str, times: int) -> pd.DataFrame:
    """A table of the course. Its categories, labels and small counts get no jitter."""
    rows = datasets.table(name).dropna()
    measured = [column for column in rows.select_dtypes("number") if rows[column].nunique() > 10]
    drawn = rows.iloc[drawn_rows(len(rows), times)].reset_index(drop=True)
    return drawn.assign(**dict(zip(measured, enlarged(rows[measured].to_numpy(float), times).T)))


def scaled(columns: pd.DataFrame) -> Array:
    return features.zscore_normalize(columns.to_numpy(float))[0]


def houses(times: int) -> tuple[str, Jobs]:
    rows = table("houses_king_county", times)
    columns = rows[["size_sqft", "bedrooms", "floors", "age_years"]]
    X, y = scaled(columns), rows["price_usd"].to_numpy(float) / 1000
    x, half = X[:, 0], len(y) // 2
    run = labutils.descend(x, y, 0.1, 100)
    return f"{len(y):,} houses", {
        "inputs.as_matrix": lambda: inputs.as_matrix(columns),
        "inputs.as_examples": lambda: inputs.as_examples(columns, rows["price_usd"]),
        "datasets.hold_out": lambda: datasets.hold_out(rows),
        "labutils.descend": lambda: labutils.descend(X, y, 0.1),
        "Descent.predict": lambda: run.predict(x),
        "features.zscore_normalize": lambda: features.zscore_normalize(columns),
        "solvers.ridge": lambda: solvers.ridge(X, y, 1),
        "polynomial.fit_polynomial": lambda: polynomial.fit_polynomial(X, y, 4, 1),
        "features.polynomial_map": lambda: features.polynomial_map(X[:, :2], 6)(X[:, :2]),
        "plots.scatter": lambda: plots.scatter(x, y),
        "plots.curve": lambda: plots.curve(x, {"line": run.w * x + run.b}),
        "plots.cost_contour": lambda: plots.cost_contour(x, y, run),
        "explorers.learning_rate": lambda: explorers.learning_rate(x, y),
        "explorers.regularization": lambda: explorers.regularization(x, y),
        "explorers.evaluation.complexity": lambda: explorers.evaluation.complexity(
            x[:half], y[:half], x[half:], y[half:]
        ),
        "explorers.race.compare": lambda: explorers.race.compare(x, y),
        "explorers.race.with_momentum": lambda: explorers.race.with_momentum(x, y),
        "explorers.resampling.many_fits": lambda: explorers.resampling.many_fits(x, y),
    }


def files(times: int) -> tuple[str, Jobs]:
    rows = table("heart_disease", 10 * times)
    csv, gbk, excel = (Path(FILES.name, f"{times}.{end}") for end in ("csv", "txt", "xlsx"))
    rows.to_csv(csv, index=False)
    rows.assign(城市="北京").to_csv(gbk, index=False, sep=";", decimal=",", encoding="gbk")
    rows[::10].to_excel(excel, index=False)
    return f"{len(rows):,} rows", {
        "datasets.read": lambda: datasets.read(csv),
        "datasets.read, GBK with decimal commas": lambda: datasets.read(gbk),
        "datasets.read, a tenth of them in Excel": lambda: datasets.read(excel),
        "datasets.report": lambda: datasets.report(rows),
        "datasets.varying_numbers": lambda: datasets.varying_numbers(rows),
    }


def records(times: int) -> tuple[str, Jobs]:
    """A long table, for the quick jobs, with a gap in every tenth row."""
    rows = table("heart_disease", 30 * times)
    X, y = rows.drop(columns="disease"), rows["disease"].to_numpy()
    gappy, numbers = X[X.index % 10 > 0].reindex(X.index), X.select_dtypes("number")
    prepare, chance = preparation.Preparation(gappy), preparation.fit_logistic(gappy, y)
    notes = X.assign(comment=["word " * 400, *map("Visit {}".format, X.index[1:])])
    scores, bells = chance(gappy), anomaly.estimate_gaussian(numbers)
    yhat, log_p, Z = scores > 0.5, anomaly.log_density(numbers, *bells), scaled(numbers)
    rng, (w, b), m = np.random.default_rng(0), svm.fit(Z, y, 1), len(y)
    return f"{m:,} records", {
        "preparation.Preparation": lambda: preparation.Preparation(gappy),
        "preparation.Preparation, applied": lambda: prepare(gappy),
        "preparation.Preparation, one long comment": lambda: preparation.Preparation(notes)(notes),
        "preparation.fit_logistic": lambda: preparation.fit_logistic(gappy, y),
        "tables.roc_area": lambda: tables.roc_area(y, scores),
        "tables.k_folds": lambda: tables.k_folds(m, 5, rng),
        "tables.split_by_time": lambda: tables.split_by_time(log_p, 3),
        "validation.cross_validate": lambda: validation.cross_validate(
            generative.fit_classifier, Z, y, evaluation.eval_cat_err
        ),
        "evaluation.split_data": lambda: evaluation.split_data(Z, y, m // 5, m // 5, rng),
        "evaluation.eval_mse": lambda: evaluation.eval_mse(y, scores),
        "evaluation.eval_cat_err": lambda: evaluation.eval_cat_err(y, yhat),
        "evaluation.confusion_matrix": lambda: evaluation.confusion_matrix(y, yhat),
        "evaluation.precision_recall_f1": lambda: evaluation.precision_recall_f1(y, yhat),
        "evaluation.learning_curve": lambda: evaluation.learning_curve(
            Z,
            y,
            Z,
            y,
            [m // 2, m],
            partial(polynomial.fit_polynomial, degree=2),
            evaluation.eval_mse,
        ),
        "anomaly.estimate_gaussian": lambda: anomaly.estimate_gaussian(numbers),
        "anomaly.gaussian_density": lambda: anomaly.gaussian_density(numbers, *bells),
        "anomaly.log_density": lambda: anomaly.log_density(numbers, *bells),
        "anomaly.select_threshold": lambda: anomaly.select_threshold(y, log_p),
        "explorers.anomalies.threshold": lambda: explorers.anomalies.threshold(
            Z[:, :2], Z[:, :2], y
        ),
        "trees.best_threshold": lambda: trees.best_threshold(log_p, y),
        "svm.fit": lambda: svm.fit(Z, y, 1),
        "svm.support_vectors": lambda: svm.support_vectors(Z, y, w, b),
    }


def tumours(times: int) -> tuple[str, Jobs]:
    rows = table("breast_cancer", times)
    X, y = scaled(rows.drop(columns="malignant")), rows["malignant"].to_numpy()
    two, half = X[:, :2], len(y) // 2
    halves = two[:half], y[:half], two[half:], y[half:]
    classifier, on_two = generative.fit_classifier(X, y), generative.fit_classifier(two, y)
    f = on_two.probability(two)
    return f"{len(y):,} tumours", {
        "labutils.descend, logistic": lambda: labutils.descend(X, y, 0.1, model="logistic"),
        "solvers.newton": lambda: solvers.newton(X, y, 1),
        "generative.fit_classifier": lambda: generative.fit_classifier(X, y),
        "Classifier.predict": lambda: classifier.predict(X),
        "Classifier.probability": lambda: classifier.probability(X),
        "Classifier.accuracy": lambda: classifier.accuracy(X, y),
        "plots.scatter_classes": lambda: plots.scatter_classes(two, y),
        "plots.decision_boundary": lambda: plots.decision_boundary(on_two.probability, two, y),
        "explorers.learning_rate, logistic": lambda: explorers.learning_rate(two, y, "logistic"),
        "explorers.regularization, logistic": lambda: explorers.regularization(two, y, "logistic"),
        "explorers.evaluation.threshold": lambda: explorers.evaluation.threshold(y, f),
        "explorers.layers.hidden_units": lambda: explorers.layers.hidden_units(two, y),
        "explorers.trees.depth": lambda: explorers.trees.depth(*halves),
        "explorers.trees.ensembles": lambda: explorers.trees.ensembles(*halves),
        "explorers.margin.compare": lambda: explorers.margin.compare(two, y),
        "explorers.generative.boundary": lambda: explorers.generative.boundary(*halves),
    }


def digits(times: int) -> tuple[str, Jobs]:
    images, labels = datasets.images("mnist_5k")
    X, y = enlarged(images.reshape(-1, 784), times), labels[drawn_rows(len(labels), times)]
    network, frame = Network([784, 25, 15, 10], loss="softmax"), pd.DataFrame(X, copy=True)
    mu, U, _ = pca.fit(X, 50)
    return f"{len(y):,} digits", {
        "training.fit, 1 epoch": lambda: training.fit(network.copy(), X, y, 1),
        "training.fit, 1 epoch, DataFrame": lambda: training.fit(network.copy(), frame, y, 1),
        "Network.predict": lambda: network.predict(X),
        "Network.probabilities": lambda: network.probabilities(X),
        "Network.cost": lambda: network.cost(X, y),
        "pca.fit, k = 50": lambda: pca.fit(X, 50),
        "pca.project": lambda: pca.project(X, mu, U),
    }


def patients(times: int) -> tuple[str, Jobs]:
    rows = table("heart_disease", times)
    X, y = rows.drop(columns="disease"), rows["disease"]
    forest = tree_models.fit_forest(X, y)
    return f"{len(y):,} patients", {
        "tree_models.fit_tree": lambda: tree_models.fit_tree(X, y),
        "tree_models.fit_forest": lambda: tree_models.fit_forest(X, y),
        "tree_models.fit_boosting": lambda: tree_models.fit_boosting(X, y),
        "TreeModel.predict": lambda: forest.predict(X),
        "TreeModel.probabilities": lambda: forest.probabilities(X),
        "TreeModel.importances": forest.importances,
        "plots.trees.diagram": lambda: plots.trees.diagram(forest),
    }


def penguins(times: int) -> tuple[str, Jobs]:
    X = scaled(table("penguins", times)[["bill_length_mm", "flipper_length_mm"]])
    kmeans = clustering.KMeans()
    result = kmeans.fit(X, 3)
    return f"{len(X):,} penguins", {
        "KMeans.fit": lambda: kmeans.fit(X, 3),
        "KMeans.run": lambda: kmeans.run(X, np.array([[-1, -1], [1, 0], [1, 1]])),
        "plots.clusters.scatter": lambda: plots.clusters.scatter(X, result),
        "explorers.clusters.step_by_step": lambda: explorers.clusters.step_by_step(X),
    }


def pixels(times: int) -> tuple[str, Jobs]:
    cat = datasets.photo("photo_cat")
    drawn = enlarged(cat.reshape(-1, 3), times).round().clip(0, 255)
    photo = drawn.astype(np.uint8).reshape(-1, *cat.shape[1:])
    small, file = palette.compress(photo, max_rounds=1), Path(FILES.name, f"{times}.jpg")
    Image.fromarray(photo).save(file)
    return f"{len(drawn):,} pixels", {
        "datasets.photo": lambda: datasets.photo(file),
        "palette.compress": lambda: palette.compress(photo),
        "datasets.as_png": lambda: datasets.as_png(small),
    }


def film_ratings(times: int) -> tuple[str, Jobs]:
    """More ratings come from more users. The films stay the same."""
    rows = datasets.table("movie_ratings")
    Y, R = ratings.rating_matrices(rows["movie_id"], rows["user_id"], rows["rating"])
    R = R.take(drawn_rows(R.shape[1], times), axis=1)
    Y = R * enlarged(Y.T, times).T.copy()
    films, users = np.nonzero(R)
    stars = Y[films, users]
    model = collaborative.fit(Y, R, steps=1)
    predictions = model.predict()
    genres = datasets.table("movies")["genres"].str.get_dummies().to_numpy(float)
    described = genres, Y.T @ genres / (R.T @ genres + 5)

    def two_towers(steps: int) -> towers.TwoTowers:
        film_tower, user_tower = (Network([genres.shape[1], 32, 8], seed=seed) for seed in (0, 1))
        return towers.fit(film_tower, user_tower, *described, Y, R, steps)

    pair = two_towers(1)
    return f"{len(stars):,} ratings", {
        "ratings.rating_matrices": lambda: ratings.rating_matrices(films, users, stars),
        "ratings.rmse": lambda: ratings.rmse(predictions, Y, R),
        "collaborative.fit, 30 steps": lambda: collaborative.fit(Y, R, steps=30),
        "Filter.predict": model.predict,
        "Filter.predict_new_user": lambda: model.predict_new_user({0: 5, 1: 2, 2: 4}, 1),
        "towers.fit, 30 steps": lambda: two_towers(30),
        "TwoTowers.predict": lambda: pair.predict(*described),
    }


def titles(times: int) -> tuple[str, Jobs]:
    films = datasets.table("movies")
    films = films.iloc[drawn_rows(len(films), times)]
    catalogue = Catalogue(films)
    return f"{len(films):,} films", {
        "catalogue.Catalogue": lambda: Catalogue(films),
        "Catalogue.called": lambda: catalogue.called("Toy Story"),
    }


def states(times: int) -> tuple[str, Jobs]:
    rewards = [100, *[0] * (6 * times - 2), 40]
    world = rover.Rover(rewards, misstep=0.1)
    return f"{len(rewards)} states", {
        "rover.Rover": lambda: rover.Rover(rewards),
        "rover.value_iteration": lambda: rover.value_iteration(world, 0.9),
    }


def steps(times: int) -> tuple[str, Jobs]:
    count, world = 1000 * times, rover.Rover([100, 0, 0, 0, 0, 40], misstep=0.1)
    run = labutils.descend([1, 3], [230, 530], 0.01, count)
    batch = np.ones((count, 8)), np.arange(count) % 4, np.ones(count)
    return f"{count:,} steps", {
        "QNetwork.fit": lambda: deep_q.QNetwork([8, 64, 64, 4]).fit(*batch),
        "QLearning.learn": lambda: rover.QLearning(world, 0.5).learn(count),
        "plots.cost_history": lambda: plots.cost_history(run),
    }


def episodes(times: int) -> tuple[str, Jobs]:
    count, env = 5 * times, environments.lunar_lander()
    policy = deep_q.greedy(deep_q.Agent(env).pilot)
    return f"{count} episodes of the lander", {
        "deep_q.play": lambda: [deep_q.play(env, policy, seed) for seed in range(count)],
    }


def actions(times: int) -> tuple[str, Jobs]:
    """Counted in actions, because episodes grow longer as the agent learns to stay in the air."""
    count, env = 4000 * times, environments.lunar_lander()
    return f"{count:,} actions of the lander", {
        "Agent.train": lambda: deque(
            deep_q.Agent(env, most_steps=count, most_attempts=1).train(), 0
        )
    }


def without_data() -> Jobs:
    """Entry points whose work does not depend on a user's table."""
    lab = labutils.Lab("C1_W1", {"predict": lambda x, w, b: w * x + b})
    network = Network([784, 25, 15, 10], loss="softmax")

    def own_explorer() -> explorers.Explorer:
        slider = explorers.controls.slider("x", 0, 1, 0.5, 0.1)
        return explorers.Explorer(
            lambda _: None, lambda axes, x: str(axes[0].axvline(x)), {"x": slider}
        )

    explorer = own_explorer()
    return {
        "datasets.table, houses": lambda: datasets.table("houses_king_county"),
        "datasets.images, MNIST": lambda: datasets.images("mnist_5k"),
        "datasets.photo, coffee": lambda: datasets.photo("photo_coffee"),
        "Lab.verdict": lambda: lab.verdict("predict"),
        "model.Network": lambda: Network(network.sizes, loss="softmax"),
        "Network.with_new_head": lambda: network.with_new_head(2),
        "plots.panels": plots.panels,
        "explorers.Explorer": own_explorer,
        "Explorer.set": lambda: explorer.set(x=0.2),
    }


GROUPS: tuple[Group, ...] = (
    *(houses, files, records, tumours, digits, patients, penguins, pixels),
    *(film_ratings, titles, states, steps, episodes, actions),
)


def run(job: Callable[[], Any]) -> None:
    """A plot counts until its pixels are drawn."""
    result = job()
    if isinstance(result, Axes):
        result.figure.canvas.draw()
    pyplot.close("all")
    if isinstance(result, explorers.Explorer) and result.error:
        raise RuntimeError(result.error)


def milliseconds(job: Callable[[], Any]) -> float:
    """The least CPU time of a few runs."""
    seconds: list[float] = []
    gc.collect()  # earlier figures are not this job's cost
    while len(seconds) < MOST_REPEATS and sum(seconds) < SECONDS_TO_REPEAT:
        began = process_time()
        run(job)
        seconds.append(process_time() - began)
    return 1000 * min(seconds)


@dataclass(frozen=True)
class Growth:
    """A job's milliseconds and peak megabytes on the usual data, and on more."""

    name: str
    size: str
    ms: float
    more_ms: float
    mb: float
    more_mb: float

    def __str__(self) -> str:
        function, comma, setting = self.name.partition(",")
        return (
            f"| `{function}`{comma}{setting} | {self.size} | {figure(self.more_ms)} "
            f"| {self.more_ms / self.ms:.1f}× | {figure(self.more_mb)} "
            f"| {self.more_mb / self.mb:.1f}× |"
        )


def figure(value: float) -> str:
    return f"{value:,.0f}" if value >= 10 else f"{value:.2g}"


def measure(group: Group) -> Iterator[Growth]:
    (_, usual), (size, larger) = group(1), group(TIMES)
    for name in usual:
        pair = usual[name], larger[name]
        ms, more_ms = map(milliseconds, pair)
        mb, more_mb = (peak_megabytes(partial(run, job)) for job in pair)
        yield Growth(name, size, max(ms, 0.001), more_ms, mb, more_mb)


def worst(jobs: list[Growth]) -> list[Growth]:
    # A job that is over at once is nobody's wait, however it grows.
    felt = [job for job in jobs if job.more_ms >= NOTICED_MS]
    print(
        f"Of {len(jobs)} jobs, {len(felt)} take over {NOTICED_MS} ms on {TIMES}× the data. Their "
        f"median growth is {np.median([job.more_ms / job.ms for job in felt]):.1f}×. These grow "
        "fastest or need most, in time or in memory:\n"
    )
    orders: list[Callable[[Growth], float]] = [
        lambda job: job.more_ms / job.ms,
        lambda job: job.more_ms,
        lambda job: job.more_mb / job.mb,
        lambda job: job.more_mb,
    ]
    return list(dict.fromkeys(job for key in orders for job in nlargest(WORST, felt, key)))


def main() -> None:
    groups = {group.__name__: group for group in GROUPS}
    parser = ArgumentParser()
    parser.add_argument("groups", nargs="*", help=", ".join(groups))
    parser.add_argument("--all", action="store_true", help="list every job, not only the worst")
    options = parser.parse_args()
    matplotlib.use("Agg")
    threadpool_limits(1, "blas")  # as in a lesson
    explorers.learning_rate([1, 2, 3], [2, 3, 5])  # loading the fonts is not timed
    print(
        f"CPU time on one thread: the least of up to {MOST_REPEATS} runs. Memory is the peak that "
        "`tracemalloc` sees, without the input. The larger data is resampled with jitter. A plot "
        "is timed until it is drawn, and an explorer until its first picture is finished. "
        "Settings are the defaults unless stated.\n"
    )
    jobs = (job for name in options.groups or groups for job in measure(groups[name]))
    shown = jobs if options.all else worst(list(jobs))
    print(f"| Entry point | {TIMES}× the data | ms | Growth | MB | Growth |")
    print("|---|---|---:|---:|---:|---:|")
    for job in shown:
        print(job, flush=True)
    if not options.groups:
        ms, name = max((milliseconds(job), name) for name, job in without_data().items())
        print(f"\nOf the calls that take no table, the slowest is {name}: {figure(ms)} ms.")


if __name__ == "__main__":
    main()
