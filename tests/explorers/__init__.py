import ipywidgets as widgets
import numpy as np


def ends(control):
    if isinstance(control, widgets.FloatLogSlider):
        return [control.base**control.min, control.base**control.max]
    if isinstance(control, widgets.Checkbox):
        return [False, True]
    if isinstance(control, widgets.SelectionSlider):
        return [control.options[0], control.options[-1]]
    if hasattr(control, "options"):
        return [option[1] if isinstance(option, tuple) else option for option in control.options]
    return [control.min, control.max]


def drive(explorer):
    """Move each control to each of its ends, then back. Each must work and change the picture."""
    for name, control in explorer.controls.items():
        if not hasattr(control, "value"):
            continue
        start, pictures = control.value, set()
        for value in ends(control):
            explorer.set(**{name: value})
            assert not explorer.error, (name, value, explorer.error)
            assert "nan" not in explorer.readout.lower().replace(".", " ").split(), explorer.readout
            pictures.add(np.asarray(explorer.stage.canvas.buffer_rgba()).tobytes())
        assert len(pictures) > 1, f"{name} does not change the picture"
        explorer.set(**{name: start})
    return explorer
