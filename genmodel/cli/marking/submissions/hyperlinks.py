"""Read the hyperlinks of an .xlsx sheet, which calamine does not expose."""

import io
import posixpath
import re
import zipfile
from collections import defaultdict
from xml.etree import ElementTree

from genmodel.readers.workbook import create_unreadable_error

WORKBOOK_PART = "xl/workbook.xml"


def read_hyperlinks(data: bytes, sheet: str) -> dict[int, list[str]]:
    """Return the targets of hyperlinks and HYPERLINK formulas by 0-based row index. Other formats give none."""
    if not data.startswith(b"PK"):
        return {}
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if WORKBOOK_PART not in archive.namelist():
                return {}
            sheets = ElementTree.fromstring(archive.read(WORKBOOK_PART)).iterfind(".//{*}sheet")
            sheet_ids = {element.get("name"): _get_relationship_id(element) for element in sheets}
            target = _read_relationships(archive, WORKBOOK_PART)[sheet_ids[sheet]]
            return _read_sheet_part(archive, posixpath.normpath(posixpath.join("/xl", target)).lstrip("/"))
    except (zipfile.BadZipFile, ElementTree.ParseError, KeyError) as error:
        raise create_unreadable_error() from error


def _read_sheet_part(archive: zipfile.ZipFile, part: str) -> dict[int, list[str]]:
    addresses = _read_relationships(archive, part)
    targets = defaultdict(list)
    with archive.open(part) as file:
        for _, element in ElementTree.iterparse(file):
            tag = element.tag.rpartition("}")[2]
            if tag == "hyperlink":
                # Excel stores the fragment separately, as `location`.
                address, location = addresses.get(_get_relationship_id(element), ""), element.get("location")
                targets[_parse_row_index(element.get("ref", ""))].append(
                    f"{address}#{location}" if location else address
                )
            elif tag == "c" and "HYPERLINK" in (formula := element.findtext("{*}f", "")).upper():
                targets[_parse_row_index(element.get("r", ""))].append(re.sub(r'"\s*&\s*"', "", formula))
            elif tag == "row":
                element.clear()
    return targets


def _read_relationships(archive: zipfile.ZipFile, part: str) -> dict[str, str]:
    directory, name = posixpath.split(part)
    path = f"{directory}/_rels/{name}.rels"
    if path not in archive.namelist():
        return {}
    return {element.get("Id", ""): element.get("Target", "") for element in ElementTree.fromstring(archive.read(path))}


def _get_relationship_id(element: ElementTree.Element) -> str:
    return next((value for name, value in element.items() if name.endswith("}id")), "")


def _parse_row_index(reference: str) -> int:
    """Return 6 for "B7" and for "B7:C8", and -1 for a reference without a row."""
    number = re.search(r"\d+", reference)
    return int(number[0]) - 1 if number else -1
