"""Tags that link a panel's symbols and values to parts of the plot. `frontend/board/highlight/` reads them."""

import re
from typing import Literal

from genmodel.templates import Content, Markup, render_html

SymbolId = Literal["mean", "covariance", "weights", "bias"]

SYMBOL_IDS: dict[str, SymbolId] = {"μ": "mean", "Σ": "covariance", "w": "weights", "b": "bias"}
# A symbol with any scripts. The first script of msub and msubsup is the subscript.
SYMBOL_PATTERN = re.compile(
    r"<(?P<script>msub|msubsup)><m[in]>(?P<base>[μΣwb])</m[in]>(?:<mrow>)?<m[in]>(?P<subscript>\w+)</m[in]>"
    r"|<m[in]>(?P<plain>[μΣwb])</m[in]>"
)
# A tagged symbol that starts an equation, an equals sign and a value's placeholder, as in "Σ₁ = @".
ASSIGNMENT_PATTERN = re.compile(
    r"((?:<mrow>|<mspace[^>]*>)"
    r'<(\w+) (data-highlight="[^"]+")>(?:\w|(?:</?m[in]>\w?)+)</\2><mo>=</mo>)(<m[io]>@</m[io]>)'
)


def format_highlight_key(symbol_id: str, k: int | None = None) -> str:
    """`k` is a class's index on the board, or None for every class."""
    return symbol_id if k is None else f"{symbol_id}:{k}"


def render_linked(symbol_id: SymbolId, content: Content, k: int | None = None, is_focusable: bool = False) -> Markup:
    """Render `content`, linked to the part of the plot that shows `symbol_id` for class `k`."""
    tab_index = Markup(' tabindex="0"') if is_focusable else ""
    return render_html(t'<span data-highlight="{format_highlight_key(symbol_id, k)}"{tab_index}>{content}</span>')


def tag_symbols(mathml: str) -> str:
    """Link each μ, Σ, w and b in `mathml`. A value that is assigned to one is linked too, and is a tab stop."""
    mathml = SYMBOL_PATTERN.sub(_tag_symbol, mathml)
    return ASSIGNMENT_PATTERN.sub(r'\1<mrow \3 tabindex="0">\4</mrow>', mathml)


def _tag_symbol(match: re.Match[str]) -> str:
    symbol_id = SYMBOL_IDS[match["base"] or match["plain"]]
    subscript = match["subscript"] or ""
    if subscript and symbol_id in ("weights", "bias"):
        return match[0]  # a component, or one class's coefficient, which the plot does not show
    k = int(subscript) - 1 if subscript.isdecimal() else None
    return match[0].replace(">", f' data-highlight="{format_highlight_key(symbol_id, k)}">', 1)
