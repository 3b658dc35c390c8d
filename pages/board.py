import streamlit as st

from genmodel.components.pages import show_board

show_board(st.session_state["page"])
