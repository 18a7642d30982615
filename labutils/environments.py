"""Gymnasium's lunar lander. Nothing else imports Gymnasium, so the course runs without it."""

from dataclasses import dataclass
from importlib import import_module
from typing import Any

import numpy as np

from labutils.algorithms import Array
from labutils.algorithms.deep_q import Episode

NOT_INSTALLED = """\
The lunar lander needs Gymnasium and Box2D, and {name} cannot be imported here.
Every exercise and question works without it. Only the lander's cells are skipped.
To get it, run this in a new cell, and then restart the kernel:

    %pip install "gymnasium[box2d]"

If that fails, Box2D has no ready-made package for your Python. Set the course up again
with Python 3.11, 3.12 or 3.13, or with conda and the course's environment.yml."""

# A state gives the place in half-widths and half-heights of the scene, which is 20 m by 13.3 m.
METRES = np.array([10, 20 / 3])
LEG_HEIGHT = 0.6


def lunar_lander() -> Any:
    """A new `LunarLander-v3`. Where it cannot be had, this says what to do and returns None."""
    for name in ("gymnasium", "Box2D"):
        try:
            import_module(name)
        except ImportError:
            print(NOT_INSTALLED.format(name=name))
            return None
    return import_module("gymnasium").make("LunarLander-v3")


@dataclass(frozen=True)
class Flight:
    """A lander's episode in metres, measured from the middle of the landing pad."""

    episode: Episode
    ground: Array  # (points, 2)

    @classmethod
    def of(cls, episode: Episode, env: Any) -> "Flight":
        """For the episode that `env` has just played."""
        scene = env.unwrapped
        corners = [corner for piece in scene.sky_polys for corner in piece[:2]]
        return cls(episode, np.array(corners) - (METRES[0], scene.helipad_y))

    @property
    def path(self) -> Array:
        return self.episode.states[:, :2] * METRES + (0, LEG_HEIGHT)


def outcome(episode: Episode) -> str:
    """How a lander's episode ended, in a word or two."""
    if not episode.terminated:
        return "out of time"
    if episode.rewards[-1] > 0:
        return "landed"
    return "flew away" if abs(episode.states[-1, 0]) >= 1 else "crashed"
