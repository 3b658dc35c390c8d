import inspect
import subprocess

import numpy as np
import pytest
from hypothesis import settings
from playwright.sync_api import sync_playwright

from tests.support.board_page import LAPTOP, BoardPage
from tests.support.chromium import launch_chromium
from tests.support.firefox import launch_firefox
from tests.support.servers import Server, create_app_server, create_file_server

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=150)
settings.load_profile("seeded")


@pytest.fixture
def rng():
    return np.random.default_rng(0)


def pytest_addoption(parser):
    parser.addoption("--site", metavar="DIRECTORY", help="test this static site instead of the app")
    parser.addoption("--firefox", action="store_true", help="use Firefox instead of Chromium")


def can_start_process(names, namespace, visited):
    """Return whether any of `names` is `Server` or `subprocess`, or a helper or fixture that refers to one."""
    for name in names:
        value = namespace.get(name)
        if value is Server or value is subprocess:
            return True
        function = inspect.unwrap(value) if callable(value) else None
        if inspect.isfunction(function) and function.__module__.startswith("tests.") and function not in visited:
            visited.add(function)
            if can_start_process(function.__code__.co_names, function.__globals__, visited):
                return True
    return False


@pytest.hookimpl(tryfirst=True)  # add the markers before `-m` reads them
def pytest_collection_modifyitems(config, items):
    for item in items:
        if "browser" in item.fixturenames:
            item.add_marker("browser")
        if can_start_process([item.originalname, *item.fixturenames], globals() | vars(item.module), set()):
            item.add_marker("slow")

    is_excluded = {"needs_app": config.option.site, "needs_chromium": config.option.firefox}
    deselected = [item for item in items if any(is_excluded.get(marker.name) for marker in item.iter_markers())]
    config.hook.pytest_deselected(items=deselected)
    items[:] = [item for item in items if item not in deselected]


@pytest.fixture(scope="session")
def server(pytestconfig):
    site = pytestconfig.option.site
    with create_file_server(site) if site else create_app_server() as running:
        yield running
        assert site or "Traceback" not in running.output


@pytest.fixture(scope="session")
def browser(pytestconfig):
    with sync_playwright() as playwright:
        yield launch_firefox(playwright) if pytestconfig.option.firefox else launch_chromium(playwright)


@pytest.fixture
def create_page(browser):
    """A factory of `BoardPage`s. Each has its own browser context, unless `tab_of` gives a page to share one with."""
    board_pages = []

    def create_board_page(tab_of=None, **context_options):
        context = tab_of.page.context if tab_of else browser.new_context(**LAPTOP | context_options)
        board_pages.append(BoardPage(context.new_page()).record_traffic())
        return board_pages[-1]

    yield create_board_page
    for board_page in board_pages:
        board_page.page.context.close()
    assert [error for board_page in board_pages for error in board_page.errors] == []


@pytest.fixture
def student(create_page, server):
    return create_page().open_url(server.url)
