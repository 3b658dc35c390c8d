"""`genmodel fit`: fit a table, and print the model."""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from msgspec.structs import replace

from genmodel.cli.output import write_file
from genmodel.data.dataset import Dataset
from genmodel.data.selection import ReadOptions, Selection
from genmodel.errors import InputError
from genmodel.evaluation.fitting import DecisionRule, ModelFitter, ModelSpec
from genmodel.exports.formats import export_model_json
from genmodel.exports.report import format_report
from genmodel.models.classifier import Classifier
from genmodel.readers.dataset_builder import build_dataset
from genmodel.readers.guess import find_unused_categorical_features, guess_selection
from genmodel.readers.label_file import attach_labels
from genmodel.readers.predictions import generate_predictions_csv
from genmodel.readers.second_file import add_training_schema, align_columns, replace_test_set
from genmodel.readers.table import Table, read_file_bytes, read_table


def run_fit(options: argparse.Namespace) -> None:
    read_options = ReadOptions(
        sheet=options.sheet,
        encoding=options.encoding,
        header=options.header,
        decimal=options.decimal,
        spellings=options.spellings,
        missing=None if options.missing is None else tuple(options.missing),
    )
    table = read_table(read_file_bytes(options.file), read_options)
    table = prediction_table = _attach_label_file(table, options.label_file, options)
    selection = _build_selection(table, options)
    spec = _build_model_spec(table, selection, options)
    dataset = build_dataset(table, selection, train_on_incomplete=spec.diagonal)
    if options.test:
        test_table = _read_test_table(table, dataset.label_name, read_options, options)
        prediction_table = align_columns(test_table, table, dataset)
        dataset = replace_test_set(dataset, selection, table, prediction_table)
    elif options.test_label_file:
        raise InputError("--test-label-file needs a test file. Name it with --test.")
    if options.threshold != 0.5 and len(dataset.classes) > 2:
        raise InputError("A threshold needs two classes. Choose them with --classes.")
    if options.smoothing is not None and not dataset.encoding.categories:
        _require_binary_features(dataset, prediction_table)
        spec = spec._replace(family="bernoulli")

    model = ModelFitter(dataset).fit(spec)
    assert isinstance(model, Classifier)
    rule = DecisionRule(model, options.threshold)
    if options.predictions:
        input_paths = [options.file, options.test, options.label_file, options.test_label_file]
        write_file(options.predictions, generate_predictions_csv(prediction_table, dataset, rule), input_paths)
    if options.json:
        sys.stdout.buffer.writelines(export_model_json(dataset, rule))
    else:
        sys.stdout.buffer.write(format_report(dataset, model, options.threshold).encode())


def _read_test_table(table: Table, label: str, read_options: ReadOptions, options: argparse.Namespace) -> Table:
    try:
        test_options = add_training_schema(replace(read_options, sheet=None, header=None), table)
        test_table = read_table(read_file_bytes(options.test), test_options)
        return _attach_label_file(test_table, options.test_label_file, options, label)
    except InputError as error:
        raise InputError("In the test file: {cause}", cause=error) from error


def _attach_label_file(table: Table, path: Path | None, options: argparse.Namespace, name: str | None = None) -> Table:
    if path is None:
        return table
    label_options = ReadOptions(encoding=options.encoding, spellings=options.spellings)
    return attach_labels(table, read_file_bytes(path), label_options, name)


def _build_selection(table: Table, options: argparse.Namespace) -> Selection:
    """Infer a selection, and override it with the command-line `options`."""
    label = options.label or (table.columns[-1].name if options.label_file else None)
    selection = guess_selection(table, label, options.features and tuple(options.features))
    features = selection.features
    if options.words or (not _has_numeric_feature(table, selection, options.categorical) and not options.features):
        features += find_unused_categorical_features(table, selection)
    forced = tuple(table.get_column(name).name for name in options.categorical)
    return replace(
        selection,
        features=features + tuple(name for name in dict.fromkeys(forced) if name not in features),
        words=(*selection.words, *forced),
        classes=tuple(options.classes) if options.classes else selection.classes,
        logs=tuple(options.log),
    )


def _has_numeric_feature(table: Table, selection: Selection, categorical: Sequence[str] = ()) -> bool:
    forced = set(map(table.get_column, (*selection.words, *categorical)))
    return any(
        column.numbers is not None and column not in forced for column in map(table.get_column, selection.features)
    )


def _build_model_spec(table: Table, selection: Selection, options: argparse.Namespace) -> ModelSpec:
    """The default is LDA. It is naive Bayes with --smoothing, or if all the features found are categorical."""
    has_covariance_option = options.covariance is not None or options.sharing is not None
    if options.smoothing is not None and has_covariance_option and not options.diagonal:
        raise InputError("--smoothing applies only to naive Bayes. Add --diagonal.")
    are_features_inferred = not (options.words or options.features)
    is_categorical_table = are_features_inferred and not _has_numeric_feature(table, selection)
    implies_naive_bayes = options.smoothing is not None or is_categorical_table
    smoothing = 1 if options.smoothing is None else options.smoothing
    if implies_naive_bayes and not (has_covariance_option or options.diagonal):
        return ModelSpec("gaussian", 0, True, options.shrinkage, smoothing)
    t = float(options.covariance != "separate") if options.sharing is None else options.sharing
    return ModelSpec("gaussian", t, options.diagonal, options.shrinkage, smoothing)


def _require_binary_features(dataset: Dataset, prediction_table: Table) -> None:
    predicted = [prediction_table.get_numbers(prediction_table.get_column(name)) for name in dataset.encoding.columns]
    if not all((np.isin(values, (0, 1)) | np.isnan(values)).all() for values in (dataset.points, *predicted)):
        raise InputError(
            "--smoothing needs categorical features, or features that are all 0 or 1. Add --words or --categorical."
        )
