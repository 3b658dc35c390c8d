"""A user's options for a table. The browser stores them, and all pages share them."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from genmodel.data.holdout import ByThreshold, ByValue, Holdout

DecimalMark = Literal[".", ","]
Spellings = Literal["merge", "exact"]
ModelId = Literal["shared", "separate", "blend", "naive-bayes", "bernoulli", "logistic"]


class ReadOptions(Struct, frozen=True):
    """Parser options. Each one that is None is inferred from the file."""

    sheet: str | None = None
    encoding: str | None = None
    separator: Literal[",", ";", "\t", "|", " "] | None = None
    header: Annotated[int, Meta(ge=0)] | None = None  # the header's line number, or 0 if there is none
    decimal: DecimalMark | None = None
    spellings: Spellings | None = None  # whether "Cat" and "cat" are the same value
    missing: tuple[str, ...] | None = None  # the codes that mean a missing value; () for none


class Selection(Struct, frozen=True):
    features: tuple[str, ...]
    label: str
    classes: tuple[str, ...] | None = None  # None for all classes; a single name for one-vs-rest
    holdout: Holdout | None = None
    logs: tuple[str, ...] = ()  # features to log-transform
    words: tuple[str, ...] = ()  # numeric columns to treat as categorical

    @property
    def used_columns(self) -> set[str]:
        split_columns = [self.holdout.column] if isinstance(self.holdout, ByValue | ByThreshold) else []
        return {*self.features, self.label, *split_columns}


class File(Struct, frozen=True):
    origin: Literal["upload", "builtin", "teacher"]
    id: Annotated[str, Meta(max_length=300)]  # for an upload: random, and known only to the owner's browser
    name: Annotated[str, Meta(max_length=300)] = ""
    size: Annotated[int, Meta(ge=0)] = 0
    options: ReadOptions = ReadOptions()


class ComparisonOptions(Struct, frozen=True):
    """The options of the All features page."""

    model: ModelId = "shared"
    sharing: Annotated[float, Meta(ge=0, le=1)] = 0.5  # t of regularised discriminant analysis
    threshold: Annotated[float, Meta(gt=0, lt=1)] = 0.5
    rows: Literal["train", "test"] | None = None  # the split that the confusion matrix counts
    smoothing: Annotated[float, Meta(ge=0, le=1000)] = 1  # naive Bayes adds this to each count
    cross_validate: bool = False  # run cross-validation even if it is slow
    plot_sharing: bool = False  # plot RDA's error against t even if it is slow
    id_source: Annotated[str, Meta(max_length=1000)] = ""  # of submission.csv: "row:0", "row:1" or "column:NAME"
    id_heading: Annotated[str, Meta(max_length=100)] = ""  # like `id_source`, inferred if empty
    prediction_heading: Annotated[str, Meta(max_length=100)] = ""
    explain_model: bool = False  # show the probability tables and one row's posterior even if it is slow
    feature_page: Annotated[int, Meta(ge=0)] = 0  # of the conditional probability tables
    row_number: Annotated[int, Meta(ge=0)] = 1  # of the row that is explained, from 1; 0 for a blank row
    row_edits: tuple[tuple[str, str], ...] = ()  # (column, text) for each field that the user changed in that row


class TableChoices(Struct, frozen=True):
    """Everything needed to reproduce the data set and the models from a file."""

    file: File
    selection: Selection | None = None  # inferred if None
    second: File | None = None  # a test file, or a file of rows to predict
    pair: tuple[str, ...] = ()  # the features plotted on the board
    comparing: ComparisonOptions = ComparisonOptions()
    labels: File | None = None  # the class of each row of `file`, where that is a file of its own
    test_labels: File | None = None  # the same for `second`
