"""Update the gettext catalogues from the source, and compile them: python -m scripts.translations"""

import ast
import io
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

from genmodel.i18n import LANGUAGES, LOCALE_DIRECTORY

GETTEXT_FUNCTIONS = {"tr", "translatable", "InputError"}
# Their messages appear only in a terminal.
UNTRANSLATED_PATHS = ("cli/", "server/serve.py", "site/build.py", "site/python_runtime.py")
CATALOGUE_PATHS = [
    LOCALE_DIRECTORY / tag.replace("-", "_") / "LC_MESSAGES" / "genmodel.po" for tag in LANGUAGES if tag != "en"
]


def extract_messages() -> Catalog:
    template = Catalog()
    for path in sorted(LOCALE_DIRECTORY.parent.rglob("*.py")):
        relative_path = path.relative_to(LOCALE_DIRECTORY.parent).as_posix()
        calls = (node for node in ast.walk(ast.parse(path.read_bytes())) if isinstance(node, ast.Call) and node.args)
        for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
            is_marked = getattr(call.func, "id", "") in GETTEXT_FUNCTIONS and isinstance(call.args[0], ast.Constant)
            if is_marked and not relative_path.startswith(UNTRANSLATED_PATHS):
                template.add(call.args[0].value, locations=[(relative_path, None)])
    return template


def read_catalogue(path: Path) -> Catalog:
    with path.open("rb") as file:
        return read_po(file)


def compile_catalogue(catalogue: Catalog) -> bytes:
    output = io.BytesIO()
    write_mo(output, catalogue)
    return output.getvalue()


if __name__ == "__main__":
    for path in CATALOGUE_PATHS:
        catalogue = read_catalogue(path)
        catalogue.update(extract_messages(), no_fuzzy_matching=True, update_creation_date=False)
        with path.open("wb") as file:
            write_po(file, catalogue, width=120, ignore_obsolete=True, no_location=True)
        path.with_suffix(".mo").write_bytes(compile_catalogue(read_catalogue(path)))
        print(f"{path.parts[-3]}: {sum(not message.string for message in catalogue)} messages to translate")
