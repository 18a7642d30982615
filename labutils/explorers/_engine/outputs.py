"""What an explorer leaves in its cell, for every front end, with a kernel or without one.

The first output holds the widget, its picture and its text, and a front end shows one of them.
But JupyterLab insists on the widget even when its kernel is gone, and shows an error. So a second
output, which is hidden anywhere else, stands in for it there.
"""

import base64
import html
import json
from typing import Any

from labutils.locale import N_, tr

STILL = N_("This is a still picture: its controls need a running kernel.")
STOPPED = N_("These controls have stopped, because the kernel was restarted or shut down.")
RESUME = N_("Carry on from here")
RESUME_HELP = N_(
    "This runs your code above and what the rest of the lab needs, and then this cell."
)
EARLIER = N_("This result is from an earlier run.")

_STAND_IN_STYLE = (
    ".labutils-still{display:none}"
    ".jp-OutputArea-child:not(:has(.labutils-live))+.jp-OutputArea-child .labutils-still"
    ",.labutils-still figure{display:block!important}"
    ".jp-OutputArea-child:not(:has(.labutils-live)):has(+.jp-OutputArea-child .labutils-still img)"
    "{display:none}"
)


def outputs(widget: Any, png: bytes, text: str, width: int, watched: bool) -> list[dict[str, Any]]:
    """The arguments of two calls to `display`. Only a `watched` notebook needs a second picture."""
    first = widget._repr_mimebundle_() | {"image/png": png, "text/plain": text}
    picture = ""
    if watched:  # JupyterLab drops the style from an untrusted notebook, and shows the first one
        picture = (
            f'<figure style="display:none;margin:0"><img width="{width}" alt="" '
            f'src="data:image/png;base64,{base64.b64encode(png).decode()}">'
            f"<figcaption>{html.escape(text)}</figcaption></figure>"
        )
    stand_in = (
        f"<style>{_STAND_IN_STYLE}</style>"
        f'<div class="labutils-still mathjax_ignore">{resume_note(STILL)}{picture}</div>'
    )
    return [
        {"data": first, "metadata": {"image/png": {"width": width}}},
        {"data": {"text/html": stand_in, "text/plain": ""}, "metadata": {}},
    ]


def resume_note(reason: str) -> str:
    """A sentence, and a button that JupyterLab and Notebook 7 link to their commands."""
    # The second is for a Jupyter that lacks the course's extension. Both get the same arguments.
    run_all = ["notebook:run-all-above", "notebook:run-cell"]
    commands = {
        "commands": ["labutils:carry-on", "apputils:run-all-enabled"],
        "args": {"earlierNote": tr(EARLIER), "commands": run_all, "args": {}},
    }
    return (
        f'<p>{html.escape(tr(reason))} <span class="labutils-resume"><button type="button" '
        'class="jp-mod-styled jp-mod-accept" data-commandlinker-command="apputils:run-first-enabled" '
        f'data-commandlinker-args="{html.escape(json.dumps(commands))}">{html.escape(tr(RESUME))}'
        f"</button> {html.escape(tr(RESUME_HELP))}</span></p>"
    )
