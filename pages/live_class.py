import streamlit as st

from genmodel.components.pages import show_join_form, show_teacher_page

if st.session_state["page"] == "join":
    show_join_form()
else:
    show_teacher_page(st.session_state["page"])
