"""Every interpretation and stand-in of a game, gathered from where each is declared."""

from markupsafe import Markup

from nos_rules.explain import Basis
from nos_rules.house_rules import HouseRules
from nos_widgets.chapter.blocks import Block, figure, ruling, setting, show
from nos_widgets.edition import edition
from nos_widgets.games import Game
from nos_widgets.kit import rule_link, table


def decisions(game: Game, rules: HouseRules) -> Block:
    """Rule by rule, what is ours and what a group may change, each with its reason."""
    settings, blocks = game.settings(rules), []
    for rule, title in game.titles.items():
        own = [each for each in game.rulings if each.rule == rule]
        declared = settings.declared().items()
        names = [name for name, each in declared if each.rule == rule and each.reason]
        if own or names:
            heading = Markup("<h3>{}</h3>").format(rule_link(rule, f"{rule} · {title}"))
            blocks.append(show(heading, ruling(*own), setting(settings, *names)))
    return show(*blocks)


def tally(rules: HouseRules) -> Block:
    """How many decisions of each kind each game has."""
    rows = []
    for game in edition().games:
        settings = game.settings(rules)
        kinds = [each.basis for each in game.rulings] + [*map(settings.basis, settings.declared())]
        rows.append((game.name, *map(kinds.count, (Basis.READING, Basis.STAND_IN, Basis.HOUSE))))
    return figure(table(("Gioco", "Interpretazioni", "Valori provvisori", "Della casa"), rows))
