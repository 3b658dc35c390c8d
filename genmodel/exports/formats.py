"""The export formats: the rows with their predictions as CSV, the model as JSON, and a NumPy script."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import msgspec
import numpy as np

from genmodel.boundary.multiclass import compute_class_scores
from genmodel.data.dataset import Dataset
from genmodel.data.encoding import MISSING_CATEGORY, FeatureEncoding
from genmodel.data.notes import SkippedRow
from genmodel.evaluation.fitting import DecisionRule, Model, has_infinite_log_odds, prepare_points
from genmodel.evaluation.logistic import LogisticModel
from genmodel.evaluation.metrics import Predictions, compute_accuracy, predict_splits
from genmodel.evaluation.roc import RankedScores
from genmodel.exports.csv_writer import CategoricalColumn, iter_csv_chunks
from genmodel.exports.numpy_script import export_numpy_script
from genmodel.i18n import translatable
from genmodel.models.bernoulli import BernoulliModel
from genmodel.models.classifier import Classifier
from genmodel.models.gaussian import GaussianModel
from genmodel.models.naive_bayes import NaiveBayesModel
from genmodel.numerics.arrays import Floats

MODEL_FORMAT_VERSION = 1
POSTERIOR_DECIMALS = 9
CATEGORICAL_SUFFIX = " (categorical)"  # declares the column's type in the header of points.csv
UNSEEN_VALUE = "(unseen)"
MISSING_HEADING = "missing features"  # of the column of predictions.csv that names each row's


def export_points_csv(dataset: Dataset, rule: DecisionRule) -> Iterator[bytes]:
    """Yield points.csv in chunks, with one column per numeric or categorical feature. The readers round-trip it."""
    if _is_naive_bayes(rule.model):
        dataset = dataset.include_skipped_incomplete()
    numeric_count = len(dataset.features) - sum(dataset.encoding.category_counts)

    def get_columns(rows: slice) -> list[Floats | CategoricalColumn]:
        points = dataset.points[rows]
        scored_points = prepare_points(rule.model, points, dataset)
        return [
            *points.T[:numeric_count],
            *_decode_one_hot(points[:, numeric_count:], dataset.encoding),
            CategoricalColumn(dataset.classes, dataset.labels[rows]),
            CategoricalColumn(("train", "test"), dataset.held_out[rows].astype(np.intp)),
            CategoricalColumn(dataset.classes, rule.predict(scored_points)),
            *rule.model.predict_proba(scored_points).T.round(POSTERIOR_DECIMALS),
        ]

    header = [*dataset.features[:numeric_count], *(name + CATEGORICAL_SUFFIX for name in dataset.encoding.categories)]
    header += [dataset.label_name, "split", "predicted", *(f"P({name})" for name in dataset.classes)]
    return iter_csv_chunks(header, len(dataset.labels), get_columns)


def _is_naive_bayes(model: Model) -> bool:
    return isinstance(model, NaiveBayesModel | BernoulliModel) or (isinstance(model, GaussianModel) and model.diagonal)


def _decode_one_hot(indicators: Floats, coding: FeatureEncoding) -> Iterator[CategoricalColumn]:
    """Yield each categorical column. A test value unseen in training is all zeros, and gets a unique placeholder."""
    start = 0
    for values in coding.categories.values():
        placeholder = UNSEEN_VALUE
        while placeholder in values:
            placeholder = f"({placeholder})"
        block = indicators[:, start : start + len(values)]
        codes = np.where(block.any(axis=1), block.argmax(axis=1), len(values))
        codes[np.isnan(block[:, 0])] = len(values) + 1
        yield CategoricalColumn((*values, placeholder, MISSING_CATEGORY), codes)
        start += len(values)


def export_model_json(dataset: Dataset, rule: DecisionRule) -> Iterator[bytes]:
    """Yield model.json in chunks, with one top-level key per line."""
    for index, (key, value) in enumerate(_build_model_record(dataset, rule).items()):
        yield f'{"," if index else "{"}\n  "{key}": '.encode()
        yield from _encode_json(value)
    yield b"\n}\n"


def _encode_json(value: Any) -> Iterator[bytes]:
    """Encode a 3-D array one class at a time, because the covariances can hold ten million numbers."""
    if isinstance(value, np.ndarray) and value.ndim == 3:
        for k, matrix in enumerate(value):
            yield (b"," if k else b"[") + msgspec.json.encode(matrix.tolist())
        yield b"]"
    else:
        yield msgspec.json.encode(value.tolist() if isinstance(value, np.ndarray) else value)


def _build_model_record(dataset: Dataset, rule: DecisionRule) -> dict[str, Any]:
    model = rule.model
    record = {"format": MODEL_FORMAT_VERSION, **_describe_model(model)}
    record |= {"features": dataset.features, "label": dataset.label_name, "classes": dataset.classes}
    if isinstance(model, Classifier):
        record |= {name: getattr(model, name) for name in ("counts", "priors", "means", "covariances")}
    if has_infinite_log_odds(model):
        record |= {"threshold": rule.threshold} if len(dataset.classes) == 2 else {}
    elif len(dataset.classes) == 2:
        z = model.log_odds
        record |= {"A": z.A + 0.0, "w": z.w, "b": z.b, "threshold": rule.threshold}  # adding 0 turns −0 into 0
    elif isinstance(model, GaussianModel):
        scores = compute_class_scores(model, np.zeros(len(dataset.features)))
        record |= {"class_w": np.array([a.w for a in scores]), "class_b": [a.b for a in scores]}
    elif isinstance(model, LogisticModel):
        record |= {"class_w": model.class_w, "class_b": model.class_b}
    train, test = (_describe_metrics(split, rule.log_odds_threshold) for split in predict_splits(dataset, model))
    incomplete = dataset.incomplete_training_rows, dataset.incomplete_test_rows
    return record | {
        "train": train,
        "test": test,
        "skipped_count": dataset.n_skipped,
        "skipped_rows": list(map(_describe_skipped_row, dataset.skipped)),
        "incomplete_count": sum(rows.total for rows in incomplete),
        "incomplete_rows": [_describe_skipped_row(row) for rows in incomplete for row in rows.listed],
        "notes": [*(note.message for note in dataset.notes), *model.notes],
    }


def _describe_model(model: Model) -> dict[str, Any]:
    if isinstance(model, GaussianModel):
        covariance = {0.0: "separate", 1.0: "shared"}.get(model.sharing, "blend")
        options = {"sharing": model.sharing, "diagonal": model.diagonal, "shrinkage": model.shrinkage}
        return {"model": "gaussian", "covariance": covariance, **options}
    if isinstance(model, NaiveBayesModel):
        return {"model": "naive-bayes", "smoothing": model.smoothing}
    if isinstance(model, BernoulliModel):
        return {"model": "bernoulli", "smoothing": model.smoothing}
    return {"model": "logistic"}


def _describe_metrics(predictions: Predictions, log_odds_threshold: float) -> dict[str, Any]:
    confusion = predictions.compute_confusion_at_log_odds(log_odds_threshold)
    metrics = vars(compute_accuracy(confusion)) | {"confusion": confusion.tolist()}
    return metrics | {"auc": predictions.auc} if isinstance(predictions, RankedScores) else metrics


def _describe_skipped_row(row: SkippedRow) -> dict[str, Any]:
    entry = {"line": row.line, "reason": row.why.message}
    return entry | {"file": "test"} if row.in_second_file else entry


class ExportFormat(NamedTuple):
    label: str
    media_type: str
    write: Callable[[Dataset, DecisionRule], Iterator[bytes]]  # yields chunks, because a file can be large


# Keyed by file name.
EXPORT_FORMATS = {
    "points.csv": ExportFormat(translatable("Points (CSV)"), "text/csv", export_points_csv),
    "model.json": ExportFormat(translatable("Model (JSON)"), "application/json", export_model_json),
    "model.py": ExportFormat(translatable("NumPy script"), "text/x-python", export_numpy_script),
}
