"""The example of play of NOS: two adventurers come to free a prisoner of the goblins."""

from collections.abc import Collection, Generator, Iterator

from markupsafe import Markup

from nos_rules.core import Command, Event
from nos_rules.explain import number
from nos_rules.nos import Settings, Side, samples
from nos_rules.nos.fight import EventKind, Fight, Options, commands
from nos_rules.nos.health import Condition
from nos_rules.nos.reaction import Reaction
from nos_widgets import kit
from nos_widgets.example_of_play import ExampleOfPlay, Story

SEED = 1  # with the book's rules it has a deflection, a fall and a test of morale
PARTY = [samples.ADVENTURERS[name] for name in ("Ada", "Lapo")]
FOES = list(samples.MONSTERS["Goblin"].copies(3))
LESSONS = {
    EventKind.SURPRISE: "Chi non si accorge degli altri perde il primo minuto, o il primo round.",
    EventKind.REACTION: "Più il totale è alto, migliore è l'accoglienza.",
    EventKind.INITIATIVE: "Si agisce dal totale più alto al più basso. In questo esempio sono "
    "tutti a portata, e ognuno dichiara un attacco semplice.",
    EventKind.HIT: "Il totale arriva alla CA: il colpo va a segno.",
    EventKind.MISS: "Un colpo mancato non ha altre conseguenze.",
    EventKind.DAMAGE: "Ai danni si somma FOR e si toglie la resistenza del bersaglio.",
    EventKind.DEFLECTION: "Il colpo poteva essere l'ultimo: meglio rimetterci un oggetto.",
    EventKind.FALL: "Chi finisce i PF è moribondo, non ancora morto.",
    EventKind.MORALE: "Le perdite si fanno sentire: resta chi non supera il proprio morale.",
    EventKind.DYING: "A ogni minuto un moribondo rischia la vita.",
}
_ONE_SCENE = (
    EventKind.SURPRISE,
    EventKind.MORALE,
    EventKind.DYING,
)  # those who roll together share a scene
_OWN_SCENE = EventKind.REACTION, EventKind.ROUND, EventKind.HIT, EventKind.MISS, EventKind.END


def play(seed: int, settings: Settings) -> Iterator[Fight | str]:
    """The encounter, from the first glimpse to the bandages."""
    options = Options(distances=False, automatic=tuple(Side), real_dice=tuple(Side))
    fight = Fight.start(PARTY, FOES, seed=seed, settings=settings, options=options, begin=False)
    yield "Ada e Lapo cercano un mercante rapito. Lo trovano dietro una porta, con tre goblin."
    fight = yield from _rolled(fight, commands.Surprise())
    yield "Che intenzioni hanno i goblin? Il master tira la reazione."
    fight = yield from _rolled(fight, commands.React())
    if not _feel(fight, Reaction.HOSTILE) and not fight["Lapo"].surprised:
        yield "Lapo prova a farsi consegnare il prigioniero con le buone."
        fight = yield from _rolled(fight, commands.Talk("Lapo"))
    if _feel(fight, Reaction.FRIENDLY):
        yield "I goblin lo lasciano andare: stavolta non serve combattere."
        return
    yield "I goblin non intendono cederlo, e si viene alle mani."
    yield (fight := fight.do(commands.Begin()))
    while not fight.over:
        yield (fight := fight.do(fight.choices()[0]))
    if any(fight[who.name].health.condition == Condition.DYING for who in PARTY):
        yield "Restano i caduti della compagnia: se qualcuno è in piedi, li fascia."
        yield from _rolled(fight, commands.FirstAid())


def _rolled(fight: Fight, command: Command) -> Generator[Fight, None, Fight]:
    """A command and then each roll that it asks for, so that no step runs ahead of the story."""
    yield (fight := fight.do(command))
    while fight.question:
        yield (fight := fight.do(fight.choices()[0]))
    return fight


def _feel(fight: Fight, reaction: Reaction) -> bool:
    return any(each.reaction == reaction for each in fight.state.attitudes)


def _opens(event: Event, scene: Collection[Event]) -> bool:
    if event.kind in _ONE_SCENE:
        return all(each.kind != event.kind for each in scene)
    return (event.kind in _OWN_SCENE or _announces(event)) and not all(map(_announces, scene))


def _announces(event: Event) -> bool:
    """A round, or that some act in the same instant: it goes with what follows."""
    return event.kind == EventKind.ROUND or (
        event.kind == EventKind.INITIATIVE and event.value is None
    )


def _board(fight: Fight) -> Markup:
    rows = (
        (who.name, f"{number(who.health.hp)} su {who.sheet.hp}", ", ".join(fight.status(who.name)))
        for who in fight.fighters
    )
    return kit.table(("Chi", "PF", "Stato"), rows)


STORY = Story("nos", "Il mercante rapito", play, _opens, LESSONS, _board)


def example_of_play(settings: Settings | None = None) -> ExampleOfPlay:
    """The encounter, a scene at a time."""
    return ExampleOfPlay(STORY, SEED, settings)
