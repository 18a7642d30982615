"""Verdicts and score cards as plain text and as HTML that suits light and dark themes."""

import html
import re
import textwrap
from collections.abc import Sequence

from labutils.grading import wording
from labutils.grading.judge import Verdict

_COLOURS = {"passed": "#009e73", "not_started": "#888888", "failed": "#e69f00"}


def verdict_text(verdict: Verdict) -> str:
    heading = f"{wording.STATUS[verdict.status]}: {verdict.name}. {verdict.message}"
    return f"{heading}\n{textwrap.indent(_details(verdict), '    ')}".rstrip()


def verdict_html(verdict: Verdict) -> str:
    name = html.escape(verdict.name)
    body = f"<b>{wording.STATUS[verdict.status]}: {name}.</b> {_marked_up(verdict.message)}"
    if verdict.details:
        body += (
            f'<pre style="margin:.5em 0 0;background:none">{html.escape(_details(verdict))}</pre>'
        )
    return _box(body, verdict.status)


def score_text(lab: str, verdicts: Sequence[Verdict]) -> str:
    rows = [f"{wording.STATUS[verdict.status]:<16} {verdict.name}" for verdict in verdicts]
    return "\n".join([_score(lab, verdicts), *rows])


def score_html(lab: str, verdicts: Sequence[Verdict]) -> str:
    rows = "".join(
        f'<div><span style="display:inline-block;width:9em">{wording.STATUS[verdict.status]}</span>'
        f"{html.escape(verdict.name)}</div>"
        for verdict in verdicts
    )
    status = "passed" if all(verdict.passed for verdict in verdicts) else "not_started"
    return _box(f"<b>{_score(lab, verdicts)}</b>{rows}", status)


def _score(lab: str, verdicts: Sequence[Verdict]) -> str:
    score = sum(verdict.passed for verdict in verdicts)
    return wording.SCORE.format(lab=lab, score=score, total=len(verdicts))


def _details(verdict: Verdict) -> str:
    width = max((len(label) for label, _ in verdict.details), default=0) + 2
    return "\n".join(
        label.ljust(width) + text.replace("\n", "\n" + " " * width)
        for label, text in verdict.details
    )


def _marked_up(message: str) -> str:
    return re.sub(r"`([^`]+)`", r"<code>\1</code>", html.escape(message))


def _box(body: str, status: str) -> str:
    # The text keeps the theme's own colour, on a tint that works over white and over black.
    colour = _COLOURS.get(status, "#d55e00")
    style = f"border-left:4px solid {colour};background:{colour}22;padding:.5em .8em"
    return f'<div class="labutils-{status} mathjax_ignore" style="{style}">{body}</div>'
