"""`genmodel mark`: check the goal of each handed-in link, and write a table of the results."""

import argparse
import sys
from pathlib import Path

from genmodel.cli.marking.copies import flag_copies
from genmodel.cli.marking.references import find_references, parse_activity_links
from genmodel.cli.marking.results import NOT_CHECKED, Result, judge_submissions
from genmodel.cli.marking.submissions import read_submissions
from genmodel.cli.marking.submissions.model import FILE_HEADINGS, Submissions
from genmodel.cli.marking.table import create_table, format_csv, render_long_cells, replace_long_cells
from genmodel.cli.output import write_file
from genmodel.data.formatting import format_list
from genmodel.data.selection import ReadOptions
from genmodel.errors import InputError
from genmodel.exports.report import sanitize_terminal_text

LONG_CELLS_SUFFIX = ".long-cells.html"
MAX_QUOTED_LENGTH = 60


def run_mark(options: argparse.Namespace) -> None:
    input_path, output_path = options.file, options.out
    if output_path and input_path.is_dir() and output_path.resolve().is_relative_to(input_path.resolve()):
        raise InputError("--out must be outside {path}, where every file is read as a submission.", path=input_path)
    specified = parse_activity_links(options.activity)
    submissions = read_submissions(input_path, ReadOptions(options.sheet, options.encoding))
    references = find_references(submissions, specified)
    results = judge_submissions(submissions, references)
    flag_copies(results, references)

    table = create_table(submissions.headings, results)
    messages = _describe_layout(submissions)
    messages += _write_table(table, output_path, input_path) if output_path else _print_table(table, input_path)
    for message in [*messages, *_summarise_results(results)]:
        print(sanitize_terminal_text(message), file=sys.stderr)


def _write_table(table: list[list[str]], output_path: Path, input_path: Path) -> list[str]:
    """Return the messages for the user."""
    page_path = output_path.parent / (output_path.stem + LONG_CELLS_SUFFIX)
    long_cells = replace_long_cells(table, page_path.name)
    write_file(output_path, [format_csv(table)], [input_path])
    if not long_cells:
        return []
    write_file(page_path, [render_long_cells(long_cells)], [input_path])
    return [f"Cells too long for a spreadsheet: {len(long_cells)}. They are in {page_path}."]


def _print_table(table: list[list[str]], input_path: Path) -> list[str]:
    """Return the messages for the user."""
    long_cells = replace_long_cells(table, input_path.name)
    if sys.stdout.isatty():
        table = [list(map(sanitize_terminal_text, row)) for row in table]
    sys.stdout.buffer.write(format_csv(table))
    sys.stdout.buffer.flush()
    if not long_cells:
        return []
    return [f"Cells too long for a spreadsheet: {len(long_cells)}. With --out, they are written to a page of links."]


def _describe_layout(submissions: Submissions) -> list[str]:
    messages = []
    if submissions.titles:
        messages.append(f"Skipped above the headings: {_quote_texts(submissions.titles)}.")
    if submissions.headings and submissions.headings is not FILE_HEADINGS:
        messages.append(f"Read as the headings: {_quote_texts(submissions.headings)}.")
    return messages


def _quote_texts(texts: list[str]) -> str:
    return format_list([text if len(text) <= MAX_QUOTED_LENGTH else f"{text[:MAX_QUOTED_LENGTH]}…" for text in texts])


def _summarise_results(results: list[Result]) -> list[str]:
    met_count = sum(result.values.get("goal_met") == "yes" for result in results)
    problem_count = sum("problem" in result.values for result in results)
    messages = [f"Rows: {len(results)}. Goals met: {met_count}. Rows with a problem: {problem_count}."]
    if copy_count := sum("same_drawing" in result.values for result in results):
        messages.append(f"Rows with the same work as another student: {copy_count}.")
    if unchecked_count := sum(result.values.get("checked_against") == NOT_CHECKED for result in results):
        messages.append(
            f"Hand-ins that could not be checked for edits: {unchecked_count}. "
            "Give the activity's own link with --activity."
        )
    return messages
