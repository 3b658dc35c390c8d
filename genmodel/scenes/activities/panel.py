"""The activity panel of a frame: the question and the status of the goal."""

from genmodel.engine.board_state import BoardState
from genmodel.engine.frame import Frame, Handle
from genmodel.i18n import tr
from genmodel.scenes.activities import manual_line
from genmodel.scenes.activities.built_in import get_question
from genmodel.scenes.activities.goals import Verdict, describe_goal
from genmodel.templates import Markup, render_html


def add_activity_panel(frame: Frame, board: BoardState, verdict: Verdict | None) -> None:
    """Add the activity panel to `frame`, and remove the cue and tooltip if the activity restricts them."""
    activity = board.document.activity
    assert activity is not None
    html = (
        render_html(t'<h2 class="gm-activity-question">{question}</h2>')
        if (question := get_question(activity))
        else Markup()
    )
    if activity.student:
        html += t"<p>{tr('{name} handed this in.', name=activity.student)}</p>"
    if activity.goal and verdict:
        goal_status = tr("The goal is met.") if verdict.is_met else tr("Not yet.")
        html += (
            t'<p>{describe_goal(activity.goal)}</p><p class="gm-goal{" gm-is-met" if verdict.is_met else ""}">'
            t"<b>{goal_status}</b> {verdict.detail}</p>"
        )
        frame.facts["goal"] = verdict.is_met
    frame.panels["activity"] = html
    if "points" in activity.regions and not any(isinstance(mark, Handle) and mark.setting for mark in frame.over):
        frame.cue = None
    if activity.goal and activity.goal.kind == "hand-line":
        manual_line.add_manual_line(frame, board)
    if "result" in activity.regions:
        frame.tooltip = None  # the posterior tooltip would reveal the decision boundary
