"""Builders of hand-ins and exports."""

import csv
import io
import zipfile
from pathlib import Path

import numpy as np
from msgspec.structs import replace

from genmodel.data.presets import generate_blob
from genmodel.document.activity import Activity, Goal
from genmodel.document.links import encode_link
from genmodel.document.schema import Points
from genmodel.scenes.activities.built_in import get_built_in_activities
from genmodel.scenes.activities.start import start_activity
from tests.scenes.test_activities import replace_points

BASE_URL = "http://lab.test:8501/"
HUGE_HOME = (-1e6, 1e6, -1e6, 1e6)


def get_activity_document(activity_id):
    return get_built_in_activities()[activity_id].document


def create_activity_document(regions, **settings):
    """A teacher's own activity, with the points and the goal of "Through the origin"."""
    activity = Activity("custom", "Why?", dict.fromkeys(regions, "locked"), Goal("through-origin", 0.5))
    return replace(get_activity_document("origin"), activity=activity, settings=settings)


def create_link(document):
    return f"{BASE_URL}#{encode_link(document)}"


def create_hand_in(student, board, **changes):
    document = replace(start_activity(board), **changes)
    return create_link(replace(document, activity=replace(document.activity, student=student)))


def draw_board(spread):
    """The ellipse activity, whose goal is met if both of `spread` are below 2."""
    first, second = generate_blob(1, 20, (0, 0), spread), generate_blob(2, 20, (1, 0), (2, 2))
    return replace_points(start_activity(get_activity_document("ellipse")), first, second)


def remove_first_point(document):
    points = document.points
    return replace(document, points=Points(points.x[1:], points.y[1:], points.labels[1:], points.held_out[1:]))


PASSING = create_hand_in("Ann", draw_board((0.5, 0.5)))
FAILING = create_hand_in("Ben", draw_board((4, 0.5)))
# Unrounded coordinates compress poorly, so this link exceeds a spreadsheet cell.
_x, _y = np.concatenate([generate_blob(1, 1500, (0, 0), (0.5, 0.5)), generate_blob(2, 1500, (1, 0), (2, 2))]).T.tolist()
OVERSIZED = create_hand_in(
    "Cy", get_activity_document("ellipse"), points=Points(_x, _y, [0] * 1500 + [1] * 1500, [0] * 3000)
)
EXPECTED_VERDICTS = [("Ann", "yes", ""), ("Ben", "no", "")]


def format_csv(rows, delimiter=",", encoding="utf-8"):
    output = io.StringIO()
    csv.writer(output, delimiter=delimiter).writerows(rows)
    return output.getvalue().encode(encoding)


def parse_csv(text):
    csv.field_size_limit(10**6)
    return list(csv.DictReader(io.StringIO(text.removeprefix("\ufeff"), newline="")))


def create_zip(files):
    output = io.BytesIO()
    with zipfile.ZipFile(output, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return output.getvalue()


def write_files(directory, files):
    for name, content in files.items():
        path = Path(directory, name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
    return directory


def get_column(rows, heading):
    return [row[heading] for row in rows]


def get_verdicts(rows):
    return [(row["student"], row["goal_met"], row["problem"]) for row in rows]
