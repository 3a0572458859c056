"""An attack as HTML: each blow's values for the game's panel, their items, and the chat line."""

from collections.abc import Iterable

from markupsafe import Markup

from nos_rules.explain import Basis, Explanation, Ruling, Term, number, signed
from nos_rules.hell_dawn import Attack, Blow, Settings, blows, chat_line, rulings
from nos_rules.hell_dawn.firearms import is_close
from nos_rules.hell_dawn.strike import hit_chance
from nos_widgets.kit import badge, join, note, percent, rule_link
from nos_widgets.kit.markup import basis_class, details

# No round trip to Python: a browser allows copying only within the click itself.
_COPY = (
    "getSelection().selectAllChildren(this.previousSibling);"
    "this.textContent=document.execCommand('copy')?'Copiata':'Copiala a mano'"
)
_COPY_VALUE = (
    "getSelection().selectAllChildren(this.firstChild);"
    "this.classList.toggle('nos-copied',document.execCommand('copy'))"
)


def copyable(line: str, label: str = "Copia") -> Markup:
    """A line of text, with a button that copies it."""
    return Markup(
        '<div class="nos-chat-line"><p>{}</p>'
        '<button type="button" class="jupyter-button" onclick="{}">{}</button></div>'
    ).format(line, _COPY, label)


def rests_on(cited: Iterable[Ruling]) -> Markup:
    """The decisions of ours behind a result, folded under their badges."""
    once = list(dict.fromkeys(cited))
    kinds = Markup(" ").join(badge(b) for b in Basis if any(each.basis is b for each in once))
    line = Markup("<p>{} {} <em>{}</em> {}</p>")
    lines = (line.format(badge(r.basis), r.text, r.reason, rule_link(r.rule)) for r in once)
    return details(join("Su che cosa si regge: ", kinds), join(*lines)) if once else Markup()


def provisional(text: object) -> Markup:
    """A line whose numbers rest on the stand-in base system."""
    return note(join(badge(Basis.STAND_IN), " ", text))


def values_view(side: str, values: dict[str, int]) -> Markup:
    """One side's values for the game's panel."""
    field = Markup(
        '<button type="button" class="nos-value" onclick="{}"><b>{}</b><span>{}</span></button>'
    )
    fields = (field.format(_COPY_VALUE, value, name) for name, value in values.items())
    return join(note(side), Markup('<div class="nos-values">{}</div>').format(join(*fields)))


def panel_view(blow: Blow, titled: bool) -> Markup:
    """A blow's values in the order of the game's panel. A tap on a number copies it."""
    sides = {"Chi attacca": blow.panel.attacker, "Chi si difende": blow.panel.defender}
    parts = [Markup("<p><b>{}</b></p>").format(blow.title)] * titled
    parts += (values_view(side, values) for side, values in sides.items())
    unknown = rests_on([rulings.WEAPON_VALUES] * (rulings.WEAPON_VALUES in blow.rulings))
    return Markup('<div class="nos-blow">{}</div>').format(
        join(*parts, *map(_gloom, blow.gloom), unknown)
    )


def attack_view(attack: Attack, settings: Settings) -> Markup:
    """Each blow with its items, then the lines to copy."""
    each = blows(attack, settings)
    cited = [r for blow in each for r in blow.rulings if r is not rulings.WEAPON_VALUES]
    cited += [rulings.DARKNESS] * bool(each[0].gloom)
    panels = " | ".join(f"{blow.title}. " * (len(each) > 1) + str(blow.panel) for blow in each)
    chances = ", ".join(percent(hit_chance(blow, settings)) for blow in each)
    return join(
        *(join(panel_view(blow, titled=len(each) > 1), _sums(blow)) for blow in each),
        _up_close(attack, settings),
        _if_unseen(attack),
        rests_on(cited),
        copyable(panels, "Copia i valori"),
        copyable(chat_line(attack, settings), "Copia la riga"),
        provisional(f"Probabilità di colpire con la nostra formula: {chances}."),
        rests_on([rulings.HIT]),
    )


def _sums(blow: Blow) -> Markup:
    return sums_view(blow.ac, *[blow.strength, blow.penetration] * blow.harms, blow.defence)


def sums_view(ac: Explanation, *others: Explanation) -> Markup:
    """The items of the AC, and of each other value that has any."""
    shown = [
        ac,
        *(each for each in others if len(each.terms) > 1 or each.terms[0].rule != "H01"),
    ]
    return Markup('<div class="nos-items">{}</div>').format(join(*map(_items, shown)))


def _items(result: Explanation) -> Markup:
    first, *rest = result.terms
    values = number(first.value), *(result.total if t.limit else signed(t.value) for t in rest)
    lines = map(_item, result.terms, values)
    return Markup('<div><p class="nos-note">{}</p>{}</div>').format(result.title, join(*lines))


def _item(term: Term, value: object) -> Markup:
    return Markup(
        '<p class="nos-item"><span class="nos-term {}" title="{}">{}</span> <b>{}</b> {}</p>'
    ).format(basis_class(term.basis), term.basis, term.label, value, rule_link(term.rule))


def _gloom(term: Term) -> Markup:
    text = (
        f"{term.label.capitalize()}: {signed(term.value)} al risultato di ogni dado, non all'AC. "
    )
    return Markup("<p>{}</p>").format(join(text, rule_link(term.rule)))


def _up_close(attack: Attack, settings: Settings) -> Markup:
    """Say why a penalty that a player expects is not in the list."""
    hasty = attack.hasty or attack.moving
    if not (hasty and any(is_close(each.distance, settings) for each in attack.targets)):
        return Markup()
    text = f"Entro {settings.close_metres} m la mira sommaria non costa nulla. "
    return note(join(text, rule_link("H21")))


def _if_unseen(attack: Attack) -> Markup:
    text = "Questi valori valgono se prima chi attacca vince il tiro di furtività. "
    unaware = any(each.unaware for each in attack.targets)
    return note(join(text, rule_link("H04"))) if unaware else Markup()
