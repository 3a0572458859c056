"""Only the owner, from the book's own pages, may talk to `nos play`: edited code runs there."""

from typing import Any

from jupyter_server.auth.decorator import allow_unauthenticated
from jupyter_server.base.handlers import JupyterHandler
from tornado.httputil import HTTPServerRequest
from tornado.routing import Matcher
from tornado.web import RequestHandler
from voila.handler import BaseVoilaHandler
from voila.static_file_handler import AllowListFileHandler

from nos_widgets.hosts.browser import ADDRESS


class Foreign(Matcher):
    """Matches a request that another site's page may have made."""

    def match(self, request: HTTPServerRequest) -> dict[str, Any] | None:
        headers, own = request.headers, f"http://{request.host}"
        renamed = request.host_name not in (ADDRESS, "localhost")  # a site's name, aimed at us
        from_elsewhere = headers.get("Sec-Fetch-Site") in ("cross-site", "same-site")
        # A link may open the book in a tab of its own, but no page may embed or fetch it.
        embedded = from_elsewhere and headers.get("Sec-Fetch-Dest") != "document"
        return {} if renamed or embedded or headers.get("Origin", own) != own else None


class Refusal(RequestHandler):
    """The answer to such a request."""

    def prepare(self) -> None:
        self.set_status(403)
        self.set_header("Content-Type", "text/plain; charset=utf-8")
        self.finish(f"Il regolamento si apre solo su questo computer, all'indirizzo {ADDRESS}.")


class Locked(BaseVoilaHandler):
    """Where Jupyter sends whoever has neither its token nor the cookie that the token sets."""

    @allow_unauthenticated
    def get(self) -> None:
        if self.current_user:  # a tab that was left here, and reloaded once another had come in
            self.redirect("/")
        else:
            self.set_status(403)
            self.finish(self.render_template("locked.html"))


class Pictures(JupyterHandler, AllowListFileHandler):
    """The pictures in the book's folder, which Voilà would show without the token."""
