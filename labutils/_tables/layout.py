"""Find the table on a sheet: its header, and its rows without the titles, notes and totals."""

import re
from collections import Counter
from itertools import islice, pairwise, zip_longest

from labutils._tables.numbers import MISSING_NUMBER, is_number
from labutils.locale import tr
from labutils.spreadsheet import Sheet

Rows = dict[int, list[str]]
_TOTAL = re.compile(r"(grand )?totals?:?|sum|[合总總共][计計][:：]?", re.I)


def columns_of(sheet: Sheet, header: int | None) -> tuple[dict[str, tuple[str, ...]], list[int]]:
    """Each column's cells under its name, and the line of each row."""
    line = _header_line(sheet.rows) if header is None else header
    if line and line not in sheet.rows:
        raise ValueError(tr("Line {line} is empty, so it cannot be the header.", line=line))
    names = sheet.rows.get(line) or [f"x{j + 1}" for j in range(_usual_length(sheet.rows))]
    rows = {at: row for at, row in sheet.rows.items() if at > line and row != names}
    _drop_units(rows, names)
    _drop_footer(rows, names)
    if not rows:
        raise ValueError(tr("There are no rows below the header in line {line}.", line=line))
    width = len(names)
    for at, row in rows.items():
        if any(row[width:]):
            raise ValueError(
                tr(
                    "Line {line} has {cells} cells, but the header has {width}. Put quotation "
                    "marks around a value that holds the separator.",
                    line=at,
                    cells=len(row),
                    width=width,
                )
            )
    columns: dict[str, tuple[str, ...]] = {}
    for j, column in enumerate(zip_longest(names, *rows.values(), fillvalue="")):
        name, cells = column[0], column[1:]
        if name in columns:
            raise ValueError(tr("Two columns are called {name!r}. Rename one.", name=name))
        # pandas saves its row numbers in a first column with no name.
        row_numbers = j == 0 and cells == tuple(map(str, range(len(cells))))
        if name or (any(cells) and not row_numbers):
            columns[name or f"Unnamed: {j}"] = cells
    return columns, list(rows)


def _header_line(rows: Rows) -> int:
    """The first row that is as full as any, unless it is data: then the first that is no title."""
    length = _usual_length(rows)
    top = {at: row for at, row in _top(rows) if not any(row[length:])} or rows
    used = {j for row in top.values() for j, cell in enumerate(row) if cell}
    counts = {at: _filled(row) for at, row in top.items()}
    widest = max(counts.values())
    # A table's corner is often blank.
    full = (
        at
        for at, row in top.items()
        if counts[at] == widest or (counts[at] == widest - 1 and not row[min(used)])
    )
    line = next(full)
    if any(map(is_number, rows[line])) or _repeats_below(rows, line):
        line = next(at for at in top if at == line or 2 * counts[at] > widest)
    numbers = [cell for cell in rows[line] if is_number(cell)]
    years = all(map(str.isdecimal, numbers)) and all(int(a) < int(b) for a, b in pairwise(numbers))
    if 2 * len(numbers) >= _filled(rows[line]) and not (years and len(numbers) > 1):
        raise ValueError(
            tr(
                "Line {line} holds numbers, such as {cell}, where the names of the columns should "
                "be. Add a row of names, or pass header= with its line, or header=0 for none.",
                line=line,
                cell=numbers[0],
            )
        )
    return line


def _repeats_below(rows: Rows, line: int) -> bool:
    """Whether a cell of this row comes again in its column, as values do and names do not."""
    below = [row for at, row in _top(rows) if at > line and row != rows[line]]
    return any(a and a == b for row in below for a, b in zip(row, rows[line]))


def _drop_units(rows: Rows, names: list[str]) -> None:
    """A first row with no number, whose words stand above columns of numbers, gives their units."""
    if len(rows) < 3 or _filled(names) < 2:
        return
    (line, first), *others = _top(rows)
    units = [j for j, cell in enumerate(first) if cell not in MISSING_NUMBER]
    below = ({row[j] for _, row in others if j < len(row)} - MISSING_NUMBER for j in units)
    above_numbers = sum(bool(cells) and all(map(is_number, cells)) for cells in below)
    if units and above_numbers >= min(2, len(units)) and not any(map(is_number, first)):
        del rows[line]


def _drop_footer(rows: Rows, names: list[str]) -> None:
    while len(rows) > 1:
        at, row = rows.popitem()
        first = next(filter(None, row))
        apart = at - 1 not in rows or len(row) == 1 or _filled(rows[at - 1]) == 1
        note = _filled(row) == 1 < _filled(names) and apart and not is_number(first)
        total = _TOTAL.fullmatch(first) and not any(first in other for other in rows.values())
        if not (note or (total and _filled(row) > 1 and any(map(is_number, row)))):
            rows[at] = row
            return


def _top(rows: Rows) -> list[tuple[int, list[str]]]:
    return list(islice(rows.items(), 50))


def _usual_length(rows: Rows) -> int:
    counts = Counter(map(len, rows.values()))
    return max(counts, key=lambda length: (length > 1, counts[length]))


def _filled(row: list[str]) -> int:
    return sum(map(bool, row))
