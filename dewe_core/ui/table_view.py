"""Every table in the app: it downloads as CSV, and a click on a term leads somewhere."""

import base64
import json
import uuid
from collections.abc import Callable, Collection
from typing import Any

import pandas as pd
import streamlit as st

from dewe_core.io.spreadsheet import as_csv
from dewe_core.ui.navigation import open_term
from dewe_core.ui.text import run_script

_TALLEST = 12
_ROW_HEIGHT, _WRAPPING_ROW_HEIGHT = 32, 66


def table(
    rows: pd.DataFrame,
    name: str,
    *,
    terms: Collection[str] = ("term",),
    on_term: Callable[[str], None] | None = None,
    columns: dict[str, Any] | None = None,
    tallest: int = _TALLEST,
    wrap: bool = False,
    on_row: Callable[[int], None] | None = None,
    most: int | None = None,
    censor: str = "",
    edited: bool = False,
) -> None:
    """`name` must be unique on the page, and names the file. `terms` are the columns that hold terms.

    A click on a term opens it, or else calls `on_term` before the rerun. `on_row` takes any other click.
    Only the first `most` rows are shown, and a cell that matches `censor` is starred out. The file has everything.
    Say `edited` if the page has a box that changes the rows.
    """
    state = st.session_state
    # A new key after each click clears the selection, so the same cell can be clicked again.
    key = f"table-{name}-{state.get('table_clicks', 0)}"
    clickable = [column for column in rows.columns if column in terms]

    def clicked() -> None:
        for row, column in state[key].selection.cells:
            term = rows[column if column in clickable else clickable[0]].iloc[row]
            if on_row and column not in clickable:  # The key stays, and with it the table's scroll position.
                on_row(row)
                continue
            state["table_clicks"] = state.get("table_clicks", 0) + 1
            if isinstance(term, str):
                (on_term or open_term)(term)

    on_select: Any = clicked if clickable else "ignore"
    row_height = _WRAPPING_ROW_HEIGHT if wrap else _ROW_HEIGHT
    floats = [str(column) for column, dtype in rows.dtypes.items() if dtype.kind == "f"]
    decimals = dict.fromkeys(floats, st.column_config.NumberColumn(format="%.3f"))
    with st.container(gap=None, horizontal_alignment="right"):
        st.dataframe(
            rows.iloc[:most].replace(censor, "****", regex=True) if censor else rows.iloc[:most],
            hide_index=True,
            row_height=row_height,
            height=min(max(len(rows), 1), tallest) * row_height + 38,
            column_config=decimals | (columns or {}),
            placeholder="",
            key=key,
            on_select=on_select,
            selection_mode="single-cell",
        )
        label = f"CSV of all {len(rows):,}" if most and len(rows) > most else "CSV"
        button: dict[str, Any] = {
            "key": f"csv-{name}",
            "type": "tertiary",
            "icon": ":material/download:",
            "size": "small",
        }
        if not edited:
            st.download_button(label, lambda: as_csv(rows), f"{name}.csv", "text/csv", on_click="ignore", **button)
        elif st.button(label, **button):
            _download(as_csv(rows), f"{name}.csv")


def _download(content: bytes, name: str) -> None:
    """A download button gives the rows from before its click, without the edit that the same click commits."""
    link = {
        "href": f"data:text/csv;base64,{base64.b64encode(content).decode()}",
        "download": name,
        "id": uuid.uuid4().hex,
    }
    run_script(f"Object.assign(document.createElement('a'), {json.dumps(link).replace('<', '')}).click()")


def score_bar(label: str, color: str, largest: float = 1) -> Any:
    return st.column_config.ProgressColumn(label, format="%.3f", min_value=0, max_value=largest, color=color, width=110)
