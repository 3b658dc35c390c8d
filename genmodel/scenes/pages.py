"""The pages that have a board, looked up by address."""

from collections.abc import Mapping

from genmodel.i18n import tr
from genmodel.scenes import given, playground
from genmodel.scenes.board_html import LessonText
from genmodel.scenes.lessons.catalogue import PARTS
from genmodel.scenes.lessons.lesson_html import render_lesson_text
from genmodel.scenes.spec import PresetEntry, Spec, build_spec


def get_board_titles() -> dict[str, str]:
    """Return the titles of the board pages that are not lessons, keyed by address."""
    return {"": tr("Playground"), given.SCENE.id: tr("Given Gaussians")}


def build_page_spec(address: str, extra_presets: Mapping[str, PresetEntry]) -> Spec:
    if address in PARTS:
        return build_spec(PARTS[address][1].scene, lesson_text=render_lesson_text(address), include_styles=False)
    if address == given.SCENE.id:
        return build_spec(given.SCENE, lesson_text=LessonText(given.render_parameter_form()), include_styles=False)
    return build_spec(playground.SCENE, extra_presets, include_styles=False)


def find_page_address(scene_id: str) -> str | None:
    """Return the address of the page that shows the scene `scene_id`, or None if there is none."""
    addresses = {part.scene.id: address for address, (_, part) in PARTS.items()}
    return (addresses | {playground.SCENE.id: "", given.SCENE.id: given.SCENE.id}).get(scene_id)
