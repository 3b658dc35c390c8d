"""Generate the frontend's TypeScript types from the msgspec Structs: python -m scripts.write_board_types"""

import json
from pathlib import Path

from msgspec import inspect

from genmodel.classroom.protocol import (
    Command,
    Join,
    Picture,
    StudentRequest,
    StudentResponse,
    TeacherRequest,
    TeacherResponse,
)
from genmodel.engine.frame import Frame, Mark, QuickFrame
from genmodel.engine.protocol import Query, QueryResponse, Request
from genmodel.scenes.spec import Spec
from genmodel.site.pages import SitePage
from genmodel.tables.job import JobMessage
from genmodel.tables.protocol import TableRequest, TableResponse, TableSpec
from genmodel.templates import Markup

OUTPUT_PATH = Path(__file__).parents[1] / "genmodel" / "frontend" / "common" / "schema.d.ts"
UNIONS = {"Mark": Mark, "Query": Query, "Request": Request, "QueryResponse": QueryResponse}
UNIONS |= {"TableRequest": TableRequest, "TableResponse": TableResponse, "JobMessage": JobMessage}
UNIONS |= {"StudentRequest": StudentRequest, "StudentResponse": StudentResponse}
UNIONS |= {"Command": Command, "TeacherResponse": TeacherResponse}
PRIMITIVE_TYPES = {
    inspect.IntType: "number",
    inspect.FloatType: "number",
    inspect.StrType: "string",
    inspect.BytesType: "string",  # in base64
    inspect.BoolType: "boolean",
    inspect.NoneType: "null",
    inspect.AnyType: "unknown",
    inspect.RawType: "unknown",
}


def format_type(type_info: inspect.Type, structs: dict[str, str]) -> str:
    """Return the TypeScript for `type_info`, and add the declaration of each Struct in it to `structs`."""
    if isinstance(type_info, inspect.StructType):
        return _declare_struct(type_info, structs)
    if isinstance(type_info, inspect.UnionType):
        return " | ".join(format_type(option, structs) for option in type_info.types)
    if isinstance(type_info, inspect.LiteralType):
        return " | ".join(map(json.dumps, type_info.values))
    if isinstance(type_info, inspect.TupleType):
        return f"[{', '.join(format_type(item, structs) for item in type_info.item_types)}]"
    if isinstance(type_info, inspect.NamedTupleType):
        return f"[{', '.join(f'{field.name}: {format_type(field.type, structs)}' for field in type_info.fields)}]"
    if isinstance(type_info, inspect.CollectionType):
        return f"Array<{format_type(type_info.item_type, structs)}>"
    if isinstance(type_info, inspect.CustomType) and type_info.cls is Markup:
        return "string"
    if isinstance(type_info, inspect.DictType):
        return f"Record<string, {format_type(type_info.value_type, structs)}>"
    return PRIMITIVE_TYPES[type(type_info)]


def _declare_struct(type_info: inspect.StructType, structs: dict[str, str]) -> str:
    name, omits_defaults = type_info.cls.__name__, type_info.cls.__struct_config__.omit_defaults
    lines = [f"  {type_info.tag_field}: {json.dumps(type_info.tag)};\n"] if type_info.tag else []
    for field in type_info.fields:
        optional = "?" if omits_defaults and not field.required else ""
        lines.append(f"  {field.encode_name}{optional}: {format_type(field.type, structs)};\n")
    structs[name] = f"export type {name} = {{\n{''.join(lines)}}};\n"
    return name


def generate_declarations() -> str:
    structs: dict[str, str] = {}
    for root in (Spec, Frame, QuickFrame, TableSpec, Join, TeacherRequest, Picture, SitePage):
        format_type(inspect.type_info(root), structs)
    unions = [
        f"export type {name} = {format_type(inspect.type_info(union), structs)};\n" for name, union in UNIONS.items()
    ]
    return "".join(
        ["// Written by scripts/write_board_types.py, from the Python classes.\n", *structs.values(), *unions]
    )


if __name__ == "__main__":
    OUTPUT_PATH.write_text(generate_declarations(), encoding="utf-8")
