"""A Markdown cell gives what JupyterLab shows."""

import pytest
from bs4 import BeautifulSoup

from nos_widgets import commonmark
from nos_widgets.chapter.headings import Headings
from nos_widgets.hosts import outputs
from nos_widgets.hosts.site import links


def texts(markdown, css):
    found = BeautifulSoup(commonmark.to_html(markdown), "html.parser").select(css)
    return [" ".join(each.get_text().split()) for each in found]


@pytest.mark.parametrize(
    ("markdown", "css", "expected"),
    [
        ("Porta:\n- torce\n  - di resina", "p + ul > li > ul > li", ["di resina"]),
        (r"Vale $p = \frac{a}{b}$.", "p > math[display=inline] mfrac mi", ["a", "b"]),
        ("Così:\n$$a_1 * b_2 * c$$", "math[display=block] msub", ["a1", "b2"]),
        ("$$\n\\begin{aligned}a&=1\\\\b&=2\\end{aligned}\n$$", "mtr", ["a=1", "b=2"]),
        ("\\begin{align*}\na&=1\n\\end{align*}", "mtr", ["a=1"]),
        (r"$\text{<b>PF}$", "mtext", ["<b>PF"]),
        (r"$\left( <a>$", "code.nos-problem", [r"\left( <a>"]),
        (r"Costa 5\$ o `$a$`.", "p", ["Costa 5$ o $a$."]),
        ("$3{,}5$", "mtext", [","]),
        ("~~no~~ sì", "s", ["no"]),
        (
            "Su https://example.org/a_b.",
            "a[href='https://example.org/a_b']",
            ["https://example.org/a_b"],
        ),
        ("- [x] sì\n- [ ] no", "li:has(input[checked])", ["sì"]),
        ("```mermaid\nA --> <B>\n```", "pre.nos-diagram", ["A --> <B>"]),
        ("```python\nif a: ...\n```", "pre .k", ["if"]),
        ("```ignoto\n<a>\n```", "pre > code", ["<a>"]),
        ("> uno\n\n> due", "blockquote", ["uno", "due"]),
    ],
)
def test_what_is_written_is_shown(markdown, css, expected):
    assert texts(markdown, css) == expected


def test_pasted_pictures_are_in_the_page():
    pasted = {"la mappa.png": {"image/png": ["QU", "JD\n"]}, "a.svg": {"image/svg+xml": "<svg/>"}}
    text = '![](attachment:la%20mappa.png) <img width=9 src="attachment:a.svg"> ![](b.png)'
    page = BeautifulSoup(commonmark.to_html(text, pasted), "html.parser")
    assert [each["src"] for each in page("img")] == [
        "data:image/png;base64,QUJD",
        "data:image/svg+xml;base64,PHN2Zy8+",
        "b.png",
    ]


def test_a_heading_has_the_sites_anchor_and_jupyterlabs():
    headings = Headings(permalinks=True)
    html = headings.anchored(commonmark.to_html('## Più `luce` <a id="c01"></a>\n## più luce'))
    page = BeautifulSoup(html, "html.parser")
    anchors = ["piu-luce", "Più-luce", "c01", "piu-luce_1", "più-luce"]
    assert [each["id"] for each in page.select("[id]")] == anchors
    assert [each["href"] for each in page.select(".headerlink")] == ["#c01", "#piu-luce_1"]
    assert [each["name"] for each in headings.found] == ["Più luce", "più luce"]


def test_a_link_to_a_notebook_leads_to_its_page():
    pages = {"nos/a.ipynb": "nos/a.html", "però.md": "per%C3%B2.html"}
    html = commonmark.to_html("[1](a.ipynb#n1) [2](../però.md) [3](b.ipynb) `<a href='a.ipynb'>`")
    page = BeautifulSoup(links.to_pages(html, "nos/c.ipynb", pages), "html.parser")
    assert [each["href"] for each in page("a")] == ["a.html#n1", "../per%C3%B2.html", "b.ipynb"]
    assert "a.ipynb" in page.code.text


def test_a_cells_formula_is_set():
    result = {"output_type": "execute_result", "data": {"text/latex": "$x^2$", "text/plain": "x"}}
    assert "<msup>" in outputs.shown({"source": "", "outputs": [result]}, str)
