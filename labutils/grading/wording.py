"""Everything that the grader says whatever the lab. `Backticks` mark code."""

from labutils.locale import N_

STATUS = {
    "passed": N_("✓ Passed"),
    "failed": N_("✗ Not right yet"),
    "error": N_("! Error"),
    "timeout": N_("! Too slow"),
    "not_started": N_("○ Not started"),
}
HEADING = N_("{status}: {name}.")

NEEDS = N_("It is right, and earns its point. But it calls `{name}`, which you still have to fix.")
ALSO_NEEDS = N_("It also calls `{name}`, which does not pass yet, so the course's stood in for it.")
BLANK = N_("Replace `raise NotImplementedError` with your code, run that cell, then check again.")
MISSING = N_("There is no function called `{name}`. Run the cell that defines it.")
NOT_A_FUNCTION = N_(
    "`{name}` is now a {kind}, not a function. Run the cell with `def {name}` again."
)
BORROWED = N_("It calls the course's own `{name}`. Work the result out in your own code.")
TIMEOUT = N_("It had not finished after a long time on a small input. Does a loop never end?")
OVER_LIMIT = N_("It took more than the {seconds:g} seconds that are allowed. Try a smaller model.")
CHANGED = N_(
    "It changes its input `{name}`, and so damages the caller's data. `{name}[i] = …` and `-=` "
    "change an array in place: write `{name} = {name} - …`, or work on `{name}.copy()`."
)
UNEXPLAINED = N_("The result is not the expected one. Work through this small input by hand.")
RAISED = N_("It stopped with an error.")

OTHER_LAB = N_("It would be right as the `{name}` of {lab}, but this lab asks for a different one.")
ONE_WIDTH = N_(
    "It works only when `{name}` has exactly {count} features, and must work for any number."
)
IGNORED = N_("`{name}` has no effect on what it returns, but the right result depends on it.")

# For a report on a class: each kind of cause, in words that fit every answer which has it.
CAUSES = {
    "unknown": N_("No cause was found."),
    "slip": N_("A small slip, such as a wrong sign, name or index."),
    "line": N_("One line does not follow the formula."),
    "missing_step": N_("A step of the calculation is missing."),
    "result": N_("The result does not meet the exercise's rule."),
    "error": N_("It stops with an error."),
    "endless": N_("It does not finish."),
    "not_a_function": N_("The function's name was given to something else."),
    "borrowed": N_("It calls the course's own code."),
    "other_lab": N_("It is the function of an earlier lab."),
    "changed_input": N_("It changes its input."),
    "placeholder": N_("A placeholder is left in the code."),
    "no_return": N_("It returns nothing."),
    "form": N_("It returns the wrong kind or number of results."),
    "swapped": N_("The results are in the wrong order."),
    "shape": N_("The result has the wrong shape."),
    "not_finite": N_("The result holds NaN or infinity."),
    "constant": N_("The result is the same for every input."),
    "factor": N_("The result is off by a sign or a factor."),
    "left_out": N_("Some examples or features are left out."),
    "argument": N_("An argument is used wrongly."),
    "ignored": N_("An argument has no effect on the result."),
    "transformed": N_("The result is a root, a square or the like of the right one."),
    "global": N_("It reads a global variable in place of an argument."),
    "size": N_("It works for one size of input only."),
    "return": N_("`return` is inside a loop."),
    "overwrite": N_("A loop overwrites a total in place of adding to it."),
    "reset": N_("A total starts again inside a loop."),
    "inside_loop": N_("A step that belongs outside a loop is inside it."),
    "caret": N_("`^` is used for a power."),
    "append": N_("The result of `append` is stored."),
    "brackets": N_("Brackets are missing or misplaced."),
    "one_term": N_("A factor covers only the first term of a sum."),
    "indexed_number": N_("A single number is indexed."),
}
# Where the code shows one of these, what it does to the result need not be said as well.
WHOLE_CAUSES = {
    *("global", "return", "overwrite", "reset", "caret", "append", "placeholder", "indexed_number"),
    "size",
}

_FORMULA = N_("Write the formula on paper, and compare it with this line sign by sign.")
_SHAPES = N_("Print the `.shape` of each array here. Which axis holds the examples?")
_PASSES = N_("How many times should this line run? Its indentation decides that.")
_VALUES = N_("Print each value on this line for the small input. Is each the one that you mean?")
_BOUNDS = N_("Which positions does this reach, from first to last? Python counts from 0.")
_ARGUMENTS = N_("Which of the function's own arguments or variables holds what you need here?")
# For each kind of edit that repairs an answer: the question for the next hint.
QUESTIONS = {
    "operator": _FORMULA,
    "comparison": N_("When should this be true? Think also of the two sides being equal."),
    "condition": N_("When should this branch run?"),
    "sign": _FORMULA,
    "constant": N_("Where does this value come from?"),
    "size": N_("How can you get this number from the arguments, with `len` or `.shape`?"),
    "which_size": _SHAPES,
    "index": _BOUNDS,
    "no_index": _VALUES,
    "extra_index": _VALUES,
    "indexed_number": _SHAPES,
    "axis": _SHAPES,
    "transpose": _SHAPES,
    "option": N_("What does this option do?"),
    "type": N_("Print its `.dtype`."),
    "function": N_(
        "What exactly does this function return? Try it on a small array in a new cell."
    ),
    "order": N_("Which of them has to come first?"),
    "brackets": N_(
        "Python does `**` first, then `*`, `/` and `@` from the left, and `+` and `-` last."
    ),
    "one_term": N_("Python multiplies before it adds. Which terms should the factor cover?"),
    "name": _VALUES,
    "global": _ARGUMENTS,
    "undefined": _ARGUMENTS,
    "extra": _FORMULA,
    "extra_line": N_("What is this statement for?"),
    "no_factor": _FORMULA,
    "no_division": _FORMULA,
    "no_term": _FORMULA,
    "no_step": _FORMULA,
    "caret": N_("How does Python write a power?"),
    "length": N_("True counts as 1 and False as 0. What gives the number of True entries?"),
    "or": N_("What is on each side of `or`?"),
    "append": N_("What does this line store?"),
    "shuffle": N_("What does this line store?"),
    "shared": N_("How many objects do you need?"),
    "alias": N_("Which is changed later?"),
    "in_place": N_(
        "`a += b` changes the array `a` itself, and keeps its shape and type. Is that wanted here?"
    ),
    "overwrite": N_("What should happen to the value from the earlier passes?"),
    "replaces": _FORMULA,
    "unstored": N_("Where should the value go?"),
    "no_return": N_("Which variable holds the result?"),
    "prints": N_("Which statement hands a value back to the caller?"),
    "return": _PASSES,
    "reset": _PASSES,
    "inside_loop": _PASSES,
    "outside_loop": _PASSES,
    "not_renewed": _PASSES,
    "indentation": N_("When should this line run?"),
    "sequence": N_("Which values does it use, and have they been changed by then?"),
    "jump": N_("Should the later passes still run?"),
    "idle": N_("`pass` does nothing. Should the rest of this pass still run?"),
    "elif": N_("Should this be tested too when the test above it was true?"),
    "positions": _VALUES,
    "loop": _VALUES,
}
# The kinds of edit that show what the fault is.
FAULTS = {
    "size": N_("The size {size} is hard-coded where it must depend on the input."),
    "indexed_number": N_("`[{index}]` is used on a single number, which has no entries."),
    "type": N_("The marked array holds the wrong type of number."),
    "one_term": N_("`{factor}` multiplies only the first term after it, and must cover more."),
    "global": N_("It reads `{name}`, a global variable of the notebook, and not its own input."),
    "undefined": N_("The marked name, `{name}`, has no value inside this function."),
    "caret": N_("In Python `^` is not a power."),
    "length": N_("`len` of a comparison counts every entry, True or False."),
    "or": N_("A bare value after `or` is not compared with anything."),
    "append": N_("`append` changes the list and returns `None`."),
    "shuffle": N_("`shuffle` returns nothing, while `permutation` returns the new order."),
    "shared": N_("The marked line makes one object with two names."),
    "alias": N_("The marked value is not copied, so both names share one array."),
    "in_place": N_("The marked operator writes into the array that is already there."),
    "overwrite": N_("The loop overwrites `{name}`, so what it held before is lost."),
    "unstored": N_("The marked line works out a value and then drops it."),
    "no_return": N_("Nothing is returned after the marked line."),
    "prints": N_("`print` shows a value, but does not hand it back."),
    "return": N_("`return` is inside the loop, so the loop stops after its first pass."),
    "reset": N_("`{name}` starts again inside the loop, so only the last pass counts."),
    "inside_loop": N_("The marked line is inside a loop, and runs again on every pass."),
    "outside_loop": N_("The marked line runs only after the loop has ended."),
    "not_renewed": N_("The marked line runs only before the loop, and not for each pass."),
    "jump": N_("The marked statement ends the whole loop."),
    "positions": N_("The loop runs over positions in the list, and not over its entries."),
}
# These often do, but another edit might do as well. Any other kind may merely make up for the fault.
WAYS = {
    "operator": N_("One way is to use another operator."),
    "comparison": N_("One way is to use another comparison."),
    "function": N_("One way is to use another function."),
    "name": N_("One way is to use another variable."),
    "index": N_("One way is to use another index or range."),
    "axis": N_("One way is to change which axis the call works along, or whether it keeps it."),
    "transpose": N_("One way is to let rows and columns change places."),
    "order": N_("One way is to put the parts in another order."),
    "brackets": N_("One way is to set the brackets differently."),
}
MENDS = N_("A small change at the marked place would make it right.")
MENDS_LINE = N_("A few small changes to the marked part would make it right.")
MENDS_TOGETHER = N_("Small changes in {count} places would make it right.")
MENDS_PART = N_(
    "A small change where it is marked would make `{name}` right, but not yet the rest."
)
LEAVES_MISTAKE = N_("After a small change at the marked place, this would be left: {mistake}")
MENDS_ORDINARY = N_(
    "Changing what is marked would make it right on ordinary inputs. Then check the special ones."
)
MENDS_RESULTS = N_(
    "Changing what is marked would make this result right, but it would still change an input."
)
SEVERAL_WOULD_DO = N_("One small change to any one of the marked lines would make it right.")
WOULD_ALSO_DO = N_("or here")
STOPPED_HERE = N_("it stopped here")
LEFT_PLACEHOLDER = N_(
    "A placeholder (`None` or `...`) is left on the marked line. Replace it with your code."
)
RIGHT_SO_FAR = N_("The values on line {number} turn up in the course's own answer too.")
UNFINISHED = N_(
    "The marked line gives a value on the way to the result. Is a step missing there, or later?"
)
SUSPECT = N_("Compare the marked line with the formula first.")
SUSPECTS = N_("Compare the marked lines with the formula first.")
LINE = N_("line {number}")
LINE_OF = N_("line {number}, in {function}")

NOTHING = N_("It returns nothing. End the function with `return` and the result.")
PLACEHOLDER = N_(
    "The result holds `None` or `...`. Is a placeholder left, or a starting value never replaced?"
)
CONSTANT = N_(
    "`{part}` is {value:g} on every test input. Look for a placeholder, a starting value that never "
    "changes, `//` in place of `/`, or terms that cancel."
)
NOT_NUMBERS = N_("It returns a `{kind}`, but the result must be made of numbers.")
COUNT = N_("It must return {count} results, in this order: `{names}`.")
RAGGED = N_("The result must be one number or one array, but it has several different parts.")
SWAPPED = N_("The results are right but swapped. Return them in this order: `{names}`.")

SHAPE = N_("`{part}` must be an array of shape {expected}, but it is an array of shape {got}.")
NUMBER_FOR_ARRAY = N_("`{part}` must be an array of shape {expected}, but it is one number.")
ARRAY_FOR_NUMBER = N_("`{part}` must be one number, but it is an array of shape {got}.")
NOT_SUMMED = N_("The terms are never added up: sum over them.")
OVER_SUMMED = N_("It adds up values that must stay apart. Check each sum and its `axis`.")
EXTRA_AXIS = N_("The values are right, but the axes differ. `.reshape` or `.ravel()` changes them.")
TRANSPOSED = N_("It is transposed: rows and columns have changed places.")
BROADCAST = N_(
    "A column of shape (m, 1) met a vector of shape (m,), and broadcasting made a table of shape "
    "(m, m). Keep both as vectors."
)
ONE_SHORT = N_("It has one entry too few. Check where the loop or the slice starts and ends.")
ONE_OF_MANY = N_("It is the result for one example alone. Collect a result for every example.")
NOT_FINITE = N_(
    "`{part}` holds NaN or infinity. Look for a division by 0, the log or root of a number that is "
    "not positive, or an `exp` that overflows."
)

SIGN = N_("`{part}` has the right size but the wrong sign. Check the order in each subtraction.")
FACTOR = N_("`{part}` is always {factor:.4g} times the expected value. Check the constant factors.")
NOT_AVERAGED = N_(
    "`{part}` is {factor} times too large: it is not divided by the number of examples, m."
)
TIMES_M = N_(
    "`{part}` is multiplied by m where it must be divided. `1/2*m` means (1/2)·m: use brackets."
)
EXTRA_M = N_("`{part}` is too small: it is divided by the number of examples, m, once too often.")
M_MINUS_ONE = N_("`{part}` is divided by m − 1. Divide by m, the number of examples.")
BY_COLUMNS = N_("`{part}` comes out as if divided by the number of columns, not of examples.")
BY_SIZE = N_("`{part}` is divided by the number of entries in the table. Divide by its rows alone.")
TIMES_ARGUMENT = N_(
    "`{part}` is the expected value times `{name}`: that factor is there once too often."
)
OVER_ARGUMENT = N_("`{part}` is the expected value divided by `{name}`: that factor is missing.")
OFFSET = N_("`{part}` is always off by {offset:.4g}. Look for a term too many or too few.")
# By the number of axes, and then by the axis.
UNFILLED = {
    1: (N_("`{part}` starts right, but its last entries stay at 0. Does a loop end too early?"),),
    2: (
        N_("`{part}` starts right, but its last rows stay at 0. Does a loop end too early?"),
        N_("`{part}` starts right, but its last columns stay at 0. Does a loop end too early?"),
    ),
}
RESHAPED = {
    "root": N_("`{part}` is the square root of the expected value."),
    "square": N_("`{part}` is the square of the expected value."),
    "absolute": N_("`{part}` has lost its sign: it is the absolute value of the expected one."),
    "truncated": (
        N_(
            "`{part}` has lost its decimals. Look for `//`, `int`, or an array of integers, such as "
            "`np.zeros_like` makes from an integer input."
        )
    ),
    "rounded": N_("`{part}` is rounded. Return the full value, and round only when you print."),
    "complement": N_("`{part}` is 1 minus the expected value: the two cases have changed places."),
    "reciprocal": N_("`{part}` is 1 over the expected value: the fraction is upside down."),
    "reversed": N_("`{part}` has the right values in reverse order."),
}
ROWS = {
    "first": N_("Only the first example counts. Check the loop and its index."),
    "last": N_("Only the last example counts. Does the loop add to the total on every pass?"),
    "not first": N_("The first example is left out. Python counts from 0: use `range(m)`."),
    "not last": N_("The last example is left out. `range(m)` already stops at m − 1."),
}
COLUMNS = {
    "first": N_("Only the first feature counts. Check the loop over the features."),
    "last": N_("Only the last feature counts. Does the loop add to the total on every pass?"),
    "not first": N_("The first feature is left out. Python counts from 0: use `range(n)`."),
    "not last": N_("The last feature is left out. `range(n)` already stops at n − 1."),
}
ZEROED = N_("`{part}` is what you would get if `{name}` were 0.")
NEGATED = N_("`{part}` is what you would get if `{name}` had the opposite sign.")
DOUBLED = N_("`{part}` is what you would get if `{name}` were counted twice.")
EXCHANGED = N_("`{part}` is what you would get if `{name}` and `{other}` changed places.")
PARTLY = N_("`{right}` is right, but `{wrong}` is not.")

# The first pattern found in "ErrorType: text" explains it. Its groups fill the placeholders.
ERRORS = {
    r"^NotImplementedError": N_(
        "The placeholder `raise NotImplementedError` is still there. Remove it."
    ),
    r"'ellipsis'": N_("A placeholder, `...`, is still there. Replace it with your code."),
    r"'NoneType'": N_("A value is `None`: a placeholder is left, or a function returned nothing."),
    r"name '(?P<name>np|math|copy)' is not": N_(
        "`{name}` is not imported. Run the cell that imports it."
    ),
    r"name '(?P<name>\w+)' is not defined": (
        N_("`{name}` is not defined. Check its spelling, or run the cell that defines it.")
    ),
    r"module 'numpy' has no attribute '(?P<name>\w+)'": N_(
        "NumPy has nothing called `np.{name}`. Check its spelling."
    ),
    r"local variable '(?P<name>sum|max|min|len|abs|range)'": N_(
        "A variable called `{name}` hides Python's function of that name. Give it another name."
    ),
    r"local variable '(?P<name>\w+)'": N_(
        "`{name}` is used before it has a value. Give it a starting value."
    ),
    r"(?P<name>\w*stack)\(\) takes 1 positional": N_(
        "`np.{name}` takes one list of arrays: `np.{name}([a, b])`."
    ),
    r"'(?:int|float|bool)' object has no attribute '(?P<name>\w+)'": (
        N_("`.{name}` follows a plain number, but it needs an array. Check the brackets before it.")
    ),
    r"type '[\w.]*(?:int|float)\d*' has no len": (
        N_(
            "`len` gets one number where an array belongs. Check the order of the arguments in each call."
        )
    ),
    r"positional argument": N_(
        "A function gets the wrong number of arguments. Check `def` and calls."
    ),
    r"arrays can be converted to Python scalars": (
        N_(
            "Something that takes one number, such as `math.exp` or `float`, got an array. "
            "Use NumPy's function, such as `np.exp`."
        )
    ),
    r"truth value of an array": (
        N_(
            "`if`, `and`, `or`, `max` and `min` cannot decide for a whole array. Use `np.where`, `&`, "
            "`|` or `np.maximum`, or loop over its entries."
        )
    ),
    r"could not be broadcast together with shapes (?P<shapes>.*\S)": (
        N_(
            "The shapes {shapes} do not fit entry by entry. Check for `*` where a matrix product `@` is "
            "meant, a missing `.T`, or the wrong `axis`."
        )
    ),
    r"matmul: Input operand . does not have enough": N_("`@` needs arrays. For a number, use `*`."),
    r"matmul|not aligned": (
        N_(
            "The shapes do not fit a matrix product: the last axis on the left must be as long as the "
            "first on the right. Check the order, a missing or extra `.T`, and rows against columns."
        )
    ),
    r"inhomogeneous shape": (
        N_(
            "A list or tuple of parts with different shapes is used as one array. If a function "
            "returns several results, give each its own name first."
        )
    ),
    r"setting an array element with a sequence|could not broadcast input": (
        N_("An array is stored in a place of another shape. Check for a missing sum or index.")
    ),
    r"out of bounds for array of dimension": N_("That `axis` does not exist. Axes count from 0."),
    r"out of bounds|index out of range": (
        N_(
            "An index goes past the end. Indices run from 0 to the length minus 1: check the range, "
            "and which axis it runs along."
        )
    ),
    r"too many indices|invalid index to scalar|not subscriptable": (
        N_(
            "Something is indexed along an axis that it does not have. Check the docstring's shapes."
        )
    ),
    r"Cannot interpret '\d+' as a data type": N_(
        "A shape is one argument, so it needs brackets of its own: `np.zeros((m, n))`."
    ),
    r"cannot reshape": N_(
        "`reshape` asks for a size that does not fit. Take sizes from the inputs."
    ),
    r"interpreted as an integer|indices must be int|valid indices|must be of integer": (
        N_("A size or an index must be a whole number. `.shape` is a tuple, and `/` gives a float.")
    ),
    r"object is not callable": N_(
        "Brackets follow something that is no function. Is a `*` missing?"
    ),
    r"Cannot cast ufunc": N_(
        "An array of integers cannot hold fractions. Avoid `+=` and `/=` on it."
    ),
    r"values to unpack|cannot unpack": N_(
        "The names left of `=` do not match the number of values."
    ),
    r"float\d*' object is not iterable": (
        N_(
            "A loop, `max` or `sum` needs several numbers, but gets one. Was a maximum or a sum "
            "already taken?"
        )
    ),
    r"object is not iterable": N_("A loop runs over one number. Use `range(m)`."),
    r"^ZeroDivisionError": N_("It divides by 0."),
    r"^RecursionError": N_("The function calls itself without end."),
    r"^SystemExit": N_("It calls `exit`. Use `return`."),
    r"^EOFError": N_("It waits for typed input. Use only the function's arguments."),
    r"^MemoryError": N_("It asks for far too much memory."),
}

UNANSWERED = N_("Type the letter of your choice between the quotes, then run the cell.")
NO_SUCH_CHOICE = N_("The answer must be one of these letters: {letters}.")
OWN_HINT = N_("**A hint on your attempt at `{name}`.**")
LOOK_AT = N_("Look at `{code}` on line {number}. {question}")
THE_EDIT = N_("Here is that change. Lines with `-` go, and lines with `+` take their place.")
PRINT_IT = N_(
    "Work out line {number} by hand for the small input that the check shows. Then print its value "
    "in your function, and check again: what it prints is shown too."
)
HINT = N_("**Hint {step} of {count} for `{name}`.**")
NEXT_HINT = N_("Run this again for the next hint.")
LAST_HINT = N_('That was the last hint. `lab.solution("{name}")` shows a full answer.')
SCORE = N_("{lab}: {score} of {total} points")
NO_MORE_HINTS = N_("That was the last hint.")
SOLUTIONS_OFF = N_(
    "Your teacher has switched off the full answers in this edition. `lab.hint` still works."
)
IS_QUESTION = N_(
    '`{name}` is a question, and each choice explains itself. Try `lab.answer("{name}", "a")`.'
)
IS_EXERCISE = N_('`{name}` is an exercise, not a question. Test it with `lab.check("{name}")`.')
NO_SUCH_EXERCISE = N_("{lab} has no exercise `{name}`. Its exercises are: {known}.")
NO_SUCH_QUESTION = N_("{lab} has no question `{name}`. Its questions are: {known}.")
INTERRUPTED = N_("The check was interrupted. Run this cell again when you are ready.")
