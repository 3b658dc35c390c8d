"""Mounting the board on a page without Streamlit."""

from playwright.sync_api import expect

from genmodel.engine.session import encode_json
from genmodel.scenes.playground import SCENE
from genmodel.scenes.spec import build_spec

MOUNT_TWO_BOARDS = """async (spec) => {
    const board = (path) => import(`/modules/any/board/${path}`);
    const [{ mount }, { createBrowserStorage }, { createSocketTransport }] = await Promise.all(
        ["mount.js", "store/browser_storage.js", "../common/socket.js"].map(board));
    document.body.replaceChildren();
    const globals = Object.keys(window).length;
    for (const name of ["first", "second"]) {
        const element = Object.assign(document.createElement("section"), { id: name });
        document.body.append(element);
        const transport = createSocketTransport(new URL("/live", location));
        await mount(element, { spec: JSON.parse(spec), transport, storage: createBrowserStorage(`${name}:`) });
    }
    return Object.keys(window).length - globals;
}"""


def test_two_boards_on_one_page_share_no_state(create_page, server):
    page = create_page().page
    page.goto(server.url + "_stcore/health")
    assert page.evaluate(MOUNT_TWO_BOARDS, encode_json(build_spec(SCENE)).decode()) == 0
    first, second = page.locator("#first"), page.locator("#second")
    counts = page.get_by_test_id("readout-count")
    expect(counts).to_have_text(["200", "200"])
    for board in (first, second):
        board.get_by_test_id("board").click()
    expect(counts).to_have_text(["204", "204"])
    page.keyboard.press("Control+z")
    expect(counts).to_have_text(["204", "200"])

    first.get_by_role("radio", name="Separate Σ").check()
    expect(second.get_by_role("radio", name="Shared Σ")).to_be_checked()
    expect(second.locator(".gm-status")).to_contain_text("straight line")
    ids = page.evaluate("[...document.querySelectorAll('[id]')].map(element => element.id)")
    assert len(ids) == len(set(ids))
