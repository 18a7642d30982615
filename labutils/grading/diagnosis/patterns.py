"""Find a pattern that links wrong numbers to the right ones on every case.

A pattern that holds on several inputs of different sizes is no accident, so it is safe to name.
"""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain, combinations, takewhile, tee
from typing import Any

import numpy as np

from labutils.algorithms import Array
from labutils.grading import wording
from labutils.grading.diagnosis.finding import Finding
from labutils.grading.evidence import Trial
from labutils.grading.spec import Arguments
from labutils.locale import tr

_RESHAPINGS: dict[str, Callable[[Array], Array]] = {
    "root": np.sqrt,
    "square": np.square,
    "absolute": np.abs,
    "truncated": np.trunc,
    "complement": lambda a: 1 - a,
    "reciprocal": lambda a: 1 / a,
    "reversed": np.flip,
}
# The course's names for arrays with a row for each example. Of others, "m" would be a guess.
_BY_EXAMPLE = {"x", "X", "X_train", "y", "y_val", "A_in", "Z"}
_SLICES = {
    "first": slice(0, 1),
    "last": slice(-1, None),
    "not first": slice(1, None),
    "not last": slice(0, -1),
}


class Part:
    """One of a function's results, over all the cases."""

    def __init__(self, trials: list[Trial], index: int) -> None:
        self.trials, self.index = trials, index
        self.exercise = trials[0].exercise
        self.name = (self.exercise.returns or [f"{self.exercise.name}(…)"])[index]
        self.got = [trial.got[index] for trial in trials if trial.got]
        self.expected = [trial.expected[index] for trial in trials]
        self.args = [trial.case.args for trial in trials]

    def equals(self, candidates: Iterable[Any]) -> bool:
        pairs = zip(self.got, candidates)
        return all(each is not None and self.trials[0].close(got, each) for got, each in pairs)

    def reference_on(self, all_args: list[Arguments]) -> Iterator[Any]:
        """Lazily, since most guesses fail on the first case."""
        reference = self.exercise.reference
        results = (self.trials[0].result_of(reference, args) for args in all_args)
        return (result[self.index] if result else None for result in results)

    def sharing_axis(self, axis: int) -> tuple[list[int], Array]:
        """The arguments that begin with the first array's `axis`, and its length in each case."""
        arrays = [i for i in range(len(self.args[0])) if self.always(i, np.ndarray)]
        if not arrays or any(args[arrays[0]].ndim <= axis for args in self.args):
            return [], np.ones(len(self.args))
        if self.exercise.parameters[arrays[0]] not in _BY_EXAMPLE:
            return [], np.ones(len(self.args))
        lengths = [args[arrays[0]].shape[axis] for args in self.args]
        sharing = [i for i in arrays if [a[i].shape[:1] for a in self.args] == [*zip(lengths)]]
        return sorted({arrays[0], *sharing}), np.array(lengths, dtype=float)

    def always(self, i: int, kind: Any) -> bool:
        return all(len(args) > i and isinstance(args[i], kind) for args in self.args)

    def say(self, message: str, **details: Any) -> str:
        return tr(message, part=self.name, **details)


def patterns(part: Part) -> Iterator[Finding]:
    """Every pattern that explains a wrong part, the most telling first."""
    if any(got.shape != expected.shape for got, expected in zip(part.got, part.expected)):
        yield Finding("shape", _shape(part))
        return
    if not all(np.isfinite(got).all() for got in part.got):
        yield Finding("not_finite", part.say(wording.NOT_FINITE))
    values = np.concatenate([got.ravel() for got in part.got])
    if len(seen := np.unique(values.round(12) + 0.0)) == 1:  # terms that cancel leave ±1e-16
        yield Finding("constant", part.say(wording.CONSTANT, value=seen[0]))
    for cause, finder in (
        ("factor", _factors),
        ("left_out", _left_out),
        ("argument", _misread_arguments),
        ("transformed", _reshapings),
        ("left_out", _unfilled),
    ):
        yield from (Finding(cause, message) for message in finder(part))


def _shape(part: Part) -> str:
    got, expected = next((g, e) for g, e in zip(part.got, part.expected) if g.shape != e.shape)
    m = part.sharing_axis(0)[1][[g is got for g in part.got].index(True)]
    close = part.trials[0].close
    cause = ""
    if close(got.T, expected) and 1 not in got.shape:
        cause = wording.TRANSPOSED
    elif close(got.ravel(), expected.ravel()):
        cause = wording.EXTRA_AXIS
    elif got.shape == (m, m) and expected.ndim < 2:
        cause = wording.BROADCAST
    elif got.ndim > expected.ndim and got.size > expected.size:
        if any(close(got.sum(axis), expected) for axis in (None, 0, -1)) or close(
            got.mean(0), expected
        ):
            cause = wording.NOT_SUMMED
    elif expected.ndim and len(expected) > 1:
        if len(expected) == m and any(close(got.squeeze(), expected[row]) for row in (0, -1)):
            cause = wording.ONE_OF_MANY
        elif close(got, expected[1:]) or close(got, expected[:-1]):
            cause = wording.ONE_SHORT
        elif any(
            close(got, f(expected, axis)) for f in (np.sum, np.mean) for axis in (None, 0, -1)
        ):
            cause = wording.OVER_SUMMED
    wrong = wording.SHAPE if got.ndim else wording.NUMBER_FOR_ARRAY
    wrong = wrong if expected.ndim else wording.ARRAY_FOR_NUMBER
    return f"{part.say(wrong, got=got.shape, expected=expected.shape)} {tr(cause)}".strip()


def _factors(part: Part) -> Iterator[str]:
    def scaled_by(factors: Array | float) -> bool:
        each = np.broadcast_to(factors, len(part.got))
        return part.equals([factor * expected for factor, expected in zip(each, part.expected)])

    m, n = part.sharing_axis(0)[1], part.sharing_axis(1)[1]
    if scaled_by(-1):
        yield part.say(wording.SIGN)
    got, expected = (
        np.concatenate([a.ravel() for a in side]) for side in (part.got, part.expected)
    )
    if scaled_by(factor := got @ expected / (expected @ expected)):
        yield part.say(wording.FACTOR, factor=factor)
    for factors, label in ((m, "m"), (2 * m, "2m")):
        if scaled_by(factors):
            yield part.say(wording.NOT_AVERAGED, factor=label)
    for factors, message in (
        (m**2, wording.TIMES_M),
        (1 / m, wording.EXTRA_M),
        (m / (m - 1), wording.M_MINUS_ONE),
        (m / n, wording.BY_COLUMNS),
        (1 / n, wording.BY_SIZE),
    ):
        if scaled_by(factors):
            yield part.say(message)
    for i, name in enumerate(part.exercise.parameters):
        if part.always(i, float):
            values = np.array([args[i] for args in part.args])
            for factors, message in (
                (values, wording.TIMES_ARGUMENT),
                (1 / values, wording.OVER_ARGUMENT),
            ):
                if scaled_by(factors):
                    yield part.say(message, name=name)


def _left_out(part: Part) -> Iterator[str]:
    for axis, messages in enumerate((wording.ROWS, wording.COLUMNS)):
        shared, lengths = part.sharing_axis(axis)
        for kind, kept in _SLICES.items() if shared else ():
            cuts = dict.fromkeys(shared, (kept,)) | {shared[0]: (slice(None),) * axis + (kept,)}
            fewer = [
                tuple(a[cuts[i]] if i in cuts else a for i, a in enumerate(args))
                for args in part.args
            ]
            share = [len(range(int(length))[kept]) / length for length in lengths]
            first, second = tee(takewhile(lambda each: each is not None, part.reference_on(fewer)))
            padded = (_pad(result, whole, kept) for result, whole in zip(first, part.expected))
            scaled = (result * each for result, each in zip(second, share))
            if any(part.equals(chain(results, [None])) for results in (padded, scaled)):
                yield tr(messages[kind])


def _pad(result: Array, expected: Array, kept: slice) -> Array:
    """The results for some rows, with the other rows left at the 0 that they started from."""
    if not expected.ndim or result.shape != expected[kept].shape:
        return result
    padded = np.zeros_like(expected)
    padded[kept] = result
    return padded


def _unfilled(part: Part) -> Iterator[str]:
    """Right up to some row or column, and 0 from there on."""
    close = part.trials[0].close
    wrong = [(g, e) for g, e in zip(part.got, part.expected) if not close(g, e)]

    def stops_early(got: Array, expected: Array, axis: int) -> bool:
        got, expected = got.swapaxes(0, axis), expected.swapaxes(0, axis)
        return any(close(got[:k], expected[:k]) and not got[k:].any() for k in range(1, len(got)))

    # Whole numbers, such as labels and counts, end in zeros by chance.
    if len(wrong) > 1 and all((expected % 1).any() for _, expected in wrong):
        names = wording.UNFILLED.get(wrong[0][0].ndim, ())
        for axis, message in enumerate(names):
            if all(g.ndim == len(names) and stops_early(g, e, axis) for g, e in wrong):
                yield part.say(message)


def _misread_arguments(part: Part) -> Iterator[str]:
    names = part.exercise.parameters
    numeric = [i for i in range(len(names)) if part.always(i, np.ndarray | float | int)]

    def explained_by(change: Callable[[Arguments], dict[int, Any]]) -> bool:
        changed = [tuple((dict(enumerate(args)) | change(args)).values()) for args in part.args]
        return part.equals(part.reference_on(changed))

    for factor, message in ((0, wording.ZEROED), (-1, wording.NEGATED), (2, wording.DOUBLED)):
        for i in numeric:
            if explained_by(lambda args: {i: factor * args[i]}):  # noqa: B023
                yield part.say(message, name=names[i])
    for i, j in combinations(numeric, 2):
        if explained_by(lambda args: {i: args[j], j: args[i]}):  # noqa: B023
            yield part.say(wording.EXCHANGED, name=names[i], other=names[j])


def _reshapings(part: Part) -> Iterator[str]:
    for kind, reshape in _RESHAPINGS.items():
        if part.equals([reshape(expected) for expected in part.expected]):
            yield part.say(wording.RESHAPED[kind])
    if part.equals([np.floor(expected) for expected in part.expected]):
        yield part.say(wording.RESHAPED["truncated"])
    # Small values that only turn into 0 may as well have met a threshold.
    is_moved = any(((g != 0) & ~np.isclose(g, e)).any() for g, e in zip(part.got, part.expected))
    for digits in range(6) if is_moved else ():
        if part.equals([expected.round(digits) for expected in part.expected]):
            yield part.say(wording.RESHAPED["rounded"])
    offset = np.mean(np.concatenate([(g - e).ravel() for g, e in zip(part.got, part.expected)]))
    if part.equals([expected + offset for expected in part.expected]):
        yield part.say(wording.OFFSET, offset=offset)
