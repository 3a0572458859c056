"""What is ours about a rule, and what a group has changed in it, from where each is declared."""

from collections.abc import Iterator, Sequence

from markupsafe import Markup

from nos_rules.explain import Basis, Ruling
from nos_rules.house_rules import HouseRules
from nos_rules.settings import Setting
from nos_widgets.chapter.changes import boxed, changes, stated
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


def notes(rule_ids: Sequence[str], rules: HouseRules) -> Markup:
    """All that departs from the book in plain sight, then one fold for our notes."""
    own = [
        each
        for each in changes(rules)
        if each.rule in rule_ids or (each.game in rule_ids and not each.is_number)
    ]
    kinds = [
        _KIND.format(basis_class(basis), title, join(*found))
        for basis, title in KINDS.items()
        if (found := list(_notes(basis, rule_ids, rules)))
    ]
    return join(boxed(own), _FOLD.format(join(*kinds)) if kinds else "")


def _notes(basis: Basis, rule_ids: Sequence[str], rules: HouseRules) -> Iterator[Markup]:
    for game in GAMES:
        if game.states_decisions:
            yield from map(_REASON.format, map(_legible, _reasons(game, basis, rule_ids)))
            continue
        for ruling in game.rulings:
            if ruling.rule in rule_ids and ruling.basis == basis:
                yield _NOTE.format(_legible(ruling.text), _legible(ruling.reason))
        by_reason: dict[str, list[Markup]] = {}
        settings = game.settings(rules)
        for name, each in settings.declared().items():
            if each.rule in rule_ids and settings.basis(name) == basis and each.reason:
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
