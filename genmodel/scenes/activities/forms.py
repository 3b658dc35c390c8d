"""HTML for the activity bar, and for the dialogs that create, submit and embed an activity."""

from genmodel.data.limits import MAX_QUESTION_LENGTH, MAX_STUDENT_NAME_LENGTH
from genmodel.document.activity import MAX_STUDENT_SAMPLE_SIZE, GoalKind, Region
from genmodel.i18n import tr, translatable
from genmodel.scenes.activities.built_in import BUILT_IN_LINK_PREFIX, get_built_in_activities
from genmodel.scenes.activities.goals import MIN_POINTS_PER_CLASS, MODEL_NAMES
from genmodel.templates import Markup, render_html
from genmodel.ui.controls import render_action_button, render_field, render_select
from genmodel.ui.dialogs import render_copy_field, render_dialog

REGION_LABELS: dict[Region, str] = {
    "points": translatable("Changing the points"),
    "data": translatable("Presets and uploads"),
    "model": translatable("The choice of model"),
    "prior": translatable("The priors"),
    "layers": translatable("Layers"),
    "tabs": translatable("The tabs"),
    "controls": translatable("The controls"),
    "result": translatable("w and b"),
    "scores": translatable("Accuracy and error"),
    "numbers": translatable("The other numbers"),
}
READ_ONLY_REGIONS = ("result", "scores", "numbers")
GOAL_LABELS: dict[GoalKind, str] = {
    "ellipse": translatable("The decision boundary is an ellipse"),
    "hyperbola": translatable("The decision boundary is a hyperbola"),
    "through-origin": translatable("The decision boundary is a line through the origin"),
    "beats": translatable("One model is more accurate than another"),
    "hand-line": translatable("A line placed by hand comes near the fitted one"),
}


def render_activity_bar() -> Markup:
    buttons = (
        render_action_button("handIn", tr("Hand in")),
        render_action_button("restartActivity", tr("Start again")),
        render_action_button("leaveActivity", tr("Leave the activity")),
    )
    return render_html(
        t'<section class="gm-activity" aria-label="{tr("The activity")}"><div data-panel="activity"></div>'
        t'<div class="gm-activity-buttons">{buttons}</div></section>'
    )


def render_submission_dialog() -> Markup:
    name_input = t'<input name="student" maxlength="{MAX_STUDENT_NAME_LENGTH}" autocomplete="name">'
    return render_dialog(
        "hand-in",
        tr("Hand in"),
        render_html(
            render_field(tr("Type your name, to get your link"), name_input),
            t"<div data-once-named><p>{tr('Give your teacher this link. It holds your name and your board.')}</p>",
            t"{render_copy_field()}</div>",
        ),
    )


def render_activity_dialog(regions: list[Region], goals: list[GoalKind], can_sample: bool) -> Markup:
    question_input = t'<textarea name="question" rows="2" maxlength="{MAX_QUESTION_LENGTH}"></textarea>'
    limit_attributes = t'data-min="2" data-min-for-goal="{MIN_POINTS_PER_CLASS}" max="{MAX_STUDENT_SAMPLE_SIZE}"'
    sample_size_input = t'<input type="number" name="own_sample" {limit_attributes}>'
    sample_label = tr("Give each student their own sample from these classes, with this many points per class")
    example_links = render_html(
        t'<li><a target="_blank" data-fragment="{BUILT_IN_LINK_PREFIX}{activity_id}">{tr(activity.title)}</a></li>'
        for activity_id, activity in get_built_in_activities().items()
    )
    return render_dialog(
        "activity",
        tr("Make an activity"),
        render_html(
            t'<form class="gm-stack"><p>{tr("Students start from the board as it is now.")}</p>',
            render_field(tr("Question"), question_input),
            _render_goal_fields(goals) if goals else "",
            _render_region_fields(regions),
            render_field(sample_label, sample_size_input) if can_sample else "",
            t'</form>{render_copy_field()}<p><a target="_blank" data-try>{tr("Try it in a new tab")}</a></p>',
            t"<div data-snippet>{_render_snippet_field()}</div>",
            t'<h3 class="gm-heading">{tr("Ready-made activities")}</h3><ul class="gm-links">{example_links}</ul>',
        ),
    )


def render_embed_dialog(regions: list[Region]) -> Markup:
    instructions = tr("Choose what your readers get, and paste the HTML into your page.")
    fields = _render_region_fields(
        regions, hidden=("data", "prior", "layers", "tabs", "numbers") if "tabs" in regions else ()
    )
    return render_dialog(
        "embed",
        tr("Embed in a page"),
        t"<p>{instructions}</p><form>{fields}</form>{_render_snippet_field()}",
    )


def _render_snippet_field() -> Markup:
    warning = tr(
        "This board’s address begins with http:, so browsers block it inside a page that begins with https:, "
        "as most course pages do. Serve genmodel over HTTPS, or publish it with “genmodel site” and start the app "
        "with --site. An ordinary link works either way."
    )
    return render_html(
        t'{render_copy_field(tr("Copy the HTML for a page"))}<p class="gm-alert" data-http-warning hidden>{warning}</p>'
    )


def _render_region_fields(regions: list[Region], hidden: tuple[Region, ...] = ()) -> Markup:
    def render_restriction_select(region: Region) -> Markup:
        options = {"": tr("Shown"), "locked": tr("Locked"), "hidden": tr("Hidden")}
        if region in READ_ONLY_REGIONS:
            del options["locked"]
        return render_select(
            f"region.{region}", tr(REGION_LABELS[region]), options, "hidden" if region in hidden else ""
        )

    return render_html(t'<div class="gm-fields">{map(render_restriction_select, regions)}</div>')


def _render_goal_fields(goals: list[GoalKind]) -> Markup:
    model_names: dict[str, str] = {model_id: tr(name) for model_id, name in MODEL_NAMES.items()}
    percent_input = t'<input type="number" name="percent" value="5" min="0.1" max="100" step="any" required>'
    margin_field = render_field(tr("Margin or tolerance, in percent"), percent_input)
    winner_field = render_select("winner", tr("The better model"), model_names, "separate")
    loser_field = render_select(
        "loser",
        tr("The worse model"),
        model_names,
        "shared",
        data_if_same=tr("A model cannot beat itself. Choose another one."),
    )
    return render_html(
        render_select("goal", tr("Goal"), {"": tr("No goal")} | {kind: tr(GOAL_LABELS[kind]) for kind in goals}, ""),
        t'<div class="gm-fields">',
        t'<fieldset data-for-goals="beats">{winner_field}</fieldset>',
        t'<fieldset data-for-goals="beats">{loser_field}</fieldset>',
        t'<fieldset data-for-goals="beats through-origin hand-line">{margin_field}</fieldset></div>',
    )
