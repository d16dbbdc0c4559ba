"""The students' address, large enough to scan from the back row."""

import streamlit as st

from dewe_core.server.access import access


def address() -> str | None:
    """The one that the teacher chose on the Join page, or else the likeliest."""
    addresses = access.students_addresses()
    chosen = st.session_state.get("students_address")
    return chosen if chosen in addresses else next(iter(addresses), None)


def choose_address() -> None:
    state, addresses = st.session_state, access.students_addresses()
    if len(addresses) > 1:
        st.selectbox(
            "This computer is on several networks. Which are the students on?",
            addresses,
            addresses.index(address() or addresses[0]),
            key="address_picked",
            on_change=lambda: state.update(students_address=state["address_picked"]),
        )


def qr_code(url: str, width: int) -> None:
    import segno

    # Always black on white, since not every camera reads the reverse.
    image = segno.make_qr(url).svg_data_uri(light="white", border=3, omitsize=True)
    st.html(f'<img src="{image}" alt="A QR code of the address" style="width:{width}px;max-width:100%">')
