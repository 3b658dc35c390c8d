"""Gaussians with user-specified parameters: the true boundary, the Bayes error, and models fitted to samples."""

from genmodel.document.schema import Document
from genmodel.scenes.board_scene import BoardScene
from genmodel.scenes.given.form import render_controls, render_parameter_form
from genmodel.scenes.given.frame import build_frame
from genmodel.scenes.given.settings import Settings, build_decision_rule, create_sample_document

SCENE = BoardScene(
    "given",
    build_frame,
    Settings,
    Document,
    render_controls,
    has_points=False,
    is_persistent=True,
    min_present_classes=0,
    fit_rule=lambda _, settings: build_decision_rule(settings),
    create_playground_document=create_sample_document,
)
__all__ = ["SCENE", "render_parameter_form"]
