"""Who may ask the server for anything, and what a browser may do with the answer."""

import secrets
from urllib.parse import urlencode

from flask import Flask, Response, abort, redirect, request
from werkzeug.wrappers import Response as AnyResponse

_LOOPBACK = ("127.0.0.1", "localhost")
_OUR_PAGES = (
    "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data: blob:; "
    "object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
)
# For whatever may hold someone else's template, zine or SVG: no script runs, and nothing is fetched.
SANDBOXED = (
    "sandbox allow-same-origin allow-modals; default-src 'none'; style-src 'self' 'unsafe-inline'; "
    "font-src 'self' data:; img-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'self'"
)
_NO_TOKEN = "This page belongs to another run of hackpress. Open the address that it showed when it started."


def guard(app: Flask, token: str) -> None:
    def is_token(text: str | None) -> bool:
        return secrets.compare_digest((text or "").encode(errors="replace"), token.encode())

    @app.before_request
    def check() -> AnyResponse | None:
        name, _, port = request.headers.get("Host", "").partition(":")
        if name not in _LOOPBACK or not (port or "80").isdecimal():
            abort(403, "hackpress answers only at 127.0.0.1 or localhost.")
        # Cookies are shared between ports, so another program on this computer is another origin too.
        own = f"http://{request.headers['Host']}"
        if request.method not in ("GET", "HEAD") and request.headers.get("Origin", own) != own:
            abort(403, "Only hackpress's own pages may change anything.")
        cookie = f"hackpress-{port}"
        if request.method == "GET" and is_token(request.args.get("token")):
            rest = urlencode([each for each in request.args.items() if each[0] != "token"])
            response = redirect(f"/{request.path.lstrip('/')}{rest and '?'}{rest}")
            response.set_cookie(cookie, token, httponly=True, samesite="Lax")
            return response
        if not is_token(request.cookies.get(cookie)):
            abort(403, _NO_TOKEN)
        return None

    @app.after_request
    def restrict(response: Response) -> Response:
        response.headers.setdefault("Content-Security-Policy", _OUR_PAGES)
        response.headers.setdefault("Cache-Control", "no-store")
        response.headers["X-Content-Type-Options"] = "nosniff"
        response.headers["Referrer-Policy"] = "same-origin"
        response.headers["Cross-Origin-Resource-Policy"] = "same-origin"
        return response
