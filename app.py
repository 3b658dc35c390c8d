"""The Streamlit entry point. Run it with `genmodel`, or with `streamlit run app.py`."""

import streamlit as st

from genmodel.components.component import get_class_titles, get_tool_titles, get_user_language, mount_shell
from genmodel.i18n import use_language
from genmodel.scenes.header import get_page_title, render_header
from genmodel.scenes.lessons.catalogue import PARTS
from genmodel.server.classroom.context import ClassroomContext
from genmodel.server.routes import MIDDLEWARE, create_routes, run_lifespan
from genmodel.server.settings import ServerSettings, load_settings

# The `genmodel` command runs this file with its settings as a global. `streamlit run` has only the environment.
settings: ServerSettings = globals().get("settings") or load_settings()
classroom = ClassroomContext(settings.data_directory)


def main() -> None:
    pages = [
        st.Page("pages/board.py", title="Playground", url_path="playground", default=True),
        st.Page("pages/all_features.py", url_path="all-features"),
        *(st.Page("pages/live_class.py", url_path=url_path) for url_path in get_class_titles()),
        *(st.Page("pages/board.py", url_path=url_path) for url_path in ("given", *PARTS)),
    ]
    page = st.navigation(pages, position="hidden")
    st.session_state.update(page=page.url_path, settings=settings)  # a page script takes no arguments
    with use_language(get_user_language()):
        title = get_page_title(page.url_path, get_tool_titles() | get_class_titles())
        st.set_page_config(page_title=f"{title} · genmodel", layout="wide")
        mount_shell(pages, render_header(page.url_path, get_tool_titles(), get_class_titles()))
        page.run()


app = st.App(
    main,
    routes=create_routes(settings, classroom),
    middleware=MIDDLEWARE,
    lifespan=lambda _app: run_lifespan(settings, classroom),
)
