"""Every scene, keyed by id, and the factory of sessions that serve them."""

from typing import Any

from genmodel.engine.protocol import DocumentResponse
from genmodel.engine.session import BoardSession
from genmodel.scenes import given, playground
from genmodel.scenes.activities.start import resolve_link, start_activity
from genmodel.scenes.board_scene import BoardScene
from genmodel.scenes.lessons.catalogue import PARTS

_ALL_SCENES: list[BoardScene[Any]] = [playground.SCENE, given.SCENE, *(part.scene for _, part in PARTS.values())]
SCENES = {scene.id: scene for scene in _ALL_SCENES}


def create_session(language: str = "en") -> BoardSession:
    return BoardSession(SCENES, open_board_link, language)


def open_board_link(fragment: str) -> DocumentResponse:
    """Open the link with the URL `fragment`, and start its activity if it has one."""
    document = resolve_link(fragment)
    return DocumentResponse(
        start_activity(document), starts_activity=bool(document.activity and not document.activity.is_started)
    )
