"""What is asked of every page of the site: a widget that answers, and nothing that shuts out."""
# ruff: noqa: E501

from functools import cache
from pathlib import Path

from playwright.sync_api import Locator, Page

from nos_widgets.hosts.site import cache as site_cache
from nos_widgets.hosts.site import runtime

AXE = "axe-core@4.14.1"

# Only Python changes what an HTML widget shows, so a change there is its answer.
_WORK_A_CONTROL = """async (widget) => {
    const shown = () => [...widget.querySelectorAll(".widget-html-content")].map(e => e.innerHTML).join();
    const usable = selector => [...widget.querySelectorAll(selector)]
        .filter(e => e.checkVisibility() && !e.matches(":disabled"));
    const before = shown();
    for (const control of [
        ...usable(".nos-primary"), ...usable("[role=slider]"), ...usable("input[type=checkbox]"), ...usable("select"),
        ...usable("button:not(.widget-upload, .mod-active, .nos-number > :first-child)"),
        ...usable(".nos-number > button:first-child").flatMap(less => [less, less, less]),
    ]) {
        if (control.matches("select")) {
            control.selectedIndex = (control.selectedIndex + 1) % control.length;
            control.dispatchEvent(new Event("change", {bubbles: true}));
        } else if (control.matches("[role=slider]")) {
            const key = +control.ariaValueNow < +control.ariaValueMax ? "End" : "Home";
            control.dispatchEvent(new KeyboardEvent("keydown", {key}));
        } else control.click();
        for (let wait = 0; wait < 100; wait++) {
            await new Promise(end => setTimeout(end, 20));
            if (shown() !== before) return true;
        }
    }
    return false;
}"""
_SMALL_CONTROLS = """() => [...document.querySelectorAll(".nos-live :is(button, select, input, textarea)")]
    .filter(e => e.checkVisibility())
    .map(e => e.matches("[type=checkbox], [type=radio]") ? e.closest("label") ?? e : e)
    .filter(e => Math.min(e.offsetWidth, e.offsetHeight) < 40)
    .map(e => `${e.offsetWidth}x${e.offsetHeight} ${e.outerHTML.slice(0, 150)}`)"""
# Contrast is slow to judge, so a text stands for all later ones of the same look and background.
_SERIOUS = """async () => {
    const serious = async (...given) => (await axe.run(...given)).violations
        .filter(v => ["serious", "critical"].includes(v.impact))
        .flatMap(v => v.nodes.slice(0, 3).map(n => `${v.id}: ${n.html.slice(0, 200)} ${n.any[0]?.message}`));
    window.judged ??= new Set();
    const newLooks = () => {
        const behind = new Map();
        return [...document.querySelectorAll("*")].filter(e => {
            if (!e.checkVisibility()) return false;
            const s = getComputedStyle(e), own = `${s.backgroundColor} ${s.backgroundImage} ${s.opacity}`;
            behind.set(e, (behind.get(e.parentElement) ?? "") + (own === "rgba(0, 0, 0, 0) none 1" ? "" : own));
            if (!e.value && ![...e.childNodes].some(n => n.nodeType === Node.TEXT_NODE && n.data.trim())) return false;
            const around = e.matches("a") && getComputedStyle(e.parentElement).color + s.textDecoration;
            const look = `${[e.tagName, e.disabled, s.color, s.font, s.visibility, behind.get(e), around]}`;
            return !judged.has(look) && judged.add(look);
        });
    };
    const resultTypes = ["violations"], runOnly = ["color-contrast", "link-in-text-block"];
    const rules = Object.fromEntries(runOnly.map(id => [id, {enabled: false}]));
    const found = await serious({resultTypes, rules});
    for (const scheme of ["default", "slate"]) {
        document.body.dataset.mdColorScheme = scheme;
        const texts = newLooks();
        if (texts.length) found.push(...await serious(texts, {resultTypes, runOnly}));
    }
    return found;
}"""
_OPEN_FOLDS = """async () => {
    const closed = () => [...document.querySelectorAll(".nos-fold-toggle:not(.mod-active)")]
        .filter(toggle => toggle.checkVisibility());
    for (let toggles; (toggles = closed()).length; ) {
        toggles.forEach(toggle => toggle.click());
        for (let wait = 0; toggles.some(toggle => toggle.isConnected && !toggle.nextElementSibling); wait++) {
            if (wait > 4500) throw new Error("A section does not open");
            await new Promise(end => setTimeout(end, 20));
        }
    }
}"""


def answers(widget: Locator) -> bool:
    """Work a widget's controls one by one, until Python changes what it shows."""
    return bool(widget.evaluate(_WORK_A_CONTROL))


def open_folds(page: Page) -> None:
    """Open every section of every widget, and the sections inside those."""
    page.evaluate(_OPEN_FOLDS)


def barriers(page: Page) -> list[str]:
    """What axe-core finds serious in either theme, small controls, and sideways scrolling."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(_axe())
    found = page.evaluate(_SERIOUS) + page.evaluate(_SMALL_CONTROLS)
    # The theme hides overflow, so the page's own width would tell nothing.
    extra = page.evaluate("""() => {
        const article = document.querySelector("article");
        return article.getBoundingClientRect().left + article.scrollWidth - innerWidth;
    }""")
    return found + ([f"{extra} px too wide"] if extra > 0 else [])


@cache
def _axe() -> str:
    def install(folder: Path) -> None:
        runtime.run("npm", "install", "--ignore-scripts", "--no-audit", "--prefix", folder, AXE)

    folder = site_cache.entry("npm", lambda: AXE, install)
    return (folder / "node_modules/axe-core/axe.min.js").read_text("utf-8")
