"""Results as HTML. All of it goes through `Markup`, so a user's text stays text."""

import re
from collections.abc import Iterable, Sequence
from fractions import Fraction

from markupsafe import Markup, escape

from nos_rules.errors import inert
from nos_rules.explain import Basis, Explanation, Ruling, Term, number
from nos_widgets.contents import RULE_PAGES, rule_url

Chance = Fraction | float

_RIGHT_TO_LEFT = (
    "[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff]"
)
_RIGHT_TO_LEFT_WORDS = re.compile(f"{_RIGHT_TO_LEFT}+(?: {_RIGHT_TO_LEFT}+)*")


def isolated(text: str) -> str:
    """The text, in which no name can reverse or reorder our words around it.

    Names arrive inside finished sentences, from old saves too, so the whole text is treated.
    """
    plain = inert(str(text))
    return _RIGHT_TO_LEFT_WORDS.sub("\u2068\\g<0>\u2069", plain)


def decimal(value: Chance, places: int = 2) -> str:
    """A number as Italians write it, without useless zeros: 3,25 or 4."""
    text = f"{float(value) * (1 + 1e-12):.{places}f}"  # halves round up, as people expect
    text = text.rstrip("0").rstrip(".") if places else text
    return "0" if text == "-0" else text.replace(".", ",").replace("-", "−")


def percent(chance: Chance, places: int = 1) -> str:
    """A chance such as 12,5%. Only the impossible reads 0%, and only the certain 100%."""
    least, share = 10**-places, float(chance) * 100
    if share < least and chance > 0:
        return f"<{decimal(least, places)}%"
    if share > 100 - least and chance < 1:
        return f">{decimal(100 - least, places)}%"
    return f"{decimal(chance * 100, places)}%"


def interval(low: Chance, high: Chance) -> str:
    """A range of chances: «da 10% a 12,5%», or «oltre 99,9%» where both ends would read alike."""
    if percent(low).startswith(">"):
        return f"oltre {percent(low)[1:]}"
    if percent(high).startswith("<"):
        return f"meno di {percent(high)[1:]}"
    return f"da {percent(low)} a {percent(high)}"


def join(*parts: object) -> Markup:
    """Pieces of HTML, one after another. Whatever is not `Markup` is escaped."""
    return Markup().join(parts)  # type: ignore[arg-type]


def note(text: object) -> Markup:
    """A quiet line of text."""
    return Markup('<p class="nos-note">{}</p>').format(text)


def problem(text: object) -> Markup:
    """A refusal."""
    return Markup('<p class="nos-problem" role="alert">{}</p>').format(text)


def basis_class(basis: Basis) -> str:
    """The CSS class that tells one kind of statement from another."""
    return f"nos-{basis.name.lower().replace('_', '-')}"


def badge(basis: Basis) -> Markup:
    """The label of a kind of statement."""
    return Markup('<span class="nos-badge {}">{}</span>').format(
        basis_class(basis), basis.capitalize()
    )


def rule_link(rule: str, text: object = "") -> Markup:
    """A link to a rule. It opens beside the page, so that a widget keeps what was typed in it."""
    if rule not in RULE_PAGES:
        return join(text or rule)
    link = Markup('<a class="nos-link" href="{}" target="_blank" rel="noopener">{}</a>')
    return link.format(rule_url(rule), text or rule)


def figures(*pairs: tuple[str, object]) -> Markup:
    """A few headline numbers, each with its label."""
    item = Markup("<div><dt>{}</dt><dd>{}</dd></div>")
    return Markup('<dl class="nos-figures">{}</dl>').format(join(*(item.format(*p) for p in pairs)))


def table(
    header: Sequence[object], rows: Iterable[Sequence[object]], caption: str = "", marked: int = -1
) -> Markup:
    """A table whose first column names its rows. The row at index `marked` stands out."""
    head = join(*(Markup('<th scope="col">{}</th>').format(cell) for cell in header))
    body = join(*(_table_row(cells, at == marked) for at, cells in enumerate(rows)))
    title = Markup("<caption>{}</caption>").format(caption) if caption else ""
    return Markup(
        '<div class="nos-table" tabindex="0"><table class="nos-grid">'
        "{}<thead><tr>{}</tr></thead><tbody>{}</tbody></table></div>"
    ).format(title, head, body)


def _table_row(cells: Sequence[object], marked: bool) -> Markup:
    name, *rest = (escape(number(cell) if isinstance(cell, int) else cell) for cell in cells)
    data = "".join(f"<td>{cell}</td>" for cell in rest)  # `Markup.format` is far slower
    kind = ' class="nos-marked"' if marked else ""
    return Markup(f'<tr{kind}><th scope="row">{name}</th>{data}</tr>')


def details(summary: object, body: object) -> Markup:
    """Something folded away, one click from the reader."""
    return Markup('<details class="nos-details"><summary>{}</summary>{}</details>').format(
        summary, body
    )


def explained(*explanations: Explanation) -> Markup:
    """Explained results: each sum with its verdict, and what in it is ours, not the authors'."""
    return join(*map(_explained, explanations))


def _explained(result: Explanation) -> Markup:
    verdict = Markup("<strong>{}</strong>").format(result.verdict) if result.verdict else ""
    line = Markup(": ").join(part for part in (_sum(result), verdict) if part)
    return Markup(
        '<div class="nos-explained"><p class="nos-explained-title">{} {}</p>'
        '<p class="nos-sum">{}</p>{}</div>'
    ).format(result.title, rule_link(result.rule), line, _ours(result))


def _sum(result: Explanation) -> Markup:
    if not result.terms:
        return Markup()
    pieces = [_term(term, text) for term, text in zip(result.terms, result.term_texts, strict=True)]
    return Markup(" ").join([*pieces, *result.closing_texts])


def _term(term: Term, text: str) -> Markup:
    return Markup('<span class="nos-term {}" title="{}, {}">{}</span>').format(
        basis_class(term.basis), term.rule, term.basis, text
    )


def _ours(result: Explanation) -> Markup:
    """The marked terms and the rulings that the result rests on. Only a house rule is in sight."""
    marked = [term for term in result.terms if term.basis != Basis.RULE]
    if not marked and not result.rulings:
        return Markup()
    line = Markup("<p>{} {}: vedi {}.</p>")
    terms = (line.format(badge(t.basis), t.label, rule_link(t.rule)) for t in marked)
    kinds = {term.basis for term in marked} | {ruling.basis for ruling in result.rulings}
    house = _key(Basis.HOUSE, marked) if Basis.HOUSE in kinds else ""
    return join(house, details("note", join(*terms, *map(_ruling, result.rulings))))


def _key(basis: Basis, terms: Sequence[Term]) -> Markup:
    """A badge that names its terms, lest the whole result seem to be changed."""
    labels = ", ".join(term.label for term in terms if term.basis == basis)
    return note(join(badge(basis), f": {labels}" if labels else ""))


def _ruling(ruling: Ruling) -> Markup:
    return Markup("<p>{} {} <em>{}</em></p>").format(
        badge(ruling.basis), ruling.text, ruling.reason
    )
