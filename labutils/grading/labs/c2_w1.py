"""Checks, hints and questions of C2_W1."""

from itertools import cycle
from typing import Any

import numpy as np
from numpy.random import Generator

from labutils.algorithms import network
from labutils.algorithms.logistic import sigmoid
from labutils.algorithms.model import linear
from labutils.grading.spec import Case, Exercise, Function, LabSpec, Question, numbers

_ACTIVATIONS: tuple[Function, ...] = (sigmoid, np.tanh, linear)
_INTEGERS = "It fails when the inputs are integers. An array of integers cannot store fractions."


def _small(rng: Generator, *shape: int) -> Any:
    """Numbers that keep z away from the flat ends of an activation, where bugs would hide."""
    return numbers(rng, *shape, low=-0.9, high=0.9)


def _layer(rng: Generator, n: int, units: int, g: Function) -> tuple[Any, ...]:
    return _small(rng, n, units), _small(rng, units), g


def _examples(rng: Generator) -> list[Any]:
    shapes = [(2, 3), (4, 2), (3, 5), (3, 3), (5, 1)]
    cases: list[Any] = [
        (numbers(rng, n), *_layer(rng, n, units, g))
        for (n, units), g in zip(shapes, cycle(_ACTIVATIONS))
    ]
    whole = np.array([1, -2]), np.array([[1, -1, 2], [2, 1, 0]]), np.array([2, 1, -1]), sigmoid
    return [*cases, Case(whole, _INTEGERS)]


def _batches(rng: Generator) -> list[Any]:
    def case(m: int, n: int, units: int, g: Function) -> tuple[Any, ...]:
        return numbers(rng, m, n), *_layer(rng, n, units, g)

    one = "It fails with one example or one unit. The result must still have the shape (m, units)."
    whole = np.array([[1, -2], [0, 3], [2, 1]]), *_layer(rng, 2, 2, sigmoid)
    return [
        case(4, 2, 3, sigmoid),
        case(3, 5, 2, np.tanh),
        case(6, 3, 4, linear),
        case(5, 5, 5, sigmoid),
        Case(case(1, 3, 2, sigmoid), one),
        Case(case(4, 3, 1, np.tanh), one),
        Case(whole, _INTEGERS),
    ]


def _layer_mistakes() -> dict[str, Function]:
    """For one example or many: `@` serves both."""
    return {
        "The bias is missing. Add it to the weighted sum, inside `g`.": lambda a, W, b, g: g(a @ W),
        "The bias is added outside the activation. Add it first, then apply `g`.": (
            lambda a, W, b, g: g(a @ W) + b
        ),
        "It returns z. Apply the activation `g` to it.": lambda a, W, b, g: a @ W + b,
        "It always uses the sigmoid. Call the argument `g`, which may be any activation.": (
            lambda a, W, b, g: sigmoid(a @ W + b)
        ),
        "`g` is applied to the inputs. Apply it last, to the weighted sum plus the bias.": (
            lambda a, W, b, g: g(a) @ W + b
        ),
        "`g` is applied twice. Apply it once.": lambda a, W, b, g: g(g(a @ W + b)),
        "Every unit gets the first bias. Unit j has its own, `b[j]`.": lambda a, W, b, g: g(
            a @ W + b[0]
        ),
        "Every unit gets the sum of all the biases. Unit j has its own, `b[j]`.": (
            lambda a, W, b, g: g(a @ W + b.sum())
        ),
        "The bias is added once for each input. Add it once, after the sum.": (
            lambda a, W, b, g: g(a @ W + len(W) * b)
        ),
        "The bias multiplies the weighted sum. It must be added.": lambda a, W, b, g: g(a @ W * b),
        "The bias is added to the weights. Multiply first, then add `b`.": lambda a, W, b, g: g(
            a @ (W + b)
        ),
        "It averages the products. Add them up.": lambda a, W, b, g: g(a @ W / len(W) + b),
        "Every unit uses the first column of W. Unit j has its own, `W[:, j]`.": (
            lambda a, W, b, g: g(a @ W[:, :1] + b)
        ),
        "z is carried over from one unit to the next. Start it afresh for each unit.": (
            lambda a, W, b, g: g(np.cumsum(a @ W + b, axis=-1))
        ),
        "The weighted sum is carried over to the next unit. Set it to 0 for each unit.": (
            lambda a, W, b, g: g(np.cumsum(a @ W, axis=-1) + b)
        ),
        "Only the last input counts. In the loop over the inputs, add with `+=` and not `=`.": (
            lambda a, W, b, g: g(a[..., -1:] @ W[-1:] + b)
        ),
        "It returns decisions, 0 or 1. Return the activations as they are.": (
            lambda a, W, b, g: g(a @ W + b) >= 0.5
        ),
    }


_UNIT_IS_A_COLUMN = (
    "The shapes do not fit. A unit is a column of W, not a row: the weights of unit j are "
    "`W[:, j]`, which is as long as `a_in`."
)
_CALL_G = {r"unsupported operand.*'(function|numpy.ufunc)'": "`g` is a function. Call it: `g(z)`."}
_COUNT_THE_COLUMNS = "A unit is a column of W, so the number of units is `W.shape[1]`."


def _networks(rng: Generator) -> list[Any]:
    def case(m: int, *sizes: int) -> tuple[Any, ...]:
        pairs = zip(sizes, sizes[1:], cycle(_ACTIVATIONS[:2]))
        return numbers(rng, m, sizes[0]), [_layer(rng, *pair) for pair in pairs]

    # In layers of one width a wrong order raises no error, so the numbers can tell which it is.
    return [
        case(3, 2, 2, 2),
        case(4, 3, 3, 3, 3),
        case(2, 4, 4, 4, 4, 4),
        Case(case(5, 3, 4, 2, 1), "It fails when the layers have different numbers of units."),
        Case(case(4, 2, 3), "It fails on a network with only one layer."),
    ]


def _rewired(change: Function) -> Function:
    return lambda X, layers: network.forward(X, change(layers))


_REWIRINGS: dict[str, Function] = {
    "Only the last layer counts: each layer gets `X`. Give each the output of the one before.": (
        lambda layers: layers[-1:]
    ),
    "Only the first layer runs. Loop over all of `layers`.": lambda layers: layers[:1],
    "Only two layers run. Loop over `layers`, however many there are.": lambda layers: layers[:2],
    "The last layer is left out. Loop over all of `layers`.": lambda layers: layers[:-1],
    "The first layer is left out. Loop over all of `layers`.": lambda layers: layers[1:],
    "The first layer runs twice: before the loop, and in it. Start from `X` itself.": (
        lambda layers: layers[:1] + layers
    ),
    "The layers run from the last to the first. Take them in the order of the list.": (
        lambda layers: layers[::-1]
    ),
    "No activation is applied. Each layer has its own `g`.": lambda layers: [
        (W, b, linear) for W, b, _ in layers
    ],
    "Only the last layer's activation is applied. Apply each layer's `g`, inside the loop.": (
        lambda layers: [(W, b, linear) for W, b, _ in layers[:-1]] + layers[-1:]
    ),
    "Every layer uses the sigmoid. Use the `g` that comes with each layer.": lambda layers: [
        (W, b, sigmoid) for W, b, _ in layers
    ],
    "Each activation is applied twice. `dense_batch` already applies `g`.": lambda layers: [
        (W, b, lambda z, g=g: g(g(z))) for W, b, g in layers
    ],
    "The biases are missing. Each layer adds its own `b`.": lambda layers: [
        (W, 0 * b, g) for W, b, g in layers
    ],
    "Each W is transposed. Use it as it is: a unit is a column.": lambda layers: [
        (W.T, b, g) for W, b, g in layers
    ],
}


def _activations(X: Any, layers: Any) -> list[Any]:
    return [network.forward(X, layers[:k]) for k in range(len(layers) + 1)]


def _sizes(rng: Generator) -> list[Any]:
    def distinct(count: int) -> tuple[list[int]]:
        return (rng.choice(np.arange(2, 20), count, replace=False).tolist(),)

    one_layer = Case(distinct(2), "It fails on a network with only one layer.")
    return [([2, 3, 1],), distinct(3), distinct(4), distinct(6), ([5, 5, 5, 2],), one_layer]


def _per_layer(count: Function) -> Function:
    return lambda sizes: sum(map(count, sizes, sizes[1:]))


_weights = _per_layer(lambda inputs, units: inputs * units)

EXERCISES = (
    Exercise(
        network.dense,
        _examples,
        aliases=("my_dense",),
        hints=(
            "Each unit is one small logistic regression. Work out unit 0 alone, then put a loop around it.",
            r"$a_j = g(\mathbf{w}_j \cdot \mathbf{a}_{in} + b_j)$, where $\mathbf{w}_j$ is `W[:, j]`.",
            "1. Make `a_out = np.zeros(units)`. 2. For each `j`, find `z` as `np.dot` of column `j` "
            "and `a_in`, plus `b[j]`. 3. Store `g(z)` in `a_out[j]`. 4. After the loop, return `a_out`.",
        ),
        mistakes=_layer_mistakes()
        | {
            f"It makes one unit for each input. {_COUNT_THE_COLUMNS}": lambda a, W, b, g: g(
                np.array([a @ W[:, j] + b[j] for j in range(len(a))])
            ),
            "It returns only the last unit's activation. Store each one in an array.": (
                lambda a, W, b, g: g(a @ W + b)[-1]
            ),
            "Each unit gets the whole of `b`. Add only its own bias, `b[j]`.": lambda a, W, b, g: g(
                (a @ W)[:, None] + b
            ),
            "The products are never added up. Use `np.dot`, not `*`.": lambda a, W, b, g: g(
                (a[:, None] * W + b).T
            ),
        },
        errors=_CALL_G
        | {
            r"not aligned|matmul.*mismatch|shapes \(\d+,\) \(\d+,\)": _UNIT_IS_A_COLUMN,
            r"index \d+ is out of bounds": (
                f"An index goes past the end. {_COUNT_THE_COLUMNS} In `W[i, j]`, i is the input "
                "and j is the unit."
            ),
            r"with a sequence": (
                "A unit's z must be one number, but it is an array. Use `np.dot`, not `*`, and "
                "add only that unit's bias, `b[j]`."
            ),
        },
    ),
    Exercise(
        network.dense_batch,
        _batches,
        aliases=("my_dense_v",),
        hints=(
            "One matrix product takes the dot product of every example with every unit.",
            "$A_{out} = g(A_{in} W + b)$. The shapes are (m, n) times (n, units), giving (m, units).",
            "1. `Z` is `A_in @ W`, plus `b`. 2. Return `g` of `Z`.",
        ),
        mistakes=_layer_mistakes(),
        errors=_CALL_G
        | {
            r"not aligned|matmul.*mismatch": (
                "The shapes do not fit the matrix product. `A_in` is (m, n) and `W` is (n, units), "
                "so `A_in` goes on the left and neither needs `.T`. A unit is a column of W."
            )
        },
    ),
    Exercise(
        network.forward,
        _networks,
        hints=(
            "Keep one variable for the current activations. It starts as `X`.",
            "$A^{[0]} = X$, and then $A^{[l]} = g(A^{[l-1]} W^{[l]} + b^{[l]})$ for each layer.",
            "1. Set `A = X`. 2. In `for W, b, g in layers:` replace `A` with the result of "
            "`dense_batch` on `A`. 3. After the loop, return `A`.",
        ),
        mistakes={message: _rewired(change) for message, change in _REWIRINGS.items()}
        | {
            "It returns the activations of every layer. Return only the last.": (
                lambda X, layers: _activations(X, layers)[1:]
            ),
            "It returns `X` and the activations of every layer. Return only the last.": _activations,
            "Each layer gets `X`, and the results are added. Give each the output of the one before.": (
                lambda X, layers: sum(network.dense_batch(X, *layer) for layer in layers)
            ),
            "It returns `X` unchanged. Keep each layer's result, and return the last.": (
                lambda X, layers: X
            ),
            "It returns decisions, 0 or 1. Return the activations as they are.": (
                lambda X, layers: network.forward(X, layers) >= 0.5
            ),
        },
        errors={
            r"list index out of range|not enough values to unpack": (
                "It asks for a layer, or a part of one, that is not there. `layers` may have any "
                "length, and each item is `(W, b, g)`: write `for W, b, g in layers:`."
            ),
            r"not aligned|matmul.*mismatch": (
                "The shapes do not fit a matrix product. Call `dense_batch`, which takes many "
                "examples, and give each layer the output of the one before."
            ),
        },
    ),
    Exercise(
        network.count_parameters,
        _sizes,
        hints=(
            "Each pair of neighbours in `sizes` is one layer: its inputs, then its units.",
            "A layer with $n$ inputs and $u$ units has $n u$ weights and $u$ biases.",
            "1. Start a total at 0. 2. For each `i` in `range(1, len(sizes))`, the inputs are "
            "`sizes[i - 1]` and the units are `sizes[i]`. 3. Add that layer's weights and biases.",
        ),
        mistakes={
            "The biases are not counted. Each unit has one.": _weights,
            "It counts one bias for each layer. Each unit has its own.": _per_layer(
                lambda n, units: n * units + 1
            ),
            "It counts one bias for each input of a layer. Each unit has one.": _per_layer(
                lambda n, units: n * units + n
            ),
            "It counts one bias for each weight. A unit has only one bias.": _per_layer(
                lambda n, units: 2 * n * units
            ),
            "It counts one bias in all. Each unit has its own.": lambda s: _weights(s) + 1,
            "The inputs get biases too. `sizes[0]` is not a layer, and has none.": lambda s: (
                _weights(s) + sum(s)
            ),
            "The last layer's biases are not counted. Its units have them too.": lambda s: (
                _weights(s) + sum(s[1:-1])
            ),
            "Only the biases are counted. Each unit also has a weight for each input.": (
                lambda s: sum(s[1:])
            ),
            "It adds up the sizes. A layer has inputs times units weights.": sum,
            "It adds inputs and units. Multiply them: each unit has a weight for each input.": (
                _per_layer(lambda n, units: n + 2 * units)
            ),
            "It multiplies all the sizes. Count each layer's weights, and add the layers up.": (
                np.prod
            ),
            "It multiplies all the sizes for the weights. Multiply only neighbours, and add up.": (
                lambda s: np.prod(s) + sum(s[1:])
            ),
            "Every layer gets `sizes[0]` inputs. Its inputs are the units of the layer before.": (
                lambda s: (s[0] + 1) * sum(s[1:])
            ),
            "The last layer is left out. Check where the loop ends.": lambda s: (
                network.count_parameters(s[:-1])
            ),
            "The first layer is left out. Check where the loop starts.": lambda s: (
                network.count_parameters(s[1:])
            ),
            "Only the first layer counts. Loop over all the layers.": lambda s: (
                network.count_parameters(s[:2])
            ),
            "Only two layers count. Loop over `sizes`, however long it is.": lambda s: (
                network.count_parameters([s[0], s[1], s[2]])
            ),
            "It adds 1 to the units too. The bias is like one more input, not one more unit.": _per_layer(
                lambda n, units: (n + 1) * (units + 1)
            ),
            "It multiplies the units by themselves. The inputs are the size before.": _per_layer(
                lambda n, units: units * units + units
            ),
            "Only the last layer counts. Add to the total with `+=`, not `=`.": lambda s: (
                network.count_parameters(s[-2:])
            ),
            "It counts an extra layer: at i = 0, `sizes[i - 1]` is the last size. Start at 1.": (
                lambda s: network.count_parameters([s[-1], *s])
            ),
            "It returns a count for each layer. Add them up.": lambda s: [
                (n + 1) * units for n, units in zip(s, s[1:])
            ],
            "It returns the weights and the biases apart. Add them up.": lambda s: (
                _weights(s),
                sum(s[1:]),
            ),
        },
        errors={
            r"index out of range": (
                "An index goes past the end. `sizes` may have any length, and there is one layer "
                "fewer than there are sizes."
            )
        },
    ),
)

QUESTIONS = (
    Question(
        "first_unit",
        "A layer has 4 inputs and 6 units. Where are the weights of its first unit?",
        {
            "In `W[0]`, which holds 6 numbers.": "That row holds the weights that all 6 units give to the first input.",
            "In `W[:, 0]`, which holds 4 numbers.": "A unit is a column, with one weight for each input.",
            "In `W[:, 0]`, which holds 6 numbers.": "It is that column, but a unit has one weight for each input.",
        },
        right="b",
    ),
    Question(
        "batch_shape",
        "You pass 50 examples with 8 features through a layer with 3 units. What is the shape of "
        "the result?",
        {
            "(8, 3)": "That is the shape of W. It does not depend on the number of examples.",
            "(3, 50)": "Examples are rows, in the result as in the input.",
            "(50, 8)": "That is the input. The layer turns each row of 8 features into 3 activations.",
            "(50, 3)": "One row for each example, and one column for each unit.",
        },
        right="d",
    ),
    Question(
        "not_redundant",
        "Three hidden units get the same two inputs and use the same formula. Why do they not all "
        "give the same output?",
        {
            "Each has its own weights, which start at different values.": (
                "Different starts get different gradients, so each unit finds its own line."
            ),
            "Each is trained on its own third of the training examples.": "Every unit sees every example.",
            "We tell each unit which group of patients it must look for.": (
                "We did that by hand once. Training gets only the labels of the final output."
            ),
        },
        right="a",
    ),
    Question(
        "new_patient",
        "A new patient arrives. How do you prepare the two measurements for the trained network?",
        {
            "Leave them as they are: normalising only helps during training.": (
                "The weights were fitted to normalised numbers, and mean nothing for raw ones."
            ),
            "Normalise them with the mean and spread of that patient's own results.": (
                "That mixes two different tests, and removes the very thing that is unusual."
            ),
            "Normalise them with `mu` and `sigma` from the training set.": (
                "Those numbers are part of the model, just as the weights are."
            ),
        },
        right="c",
    ),
    Question(
        "more_examples",
        "You train the 400-25-15-1 network on ten times as many images. How many parameters does "
        "it have now?",
        {
            "Ten times as many, one set for each batch of images.": "All images pass through the same W and b.",
            "The same number as before.": "Only the number of inputs and the sizes of the layers count.",
            "A few more: one new bias for each new image.": "A bias belongs to a unit, not to an example.",
        },
        right="b",
    ),
)

LAB = LabSpec("C2_W1", EXERCISES, QUESTIONS)
