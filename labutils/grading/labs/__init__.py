"""One module for each lab, named after its ID, with its `LAB`."""

import pkgutil
from importlib import import_module

from labutils.grading.spec import LabSpec


def ids() -> list[str]:
    """The ID of each lab, in the order of the course."""
    names = (module.name for module in pkgutil.iter_modules(__path__))
    return sorted(name.upper() for name in names if not name.startswith("_"))


def load(lab_id: str) -> LabSpec:
    if lab_id.upper() not in ids():
        raise ValueError(f"There is no lab {lab_id!r}. The labs are: {', '.join(ids())}.")
    return import_module(f"{__name__}.{lab_id.lower()}").LAB
