"""The spec: all that a board needs before its first frame, namely its HTML, styles, messages, presets and limits."""

import re
from collections.abc import Mapping
from functools import cache
from typing import Any, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from genmodel import frontend
from genmodel.data import limits, spreadsheet
from genmodel.data.presets import get_presets
from genmodel.document.conversion import create_preset_document
from genmodel.document.migrations import NEWER_VERSION_MESSAGE
from genmodel.document.names import BUILTIN_NAMES, COLOUR_NAMES
from genmodel.document.schema import Document
from genmodel.engine.queries import SAMPLE_ONLY_MESSAGE
from genmodel.i18n import get_language, tr
from genmodel.scenes import board_html, playground
from genmodel.scenes.board_html import LessonText
from genmodel.scenes.board_scene import BoardScene
from genmodel.templates import Markup
from genmodel.ui import styles
from genmodel.ui.model_controls import SEED_COUNT

STYLES_DIRECTORY = frontend.DIRECTORY / "styles"


class BoardMessages(Struct):
    """Translated messages that the board shows without a request to the engine. It substitutes the {placeholders}."""

    full: str
    no_drawing: str
    link_opened: str
    other_scene: str
    resumed: str
    fixed_points: str
    waiting: str
    no_predictions: str
    copied: str
    unnamed: str
    details: str
    not_a_number: str
    only_a_sample: str
    name_taken: str
    image_failed: str
    backup_invalid: str
    backup_newer: str
    backup_too_large: str
    backup_reading: str
    backup_restored: str
    names: dict[str, str]  # translations of the default class and axis names


def _translate_messages() -> BoardMessages:
    return BoardMessages(
        full=tr("The board is full at {limit} points. Erase some to add more.", limit=f"{limits.MAX_DRAWN_POINTS:,}"),
        no_drawing=tr("You have no drawing yet. Make one in the playground, then come back."),
        link_opened=tr("This is the link’s board. Undo brings back what you had."),
        other_scene=tr("This link is for a page that this genmodel does not have."),
        resumed=tr("This is your work so far. Start again brings back the teacher’s board."),
        fixed_points=tr("This activity does not take other points. Leave it first."),
        waiting=tr("The server is not answering. The file will download as soon as it does."),
        no_predictions=tr("The server is not answering, so this file has your points without predictions."),
        copied=tr("It is copied."),
        unnamed=tr("Unnamed drawing"),
        details=tr("Points: {count}. Last changed: {when}."),
        only_a_sample=tr(SAMPLE_ONLY_MESSAGE),
        not_a_number=tr("Type a number, such as −1.5 or 1/2."),
        name_taken=tr("Each class needs a name of its own."),
        image_failed=tr("The picture could not be made. Check the connection, and try again."),
        backup_invalid=tr("This is not a file of drawings, or it is damaged. Nothing was changed."),
        backup_newer=tr(NEWER_VERSION_MESSAGE),
        backup_too_large=tr("A file of drawings can have at most {limit} MB.", limit=limits.MAX_FILE_MB),
        backup_reading=tr("The file is being checked. That needs a connection to the server."),
        backup_restored=tr("Drawings added: {added}. Drawings that were already here: {present}."),
        names={name: tr(name) for name in BUILTIN_NAMES},
    )


class Limits(Struct):
    points: int = limits.MAX_DRAWN_POINTS
    link: int = limits.MAX_LINK_LENGTH
    qr_code: int = limits.MAX_QR_LENGTH
    document_bytes: int = limits.MAX_DOCUMENT_BYTES
    backup_bytes: int = limits.MAX_FILE_BYTES


class Appearance(Struct):
    palette: dict[styles.Colour, str]
    polygons: dict[styles.Shape, list[tuple[float, float]]]
    classes: tuple[styles.ClassStyle, ...]
    ramp: styles.ColourRamp


def create_appearance() -> Appearance:
    return Appearance(styles.PALETTE, styles.POLYGONS, styles.CLASS_STYLES, styles.create_shading_ramp())


class SpreadsheetPatterns(Struct):
    formula: str = spreadsheet.FORMULA_PATTERN.pattern
    number: str = spreadsheet.NUMBER_PATTERN.pattern


class Spec(Struct):
    language: str
    html: Markup
    css: str
    is_playground: bool
    is_persistent: bool
    has_axes: bool
    alternatives: tuple[tuple[str, ...], ...]
    max_classes: int
    class_names: tuple[str, ...]  # the default names of new classes
    is_slow: bool
    seed_count: int
    data_settings: tuple[str, ...]
    initial_document: Document
    blank_document: Document
    presets: dict[str, Document]
    messages: BoardMessages
    limits: Limits
    appearance: Appearance
    spreadsheet: SpreadsheetPatterns


class PresetEntry(NamedTuple):
    """An entry in the playground's list of presets."""

    title: str
    hint: str
    document: Document


def build_spec(
    scene: BoardScene[Any],
    extra_presets: Mapping[str, PresetEntry] | None = None,
    lesson_text: LessonText | None = None,
    include_styles: bool = True,
) -> Spec:
    """Return the spec of `scene`, in the current language.

    `extra_presets` applies only to the playground, and `lesson_text` only to other scenes. Pass `include_styles=False`
    if the page already has the style sheet.
    """
    is_playground = scene is playground.SCENE
    preset_entries = {**_get_built_in_presets(), **(extra_presets or {})} if is_playground else {}
    preset_labels = {preset_id: (entry.title, entry.hint) for preset_id, entry in preset_entries.items()}
    initial_document = scene.create_initial_document()
    if is_playground:
        html = board_html.render_playground(scene, preset_labels)
    else:
        html = board_html.render_lesson(scene, lesson_text or LessonText())
    return Spec(
        language=get_language(),
        is_slow=scene.is_slow,
        seed_count=SEED_COUNT,
        html=html,
        css=load_style_sheet() if include_styles else "",
        is_playground=is_playground,
        is_persistent=scene.is_persistent,
        has_axes=scene.has_axes,
        alternatives=scene.alternatives,
        max_classes=scene.max_classes,
        class_names=COLOUR_NAMES,
        data_settings=scene.data_settings,
        initial_document=initial_document,
        blank_document=replace(Document(), scene=scene.id, settings=initial_document.settings),
        presets={preset_id: entry.document for preset_id, entry in preset_entries.items()},
        messages=_translate_messages(),
        limits=Limits(),
        appearance=create_appearance(),
        spreadsheet=SpreadsheetPatterns(),
    )


@cache
def load_style_sheet() -> str:
    """Return all the CSS, minified."""
    sheets = "".join(path.read_text(encoding="utf-8") for path in sorted(STYLES_DIRECTORY.glob("*.css")))
    return styles.generate_css_rules() + re.sub(r"/\*.*?\*/\s*|\s+", " ", sheets, flags=re.DOTALL)


def _get_built_in_presets() -> dict[str, PresetEntry]:
    return {
        preset_id: PresetEntry(tr(preset.title), tr(preset.description), create_preset_document(preset))
        for preset_id, preset in get_presets().items()
    }
