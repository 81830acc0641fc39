"""Keeps a lambda's meaning fixed, when a rule has too many tuples to be tabulated."""

from collections.abc import Callable
from contextlib import suppress
from types import CellType, FunctionType


def frozen(test: Callable[..., object]) -> Callable[..., object]:
    """A lambda that keeps the values that its outer names have now, as a tabulated one does.

    Otherwise all the rules made in one loop would see the loop's last values.
    """
    if not isinstance(test, FunctionType) or test.__name__ != "<lambda>":
        return test
    cells = tuple(CellType() for _ in test.__closure__ or ())
    for cell, original in zip(cells, test.__closure__ or (), strict=True):
        with suppress(ValueError):  # The name has no value yet.
            cell.cell_contents = original.cell_contents
    copy = FunctionType(test.__code__, dict(test.__globals__), None, test.__defaults__, cells)
    copy.__kwdefaults__ = test.__kwdefaults__
    return copy
