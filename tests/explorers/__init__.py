import numpy as np

from labutils.explorers.controls import ends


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
