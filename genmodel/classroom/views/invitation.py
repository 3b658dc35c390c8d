"""A class's code, address and QR code."""

from functools import lru_cache
from urllib.parse import urlsplit

import segno

from genmodel.i18n import tr
from genmodel.templates import Markup, render_html
from genmodel.ui.markup import render_paragraph


def render_invitation(code: str, address: str, is_compact: bool = False) -> Markup:
    image = t'<img src="{_create_qr_code(f"{address}join#{code}")}" alt="{tr("The link as a QR code")}">'
    text = render_html(
        t'<p class="gm-join-address">{address.removeprefix("http://")}<wbr>join</p><p class="gm-code">{code}</p>'
    )
    if is_compact:
        return render_html(t'<div class="gm-invite-compact"><div>{text}</div>{image}</div>')
    text = render_html(t"<p>{tr('Scan this, or open the address and type the code.')}</p>{text}")
    if urlsplit(address).hostname in ("localhost", "127.0.0.1", "::1"):
        advice = tr(
            "Only this computer can open this address. For a class, start genmodel with --host 0.0.0.0. "
            "With Docker, set GENMODEL_ADDRESS to this computer’s network address instead."
        )
        text += render_paragraph(advice, "gm-alert")
    return render_html(t'<div class="gm-invite">{image}<div>{text}</div></div>')


@lru_cache(maxsize=8)
def _create_qr_code(link: str) -> str:
    """The lowest error correction gives the largest modules."""
    return str(segno.make(link, error="l", micro=False).svg_data_uri(light="#fff", omitsize=True, border=3))
