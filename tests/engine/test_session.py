import json
from dataclasses import replace

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from genmodel.engine.session import BoardSession
from genmodel.errors import ProtocolError
from genmodel.scenes.catalogue import create_session, open_board_link
from genmodel.scenes.playground import SCENE
from scripts import write_board_types
from tests.support.engine_requests import build_document, encode_first_request, request_frame, send_to_engine


def test_partial_request_updates_only_the_changed_fields():
    session, first = create_session(), json.loads(encode_first_request())
    send_to_engine(json.dumps(first), session)
    response = send_to_engine(json.dumps(first | {"changes": {"settings": {"prior": 0.9}}}), session)
    assert response == request_frame(settings={"prior": 0.9}) | {"request_count": 2}


def test_pending_draw_requests_are_coalesced_into_one_frame():
    session = create_session()
    for prior in (0.1, 0.2, 0.3):
        session.receive_message(encode_first_request(settings={"prior": prior}))
    response = json.loads(session.pop_task()())
    assert (response["request_count"], response["facts"]["priors"][0], session.has_pending_response) == (3, 0.3, False)


FOUR_POINTS = [(0, 0, 0), (1, 2, 0), (4, 4, 1), (5, 3, 1)]


@pytest.mark.parametrize(
    ("edit", "expected_points"),
    [
        (
            {"type": "Added", "points": {"x": [7], "y": [8], "labels": [1], "held_out": [1]}},
            [*FOUR_POINTS, (7, 8, 1, 1)],
        ),
        ({"type": "Erased", "indices": [0, 2]}, FOUR_POINTS[1::2]),
        ({"type": "MovedPoint", "index": 3, "to": [9, 9]}, [*FOUR_POINTS[:3], (9, 9, 1)]),
        ({"type": "MovedClass", "label": 1, "step": [1, -1]}, [*FOUR_POINTS[:2], (5, 3, 1), (6, 2, 1)]),
    ],
)
def test_edit_updates_the_replica(edit, expected_points):
    session = create_session()
    session.receive_message(encode_first_request(build_document(*FOUR_POINTS)))
    session.receive_message(json.dumps({"type": "Draw", "edit": edit}))
    assert session.replica.document == build_document(*expected_points)


def test_edit_with_an_out_of_range_index_invalidates_the_document():
    session = create_session()
    session.receive_message(encode_first_request(build_document(*FOUR_POINTS)))
    edit = json.dumps({"type": "Draw", "edit": {"type": "Erased", "indices": [4]}})
    assert send_to_engine(edit, session)["facts"] == {"problem": "damaged"}


def test_invalid_setting_takes_its_default_without_affecting_others():
    response = request_frame(settings={"covariance": "pooled", "glitter": True, "prior": 0.2})
    assert response["controls"]["invalid_settings"] == ["covariance"]
    assert response["facts"] == request_frame(settings={"prior": 0.2})["facts"]


@pytest.mark.parametrize(
    "invalid_fields",
    [
        {"scene": "other"},
        {"home": [0, 0, 0, 1]},
        {"classes": ["one"]},
        {"points": {"x": [1], "y": [1], "labels": [5], "held_out": [0]}},
        {"points": {"x": [1] * 8001, "y": [1] * 8001, "labels": [0] * 8001, "held_out": [0] * 8001}},
    ],
)
def test_invalid_document_gives_an_error_frame_and_the_session_recovers(invalid_fields):
    session = create_session()
    assert send_to_engine(encode_first_request(**invalid_fields), session)["facts"] == {"problem": "damaged"}
    assert send_to_engine(encode_first_request(), session) == request_frame() | {"request_count": 2}


def test_programming_error_is_logged_once_and_reported_as_internal(caplog):
    session = BoardSession({"playground": replace(SCENE, draw=lambda board, settings: [][0])}, open_board_link)
    for _ in range(3):
        assert send_to_engine(encode_first_request(), session)["facts"] == {"problem": "fault"}
    assert [record.exc_info[0] for record in caplog.records] == [IndexError]


def test_overflow_is_reported_as_extreme_values_and_not_logged(caplog):
    session = BoardSession(
        {"playground": replace(SCENE, draw=lambda board, settings: board.points * 1e308)}, open_board_link
    )
    assert send_to_engine(encode_first_request(), session)["facts"] == {"problem": "too-extreme"}
    assert caplog.records == []


@given(st.binary(max_size=12), st.integers(0, 4500))
def test_corrupted_message_gives_a_frame_or_a_protocol_error(noise, offset):
    valid_message = encode_first_request()
    try:
        response = send_to_engine(valid_message[:offset] + noise + valid_message[offset + len(noise) :])
    except ProtocolError as error:
        assert str(error)
    else:
        assert response["status"]
        assert response["facts"].get("problem") != "fault"


def test_generated_typescript_types_are_up_to_date():
    assert write_board_types.OUTPUT_PATH.read_text(encoding="utf-8") == write_board_types.generate_declarations()


def test_export_is_rejected_with_a_manual_threshold():
    document = build_document((0, 0, 0), (1, 0, 0), (3, 0, 1), (5, 0, 1), axes=("x", ""), settings={"cut": 0.5})
    query = {"type": "Export", "document": msgspec.to_builtins(document), "file": "points.csv"}
    assert "optimal threshold" in send_to_engine(json.dumps(query))["reason"]
