"""Actions on a class's pages in a real browser."""

from playwright.sync_api import expect

LESSON_STEP, ELLIPSE_STEP = "2. Bayes’ rule · Prior times density", "An ellipse"
ON_STEP, OFF_STEP = "Your teacher can see this board.", "Your teacher cannot see this page."
IS_OUTBOX_EMPTY = "!Object.keys(localStorage).some(key => /class-(outbox|departure)/.test(key))"


def start_class(teacher, server, name="Thursday"):
    teacher.open_url(f"{server.url}#teacher.{server.teacher_key}").navigate_to("Teach")
    teacher.page.get_by_label("The new class’s name").fill(name)
    return teacher.click_button("Start a class").page.get_by_test_id("class-code").inner_text()


def send_class(teacher, step_name):
    teacher.page.get_by_label("Where to send the class").select_option(label=step_name)
    teacher.click_button("Send everyone")


def get_banner(student):
    return student.page.locator(".gm-banner")


def expect_banner(student, text):
    expect(get_banner(student).get_by_text(text).locator("visible=true")).to_be_visible()
    return student


def submit_join_form(student, name, personal_code=None):
    if personal_code:
        student.page.get_by_label("I have joined this class before").check()
        student.page.get_by_role("textbox", name="Your personal code").fill(personal_code)
    else:
        student.page.get_by_label("Your name").fill(name)
    expect_banner(student.click_button("Join"), f"You are {name}").board.wait_for()
    return student.wait_for_frame()


def join_class(student, url, code, name, personal_code=None):
    student.page.goto(f"{url}join#{code}")
    return submit_join_form(student, name, personal_code)


def read_personal_code(student):
    code = student.click_button("Personal code").dialog.locator(".gm-personal-code").inner_text()
    student.click_button("Close")
    return code


def leave_class(student, keeps_drawings=True):
    """Confirm the Leave dialog, which must already be open."""
    label = "keep the drawings" if keeps_drawings else "delete everything"
    dialog = student.page.get_by_role("dialog", name="Leave the class")
    button = dialog.get_by_role("button", name=label).or_(dialog.get_by_role("button", name="Leave", exact=True))
    button.click()


def read_storage(student):
    return student.page.evaluate("JSON.stringify([{...localStorage}, {...sessionStorage}])")


def draw_island(student):
    student.click_button("Blue")
    for start, end in [((0.5, 0.5), (0.52, 0.5)), ((0.52, 0.52), (0.5, 0.48)), ((0.5, 0.5), (0.52, 0.5))]:
        student.drag_pointer(student.locate_fraction(*start), student.locate_fraction(*end), steps=12)
    return student.click_button("Orange").spray_points(0.2).spray_points(0.8)


def switch_student(student):
    """From the question "Still Ann?"."""
    with student.page.expect_event("load"):
        student.click_button("No, I am someone else").click_button("Start afresh")
