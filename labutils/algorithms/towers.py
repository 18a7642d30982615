"""Content-based filtering: one network describes films, another users, and their vectors meet."""

from dataclasses import dataclass

import numpy as np

from labutils.algorithms import Array, Data
from labutils.algorithms._training.sparse import SparseGradient
from labutils.algorithms._training.updating import Optimizer
from labutils.algorithms.inputs import require_count, require_same_rows
from labutils.algorithms.model import Network
from labutils.algorithms.ratings import as_ratings
from labutils.locale import tr


@dataclass(frozen=True)
class TwoTowers:
    """Predicts middle + reach · (v_film · v_user), where both vectors have length 1."""

    film_tower: Network
    user_tower: Network
    middle: float
    reach: float

    def film_vectors(self, features: Data) -> Array:
        return _unit_rows(self.film_tower(self.film_tower.as_features(features)))[0]

    def user_vectors(self, features: Data) -> Array:
        return _unit_rows(self.user_tower(self.user_tower.as_features(features)))[0]

    def predict(self, film_features: Data, user_features: Data) -> Array:
        """A rating for each of these films by each of these users, shape (films, users)."""
        table = self.film_vectors(film_features) @ self.user_vectors(user_features).T
        table *= self.reach  # in place, since this table can fill much of the memory
        table += self.middle
        return table


def fit(
    film_tower: Network,
    user_tower: Network,
    film_features: Data,
    user_features: Data,
    Y: Data,
    R: Data,
    steps: int = 100,
    alpha: float = 0.01,
) -> TwoTowers:
    """Train both networks in place, with Adam, on the squared error of the ratings in Y and R.

    The features have a row for each film and each user, so a step runs each tower once, however
    many ratings there are.
    """
    table, (Y, R) = Y, as_ratings(Y, R)
    require_count(steps=steps)
    networks = film_tower, user_tower
    inputs = film_tower.as_features(film_features), user_tower.as_features(user_features)
    require_same_rows(film_features=film_features, Y=table)
    require_same_rows(**{"user_features": user_features, "Y.T": getattr(table, "T", Y.T)})
    if film_tower.sizes[-1] != user_tower.sizes[-1] or film_tower.sizes[-1] < 2:
        raise ValueError(
            tr(
                "Both towers need the same number of outputs, at least 2, but they have "
                "{sizes} and {other_sizes}.",
                sizes=film_tower.sizes[-1],
                other_sizes=user_tower.sizes[-1],
            )
        )
    low, high = float(Y[R == 1].min()), float(Y[R == 1].max())
    middle, reach = (high + low) / 2, (high - low) / 2
    targets = (Y - middle) / (reach or 1) * R  # from -1 to 1, as the dot product is
    gradient = SparseGradient(targets, R)
    no_bias = np.zeros((1, R.shape[1]), np.float32)
    film_tower.remember(film_features)
    user_tower.remember(user_features)
    optimizers = [Optimizer(network, alpha) for network in networks]
    for _ in range(int(steps)):
        passes = [network.activations(X) for network, X in zip(networks, inputs)]
        (V_film, film_lengths), (V_user, user_lengths) = (_unit_rows(A[-1]) for A in passes)
        dV_film, dV_user, _ = gradient(V_film, V_user, no_bias, 0.0)
        dZs = _across(dV_film, V_film) / film_lengths, _across(dV_user, V_user) / user_lengths
        for optimizer, activations, dZ in zip(optimizers, passes, dZs):
            optimizer.step(optimizer.network.backward(activations, dZ))
    return TwoTowers(film_tower, user_tower, middle, reach)


def _unit_rows(Z: Array) -> tuple[Array, Array]:
    lengths = np.sqrt(np.vecdot(Z, Z)[:, None] + 1e-12)
    return Z / lengths, lengths


def _across(slope: Array, V: Array) -> Array:
    """A unit vector can turn but cannot grow, so the part of the slope along it has no effect."""
    return slope - V * np.vecdot(slope, V)[:, None]
