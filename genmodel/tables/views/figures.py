"""The Plotly figures of the All features page."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from genmodel.data.dataset import Dataset
from genmodel.data.formatting import format_number
from genmodel.evaluation.roc import RankedScores
from genmodel.evaluation.sharing_curve import SHARING_VALUES, SharingCurve
from genmodel.i18n import tr
from genmodel.numerics.arrays import Floats, create_subsample_slice
from genmodel.tables.threshold import THRESHOLD_RANGE
from genmodel.ui.figures import Figure, add_click_targets, create_figure, escape_plotly_label, get_plotly_symbol
from genmodel.ui.styles import CLASS_STYLES, COLOURS, GREY, PALETTE, SHAPES

MAX_BARS = 20
MAX_POINTS = 2000
MAX_LABELS = 20
TITLE_STANDOFF_PIXELS = 10
MIN_BINS, MAX_BINS = 10, 60


def create_weights_figure(features: Sequence[str], w: Floats, feature_stds: Floats) -> Figure:
    """Plot `w * feature_stds` as bars, because `w` alone depends on the features' units."""
    effects = w * feature_stds
    top_indices = np.sort(np.argsort(-abs(effects))[:MAX_BARS])
    rows, x_limit = list(range(len(top_indices))), 1.05 * float(abs(effects).max()) or 1
    colours = [PALETTE[COLOURS[0 if value > 0 else 1]] for value in w[top_indices]]
    bars = {"type": "bar", "orientation": "h", "x": effects[top_indices].tolist(), "marker": {"color": colours}}
    value_labels: dict[str, Any] = {  # on the opposite side of zero, so that labels do not overlap the bars
        "mode": "text",
        "x": [0] * len(rows),
        "text": [f" {format_number(value)} " for value in w[top_indices]],
        "textposition": ["middle left" if value > 0 else "middle right" for value in w[top_indices]],
        "cliponaxis": False,
    }
    traces = [trace | {"y": rows, "hoverinfo": "skip", "showlegend": False} for trace in (bars, value_labels)]
    x_axis = {"range": [-x_limit, x_limit]}
    names = [escape_plotly_label(features[j]) for j in top_indices]
    y_axis = {"tickvals": rows, "ticktext": names, "showgrid": False, "zeroline": False}
    return create_figure(
        traces, x_axis, y_axis | {"range": [len(rows) - 0.5, -0.5]}, 40 + 22 * max(len(top_indices), 3)
    )


def create_roc_figure(
    rankings: Mapping[str, RankedScores], selected_name: str, threshold: float, classes: Sequence[str]
) -> Figure:
    """Plot one ROC curve per model, with a marker at `threshold`. `rankings` is keyed by display name."""
    chance_line = {"x": [0, 1], "y": [0, 1], "mode": "lines", "line": {"color": GREY, "dash": "dot", "width": 1}}
    traces: list[dict[str, Any]] = [chance_line | {"showlegend": False, "hoverinfo": "skip"}]
    for (name, ranking), style in zip(rankings.items(), CLASS_STYLES, strict=False):
        colour, scale = PALETTE[style.colour], 2 if name == selected_name else 1
        x, y = ranking.compute_roc_curve().round(4).T.tolist()
        traces.append({"x": x, "y": y, "name": name, "mode": "lines", "line": {"color": colour, "width": 1.4 * scale}})
        (true_positives, false_negatives), (false_positives, true_negatives) = ranking.compute_confusion(
            threshold
        ).tolist()
        marker = {"color": colour, "size": 4 + 5 * scale, "symbol": get_plotly_symbol(style.shape)}
        operating_point = {
            "x": [false_positives / (false_positives + true_negatives)],
            "y": [true_positives / (true_positives + false_negatives)],
            "marker": marker,
        }
        traces.append(operating_point | {"name": name, "mode": "markers", "showlegend": False, "cliponaxis": False})
    rate_axis = {"range": [0, 1.02], "tickformat": ".0%", "hoverformat": ".4~%"}
    x_axis = _create_axis(tr("False positive rate, among {name}", name=escape_plotly_label(classes[1])))
    y_axis = _create_axis(tr("True positive rate, among {name}", name=escape_plotly_label(classes[0])))
    curves = create_figure(traces, x_axis | rate_axis, y_axis | rate_axis, 330)
    curves["layout"]["legend"] = {"x": 1, "xanchor": "right", "y": 0.03, "yanchor": "bottom"}
    if selected_name not in rankings:
        return curves
    return add_click_targets(curves, "threshold", _list_threshold_targets(rankings[selected_name]))


def _list_threshold_targets(ranking: RankedScores) -> list[list[float]]:
    """Return (x, y, threshold) for each ROC point that the slider can reach, with the median of its thresholds."""
    minimum, maximum, step = THRESHOLD_RANGE
    thresholds = np.arange(minimum, maximum + step / 2, step).round(6)
    rates, starts, counts = np.unique(ranking.compute_rates(thresholds), axis=0, return_index=True, return_counts=True)
    targets: list[list[float]] = np.column_stack([rates.round(4), thresholds[starts + counts // 2]]).tolist()
    return targets


def create_sharing_figure(curve: SharingCurve, validation_name: str, current_t: float) -> Figure:
    """Plot RDA's training and validation error against t, with a ring at the best t and a line at `current_t`."""
    train, validation = ([1 - score.fraction for score in scores] for scores in (curve.train, curve.validation))
    traces: list[dict[str, Any]] = []
    for name, errors, style in zip(
        (tr("Training error"), validation_name), (train, validation), CLASS_STYLES, strict=False
    ):
        marker = {"color": PALETTE[style.colour], "symbol": get_plotly_symbol(style.shape), "size": 7}
        traces.append({"x": SHARING_VALUES, "y": errors, "name": name, "mode": "lines+markers", "marker": marker})
    ring = {"color": PALETTE["green"], "symbol": "circle-open", "size": 18, "line": {"width": 2.5}}
    best = {"x": [curve.best_t], "y": [validation[curve.best_index]], "name": tr("Best t"), "marker": ring}
    traces.append(best | {"mode": "markers", "hoverinfo": "skip"})
    max_error = 1.1 * max(*train, *validation, 0.01)
    current = {"x": [current_t] * 2, "y": [0, max_error], "name": tr("Current t"), "hoverinfo": "skip"}
    traces.append(current | {"mode": "lines", "line": {"color": GREY, "dash": "dot", "width": 1.5}})
    x_axis = _create_axis(tr("RDA’s t, from separate Σ (0) to shared Σ (1)")) | {"range": [-0.04, 1.04]}
    y_axis = {"range": [0, max_error], "tickformat": ".1~%", "hoverformat": ".1%"}
    unclipped = [trace | {"cliponaxis": False} for trace in traces]
    return create_figure(unclipped, x_axis | {"zeroline": False}, y_axis, 300)


def create_histogram_figure(dataset: Dataset) -> Figure:
    """Plot the training rows of a one-feature `dataset`. Each class's bars sum to 1, to keep a rare class visible."""
    points, labels = dataset.get_split(held_out=False)
    bin_count = int(np.clip(2 * np.sqrt(len(points)), MIN_BINS, MAX_BINS))
    edges = np.histogram_bin_edges(points, bin_count)
    centres = ((edges[:-1] + edges[1:]) / 2).tolist()
    traces: list[dict[str, Any]] = []
    for k, name in enumerate(dataset.classes):
        counts, _ = np.histogram(points[labels == k], edges)
        pattern = {"shape": "/" if k % 2 else "", "fillmode": "overlay"}  # distinguishes the classes without colour
        marker = {"color": PALETTE[COLOURS[k % len(CLASS_STYLES)]], "opacity": 0.65, "pattern": pattern}
        bars = {"type": "bar", "x": centres, "y": (counts / counts.sum()).tolist(), "marker": marker}
        traces.append(bars | {"name": escape_plotly_label(name), "hoverinfo": "name+y"})
    x_axis = _create_axis(dataset.features[0]) | {"zeroline": False}
    y_axis = _create_axis(tr("Fraction of the class’s training rows")) | {"tickformat": ".1~%"}
    histogram = create_figure(traces, x_axis, y_axis, 330)
    histogram["layout"] |= {"barmode": "overlay", "bargap": 0, "showlegend": len(traces) <= MAX_LABELS}
    return histogram


def create_scatter_figure(dataset: Dataset) -> Figure:
    """Plot a two-feature `dataset`. After the sixth class, colours repeat with different marker shapes."""
    traces: list[dict[str, Any]] = []
    labels = []
    for k, name in enumerate(dataset.classes):
        cycle, style_index = divmod(k, len(CLASS_STYLES))
        shape, colour = SHAPES[(style_index + 2 * cycle) % len(SHAPES)], PALETTE[COLOURS[style_index]]
        members = np.flatnonzero(dataset.labels == k)
        members = members[create_subsample_slice(len(members), MAX_POINTS // len(dataset.classes))]
        for held_out, suffix in ((False, ""), (True, "-open")):
            x, y = dataset.points[members[dataset.held_out[members] == held_out]].round(3).T.tolist()
            marker = {"color": colour, "symbol": get_plotly_symbol(shape) + suffix, "size": 6, "opacity": 0.8}
            trace = {"x": x, "y": y, "mode": "markers", "marker": marker, "hoverinfo": "name"}
            traces.append(
                trace | {"name": escape_plotly_label(name), "legendgroup": str(k), "showlegend": not held_out}
            )
        x, y = np.median(dataset.points[members], axis=0).tolist()
        label = {"x": x, "y": y, "text": escape_plotly_label(name), "showarrow": False, "font": {"color": "#1d2430"}}
        labels.append(label | {"bgcolor": "#ffffffd9", "bordercolor": colour})
    x_axis, y_axis = (_create_axis(name) | {"zeroline": False} for name in dataset.features)
    scatter = create_figure(traces, x_axis, y_axis, 440)
    scatter["layout"] |= {"annotations": labels[:MAX_LABELS], "showlegend": len(labels) <= MAX_LABELS}
    return scatter


def _create_axis(title: str) -> dict[str, Any]:
    return {"title": {"text": title, "standoff": TITLE_STANDOFF_PIXELS}}
