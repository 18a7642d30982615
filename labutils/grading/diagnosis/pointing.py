"""Point at the learner's faulty line, and say no more about it than is known."""

import ast
import difflib
from dataclasses import replace

from labutils.grading import wording
from labutils.grading.diagnosis.bench import Bench
from labutils.grading.diagnosis.clues import other_evidence, stopped_at, suspected
from labutils.grading.diagnosis.edit import Edit
from labutils.grading.diagnosis.finding import Finding, Place
from labutils.grading.diagnosis.inquiry import Inquiry
from labutils.grading.diagnosis.program import Program
from labutils.grading.diagnosis.repair import Repair, Search
from labutils.locale import tr


def locate(inquiry: Inquiry) -> Finding:
    """Its `cause` is empty if the place is known only roughly, or not at all."""
    program, rehearsal = inquiry.program, inquiry.rehearsal
    bench = Bench(program, rehearsal, inquiry.trials) if program and rehearsal else None
    thorough = not (inquiry.misconception or inquiry.only_special)
    repair = Search(bench, thorough).repair() if bench else None
    inquiry.repaired = repair is not None and repair.mends in ("all", "ordinary")
    if bench and repair and (inquiry.repaired or not inquiry.only_special):
        return _repaired(inquiry, repair, bench)
    return next(filter(None, other_evidence(inquiry, bench)), Finding())


def _repaired(inquiry: Inquiry, repair: Repair, bench: Bench) -> Finding:
    best, (program, first) = repair.best, repair.best.edits[0]
    if repair.mends == "step" and not repair.mistake_left:  # the edit may be right by chance
        cause = "line" if repair.has_own_line else ""
        return suspected(tr(wording.SUSPECT), (_place(program, first),), cause)
    rivals = [other.edits[-1] for other in (*repair.others, *best.twins)]
    rivals = [each for each in rivals if each[1].at.lineno not in {at.lineno for at in best.marks}]
    edits = [(p, each) for p, edit in best.edits for each in (edit, *edit.repeats)]
    edits.sort(key=lambda each: (each[1].fits_anywhere, each[1].at.lineno))
    places = _one_a_line([_place(*each) for each in edits])
    others = _one_a_line([_place(*each, tr(wording.WOULD_ALSO_DO)) for each in rivals])[:2]

    kinds = [edit for _, edit in edits if edit.kind in wording.WHOLE_CAUSES]
    is_one_way = not others and all(edit.kind == first.kind for _, edit in edits)
    if is_one_way or (len(edits) == 1 and first.kind in wording.CAUSES):
        kinds = kinds or [first]
    facts = [
        _fact(edit) for edit in kinds if edit.kind in wording.FAULTS and repair.mends != "step"
    ]
    ways = [tr(wording.WAYS[edit.kind]) for edit in kinds if edit.kind in wording.WAYS]
    sentences = [*dict.fromkeys(facts), _proved(bench, repair, len(places), bool(others))]
    sentences += ways if inquiry.repaired and not inquiry.misconception else []

    shown = {(place.function, place.number) for place in places + others}
    raising = [p for p in stopped_at(inquiry) if (p.function, p.number) not in shown]
    inquiry.error_is_a_symptom = inquiry.repaired and len(edits) == 1 and bool(raising)
    others += raising
    cause = (
        first.kind
        if first.kind in wording.CAUSES and len(edits) == 1 and repair.mends != "step"
        else "slip"
    )
    message, hints = " ".join(sentences), _hints(edits, repair)
    return Finding(cause, message, (*places, *others), repair.has_own_line, hints)


def _proved(bench: Bench, repair: Repair, lines: int, has_rivals: bool) -> str:
    """What the runs have shown, and no more."""
    if repair.mistake_left:
        return tr(wording.LEAVES_MISTAKE, mistake=tr(repair.mistake_left))
    if repair.mends == "part":
        part = min(repair.best.right_parts - bench.start.right_parts)
        return tr(wording.MENDS_PART, name=bench.exercise.returns[part])
    if repair.mends == "ordinary" and bench.changes_input(repair.best):
        return tr(wording.MENDS_RESULTS)
    if repair.mends == "ordinary":
        return tr(wording.MENDS_ORDINARY)
    if lines > 1:
        return tr(wording.MENDS_TOGETHER, count=lines)
    if repair.best.size > 1:
        return tr(wording.MENDS_LINE)
    return tr(wording.SEVERAL_WOULD_DO if has_rivals else wording.MENDS)


def _one_a_line(places: list[Place]) -> list[Place]:
    lines: dict[tuple[str, int], Place] = {}
    for place in places:
        other = lines.get((place.function, place.number), place)
        start, end = min(place.start, other.start), max(place.end, other.end)
        lines[place.function, place.number] = replace(place, start=start, end=end)
    return list(lines.values())


def _place(program: Program, edit: Edit, note: str = "") -> Place:
    return program.place(edit.at, note, *edit.between)


def _fact(edit: Edit) -> str:
    quoted = {name: ast.unparse(node) for name, node in edit.quoted.items()}
    return tr(wording.FAULTS[edit.kind], **quoted)


def _hints(edits: list[tuple[Program, Edit]], repair: Repair) -> tuple[str, ...]:
    nudges = []
    for program, edit in edits:
        place, question = _place(program, edit), tr(wording.QUESTIONS[edit.kind])
        code = place.text[place.start : place.end]
        nudges += [tr(wording.LOOK_AT, code=code, number=place.number, question=question)]
    before, after = (_text(program) for program in (repair.best.edits[0][0], repair.best.program))
    changes = list(difflib.unified_diff(before, after, n=1, lineterm=""))[2:]
    lines = "\n".join("  …" if line.startswith("@@") else line for line in changes[1:])
    return "\n\n".join(nudges), f"{tr(wording.THE_EDIT)}\n\n```diff\n{lines}\n```"


def _text(program: Program) -> list[str]:
    return ast.unparse(program.tree).splitlines()
