"""Diagnostics from reading a file. A note is stored as an id and values, and translated when it is displayed."""

from msgspec import Struct

from genmodel.i18n import tr, translatable

MESSAGES = {
    "sheet": translatable("The sheet “{sheet}” was read, of {count} sheets."),
    "archive": translatable("The file “{name}” was read from the archive. It also holds: {others}."),
    "nested-columns": translatable("These columns hold lists or binary data, and were left out: {columns}."),
    "encoding": translatable("The text was read as {encoding}. If names look wrong, choose another encoding."),
    "titles": translatable("These lines were skipped as titles, comments or units: {lines}."),
    "inline-comments": translatable("What follows # on a row was left out as a comment."),
    "numeric-header": translatable("Line {line} was read as the header, though it holds numbers."),
    "libsvm": translatable("The file was read as LIBSVM: the label comes first, and a feature that a row omits is 0."),
    "row-weights": translatable("The file gives its rows weights, which are not used."),
    "missing-code": translatable(
        "In the column “{column}”, {codes} was read as a missing value on these lines: {lines}."
    ),
    "second-missing-code": translatable(
        "In the test file’s column “{column}”, {codes} was read as a missing value on these lines: {lines}."
    ),
    "spellings": translatable("These spellings were read as one class: {spellings}."),
    "na-is-a-class": translatable("“NA” was read as the name of a class, not as a missing one."),
    "other-classes": translatable("Rows of other classes, which are not used: {count}."),
    "yes-or-no-split": translatable("The test set is the rows where the column “{column}” is {values}."),
    "unused-columns": translatable("Columns that are not used: {columns}."),
    "matched-by-place": translatable("The test file has no header, so its columns were matched by their order."),
    "second-unlabelled": translatable(
        "The test file has no classes in a column “{column}”, so it has predictions but no test accuracy."
    ),
    "second-other-classes": translatable("The test file has classes that the training file does not: {classes}."),
    "second-unchosen": translatable(
        "Rows of other classes in the test file, which are left out of the test set: {count}."
    ),
    "second-new-words": translatable("The test file has categories in “{column}” that no training row has: {words}."),
    "second-other-range": translatable(
        "In {columns}, the values of the training file and the test file never overlap. Are the units the same?"
    ),
    "holdout-unused": translatable(
        "The test file is the test set, so the {count} test rows of the training file are not used."
    ),
    "incomplete-rows": translatable(
        "These lines to classify have missing features: {lines}. The generative models marginalise them out, and "
        "logistic regression and Fisher’s directions use their training means."
    ),
    # Reasons for skipping a row.
    "missing-value": translatable("The column “{column}” has “{cell}”, which marks a missing value."),
    "too-many-cells": translatable("It has more than {count} cells."),
    "too-few-cells": translatable("It has fewer than {count} cells."),
    "invalid-arff-row": translatable("Its values do not match the {count} declared attributes."),
    "invalid-libsvm-row": translatable("It is not a label followed by index:value pairs."),
    "points-possible": translatable("It holds the points possible, not a student’s scores."),
    "comment": translatable("It is a comment."),
    "below-the-table": translatable("It belongs to the summary below the table."),
    "empty": translatable("The column “{column}” is empty."),
    "no-class": translatable("The column “{column}” has “{cell}”, which is not a class."),
    "untrained-class": translatable("The column “{column}” has “{cell}”, a class with no rows to train on."),
    "no-number": translatable("The column “{column}” has “{cell}”, which is not a usable number."),
    "no-logarithm": translatable("The column “{column}” has “{cell}”, which has no logarithm."),
    "no-split": translatable("The column “{column}” has “{cell}”, which is not a value to split by."),
    "summary": translatable("The column “{column}” has “{cell}”, which is not a class, but a summary of other rows."),
}


class Note(Struct, frozen=True):
    id: str
    values: dict[str, str] = {}

    @property
    def message(self) -> str:
        """The translated text, or "" for a stored note whose `id` is unknown."""
        return tr(MESSAGES[self.id], **self.values) if self.id in MESSAGES else ""


class SkippedRow(Struct, frozen=True):
    line: int
    why: Note
    in_second_file: bool = False


def create_note(note_id: str, **values: object) -> Note:
    return Note(note_id, {name: str(value) for name, value in values.items()})


def format_skipped_count(n_skipped: int) -> str:
    if n_skipped == 0:
        return ""
    if n_skipped == 1:
        return tr("One row could not be used.")
    return tr("{count} rows could not be used.", count=f"{n_skipped:,}")
