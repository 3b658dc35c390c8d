"""A confusion matrix as HTML, with each class's recall and precision."""

from collections.abc import Sequence

from genmodel.evaluation.metrics import Accuracy
from genmodel.i18n import tr
from genmodel.numerics.arrays import Indices
from genmodel.templates import Content, Markup, render_html
from genmodel.ui.glossary import render_term


def render_confusion_matrix(
    confusion: Indices, classes: tuple[str, ...], class_indices: Sequence[int] | None = None
) -> Markup:
    """Each cell is shaded by its fraction of the true class's total.

    `class_indices` gives each class's index on the board. With it, a cell is linked to the points that it counts.
    """
    names = [render_html(t'<span title="{name}">{name}</span>') for name in classes]
    true_counts, predicted_counts = confusion.sum(axis=1).tolist(), confusion.sum(axis=0).tolist()
    correct_counts = confusion.diagonal()
    body = ""
    for k, counts in enumerate(confusion.tolist()):
        cells = render_html(
            _render_count_cell(count, true_counts[k], j == k, _render_link(class_indices, k, j))
            for j, count in enumerate(counts)
        )
        recall = Accuracy(correct_counts[k], true_counts[k]).format_percent()
        body += render_html(t'<tr><th scope="row">{names[k]}</th>{cells}<td>{recall}</td></tr>')
    head = render_html(t'<th scope="col">{name}</th>' for name in [*names, render_term("recall", tr("Recall"))])
    foot = render_html(
        t"<td>{Accuracy(correct_counts[k], predicted_counts[k]).format_percent()}</td>" for k in range(len(classes))
    )
    caption = render_html(
        t"<b>{render_term('confusion-matrix', tr('Confusion matrix'))}</b><br />",
        tr("Rows are true classes, and columns are predicted classes. Recall is the true positive rate."),
    )
    is_crowded = len(classes) > 4 and max(map(len, classes)) > 3
    return render_html(
        t'<table class="gm-confusion{" gm-rotated-headers" if is_crowded else ""}">'
        t"<caption>{caption}</caption>"
        t"<thead><tr><td></td>{head}</tr></thead><tbody>{body}</tbody>"
        t'<tfoot><tr><th scope="row">{render_term("precision", tr("Precision"))}</th>'
        t"{foot}<td></td></tr></tfoot></table>"
    )


def _render_link(class_indices: Sequence[int] | None, row: int, column: int) -> Content:
    """Only the first cell is a tab stop. The arrow keys reach the others."""
    if class_indices is None:
        return ""
    tab_index = 0 if row == column == 0 else -1
    return t' data-highlight="cell:{class_indices[row]}:{class_indices[column]}" tabindex="{tab_index}"'


def _render_count_cell(count: int, true_count: int, is_correct: bool, link: Content) -> Markup:
    css_class = "gm-blue" if is_correct else "gm-orange"
    return render_html(
        t'<td class="gm-count {css_class}" style="--gm-fraction:{count / max(true_count, 1):.2f}"{link}>{count:,}</td>'
    )
