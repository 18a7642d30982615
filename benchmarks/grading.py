"""`labutils grade` on a class, beside executing each notebook with nbclient."""

import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from benchmarks.course import run_all, solved
from labutils.grading import labs


def grade_class(lab_ids: list[str], size: int) -> float:
    """Seconds for a class in which every other student has doubled each result."""
    with tempfile.TemporaryDirectory() as folder:
        for student in range(size):
            text = solved(lab_ids[student // 2 % len(lab_ids)]).read_text("utf-8")
            if student % 2:
                text = text.replace('"    return ', '"    return 2 * ')
            Path(folder, f"{student}.ipynb").write_text(text, "utf-8")
        started = time.perf_counter()
        command = [sys.executable, "-m", "labutils", "grade", "--json", folder]
        rows = json.loads(subprocess.run(command, check=True, capture_output=True).stdout)
        taken = time.perf_counter() - started
    if sum(row["score"] == row["max_score"] > 0 for row in rows) != (size + 1) // 2:
        raise RuntimeError("The class was not graded as expected.")
    return taken


def main() -> None:
    print(
        "| Class | Seconds | Per notebook, ms | nbclient on 2 cores, per notebook, ms | Times ours |"
    )
    print("|---|--:|--:|--:|--:|")
    executing = {lab_id: run_all(lab_id) for lab_id in labs.ids()}
    for name, lab_ids in (("C1_W1", ["C1_W1"]), ("all labs", labs.ids())):
        # nbclient runs on one core, so it is credited with running two notebooks at once.
        theirs = sum(executing[lab_id] for lab_id in lab_ids) / len(lab_ids) / 2
        for size in (72, 300, 600):
            each = grade_class(lab_ids, size) / size
            times = f"{1000 * each:.0f} | {1000 * theirs:.0f} | {theirs / each:.0f}×"
            print(
                f"| {size} of {name} | {each * size:.1f} | {times} |",
                flush=True,
            )


if __name__ == "__main__":
    main()
