"""The conditional probability tables, and the calculation of one row's posterior, on All features."""

import base64
import zlib

import numpy as np
import pytest
from playwright.sync_api import expect
from scipy.stats import multivariate_normal, norm
from sklearn.linear_model import LogisticRegression

from tests.support.table_files import LABELS, POINTS, build_csv
from tests.support.textbook_tables import TENNIS_HEADER, TENNIS_ROWS


@pytest.fixture
def student(create_page, server):
    return create_page().open_url(server.url + "all-features").wait_for_table()


def upload_table(student, data, model):
    student.upload_file(data).page.get_by_role("button", name="Remove").first.wait_for()
    student.wait_for_table().page.get_by_role("radio", name=model, exact=True).check()
    return student.wait_for_table()


def get_cells(student, heading, region="The calculation of the posterior"):
    header = student.page.get_by_role("rowheader", name=heading).or_(student.page.locator("th", has_text=heading))
    return student.get_region(region).locator("tbody tr").filter(has=header).locator("td")


def read_numbers(cells):
    return [float(text.replace("−", "-")) for text in cells.all_inner_texts()]


def get_field(student, name):
    return student.page.get_by_role("group", name="The row’s values").get_by_label(name, exact=True)


def test_play_tennis_shows_the_textbook_calculation(student):
    upload_table(student, build_csv(TENNIS_ROWS, TENNIS_HEADER), "Naive Bayes")
    for name, value in [("temperature", "cool"), ("wind", "strong")]:
        get_field(student, name).select_option(value)
    expect(get_cells(student, "Posterior")).to_have_text(["0.720", "0.280"])
    expect(student.page.get_by_text("zero-count problem")).to_have_count(0)

    student.fill_number("Laplace smoothing", 0)
    expect(get_cells(student, "outlook = sunny")).to_have_text(["3/5 = 0.600", "2/9 = 0.222"])
    expect(get_cells(student, "= Product")).to_have_text(["0.0206", "0.00529"])
    expect(get_cells(student, "Posterior")).to_have_text(["0.795", "0.205"])
    overcast = get_cells(student, "overcast", "The probabilities of outlook")
    expect(overcast).to_have_text(["0/5 = 0 count 0", "4/9 = 0.444 count 4"])
    expect(student.page.get_by_text("zero-count problem")).to_contain_text("some class: outlook.")
    expect(student.page.get_by_text("some entries of w are infinite")).to_be_visible()

    get_field(student, "outlook").select_option("overcast")
    expect(get_cells(student, "Posterior")).to_have_text(["0", "1"])
    student.click_button("Clear the values")
    expect(get_cells(student, "Posterior")).to_have_text(["0.357", "0.643"])
    student.fill_number("Row, from 1 to 14", 4)
    expect(get_field(student, "outlook")).to_have_value("rain")
    expect(student.page.get_by_text("This is a training row of “yes”.")).to_be_visible()


def test_each_model_matches_an_independent_calculation(student):
    upload_table(student, build_csv(), "Separate Σ (QDA)")
    groups = [POINTS[k == LABELS] for k in (0, 1)]
    densities = [multivariate_normal(rows.mean(axis=0), np.cov(rows.T, ddof=0)).pdf(POINTS[0]) for rows in groups]
    np.testing.assert_allclose(read_numbers(get_cells(student, "Density")), densities, rtol=5e-3)

    student.choose_option("Logistic regression").wait_for_table()
    z = LogisticRegression(alpha=0, tol=1e-10).fit(POINTS, LABELS == 0).decision_function(POINTS[:1])
    np.testing.assert_allclose(read_numbers(get_cells(student, "= z")), z, rtol=1e-3)
    get_field(student, "y").clear()
    student.page.keyboard.press("Enter")
    expect(student.page.get_by_text("cannot marginalise a missing one")).to_be_visible()

    marginals = [norm(rows[:, 0].mean(), rows[:, 0].std()).pdf(POINTS[0, 0]) for rows in groups]
    for model, heading in [("Separate Σ (QDA)", "Density"), ("Naive Bayes", "p(x = ")]:
        student.choose_option(model).wait_for_table()
        np.testing.assert_allclose(read_numbers(get_cells(student, heading)), marginals, rtol=5e-3)


def test_typing_is_undisturbed_and_the_row_survives_a_reload_but_stays_out_of_links(student):
    values = {"HP": "123.4567", "Attack": "-0.250", "Defense": "98765"}
    student.choose_option("Naive Bayes").wait_for_table()
    get_field(student, "HP").select_text()
    for value in values.values():
        student.page.keyboard.type(value[:3], delay=30)
        student.wait_for_table()  # the previous field's update arrives in the middle of this one
        student.page.keyboard.type(value[3:], delay=30)
        student.page.keyboard.press("Tab")
    expect(get_cells(student, "Defense = 98765")).to_have_count(2)
    student.page.reload()
    for name, value in values.items():
        expect(get_field(student, name)).to_have_value(value)
    link = student.click_button("Open this pair in the playground").wait_for_frame().get_link()
    payload = zlib.decompress(base64.urlsafe_b64decode(link.rpartition(".")[2] + "==")).decode()
    assert '"points"' in payload
    assert values["HP"] not in payload


def test_many_features_and_classes_are_paged_and_merged(student, rng):
    rows = [[*map(str, rng.integers(2, size=50)), f"class {index % 8}"] for index in range(80)]
    upload_table(student, build_csv(rows, (*(f"f{j}" for j in range(50)), "label")), "Bernoulli naive Bayes")
    expect(get_cells(student, "the 20 features that matter least")).to_have_count(6)
    student.select_option("Features shown", "f48 … f49")
    count = sum(row[49] == "1" for row in rows[::8])
    cell = student.get_region("The probabilities of f49").locator("tbody tr").last.locator("td").first
    expect(cell).to_have_text(f"{count + 1}/12 = {(count + 1) / 12:.3f} count {count}")
