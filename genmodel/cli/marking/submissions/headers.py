"""Find the header row of an export, which can be below titles or absent."""

from genmodel.cli.marking.submissions.authors import is_identity_heading
from genmodel.cli.marking.submissions.model import SubmissionRow

MAX_TITLE_ROWS = 50


def find_header_index(rows: list[SubmissionRow]) -> int | None:
    """Return the index of the header in `rows`, which include blank ones, or None if every row is data."""
    data_index = _find_first_data_index(rows)
    data_cells = rows[data_index].cells if data_index < len(rows) else []
    data_columns = _find_filled_columns(data_cells)

    def score_row(index: int) -> tuple[bool, bool, int, bool, int]:
        cells = rows[index].cells
        columns = _find_filled_columns(cells)
        follows_blank_row = index > 0 and not _find_filled_columns(rows[index - 1].cells)
        is_full_width = max(columns) >= max(data_columns, default=0)
        return is_full_width, any(map(is_identity_heading, cells)), len(columns), follows_blank_row, -index

    candidates = [
        index
        for index, row in enumerate(rows[: min(data_index, MAX_TITLE_ROWS)])
        if 2 * len(_find_filled_columns(row.cells)) > len(data_columns) and _can_be_header(row, data_cells)
    ]
    return max(candidates, key=score_row, default=None)


def _find_first_data_index(rows: list[SubmissionRow]) -> int:
    """Return the index of a row that is certainly data. Rows without a hand-in can precede it."""
    hand_in_indices = (index for index, row in enumerate(rows) if any(link.is_hand_in for link in row.links))
    linked_indices = [index for index, row in enumerate(rows) if row.links]
    return next(hand_in_indices, linked_indices[-1] if linked_indices else len(rows))


def _can_be_header(row: SubmissionRow, data_cells: list[str]) -> bool:
    if any(map(is_identity_heading, row.cells)):
        return True
    if any(
        cell.strip().isdigit() and other.strip().isdigit() for cell, other in zip(row.cells, data_cells, strict=False)
    ):
        return False
    # A heading can mention the activity's link, but is not just a link.
    stripped_cells = {cell.strip() for cell in row.cells}
    return all(link.is_activity and link.url not in stripped_cells for link in row.links)


def _find_filled_columns(cells: list[str]) -> list[int]:
    return [index for index, cell in enumerate(cells) if cell.strip()]
