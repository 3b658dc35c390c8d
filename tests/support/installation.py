"""The check that every kind of installation must pass."""

from playwright.sync_api import expect

from tests.support.board_page import PAGE_PATHS
from tests.support.table_files import build_rows, build_workbook


def assert_serves_every_page(create_page, server):
    student = create_page()
    for path in PAGE_PATHS:
        student.open_url(server.url + path)
    student.open_url(server.url).upload_file(build_workbook(Data=build_rows(format_value=float)), "pets.xlsx")
    expect(student.count).to_have_text("24")
    assert student.page.evaluate("document.fonts.load('1em genmodel-maths').then(faces => faces.length)") == 1
    expect(student.open_url(server.url + "?lang=zh-Hans").status).to_contain_text("边界")
    assert "Traceback" not in server.output
