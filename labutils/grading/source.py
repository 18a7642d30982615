"""The text of an exercise, solved or blank, as a learner sees it."""

import ast
import inspect
import re

from labutils.grading.spec import Function

_SOLUTION = re.compile(r"^    # BEGIN SOLUTION\n(.*)^    # END SOLUTION\n\Z", re.M | re.S)
_BLANK = "    # Write your code here, in place of the next line.\n    raise NotImplementedError"


def exercise_source(reference: Function, solved: bool) -> str:
    """The reference without its markers or type annotations, which a beginner does not need."""
    source = inspect.getsource(reference)
    tree = ast.parse(source).body[0]
    solution = _SOLUTION.search(source)
    if not isinstance(tree, ast.FunctionDef) or not solution:
        raise ValueError(f"{reference.__name__} must end with a body between solution markers.")
    for argument in (*tree.args.args, *tree.args.kwonlyargs):
        argument.annotation = None
    docstring = source[source.index('    """') : solution.start()]
    body = solution[1].rstrip() if solved else _BLANK
    return f"def {tree.name}({ast.unparse(tree.args)}):\n{docstring}{body}"
