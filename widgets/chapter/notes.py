"""What is ours about a rule, and what a group has changed in it, from where each is declared."""

from collections.abc import Sequence

from markupsafe import Markup

from nos_rules.explain import Basis, Ruling
from nos_rules.house_rules import HouseRules
from nos_rules.settings import Setting
from nos_widgets.chapter.changes import boxed, changes
from nos_widgets.games import GAMES
from nos_widgets.kit.markup import basis_class, join

KINDS = {
    Basis.READING: "Interpretazioni",
    Basis.STAND_IN: "Valori provvisori",
    Basis.RULE: "Varianti",
}
_FOLD = Markup('<details class="nos-notes"><summary>Le nostre note</summary>\n{}</details>\n')
_KIND = Markup('<p class="nos-badge {}"><b>{}</b></p>\n{}')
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
        if (found := [_REASON.format(_legible(each)) for each in _reasons(basis, rule_ids)])
    ]
    return join(boxed(own), _FOLD.format(join(*kinds)) if kinds else "")


def _reasons(basis: Basis, rule_ids: Sequence[str]) -> list[str]:
    """The decisions themselves stand in the chapter, beside their rule."""
    decisions: list[Ruling | Setting] = []
    for game in GAMES:
        decisions += [*game.rulings, *game.settings(HouseRules()).declared().values()]
    own = (each.reason for each in decisions if each.rule in rule_ids and each.basis == basis)
    return list(dict.fromkeys(filter(None, own)))


def _legible(text: str) -> Markup:
    """Notes are stored in the notebook, where an apostrophe should look like one."""
    return Markup(str(join(text)).replace("&#39;", "'"))
