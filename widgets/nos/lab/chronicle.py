"""A sample fight, to be read blow by blow."""

from markupsafe import Markup

from nos_rules.explain import Explanation
from nos_rules.nos import Side
from nos_rules.nos.fight import EventKind, Phase, Played
from nos_widgets import kit
from nos_widgets.kit.comparison import headline
from nos_widgets.kit.markup import details


def chronicle(played: Played) -> Markup:
    """A fight blow by blow, a fold for each round."""
    rounds: list[tuple[str, list[Explanation]]] = []
    for event in played.events:
        if event.kind == EventKind.ROUND:
            rounds.append((event.explanation.title, []))
        elif rounds:
            rounds[-1][1].append(event.explanation)
    fight = played.fight
    if fight.phase == Phase.ROUNDS:
        ending = f"Al round {fight.round} si combatte ancora: il racconto si ferma qui."
    else:
        who = {Side.PARTY: "vince la compagnia", Side.FOES: "vincono gli avversari"}
        result = who[fight.winner] if fight.winner else "non resta nessuno a combattere"
        ending = f"Al round {fight.round} {result}."
    folds = (details(title, kit.explained(*told)) for title, told in rounds[: fight.round])
    return kit.join(
        headline(ending),
        kit.note("Apri un round per leggerlo colpo per colpo."),
        Markup('<div class="nos-chronicle">{}</div>').format(kit.join(*folds)),
    )
