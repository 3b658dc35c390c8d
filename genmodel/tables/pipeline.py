"""The tables, data sets and fits that derive from one `TableChoices`. Each is computed on demand, and cached."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator
from contextlib import ExitStack, contextmanager
from functools import cached_property, partial

from msgspec.structs import replace

from genmodel.data.builtin import BUILTIN_TABLES
from genmodel.data.dataset import Dataset
from genmodel.data.limits import MAX_CELLS, MAX_COLUMNS, MAX_COVARIANCE_CELLS, estimate_unpacked_size
from genmodel.data.selection import File, Selection, TableChoices
from genmodel.errors import InputError
from genmodel.evaluation.comparison import (
    N_FOLDS,
    Evaluation,
    FisherProjection,
    compute_fisher_projection,
    cross_validate_models,
    evaluate_model,
)
from genmodel.evaluation.fitting import ModelFitter, ModelSpec
from genmodel.evaluation.metrics import Predictions, find_redundant_features, merge_predictions
from genmodel.i18n import get_language, tr
from genmodel.readers.attempt import ReadAttempt
from genmodel.readers.board_selection import get_ordered_classes, restrict_to_board
from genmodel.readers.dataset_builder import build_dataset
from genmodel.readers.guess import guess_selection
from genmodel.readers.label_file import attach_labels
from genmodel.readers.second_file import add_training_schema, align_columns, replace_test_set
from genmodel.readers.table import Table
from genmodel.tables import cache, files
from genmodel.tables.job import Job, Progress
from genmodel.tables.semaphore import COMPUTE_MEMORY, FILE_MEMORY


class TablePipeline:
    def __init__(self, job: Job, choices: TableChoices, reservations: ExitStack) -> None:
        self.job, self.choices, self._reservations = job, choices, reservations
        self._has_compute_memory = False
        self._parsed_files: dict[Hashable, ReadAttempt] = {}
        self._datasets: dict[Selection, tuple[Dataset, InputError | None]] = {}  # some are too large for the cache

    def replace_choices(self, choices: TableChoices) -> TablePipeline:
        """Return a pipeline for `choices` that shares this one's reservation and parsed files.

        Parsing a file again would wait for memory that the job itself has reserved.
        """
        derived = TablePipeline(self.job, choices, self._reservations)
        derived._has_compute_memory = self._has_compute_memory
        used_keys = [*map(_get_parse_key, _list_files(choices)), _get_parse_key(choices.file, choices.labels)]
        if _list_files(choices) == _list_files(self.choices) and self._test_file:
            used_keys.append(_get_parse_key(self._test_file))
        derived._parsed_files = {key: parsed for key, parsed in self._parsed_files.items() if key in used_keys}
        return derived

    @property
    def parsed_training_file(self) -> ReadAttempt:
        return self._parse_file(self.choices.file, self.choices.labels)

    def parse_label_files(self) -> dict[File, ReadAttempt]:
        """Parse each label file by itself, for its sheets, encodings and first lines."""
        return {file: self._parse_file(file) for file in (self.choices.labels, self.choices.test_labels) if file}

    @property
    def parsed_test_file(self) -> ReadAttempt | None:
        return self._parse_file(self._test_file) if self._test_file else None

    @cached_property
    def _test_file(self) -> File | None:
        file = self.choices.second
        if file is None or isinstance(self.parsed_training_file.result, InputError):
            return file
        return replace(file, options=add_training_schema(file.options, self.parsed_training_file.result))

    @cached_property
    def selection(self) -> Selection:
        table, file, selection = self.parsed_training_file.table, self.choices.file, self.choices.selection
        if selection is None:
            label = table.names[-1] if self.choices.labels else None
            selection = cache.get_or_compute(
                self._create_key("guess"), lambda: guess_selection(table, label), lambda _: 0
            )
            if file.origin == "builtin":
                selection = replace(selection, holdout=BUILTIN_TABLES[file.id].holdout)
        classes = get_ordered_classes(table, selection)
        return replace(selection, classes=classes if len(classes) > 1 else selection.classes)

    @cached_property
    def board_selection(self) -> Selection:
        return restrict_to_board(self.parsed_training_file.table, self.selection, self.choices.pair)

    def get_dataset(self, selection: Selection) -> tuple[Dataset, InputError | None]:
        """Return the data set and None, or, if the test file is unusable, the data set without it and the error."""

        def compute_dataset() -> tuple[Dataset, InputError | None]:
            self.reserve_compute_memory(selection)
            dataset = build_dataset(self.parsed_training_file.table, selection)
            try:
                if self.parsed_test_file:
                    dataset = replace_test_set(
                        dataset, selection, self.parsed_training_file.table, self.get_prediction_table(dataset)
                    )
            except InputError as error:
                return dataset, error.copy_without_traceback()
            return dataset, None

        if selection not in self._datasets:
            self._datasets[selection] = cache.get_or_compute(
                self._create_key(selection), compute_dataset, lambda result: _count_dataset_bytes(result[0])
            )
        return self._datasets[selection]

    def get_prediction_table(self, dataset: Dataset) -> Table:
        """Return the test table with its columns matched to `dataset`, or the training table if there is none."""
        if not self.parsed_test_file:
            return self.parsed_training_file.table
        table = align_columns(self.parsed_test_file.table, self.parsed_training_file.table, dataset)
        if label_file := self.choices.test_labels:
            data = files.get_file_bytes(self.job, label_file)
            return attach_labels(table, data, label_file.options, dataset.label_name)
        return table

    @cached_property
    def fitter(self) -> ModelFitter:
        return ModelFitter(self.get_dataset(self.selection)[0])

    def evaluate_model(self, spec: ModelSpec, progress: Progress) -> Evaluation:
        """Fit and score the model. `progress` is sent only on a cache miss."""

        def compute_evaluation() -> Evaluation:
            self.job.send_message(progress)
            return evaluate_model(self.fitter, spec)

        return self.get_or_compute((self.selection, spec), compute_evaluation, self._outcome_bytes)

    def has_cached_cross_validation(self, specs: list[ModelSpec]) -> bool:
        return all(cache.has_entry(self._create_key((self.selection, spec, "folds"))) for spec in specs)

    def cross_validate_models(self, specs: list[ModelSpec]) -> dict[ModelSpec, Predictions]:
        """Return each model's outcome, pooled over the folds. Uncached models run together, as they share work."""
        unique_specs = list(dict.fromkeys(specs))
        fold_outcomes: dict[ModelSpec, list[Predictions]] = defaultdict(list)

        def compute_outcome(spec: ModelSpec) -> Predictions:
            if spec not in fold_outcomes:
                others = [other for other in unique_specs if other != spec and other not in fold_outcomes]
                batch = [spec, *(other for other in others if not self.has_cached_cross_validation([other]))]
                for fit_count, (fitted_spec, outcome) in enumerate(
                    cross_validate_models(self.fitter.dataset, batch), 1
                ):
                    fold_outcomes[fitted_spec].append(outcome)
                    self.job.send_message(Progress(tr("Cross-validating…"), fit_count / N_FOLDS / len(batch)))
            return merge_predictions(fold_outcomes.pop(spec))

        return {
            spec: self.get_or_compute(
                (self.selection, spec, "folds"), partial(compute_outcome, spec), self._outcome_bytes
            )
            for spec in unique_specs
        }

    def get_fisher_projection(self) -> FisherProjection | None:
        axis_names = tr("Fisher’s first direction"), tr("Fisher’s second direction")
        single_name = tr("Fisher’s direction")
        size = 25 * len(self.fitter.dataset.labels)
        return self.get_or_compute(
            (self.selection, axis_names), lambda: compute_fisher_projection(self.fitter, axis_names, single_name), size
        )

    def get_redundant_features(self) -> list[str]:
        fitter = self.fitter
        return self.get_or_compute(
            (self.selection, "redundant"), lambda: find_redundant_features(fitter.dataset, fitter.moments), 0
        )

    def reserve_compute_memory(self, selection: Selection) -> None:
        """Reserve the memory to fit `selection`, until the job ends. Later calls do nothing."""
        if not self._has_compute_memory:
            # Both calls parse files, which must happen first, under their own reservations.
            self.parse_label_files()
            byte_count = self._estimate_peak_bytes(selection)
            self._reservations.enter_context(self.job.reserve_memory(COMPUTE_MEMORY, byte_count))
            self._has_compute_memory = True

    def _parse_file(self, file: File, label_file: File | None = None) -> ReadAttempt:
        key = _get_parse_key(file, label_file)
        if key not in self._parsed_files:
            self._parsed_files[key] = (
                files.load_labelled_table(self.job, file, label_file)
                if label_file
                else files.load_table(self.job, file)
            )
        return self._parsed_files[key]

    def _estimate_peak_bytes(self, selection: Selection) -> int:
        table = self.parsed_training_file.table
        results = [parsed.result for parsed in (self.parsed_training_file, self.parsed_test_file) if parsed]
        row_count = sum(len(result.line_numbers) for result in results if isinstance(result, Table))
        columns = [table.get_column(name) for name in selection.features]
        category_count = sum(
            len(column.require_categories().names)
            for column in columns
            if (column.numbers is None or column.name in selection.words) and column.categories
        )
        feature_count = min(len(columns) + category_count, MAX_COLUMNS)
        class_count = max(len(selection.classes or ()), 2)
        data_cells = min(row_count * feature_count, MAX_CELLS)
        covariance_cells = min(class_count * feature_count**2, MAX_COVARIANCE_CELLS)
        return 8 * (4 * data_cells + 10 * row_count + 4 * covariance_cells + 8 * feature_count**2)

    @property
    def _outcome_bytes(self) -> int:
        return 8 * len(self.fitter.dataset.labels)

    def _create_key(self, item: Hashable) -> cache.CacheKey:
        sources = _list_files(self.choices)
        return cache.CacheKey(
            tuple(map(files.get_file_key, sources)), (*(file.options for file in sources), get_language(), item)
        )

    def get_or_compute[T](self, item: Hashable, compute: Callable[[], T], byte_count: int) -> T:
        def reserve_and_compute() -> T:
            self.reserve_compute_memory(self.selection)
            return compute()

        return cache.get_or_compute(self._create_key(item), reserve_and_compute, lambda _: byte_count)


@contextmanager
def open_pipeline(job: Job, choices: TableChoices) -> Iterator[TablePipeline]:
    """Reserve memory for the files of `choices`. Every reservation of the pipeline is released on exit."""
    choices = replace(choices, file=files.resolve_metadata(choices.file, job.tables_directory))
    total_size = sum(estimate_unpacked_size(file.name, file.size) for file in _list_files(choices))
    with job.reserve_memory(FILE_MEMORY, files.TABLE_MEMORY_FACTOR * total_size), ExitStack() as reservations:
        yield TablePipeline(job, choices, reservations)


def _list_files(choices: TableChoices) -> list[File]:
    return [file for file in (choices.file, choices.labels, choices.second, choices.test_labels) if file]


def _get_parse_key(file: File, label_file: File | None = None) -> Hashable:
    return files.get_file_key(file), file.options, label_file


def _count_dataset_bytes(dataset: Dataset) -> int:
    return dataset.points.nbytes + 9 * len(dataset.labels) + 400 * len(dataset.skipped)
