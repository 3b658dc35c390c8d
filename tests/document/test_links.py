import base64
import json
import zlib
from contextlib import suppress

import msgspec
import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from msgspec.structs import replace

from genmodel.data.formatting import format_number, format_vector
from genmodel.data.presets import get_presets
from genmodel.data.selection import File, TableChoices
from genmodel.document.conversion import create_preset_document, extract_dataset
from genmodel.document.links import decode_link
from genmodel.document.schema import Document, Points, Source
from genmodel.engine.board_state import BoardState
from genmodel.errors import InputError
from genmodel.scenes.playground import SCENE
from tests.document.released import VERSION_1


def build_fragment(content, version=2):
    text = content if isinstance(content, bytes) else msgspec.json.encode(content)
    return f"v{version}." + base64.urlsafe_b64encode(zlib.compress(text)).decode().rstrip("=")


def create_sample_document(preset="pokemon"):
    settings = {"covariance": "separate", "prior": 0.3}
    return replace(create_preset_document(get_presets()[preset]), settings=settings, view=(0, 1, 2, 3.5))


@pytest.mark.parametrize("preset", get_presets())
def test_link_round_trips_the_document(preset):
    assert msgspec.to_builtins(decode_link(build_fragment(create_sample_document(preset)))) == msgspec.to_builtins(
        create_sample_document(preset)
    )


def test_link_round_trips_six_classes():
    six_classes = Document(points=Points([0.0] * 6, [1.0] * 6, list(range(6)), [0, 1] * 3), classes=tuple("abcdef"))
    assert decode_link(build_fragment(six_classes)).points == six_classes.points


def test_decoding_drops_the_table_reference():
    source = Source(table=TableChoices(File("upload", "key")))
    assert decode_link(build_fragment(Document(source=source))).source.table is None


@pytest.mark.parametrize("case", VERSION_1.values(), ids=VERSION_1)
def test_version_1_link_preserves_the_points_and_the_model(case):
    stored = json.loads(zlib.decompress(base64.urlsafe_b64decode(case["link"][3:] + "==")))
    drawing, document = stored["drawing"], decode_link(case["link"])
    points = document.points
    assert (points.x, points.y, document.settings) == (drawing["x"], drawing["y"], stored["settings"])
    assert (np.array(points.labels) + 2 * np.array(points.held_out)).tolist() == drawing["kinds"]
    assert [*document.classes, *document.axes] == drawing["about"]["classes"] + drawing["about"]["axes"]
    facts = SCENE.compute_frame(BoardState.from_document(document)).facts
    displayed = format_vector(facts["w"]), format_number(facts["b"], 4), str(facts["train"][1])
    assert displayed == (case["w"], case["b"], case["count"])


def test_version_1_captions_migrate_to_source_fields():
    preset, table = (decode_link(VERSION_1[name]["link"]) for name in ("preset", "table"))
    assert (preset.source.preset, preset.edited) == ("pokemon", False)
    assert (table.source.file, table.source.n_skipped) == ("pets.csv", 1)


def test_version_1_view_expands_to_include_edge_points():
    document = decode_link(VERSION_1["sprayed at the edges"]["link"])
    assert document.view[2] < min(document.points.y) < -5 < 5 < max(document.points.y) < document.view[3]


@pytest.mark.parametrize(
    ("create_fragment", "expected_message"),
    [
        (lambda: build_fragment(create_sample_document())[:-9], "cut short"),
        (lambda: "v3.abc", "newer"),
        (lambda: "v2." + "A" * 400_000, "more than a board can"),
        (lambda: build_fragment(b" " * 50_000_000), "more than a board can"),
        (
            lambda: build_fragment(msgspec.json.encode(create_sample_document()).replace(b'"x":[', b'"x":[1,')),
            "damaged",
        ),
        (lambda: build_fragment(b'{"settings":{"a":' + b"[" * 100_000), "damaged"),
    ],
)
def test_invalid_link_raises_a_specific_error(create_fragment, expected_message):
    with pytest.raises(InputError, match=expected_message):
        decode_link(create_fragment())


@example("0/", b"", 0)
@given(st.text(), st.binary(max_size=8), st.integers(0, 3500))
def test_arbitrary_link_gives_finite_points_or_an_input_error(arbitrary_text, noise, offset):
    version_1 = VERSION_1["preset"]["session"]["genmodel:tab"].encode()
    corrupted = [
        encoded[:offset] + noise + encoded[offset + 3 :]
        for encoded in (msgspec.json.encode(create_sample_document()), version_1)
    ]
    for fragment in (
        arbitrary_text,
        f"v2.{arbitrary_text}",
        build_fragment(noise),
        build_fragment(corrupted[0]),
        build_fragment(corrupted[1], 1),
    ):
        with suppress(InputError):
            assert np.isfinite(extract_dataset(decode_link(fragment)).points).all()


def test_decoding_drops_copy_of():
    assert decode_link(build_fragment(Document(source=Source(copy_of="abc")))).source.copy_of is None
