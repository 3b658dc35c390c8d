"""The `genmodel` command and its options. The subcommands are imported lazily, so that each starts quickly."""

import argparse
import sys
from contextlib import suppress
from pathlib import Path

from genmodel.errors import InputError
lazy from genmodel.cli.backup import run_backup
lazy from genmodel.cli.fit import run_fit
lazy from genmodel.cli.mark import run_mark
lazy from genmodel.exports.report import sanitize_terminal_text
lazy from genmodel.server.serve import run_server
lazy from genmodel.server.settings import load_settings
lazy from genmodel.site.build import build_site

MAX_SMOOTHING = 1000


def main() -> int:
    options = _create_parser().parse_args()
    try:
        _run_command(options)
    except InputError as error:
        print(f"genmodel: {sanitize_terminal_text(str(error))}", file=sys.stderr)
        return 1
    return 0


def _run_command(options: argparse.Namespace) -> None:
    if options.command == "fit":
        run_fit(options)
    elif options.command == "mark":
        run_mark(options)
    else:
        settings = load_settings(
            data_directory=options.data, tables_directory=options.tables, site_address=options.site
        )
        if options.command == "backup":
            run_backup(settings.data_directory, options.file)
        elif options.command == "site":
            build_site(options.output_directory, settings.tables_directory)
        else:
            run_server(settings, options.host, options.port, open_browser=not options.no_browser)


def _create_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="genmodel", description="Serve the app, or run one of the commands.")
    parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 serves a class (default: this computer only)")
    parser.add_argument("--port", type=int, default=8501, help="default: %(default)s")
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser")
    parser.add_argument("--tables", type=Path, metavar="FOLDER", help="add this folder's tables to everyone's presets")
    parser.add_argument(
        "--data", type=Path, metavar="FOLDER", help="keep live classes here (default: your data folder)"
    )
    parser.add_argument("--site", metavar="ADDRESS", help="make links lead to your static site, which works from home")
    commands = parser.add_subparsers(dest="command")
    _add_fit_options(commands.add_parser("fit", help="fit a table and print the model"))
    _add_mark_options(commands.add_parser("mark", help="mark the links that students handed in"))
    _add_backup_options(
        commands.add_parser("backup", help="copy every live class to one file, safely while the server runs")
    )
    site = commands.add_parser("site", help="write a static site, which needs no server")
    site.add_argument(
        "output_directory", metavar="folder", type=Path, help="a new or empty folder, or one that holds an earlier site"
    )
    site.add_argument(
        "--tables",
        type=Path,
        metavar="FOLDER",
        default=argparse.SUPPRESS,
        help="include this folder's tables in the site",
    )
    return parser


def _add_backup_options(backup: argparse.ArgumentParser) -> None:
    backup.add_argument("file", type=Path, metavar="FILE", help="the file to write")
    backup.add_argument(
        "--data", type=Path, metavar="FOLDER", default=argparse.SUPPRESS, help="where the live classes are kept"
    )


def _add_mark_options(mark: argparse.ArgumentParser) -> None:
    mark.add_argument("file", type=Path, help="CSV, a workbook, a list of links, or a ZIP or directory of files")
    mark.add_argument("--out", type=Path, metavar="OUT.csv", help="write the marks here instead of printing them")
    mark.add_argument(
        "--activity", action="append", default=[], metavar="LINK", help="judge against this activity (can be repeated)"
    )
    mark.add_argument("--sheet", help="which sheet of a workbook to read")
    mark.add_argument("--encoding", help="such as gbk, cp950 or cp1252")


def _add_fit_options(fit: argparse.ArgumentParser) -> None:
    fit.add_argument(
        "file", type=Path, help="CSV, TSV, space-separated text, a workbook, Parquet or JSON, or a ZIP or gzip of one"
    )
    fit.add_argument("--test", type=Path, metavar="FILE", help="a test file, to evaluate or to predict")
    fit.add_argument("--label-file", type=Path, metavar="FILE", help="each row's class, if that is a file of its own")
    fit.add_argument("--test-label-file", type=Path, metavar="FILE", help="the same for the test file")
    fit.add_argument("--predictions", type=Path, metavar="OUT.csv", help="write the rows with their predictions")
    fit.add_argument("--json", action="store_true", help="print JSON instead of a report")

    add = fit.add_argument_group("columns").add_argument
    add("--features", nargs="+", metavar="COL", help="default: every numeric column, except a row index")
    add("--words", action="store_true", help="use the categorical features too")
    add("--categorical", nargs="+", default=[], metavar="COL", help="read these features' numbers as categories")
    add("--log", nargs="+", default=[], metavar="COL", help="take these features' logarithms")
    add("--label", metavar="COL", help="the class column (default: guessed)")
    add("--classes", nargs="+", metavar="C", help="the classes, in order; one name means that class against the rest")

    model = fit.add_argument_group("model")
    add = model.add_mutually_exclusive_group().add_argument
    add(
        "--covariance",
        choices=["shared", "separate"],
        help="shared is linear discriminant analysis (LDA), and separate is quadratic (QDA) (default: shared)",
    )
    add(
        "--sharing",
        type=_parse_fraction,
        metavar="T",
        help="regularised discriminant analysis (RDA), from 0 (separate covariances) to 1 (shared)",
    )
    add = model.add_argument
    add("--diagonal", action="store_true", help="treat the features as independent (naive Bayes)")
    add(
        "--shrinkage",
        type=_parse_shrinkage,
        metavar="S",
        help="shrink the covariance by 0 to 1, or auto (default: only where there are too few rows)",
    )
    add(
        "--smoothing",
        type=_parse_smoothing,
        metavar="S",
        help="fit naive Bayes, and add S to each count of a categorical or 0/1 feature; 0 gives plain frequencies "
        "(naive Bayes's default: 1)",
    )
    add(
        "--threshold",
        type=_parse_probability,
        default=0.5,
        metavar="P",
        help="predict the first class where its posterior is above P (default: %(default)s)",
    )

    add = fit.add_argument_group("reading, where a guess is wrong").add_argument
    add("--sheet", help="which sheet of a workbook to read")
    add("--encoding", help="such as gbk, cp950 or cp1252")
    add("--header", type=int, metavar="LINE", help="the header's line, or 0 if there is none")
    add("--decimal", choices=[".", ","], metavar="MARK", help=". or , for a file that leaves it in doubt")
    add("--spellings", choices=["merge", "exact"], help='whether "Cat" and "cat" are one class')
    add("--missing", nargs="*", metavar="VALUE", help="the codes for a missing value, such as -999; alone, no code")


def _parse_fraction(text: str) -> float:
    if not 0 <= (value := float(text)) <= 1:
        raise argparse.ArgumentTypeError("use a number from 0 to 1")
    return value


def _parse_shrinkage(text: str) -> float | str:
    if text == "auto":
        return text
    try:
        return _parse_fraction(text)
    except (ValueError, argparse.ArgumentTypeError) as error:
        raise argparse.ArgumentTypeError(f"must be auto or a number from 0 to 1, got {text!r}") from error


def _parse_smoothing(text: str) -> float:
    with suppress(ValueError):
        if 0 <= (value := float(text)) <= MAX_SMOOTHING:
            return value
    raise argparse.ArgumentTypeError(f"must be a number from 0 to {MAX_SMOOTHING}, got {text!r}")


def _parse_probability(text: str) -> float:
    if not 0 < (value := float(text)) < 1:
        raise argparse.ArgumentTypeError("use a number between 0 and 1")
    return value
