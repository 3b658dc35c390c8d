"""One table in the many formats that users save it in."""

import io

import openpyxl

from tests.support.table_files import build_csv, build_rows, build_workbook


def format_decimal_comma(value):
    return f"{value:.2f}".replace(".", ",")


def create_negative_formatter(template):
    return lambda value: template.format(f"{-value:.2f}") if value < 0 else f"{value:.2f}"


def prepend_column(create_cell):
    return [[create_cell(i), *row] for i, row in enumerate(build_rows())]


CELLS = [["x", "y", "label"], *build_rows(format_value=float)]
VARIANTS = {
    "clean": build_csv(),
    **{f"line ends {end!r}": build_csv(end=end) for end in ("\r\n", "\r", "\r\r\n", "\n\n")},
    **{
        f"separator {separator!r}": build_csv(separator=separator)
        for separator in ("\t", ";", "|", " ", "   ", ", ", " ; ", "，", "\t\t", " \t")
    },
    **{
        f"decimal commas and {separator!r}": build_csv(
            build_rows(format_value=format_decimal_comma), separator=separator
        )
        for separator in (";", "；", "\t", " ")
    },
    **{f"no header and {separator!r}": build_csv(header=None, separator=separator) for separator in ",; "},
    "quoted decimal commas": build_csv(build_rows(format_value=lambda value: f'"{format_decimal_comma(value)}"')),
    "everything quoted": build_csv([[f'"{cell}"' for cell in row] for row in build_rows()], separator=", "),
    "exponents": build_csv(build_rows(format_value="{:.6E}".format)),
    "plus signs": build_csv(build_rows(format_value="{:+.2f}".format)),
    **{
        f"negatives as {template}": build_csv(build_rows(format_value=create_negative_formatter(template)))
        for template in ("−{}", "–{}", "({})", "{}-", "- {}")
    },
    "full-width digits": build_csv(
        build_rows(format_value=lambda value: f"{value:.2f}".replace("1", "１").replace(".", "．"))
    ),
    "currency": build_csv(build_rows(format_value="${:.2f}".format)),
    "percentages": build_csv(build_rows(format_value="{:.0%}".format)),
    "units in the cells": build_csv(build_rows(format_value="{:.2f} cm".format)),
    "title": build_csv(above=["Lab 3, week 2", ""]),
    "title padded by a spreadsheet": build_csv(above=["Lab 3,,", ",,"], below=[",,", ",,"]),
    "title without a header": build_csv(header=None, above=["My points"]),
    "export details": build_csv(above=["Exported,2024-01-02", "Rows,24", "Version,1.5", ""]),
    "comments": build_csv(above=["# made by hand, on 3 May", "# x is in cm"]),
    "separator line": build_csv(separator=";", above=["sep=;"]),
    "units": build_csv([["cm", "kg", ""], *build_rows()]),
    "units in brackets": build_csv([["(cm)", "(kg)", "(-)"], *build_rows()]),
    "groups above the header": build_csv(above=["Size,,Answer"]),
    "trailing separators": build_csv(end=",\n"),
    "empty first column": build_csv(prepend_column(lambda i: ""), ("", "x", "y", "label")),
    "markdown table": "".join(
        f"| {line} |\n" for line in build_csv([["---"] * 3, *build_rows()], separator=" | ").splitlines()
    ),
    "label first": build_csv([[label, x, y] for x, y, label in build_rows()], ("kind", "x", "y")),
    "label in the middle": build_csv([[x, label, y] for x, y, label in build_rows()], None),
    "numbered label first": build_csv([[label, x, y] for x, y, label in build_rows(("1", "-1"))], None),
    "labels with spaces": build_csv(build_rows(("big red cat", "a dog of 3"))),
    "savetxt": build_csv(build_rows(("0.000e+00", "1.000e+00"), "{:.18e}".format), ("# x", "y", "label"), " "),
    "pandas' numbered header": build_csv(build_rows(("0", "1")), ("0", "1", "2")),
    "years as headings": build_csv(header=("2019", "2020", "class")),
    "pandas' index": build_csv(prepend_column(lambda i: str(i * 7 % 31)), ("", "x", "y", "label")),
    "R's row names": build_csv(prepend_column(lambda i: f'"{i + 1}"'), separator=" "),
    "unnamed index": build_csv(prepend_column(str), None),
    "unnamed codes": build_csv(prepend_column(lambda i: str(84230 + i * 7919 % 1000)), None),
    **{
        f"{name} column": build_csv(prepend_column(lambda i: str(i * 7 % 31)), (name, "x", "y", "label"))
        for name in ("ID", "#", "No.", "PassengerId", "user_id", "Unnamed: 0", "编号")
    },
    "student numbers": build_csv(prepend_column(lambda i: str(20240000 + 8 * i)), ("Matrikel", "x", "y", "label")),
    "an index with a gap": build_csv(prepend_column(lambda i: str(i + (i > 9))), ("Lfd", "x", "y", "label")),
    "two indexes end to end": build_csv(prepend_column(lambda i: str(i % 12)), None),
    "numbered headings and a name": build_csv(header=("0", "1", "animal")),
    "two-word labels between spaces": build_csv(build_rows(("Iris setosa", "Iris virginica")), separator=" "),
    "labels of one or two words": build_csv(build_rows(("cat", "big dog")), None, " "),
    "aligned headings with spaces": build_csv(header=("sepal length", "sepal width", "class"), separator="   "),
    "a doubled tab": build_csv(separator="\t").replace("\tdog", "\t\tdog", 1),
    "a side note": build_csv(
        [[*row, "odd" if i == 3 else ""] for i, row in enumerate(build_rows())], ("x", "y", "label", "")
    ),
    "other currencies": build_csv(
        build_rows(format_value=lambda value: f"R$ {format_decimal_comma(value)}"), separator=";"
    ),
    "Fortran exponents": build_csv(build_rows(format_value=lambda value: f"{value:.4E}".replace("E", "D"))),
    "numbered headings and y": build_csv(build_rows(("0", "1")), ("0", "1", "y")),
    "numbered headings over words": build_csv(header=("0", "1", "2")),
    "tuples": build_csv(header=None, separator=", ").replace("\n", "),\n(").join("( ")[:-2],
    "a list of lists": "data = [\n" + "".join(f"  [{x}, {y}, '{label}'],\n" for x, y, label in build_rows()) + "]\n",
    "comments after rows": build_csv().replace("dog\n", "dog  # measured twice, by Ann\n", 2),
    "a column of notes": build_csv(
        [[*row, "ok" if i % 2 else "again"] for i, row in enumerate(build_rows())], ("x", "y", "pet", "Notes")
    ),
    "times ten": build_csv(build_rows(format_value=lambda value: f"{value * 100:.0f}×10⁻²")),
    "negative percentages in brackets": build_csv(
        build_rows(format_value=lambda value: f"({-value:.0%})" if value < 0 else f"{value * 100:.0f}％")
    ),
    "single quotes": build_csv([[f"'{cell}'" for cell in row] for row in build_rows()]),
    "a long note": build_csv(
        [[*row, "a" * 200_000 if i == 3 else ""] for i, row in enumerate(build_rows())], ("x", "y", "label", "note")
    ),
    "dates": build_csv(prepend_column(lambda i: f"2024-03-{i + 1:02}"), ("day", "x", "y", "label")),
    "a note on some rows": build_csv(
        [[*row, "odd"] if i == 3 else row for i, row in enumerate(build_rows())], ("x", "y", "label", "note")
    ),
    **{encoding: build_csv().encode(encoding) for encoding in ("utf-8-sig", "utf-16")},
    "workbook": build_workbook(Data=CELLS),
    "workbook of text": build_workbook(Data=[CELLS[0], *build_rows(format_value=format_decimal_comma)]),
    "workbook with notes first": build_workbook(Notes=[["Made in 2024"], ["Rows", 24]], Data=[["Title"], [], *CELLS]),
}


def create_workbook_with_stray_cell(**sheets):
    """Return a workbook whose first sheet has a cell in the last possible row."""
    spreadsheet, buffer = openpyxl.load_workbook(io.BytesIO(build_workbook(**sheets))), io.BytesIO()
    spreadsheet.active["Z1048576"] = "note"
    spreadsheet.save(buffer)
    return buffer.getvalue()
