import json

import numpy as np
from playwright.sync_api import expect

from genmodel import fit_gaussian
from tests.support.table_files import build_csv, build_rows


def test_constant_feature_is_not_reported_as_duplicate(create_page, server):
    student = create_page().open_url(server.url + "all-features")
    student.upload_file(build_csv([[x, y, "7", label] for x, y, label in build_rows()], ("x", "y", "site", "label")))
    alert = student.page.get_by_role("alert")
    expect(alert).to_contain_text("the Gaussian models ignore them: site")
    expect(alert).not_to_contain_text("twice")


def test_a_wide_table_shows_and_exports_its_shrinkage(create_page, server, rng):
    labels = np.repeat(["cat", "dog"], 4)
    points = (rng.normal(size=(8, 12)) + 3 * rng.normal(size=(8, 1))).round(3)
    model = fit_gaussian(points, labels)
    student = create_page().open_url(server.url + "all-features")
    student.upload_file(build_csv(np.c_[points.astype(str), labels].tolist(), (*(f"x{j}" for j in range(12)), "label")))
    expect(student.page.get_by_text("too few rows to estimate a shared Σ")).to_contain_text(f"{model.shrinkage:.3g}")
    record = json.loads(student.download_file("Model (JSON)"))
    np.testing.assert_allclose([record["shrinkage"], *record["w"]], [model.shrinkage, *model.log_odds.w])
