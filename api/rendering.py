"""The headers of pages, which keep them to our own scripts and styles, and of downloads."""

import re
from urllib.parse import quote

from fastapi.responses import HTMLResponse

from fairsense.reports.templating import templates

HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
        "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
}


def attachment(stem: str, suffix: str) -> dict[str, str]:
    """The headers of a download. The plain name is for programs that read no other, as curl."""
    name = re.sub(r"[^\w. ()-]", "_", f"{stem[-100:].lstrip('.-')}.{suffix[:20]}")
    plain = re.sub(r"[^ -~]", "_", name)
    disposition = f'attachment; filename="{plain}"'
    if not name.isascii():
        disposition += f"; filename*=UTF-8''{quote(name)}"
    return {"Content-Disposition": disposition, "X-Content-Type-Options": "nosniff"}


def rendered(name: str, **values: object) -> HTMLResponse:
    html = templates().get_template(f"pages/{name}.html").render(values, interactive=True, key="d")
    return HTMLResponse(html.encode(errors="replace"), headers=HEADERS)
