"""The URL is the view. Every widget here shows what the URL says, on every rerun, and a change goes into the URL."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

import streamlit as st
from streamlit.runtime.state import SessionState

Value = str | list[str] | None

TYPING_PAUSE = "40ms"
FIRST: Any = object()
"""As a default, the first of the options."""


def get(name: str) -> str:
    return st.query_params.get(name, "")


def get_all(name: str) -> list[str]:
    return st.query_params.get_all(name)


def view() -> dict[str, list[str]]:
    return {name: get_all(name) for name in st.query_params}


def change(**values: Value) -> None:
    """Call this from a callback, or before the widgets that it concerns. None takes a name out."""
    merged = view() | {name: [value] if isinstance(value, str) else value for name, value in values.items()}
    changed = {name: value for name, value in merged.items() if value}
    if changed != view():
        st.query_params.from_dict(changed)


def text_box(label: str, name: str, example: str = "", max_chars: int = 200, **options: Any) -> str:
    """The text in the box, updated as it is typed. If the box is empty, the example is used."""
    options = {"live": TYPING_PAUSE, "type": "search"} | options | _showing(name, get(name)[:max_chars], "")
    typed: str = st.text_input(label, placeholder=example, max_chars=max_chars, **options)
    return typed.strip() or example


def text_area(label: str, name: str, default: str, max_chars: int, **options: Any) -> str:
    text = st.query_params.get(name, default)[:max_chars]
    return st.text_area(label, default, max_chars=max_chars, **options, **_showing(name, text, default)) or ""


def is_on(name: str, default: bool = False) -> bool:
    return {"true": True, "false": False}.get(get(name), default)


def toggle(label: str, name: str, default: bool = False, **options: Any) -> bool:
    return st.toggle(label, default, **options, **_showing(name, is_on(name, default), default, _truth))


def expander(label: str, name: str) -> Any:
    return st.expander(label, **_showing(name, is_on(name), False, _truth))


def number(name: str, least: float, most: float, default: float) -> Any:
    """A number from the URL, of the same type as the default."""
    try:
        return max(least, min(most, type(default)(get(name))))
    except ValueError:
        return default


def slider(label: str, name: str, least: float, most: float, default: float, step: float = 1) -> Any:
    value = number(name, least, most, default)
    return st.slider(label, least, most, default, step, **_showing(name, value, default, "{:g}".format))


def chosen[Option](
    name: str, choices: Iterable[Option], default: Any = FIRST, spell: Callable[[Any], str] = str
) -> Any:
    """The choice that the URL spells, or else the default."""
    choices, asked = list(choices), get(name)
    return next((each for each in choices if spell(each) == asked), _default(choices, default))


def menu[Option](
    label: str,
    choices: Iterable[Option],
    name: str,
    default: Any = FIRST,
    format_func: Callable[[Any], str] = str,
    resets: Sequence[str] = (),
    **options: Any,
) -> Any:
    """With None as its default, it can be cleared. A change takes the names in `resets` out of the URL."""
    choices = list(choices)
    default = _default(choices, default)
    showing = _showing(name, chosen(name, choices, default, format_func), default, format_func, resets)
    index = None if default is None else choices.index(default)
    return st.selectbox(label, choices, index, format_func, **options, **showing)


def switch[Option](
    label: str,
    choices: Iterable[Option],
    name: str,
    default: Any = FIRST,
    format_func: Callable[[Any], str] = str,
    resets: Sequence[str] = (),
    labels: Mapping[Option, str] | None = None,
    **options: Any,
) -> Any:
    """A row of buttons, as `menu` in all else. Give `labels` if they can change, and so must stay out of the URL."""
    choices = list(choices)
    default = _default(choices, default)
    options = {"label_visibility": "collapsed", "required": default is not None, "format_func": format_func} | options
    options |= _showing(name, chosen(name, choices, default, format_func), default, format_func, resets)
    if labels:
        options |= {"bind": None, "format_func": labels.__getitem__}
    buttons: Any = st.segmented_control
    return buttons(label, choices, default=default, **options)


def scale(label: str, choices: Sequence[str], name: str, default: str) -> Any:
    return st.select_slider(label, choices, default, **_showing(name, chosen(name, choices, default), default))


def tabs(labels: Sequence[str], name: str) -> Sequence[Any]:
    return st.tabs(labels, **_showing(name, chosen(name, labels), labels[0]))


def popover(label: str, key: str, **options: Any) -> Any:
    """Draw in it only if it is `open`: a closed one's widgets miss every change, and then report their old values."""
    return st.popover(label, key=key, on_change="rerun", **options)


def _default(choices: Sequence[Any], default: Any) -> Any:
    return next(iter(choices), None) if default is FIRST else default


def _truth(value: bool) -> str:
    return str(value).lower()


def _showing(
    name: str, value: Any, default: Any, spell: Callable[[Any], str] = str, resets: Sequence[str] = ()
) -> dict[str, Any]:
    """The arguments for a widget that shows a value from the URL."""
    st.session_state[name] = value
    return {"key": name, "bind": "query-params", "on_change": _write, "args": (name, default, spell, resets)}


def _write(name: str, default: Any, spell: Callable[[Any], str], resets: Sequence[str]) -> None:
    """The browser has changed its address already, but it may have sent the one from before."""
    value = st.session_state[name]
    change(**dict.fromkeys(resets) | {name: None if value == default else spell(value)})


def _register_unbound(state: SessionState, metadata: Any, user_key: str | None) -> Any:
    """Keeps only the browser's half of `bind`, which writes the address at once, however slow the server is.

    The server's half keeps its own copy of each value, hands it to any page with a widget of that name, strips the
    address that Back returns to, and forbids `change`. Streamlit has no option for one half alone.
    """
    return _register(state, replace(metadata, bind=None) if metadata.callback is _write else metadata, user_key)


_register = SessionState.register_widget
SessionState.register_widget = _register_unbound  # type: ignore[method-assign, assignment]
