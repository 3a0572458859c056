"""What is ours about a rule, and what a group has changed in it, from where each is declared."""

from collections.abc import Iterator, Sequence

from markupsafe import Markup, escape

from nos_rules.explain import Basis, Ruling
from nos_rules.house_rules import HouseRules
from nos_rules.settings import Setting
from nos_widgets.games import GAMES, Game
from nos_widgets.kit.markup import basis_class, join

KINDS = {
    Basis.READING: "Interpretazioni",
    Basis.STAND_IN: "Valori provvisori",
    Basis.RULE: "Varianti",
}
_FOLD = Markup('<details class="nos-notes"><summary>Le nostre note</summary>\n{}</details>\n')
_KIND = Markup('<p class="nos-badge {}"><b>{}</b></p>\n{}')
_NOTE = Markup("<p>{} <em>{}</em></p>\n")
_REASON = Markup("<p>{}</p>\n")
_CHANGED = Markup(
    '<blockquote class="nos-block nos-house"><p class="nos-label">Regola della casa</p>{}'
    "</blockquote>\n"
)


def notes(rule_ids: Sequence[str], rules: HouseRules) -> Markup:
    """The house rules in plain sight, then one fold for our notes."""
    changed = [stated(each, value) for each, value in changes(rules) if each.rule in rule_ids]
    shown = [_CHANGED.format(join(*map(Markup("<p>{}</p>").format, changed)))] if changed else []
    kinds = [
        _KIND.format(basis_class(basis), title, join(*found))
        for basis, title in KINDS.items()
        if (found := list(_notes(basis, rule_ids)))
    ]
    return join(*shown, _FOLD.format(join(*kinds)) if kinds else "")


def changes(rules: HouseRules) -> Iterator[tuple[Setting, int | str]]:
    """Each setting that these house rules move from its default, with its value."""
    for game in GAMES:
        settings = game.settings(rules)
        for name, declared in settings.declared().items():
            if (value := getattr(settings, name)) != declared.default:
                yield declared, value


def stated(declared: Setting, value: int | str) -> Markup:
    """A setting and its value, with the default or the alternatives."""
    if declared.phrases:
        return escape(declared.sentence(value))
    aside, spoken = "", declared.spoken
    if value != declared.default:
        aside = f" (invece di {spoken(declared.default)})"
    elif isinstance(declared.choices, tuple):
        aside = f" (in alternativa: {', '.join(spoken(c) for c in declared.choices if c != value)})"
    return Markup("{}: <strong>{}</strong>{}.").format(declared.label, spoken(value), aside)


def _notes(basis: Basis, rule_ids: Sequence[str]) -> Iterator[Markup]:
    for game in GAMES:
        if game.states_decisions:
            yield from map(_REASON.format, map(_legible, _reasons(game, basis, rule_ids)))
            continue
        for ruling in game.rulings:
            if ruling.rule in rule_ids and ruling.basis == basis:
                yield _NOTE.format(_legible(ruling.text), _legible(ruling.reason))
        by_reason: dict[str, list[Markup]] = {}
        for each in game.settings(HouseRules()).declared().values():
            if each.rule in rule_ids and each.basis == basis and each.reason:
                by_reason.setdefault(each.reason, []).append(_legible(stated(each, each.default)))
        for reason, group in by_reason.items():
            yield _NOTE.format(Markup(" ").join(group), _legible(reason))


def _reasons(game: Game, basis: Basis, rule_ids: Sequence[str]) -> list[str]:
    settings = game.settings(HouseRules()).declared().values()
    decisions: list[Ruling | Setting] = [*game.rulings, *settings]
    own = (each.reason for each in decisions if each.rule in rule_ids and each.basis == basis)
    return list(dict.fromkeys(filter(None, own)))


def _legible(text: str) -> Markup:
    """Notes are stored in the notebook, where an apostrophe should look like one."""
    return Markup(str(join(text)).replace("&#39;", "'"))
