"""Apply a change to the options of the All features page."""

from msgspec.structs import replace

from genmodel.data.selection import ComparisonOptions
from genmodel.tables.protocol import Change


def set_comparison_option(options: ComparisonOptions, change: Change) -> ComparisonOptions:
    """Return `options` with the text of `change`, which the caller converts to the field's type."""
    if change.name == "row_number":
        return replace(options, row_number=int(change.value or 0), row_edits=())
    if change.name == "row_edits":
        return replace(options, row_edits=tuple((dict(options.row_edits) | {change.key: change.value}).items()))
    return replace(options, **{change.name: change.value})
