"""Find and open the genmodel links in any text."""

import html
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from urllib.parse import unquote

from genmodel.document.schema import Document
from genmodel.errors import InputError
from genmodel.i18n import tr
from genmodel.scenes.activities.start import resolve_link

MAX_CELL_LENGTH = 32_767  # in a spreadsheet
TRUNCATED_LENGTHS = range(MAX_CELL_LENGTH - 16, MAX_CELL_LENGTH + 1)  # Excel's CSV import cuts slightly earlier
MAX_ADDRESS_LENGTH = 2000
MAX_DECODING_DEPTH = 5
CLASS_WORK_PREFIX = "work."
FRAGMENT = re.compile(r"#(v\d+\.[\w-]*|activity\.\w+|(?<=teach#)work(?:\.[\w-]+){3})", re.ASCII)
# The greedy prefix selects the innermost address of a redirect.
ADDRESS = re.compile(r""".*(https?://[^\s"'<>#]*)""", re.DOTALL)
LINE_BREAK_HINT = re.compile(r"<wbr ?/?>|[\u00ad\u200b]")


@dataclass(frozen=True)
class Link:
    url: str
    fragment: str
    document: Document | None
    error: str = ""  # why `document` is None

    @property
    def is_hand_in(self) -> bool:
        return bool(self.document and self.document.activity and self.document.activity.is_started)

    @property
    def is_activity(self) -> bool:
        """True for the link that a teacher gives out."""
        return bool(self.document and self.document.activity and not self.document.activity.is_started)


def find_links(texts: Iterable[str]) -> list[Link]:
    """Return the distinct links in `texts`, in order, without those that are a shortened copy of another."""
    urls: dict[str, str] = {}
    truncated_fragments = set()
    for text in texts:
        for address, fragment in _find_fragments(text):
            url = f"{address}#{fragment}"
            if urls.get(fragment, "#").startswith("#"):
                urls[fragment] = url
            if len(url) in TRUNCATED_LENGTHS or (len(text) in TRUNCATED_LENGTHS and text.endswith(fragment)):
                truncated_fragments.add(fragment)
    prefixes = {first for first, second in pairwise(sorted(urls)) if second.startswith(first)}
    return [
        _open_link(url, fragment, fragment in truncated_fragments)
        for fragment, url in urls.items()
        if fragment not in prefixes
    ]


def _find_fragments(text: str) -> Iterator[tuple[str, str]]:
    """Yield each address and fragment. Every mail filter that wraps a link percent-encodes it once more."""
    for _ in range(MAX_DECODING_DEPTH):
        for match in FRAGMENT.finditer(text):
            preceding = text[max(match.start() - MAX_ADDRESS_LENGTH, 0) : match.start()]
            address = ADDRESS.fullmatch(preceding)
            yield address[1] if address else "", match[1]
        decoded = LINE_BREAK_HINT.sub("", html.unescape(unquote(text)))
        if decoded == text:
            return
        text = decoded


@lru_cache(maxsize=64)  # a question column repeats its link in every row
def _open_link(url: str, fragment: str, is_truncated: bool) -> Link:
    if fragment.startswith(CLASS_WORK_PREFIX):
        error = tr("This work is too large for a spreadsheet cell. The link opens it on the teacher’s page.")
        return Link(url, fragment, None, error)
    try:
        return Link(url, fragment, resolve_link(fragment))
    except InputError as refusal:
        error = str(refusal)
    if is_truncated:
        error = tr(
            "This link was cut at a spreadsheet’s limit of {limit} characters in a cell. "
            "Use the original export, or ask for the link in a text file.",
            limit=f"{MAX_CELL_LENGTH:,}",
        )
    return Link(url, fragment, None, error)
