"""Join: the students' address, for the projector."""

import html

import streamlit as st

from dewe_core.server.access import access
from dewe_core.ui import job_view
from dewe_core.ui.classroom import invitation
from dewe_core.ui.session import is_owner

st.title("Join the class", anchor=False)
if not access.in_class:
    st.info("Only this computer can reach DEWE now. To let students in, start it with `dewe app --class`.")
    st.stop()

addresses, students = access.students_addresses(), access.students
job_view.rerun_when(lambda: (access.students_addresses(), access.students) != (addresses, students), every=2)
address = invitation.address()
if address is None:
    st.info("This computer is on no network. Join one or start a hotspot, and the address appears here.")
    st.stop()

code, words = st.columns([2, 3], gap="large", vertical_alignment="center")
with code:
    invitation.qr_code(f"{address}/game", 460)
with words:
    st.subheader("Join the same network, then scan the code or type", anchor=False)
    st.html(f'<div style="font-size:clamp(1.4rem,3.8vw,4rem);font-weight:600">{html.escape(address)}</div>')
    st.metric("Students connected", students)
    if is_owner():
        invitation.choose_address()
        st.caption("You are the teacher in this browser. Any link that you copy from it opens as a student's.")
