"""Every table in the app: it downloads as CSV, and a click on a term leads somewhere."""

from collections.abc import Callable, Collection
from typing import Any

import pandas as pd
import streamlit as st

from dewe_core.spreadsheet import as_csv
from dewe_core.ui.url import remember_view

_TALLEST = 12
_ROW_HEIGHT, _WRAPPING_ROW_HEIGHT = 32, 66


def open_term(term: str) -> None:
    remember_view()
    state = st.session_state
    query = {"run": state.get("shown", [])}
    # Streamlit will not set `term` in the URL from a page that has its own box for it. The Term page then does.
    if "term" in state:
        state["opened_term"] = term
    else:
        query["term"] = term
    st.switch_page("pages/term.py", query_params=query)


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
    veil: str = "",
) -> None:
    """`name` must be unique on the page, and names the file. `terms` are the columns that hold terms.

    A click on a term opens it, or else calls `on_term` before the rerun. `on_row` takes any other click.
    Only the first `most` rows are shown, and a cell that matches `veil` is starred out. The file has everything.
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
            rows.iloc[:most].replace(veil, "****", regex=True) if veil else rows.iloc[:most],
            hide_index=True,
            row_height=row_height,
            height=min(max(len(rows), 1), tallest) * row_height + 38,
            column_config=decimals | (columns or {}),
            placeholder="",
            key=key,
            on_select=on_select,
            selection_mode="single-cell",
        )
        st.download_button(
            f"CSV of all {len(rows):,}" if most and len(rows) > most else "CSV",
            lambda: as_csv(rows),
            f"{name}.csv",
            "text/csv",
            key=f"csv-{name}",
            on_click="ignore",
            type="tertiary",
            icon=":material/download:",
            size="small",
        )


def score_bar(label: str, color: str, largest: float = 1) -> Any:
    return st.column_config.ProgressColumn(label, format="%.3f", min_value=0, max_value=largest, color=color, width=110)
