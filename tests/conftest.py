from importlib.util import find_spec

import pytest


def pytest_collection_modifyitems(items):
    """The stored outputs of C3_W3 show the lander, which some platforms cannot install."""
    for item in items if not find_spec("Box2D") else ():
        if "C3_W3" in item.nodeid and (".ipynb" in item.nodeid or "untouched" in item.nodeid):
            item.add_marker(pytest.mark.skip(reason="Box2D is not installed"))
