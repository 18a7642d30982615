"""The misconceptions behind wrong answers in C2_W1."""

import numpy as np

from labutils.algorithms._bare import network, sigmoid
from labutils.grading.spec import Function, Mistakes

# For one example or many: `@` serves both.
_LAYER: dict[str, Function] = {
    "The bias is missing. Add it to the weighted sum, inside `g`.": lambda a, W, b, g: g(a @ W),
    "The bias is added outside the activation. Add it first, then apply `g`.": (
        lambda a, W, b, g: g(a @ W) + b
    ),
    "It returns z. Apply the activation `g` to it.": lambda a, W, b, g: a @ W + b,
    "It always uses the sigmoid. Call the argument `g`, which may be any activation.": (
        lambda a, W, b, g: sigmoid(a @ W + b)
    ),
}

MISTAKES: Mistakes = {
    "dense": {
        **_LAYER,
        "It takes a row of W for a unit. A unit is a column of W, not a row: the weights of unit "
        "j are `W[:, j]`.": lambda a, W, b, g: [g(np.dot(W[j], a) + b[j]) for j in range(len(b))],
        "It makes one unit for each input. A unit is a column of W, so the number of units is "
        "`W.shape[1]`.": lambda a, W, b, g: [g(a @ W[:, j] + b[j]) for j in range(len(a))],
        "The weighted sum is carried over from one unit to the next. Each unit has its own.": (
            lambda a, W, b, g: g(np.cumsum(a @ W) + b)
        ),
        "It multiplies the inputs by a row of W. A unit is a column of W, not a row: the weights "
        "of unit j are `W[:, j]`.": lambda a, W, b, g: [
            g(np.sum(W[j] * a) + b[j]) for j in range(len(b))
        ],
    },
    "dense_batch": _LAYER,
    "forward": {
        "Only the last layer counts, as if each layer got `X`. Give each the output of the one "
        "before.": lambda X, layers: network.forward(X, layers[-1:]),
        "Only two layers run. Loop over `layers`, however many there are.": (
            lambda X, layers: network.forward(X, layers[:2])
        ),
        "Every layer uses the sigmoid. Use the `g` that comes with each layer.": (
            lambda X, layers: network.forward(X, [(W, b, sigmoid) for W, b, _ in layers])
        ),
        "Every layer uses the first layer's activation. Use the `g` that comes with each layer.": (
            lambda X, layers: network.forward(X, [(W, b, layers[0][2]) for W, b, _ in layers])
        ),
        "The first layer always uses the sigmoid. Use the `g` that comes with it.": (
            lambda X, layers: network.forward(
                X, [(layers[0][0], layers[0][1], sigmoid), *layers[1:]]
            )
        ),
        "Each activation is applied twice. `dense_batch` already applies `g`.": lambda X, layers: (
            network.forward(X, [(W, b, lambda z, g=g: g(g(z))) for W, b, g in layers])
        ),
        "It returns the activations of every layer. Return only the last.": lambda X, layers: [
            network.forward(X, layers[: k + 1]) for k in range(len(layers))
        ],
    },
    "count_parameters": {
        "The biases are not counted. Each unit has one.": lambda s: np.dot(s[:-1], s[1:]),
        "It counts one bias for each layer. Each unit has its own.": (
            lambda s: np.dot(s[:-1], s[1:]) + len(s) - 1
        ),
        "It counts one bias for each input of a layer. Each unit has one.": (
            lambda s: np.dot(s[:-1], s[1:]) + sum(s[:-1])
        ),
        "The inputs get biases too. `sizes[0]` is not a layer, and has none.": (
            lambda s: np.dot(s[:-1], s[1:]) + sum(s)
        ),
        "It multiplies all the sizes together. Weights join only neighbouring layers, so add up one "
        "product for each pair.": lambda s: np.prod(s) + sum(s[1:]),
        "It counts an extra layer, from the last size to the first. Note that at i = 0, "
        "`sizes[i - 1]` is the last size.": lambda s: network.count_parameters([s[-1], *s]),
    },
}
