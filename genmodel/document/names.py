"""Built-in class and axis names, which are stored in English and translated for display."""

from genmodel.document.schema import Document
from genmodel.i18n import tr, translatable

COLOUR_NAMES = (
    translatable("Blue"),
    translatable("Orange"),
    translatable("Green"),
    translatable("Violet"),
    translatable("Red"),
    translatable("Sky"),
)
BUILTIN_NAMES = (
    *COLOUR_NAMES,
    translatable("Water"),
    translatable("Normal"),
    translatable("Defense"),
    translatable("Sp. Def"),
    translatable("Adelie"),
    translatable("Chinstrap"),
    translatable("Bill length (mm)"),
    translatable("Bill depth (mm)"),
)


def translate_names(document: Document, names: tuple[str, ...]) -> tuple[str, ...]:
    """Translate the built-in names among `names`, unless `document` came from a user's file."""
    return tuple(tr(name) if name in BUILTIN_NAMES and document.source.file is None else name for name in names)
