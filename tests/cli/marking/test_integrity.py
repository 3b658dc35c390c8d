import re
from collections import defaultdict

import pytest
from msgspec.structs import replace

from genmodel.data.presets import generate_blob, get_presets
from genmodel.document.activity import Activity, Goal
from genmodel.document.links import decode_link, encode_link
from genmodel.document.schema import Document, Points, Source
from genmodel.scenes.activities.built_in import get_built_in_activities
from genmodel.scenes.activities.integrity import REGION_SETTINGS, find_edited_fields, restore_fixed_fields
from genmodel.scenes.activities.start import start_activity
from genmodel.scenes.catalogue import SCENES
from genmodel.scenes.playground import SCENE
from genmodel.scenes.playground.controls import render_model_selector, render_tab_controls
from genmodel.templates import render_html
from genmodel.ui.controls import render_region
from tests.scenes.test_activities import evaluate_document, replace_points
from tests.support.engine_requests import load_preset
from tests.support.submissions import HUGE_HOME, create_activity_document, get_activity_document

NESTED = generate_blob(1, 20, (0, 0), (0.5, 0.5)), generate_blob(2, 20, (1, 0), (2, 2))


def submit_board(document, **settings):
    """As the browser does: with every default filled in, and through a link."""
    settings = SCENES[document.scene].create_initial_document().settings | document.settings | settings
    return decode_link(encode_link(replace(start_activity(document), settings=settings)))


def find_edits(start, submitted):
    return find_edited_fields(submitted, restore_fixed_fields(start, submitted))


@pytest.mark.parametrize("activity_id", get_built_in_activities())
def test_an_untouched_board_has_no_edits(activity_id):
    assert find_edits(get_activity_document(activity_id), submit_board(get_activity_document(activity_id))) == []


def test_allowed_changes_are_kept():
    ellipse = get_activity_document("ellipse")
    drawn = submit_board(replace_points(start_activity(ellipse), *NESTED))
    assert evaluate_document(restore_fixed_fields(ellipse, drawn)).is_met
    assert find_edits(ellipse, drawn) == find_edits(ellipse, replace(drawn, points=Points())) == []
    assert (
        find_edits(
            get_activity_document("origin"), submit_board(get_activity_document("origin"), prior=0.2, shading=False)
        )
        == []
    )
    assert (
        find_edits(
            get_activity_document("guess"),
            submit_board(get_activity_document("guess"), line_start=[0, 1], line_end=[1, 0]),
        )
        == []
    )


@pytest.mark.parametrize("preset_id", get_presets())
def test_loading_a_preset_changes_the_geometry_and_resets_a_locked_prior(preset_id):
    start = create_activity_document(["prior", "tabs"], prior=0.3, holdout=0.2)
    loaded = submit_board(replace(load_preset(preset_id), activity=start.activity))
    assert find_edits(start, loaded) == []
    assert restore_fixed_fields(start, replace(loaded, home=HUGE_HOME)).home == loaded.home


def test_an_upload_keeps_its_geometry_only_where_uploads_are_allowed():
    uploaded = replace(submit_board(create_activity_document([])), source=Source(file=""), home=HUGE_HOME)
    assert restore_fixed_fields(create_activity_document([]), uploaded).home == HUGE_HOME
    assert (
        restore_fixed_fields(create_activity_document(["data"]), uploaded).home == get_activity_document("origin").home
    )


def test_a_locked_prior_can_be_reset_only_by_changing_the_classes():
    for regions, expected in [(["prior", "data"], None), (["prior", "points"], 0.3)]:
        start = create_activity_document(regions, prior=0.3)
        assert restore_fixed_fields(start, submit_board(start, prior=None)).settings["prior"] == expected
        assert restore_fixed_fields(start, submit_board(start, prior=0.4)).settings["prior"] == 0.3


@pytest.mark.parametrize("regions", [[], ["data"], ["points"]])
def test_an_edited_home_does_not_meet_the_goal(regions):
    start = create_activity_document(regions)
    edited = replace(submit_board(start), home=HUGE_HOME)
    assert evaluate_document(edited).is_met
    assert not evaluate_document(restore_fixed_fields(start, edited)).is_met
    assert find_edits(start, edited) == ["home"]


def test_the_goal_the_locks_the_points_and_the_settings_are_restored():
    start = get_activity_document("origin")
    activity = replace(start.activity, goal=Goal("ellipse"), regions={}, student="Ann")
    edited = submit_board(
        replace_points(replace(start, activity=activity), *NESTED), covariance="separate", threshold=0.4
    )
    restored = restore_fixed_fields(start, edited)
    assert find_edited_fields(edited, restored) == ["goal", "locks", "points", "covariance", "threshold"]
    assert restored.activity == replace(start.activity, is_started=True, student="Ann")
    assert evaluate_document(restored) == evaluate_document(start_activity(start))


def test_a_test_set_cannot_be_added_where_the_tabs_are_hidden():
    start = get_activity_document("naive")
    drawn = submit_board(replace_points(start_activity(start), *NESTED))
    edited = replace(drawn, points=replace(drawn.points, held_out=[1] + [0] * 39))
    assert restore_fixed_fields(start, edited).points == drawn.points


def test_an_own_sample_is_restored_if_known_and_checked_for_size_if_not():
    start = get_activity_document("variance")
    own, other = start_activity(start), submit_board(start)
    assert restore_fixed_fields(own, other).points == own.points != other.points
    assert restore_fixed_fields(start, other).points == other.points
    assert restore_fixed_fields(start, replace_points(other, *NESTED)).points == Points()


def test_given_gaussians_are_restored_only_if_their_controls_are_locked():
    for regions, expected in [({"controls": "locked"}, ["n_classes"]), ({}, [])]:
        start = replace(
            SCENES["given"].create_initial_document(), activity=Activity("given", regions=regions, goal=Goal("ellipse"))
        )
        start = decode_link(encode_link(start))
        assert find_edits(start, submit_board(start, n_classes="3")) == expected


def test_a_board_without_an_activity_gains_none():
    assert restore_fixed_fields(Document(), submit_board(get_activity_document("origin"))).activity is None


def test_each_control_is_listed_under_its_region():
    html = render_html(
        render_region("tabs", render_tab_controls()),
        render_region("model", render_model_selector()),
        SCENE.render_controls(),
    )
    sections = re.split(r'data-region="(\w+)"', html)[1:]
    actual = defaultdict(set)
    for region, region_html in zip(sections[::2], sections[1::2], strict=True):
        actual[region].update(re.findall(r' name="(\w+)', region_html))
    actual["tabs"].add("cut")  # dragged on the chart
    assert actual == {region: set(names) for region, names in REGION_SETTINGS.items()}
