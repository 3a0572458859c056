"""Voilà, set up for the book: its template, its routes, and nothing from outside."""

import errno
import logging
import os
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

import click
from jinja2.utils import htmlsafe_json_dumps
from jupyter_server.services.contents.filemanager import FileContentsManager
from markupsafe import Markup
from nbformat.v4 import new_code_cell
from tornado.ioloop import IOLoop
from tornado.web import HTTPError, RedirectHandler, RequestHandler, StaticFileHandler
from traitlets.config import Config
from voila.app import Voila
from voila.handler import BaseVoilaHandler

from nos_rules import RulesError
from nos_widgets import commonmark, contents
from nos_widgets.chapter import marks
from nos_widgets.chapter.headings import Headings
from nos_widgets.contents import BOOK, FRONT_MATTER, HOME_PATH, SHIPPED
from nos_widgets.edition import edition
from nos_widgets.hosts import browser, copies, outputs
from nos_widgets.hosts.browser import ADDRESS
from nos_widgets.hosts.imprint import imprint
from nos_widgets.hosts.own_python import OwnPython, PollingClient
from nos_widgets.hosts.play import reference
from nos_widgets.hosts.play.guard import Foreign, Locked, Pictures, Refusal
from nos_widgets.hosts.play.kernels import WarmKernels
from nos_widgets.hosts.site import runtime
from nos_widgets.hosts.site.following import line_code
from nos_widgets.kit import style

HERE = Path(__file__).parent
IDLE_SECONDS = 600  # with no tab connected


def _is_the_books(path: str) -> bool:
    """A copy that nobody changed may come from an older release, and no longer run."""
    return BOOK != SHIPPED and path in copies.unchanged(BOOK) and (SHIPPED / path).is_file()


class Stylesheet(RequestHandler):
    """The kit's styles and the page's."""

    def get(self) -> None:
        self.set_header("Content-Type", "text/css; charset=utf-8")
        own = HERE / "page.css", HERE.parent / "site/styles/print.css"
        self.finish(style.css() + "".join(path.read_text(encoding="utf-8") for path in own))


class Mermaid(RequestHandler):
    """Draws diagrams. npm brings it when a page first asks; without Node they stay as text."""

    async def get(self) -> None:
        try:
            script = await IOLoop.current().run_in_executor(None, runtime.extra, "mermaid.js")
        except RulesError:
            raise HTTPError(404) from None
        self.set_header("Content-Type", "text/javascript; charset=utf-8")
        await self.finish(script.read_bytes())


class ManualPage(BaseVoilaHandler):
    """A Markdown page of the manual, which Voilà would not show. Any other address is a 404."""

    def get(self, path: str) -> None:
        file = (contents.files(SHIPPED) | contents.files(BOOK)).get(path)
        if file is None or file.suffix != ".md" or edition().leaves_out(path):
            raise HTTPError(404)
        file = SHIPPED / path if _is_the_books(path) else file
        text = reference.expand(FRONT_MATTER.sub("", file.read_text(encoding="utf-8-sig")))
        body = Markup(Headings().anchored(edition().unlinked(commonmark.to_html(text), path)))
        self.finish(self.render_template("page.html", body=body, text=text))


class Notebooks(FileContentsManager):
    """The group's notebooks, and the package's where their copy lacks one or never changed it."""

    def get(self, path: str, *arguments: Any, **named: Any) -> Any:
        if edition().leaves_out(path):
            raise HTTPError(404)
        own = self.exists(path) and not _is_the_books(path)
        source: Any = super() if own else FileContentsManager(root_dir=str(SHIPPED))
        model = source.get(path, *arguments, **named)
        if model["type"] == "notebook" and model["content"]:
            cells = edition().trimmed(model["content"])["cells"]
            if line := line_code(cells, in_browser=False):
                cells.insert(1, new_code_cell(line, metadata={"nos_line": True}))
            for cell in cells:
                cell["metadata"]["nos_page"] = path
        return model


class Book(Voila):
    """Voilà with our routes, and Italian words where it starts and stops."""

    def init_settings(self) -> dict[str, Any]:
        settings: dict[str, Any] = super().init_settings()
        settings["voila_jinja2_env"].filters.update(self.config.VoilaExporter.filters)
        settings["voila_jinja2_env"].tests["refusal"] = lambda error: isinstance(error, RulesError)
        settings["jinja2_env"] = settings["voila_jinja2_env"]  # Jupyter's errors use our page too
        return settings | {"contents_manager": Notebooks(parent=self)}

    def init_handlers(self) -> list[Any]:
        shared = {"voila_configuration": self.voila_configuration}
        home = {"url": f"/voila/render/{HOME_PATH}", "permanent": False}
        voila = self.voila_configuration
        pictures = {"allowlist": voila.file_allowlist, "denylist": voila.file_denylist}
        token = urlencode({"token": self.identity_provider.token})
        self.invitation = browser.Invitation(f"/?{token}")
        return [
            (Foreign(), Refusal),
            self.invitation.route,
            (r"/log(?:in|out)", Locked, shared),
            (r"/voila/files/(.*)", Pictures, pictures | {"path": self.root_dir}),
            (r"/(?:voila/tree.*)?", RedirectHandler, home),
            (r"/nos\.css", Stylesheet),
            (r"/nos/(editor\.min\.js)", StaticFileHandler, {"path": f"{HERE.parent}/editor"}),
            (r"/nos/mermaid\.js", Mermaid),
            (
                r"/nos/(widgets\.js|diagrams\.js)",
                StaticFileHandler,
                {"path": f"{HERE.parent}/site/web"},
            ),
            (r"/voila/render/(.*\.md)", ManualPage, shared),
            *super().init_handlers(),
            (r"/(.*)", ManualPage, shared),
        ]

    def listen(self) -> None:
        try:
            self._listen()
            self.ioloop.start()
        except KeyboardInterrupt:
            click.echo("\nChiuso. Gli scontri in corso restano salvati.")
        finally:
            self.stop()

    def _listen(self) -> None:
        try:
            self.app.listen(self.port, ADDRESS)
        except OSError as error:
            cause = "è già occupata" if error.errno == errno.EADDRINUSE else "non è disponibile"
            raise RulesError(
                f"La porta {self.port} {cause}: forse «nos play» è già aperto. "
                "Chiudilo, oppure scegline un'altra con --port."
            ) from None
        self.ioloop = IOLoop.current()
        self.ioloop.add_callback(self.kernel_manager.fill_pool)
        url = f"http://{ADDRESS}:{self.port}{self.invitation.entrance}"
        click.echo(f"Il regolamento è aperto su {url} (Ctrl+C per chiudere).")
        if self.open_browser:
            self.invitation.open(self.port)


def serve(port: int, own_book: Path | None, open_browser: bool) -> None:
    """Serve the book until interrupted."""
    browser.declare_types()
    logging.getLogger("tornado").setLevel(logging.ERROR)  # a refusal is no news for the terminal
    os.environ["NOS_HOST"] = "voila"
    templates = str(HERE / "jupyter"), os.environ.get("JUPYTER_PATH", "")
    os.environ["JUPYTER_PATH"] = os.pathsep.join(filter(None, templates))
    app = Book(config=_config(port, open_browser, imprint(own_book)))
    app.config_file_paths = []  # a voila.json meant for another project must not change the book
    app.initialize([str(BOOK)])
    app.start()


def _prose(cell: dict[str, Any]) -> str:
    html = marks.rendered(cell["source"], edition().rules, cell.get("attachments"))
    return Headings().anchored(edition().unlinked(html, cell["metadata"]["nos_page"]))


def _shown(cell: dict[str, Any]) -> str:
    place = "nos-in-force" if cell["metadata"].get("nos_line") else "nos-live"
    return outputs.shown(cell, lambda output: _slot(output, place))


def _slot(output: dict[str, Any], place: str) -> str:
    """Where Voilà's script draws a widget."""
    kind = " nos-editor-slot" if outputs.is_editor(output) else ""
    data = htmlsafe_json_dumps(output | {"metadata": {}, "trusted": True})
    script = f'<script type="application/vnd.voila.cell-output+json">{data}</script>'
    return f'<div class="{place}{kind}">{script}</div>'


def _only_widgets(page_config: dict[str, Any], **_: Any) -> dict[str, Any]:
    """Load no extension but the widgets', and no MathJax, which comes from an outside host."""
    wanted = [each for each in page_config["federated_extensions"] if "widgets" in each["name"]]
    disabled = [*page_config.get("disabledExtensions", []), "@jupyterlab/mathjax2-extension"]
    return page_config | {"federated_extensions": wanted, "disabledExtensions": disabled}


def _let_page_stop_its_kernel(request: RequestHandler, **_: Any) -> None:
    """Reading the token sets the cookie without which a closing page's request is refused."""
    request.xsrf_token  # noqa: B018


def _config(port: int, open_browser: bool, named: dict[str, Any]) -> Config:
    config = Config()
    config.Voila.update(
        ip=ADDRESS,
        port=port,
        auto_token=True,
        open_browser=open_browser,
        log_level=logging.ERROR,
        tornado_settings={
            "ws_ping_interval": 0,  # loopback needs no keep-alive
            "websocket_max_message_size": 100 * 2**20,  # an upload too big is ours to refuse
        },
    )
    config.VoilaConfiguration.update(
        template="nos",
        allow_template_override="NO",
        allow_theme_override="NO",
        show_tracebacks=False,
        page_config_hook=_only_widgets,
        prelaunch_hook=_let_page_stop_its_kernel,
        multi_kernel_manager_class=WarmKernels,
        kernel_spec_manager_class=OwnPython,
    )
    config.VoilaExporter.filters = {
        "prose": _prose,
        "shown": _shown,
        "heading": contents.heading,
        "named": lambda key: named.get(key, ""),
    }
    config.AsyncKernelManager.client_factory = PollingClient
    config.MappingKernelManager.update(cull_idle_timeout=IDLE_SECONDS, cull_interval=60)
    # A restarted kernel has no widgets: let it die, and the page will offer a reload.
    config.KernelRestarter.restart_limit = 0
    config.VoilaExecutor.cell_error_instruction = "Questa parte della pagina non si è caricata."
    return config
