"""Showing things in Jupyter. Outside it, nothing here imports IPython or prints."""

import html
import sys
import time
from collections.abc import Callable, Mapping
from functools import wraps
from typing import Any

QUIET_SECONDS = 0.5
"""A call that ends sooner shows no bar. This is also the least time between two updates."""


def shows_progress[**Arguments, Answer](call: Callable[Arguments, Answer]) -> Callable[Arguments, Answer]:
    """In a notebook, a call that is given no `progress` gets a bar, which goes away when the call ends."""

    @wraps(call)
    def watched(*arguments: Arguments.args, **options: Arguments.kwargs) -> Answer:
        if "progress" in options or not _in_notebook():
            return call(*arguments, **options)
        options["progress"] = bar = _Bar()
        try:
            return call(*arguments, **options)
        finally:
            bar.close()

    return watched


def card(title: str, facts: Mapping[str, object]) -> str:
    """HTML for an object's `_repr_html_`. A fact that is empty is left out."""
    shown = {name: f"{fact:,}" if isinstance(fact, int) else str(fact) for name, fact in facts.items() if fact}
    cell = '<td style="text-align:left">{}</td>'.format
    rows = "".join(f"<tr>{cell(html.escape(name))}{cell(html.escape(fact))}</tr>" for name, fact in shown.items())
    # The classes keep MathJax from reading users' dollar signs as TeX.
    return f'<div class="tex2jax_ignore mathjax_ignore"><b>{html.escape(title)}</b><table>{rows}</table></div>'


def _in_notebook() -> bool:
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    return hasattr(shell, "kernel")


class _Bar:
    def __init__(self) -> None:
        self._display = sys.modules["IPython"].display
        self._handle: Any = None
        self._due = time.monotonic() + QUIET_SECONDS

    def __call__(self, stage: str, share: float | None) -> None:
        if time.monotonic() < self._due:
            return
        self._due = time.monotonic() + QUIET_SECONDS
        value = "" if share is None else f' value="{share:.3f}"'
        bar = self._display.HTML(f"<progress{value}></progress> {html.escape(stage)}")
        if self._handle is None:
            self._handle = self._display.display(bar, display_id=True)
        else:
            self._handle.update(bar)

    def close(self) -> None:
        if self._handle is not None:
            self._handle.update(self._display.HTML(""))
