"""N17: when a creature thinks of giving up, and whether it does."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from nos_rules.dice import Roll, Source
from nos_rules.explain import (
    Basis,
    Explanation,
    Term,
    summed,
    worded_later,
)
from nos_rules.nos import rulings
from nos_rules.nos.checks import Check, ability
from nos_rules.nos.combatant import Combatant, Role, Temperament
from nos_rules.nos.settings import DEFAULT, Settings
from nos_rules.terms import Adjustment, rolled

BASE = Adjustment("base", "base_morale")


class Trigger(StrEnum):
    """A reason to test morale. Each fires once for a creature, or once for each fallen PC."""

    NEARLY_DEAD = "combatte senza compagni ed è allo stremo"
    HALF_THE_GROUP = "metà del gruppo è fuori combattimento"
    HALF_HP = "ha perso metà dei PF"
    COMRADE_DEAD = "è caduto uno del gruppo"
    PLAYER_DEAD = "è caduto un PG"
    HALF_THE_HIRELINGS = "è caduta metà degli altri gregari"


def trigger_text(trigger: Trigger, settings: Settings = DEFAULT) -> str:
    """A reason in words. The book's speak of one half and of one death; a group's may not."""
    name, text = _CHANGED_TRIGGERS.get(trigger, ("", ""))
    changed = name and settings.basis(name) in (Basis.HOUSE, Basis.EDITION)
    return text.format(getattr(settings, name)) if changed else trigger.value


_CHANGED_TRIGGERS = {
    Trigger.HALF_THE_GROUP: ("group_percent", "le perdite del gruppo arrivano al {}%"),
    Trigger.HALF_HP: ("coward_percent", "i suoi PF sono scesi al {}%"),
    Trigger.COMRADE_DEAD: ("coward_deaths", "sono caduti in {} nel gruppo"),
    Trigger.PLAYER_DEAD: ("player_deaths", "sono caduti {} PG"),
    Trigger.HALF_THE_HIRELINGS: ("hirelings_percent", "i caduti tra i gregari arrivano al {}%"),
}


@dataclass(frozen=True, kw_only=True)
class Plight:
    """How the fight is going for one creature. Its group counts the creature itself."""

    hp: int
    group: int = 1
    out: int = 0  # of the group: dead, unconscious, fled or surrendered
    dead: int = 0  # here and below, the fallen count as dead
    players_dead: int = 0
    other_hirelings: int = 0
    other_hirelings_dead: int = 0


def commander(
    who: Combatant, side: Sequence[Combatant], fighting: Sequence[Combatant]
) -> Combatant | None:
    """N17: whose CAR gives a creature its morale, among its `side` and those still `fighting`.

    A hireling has its employer's, alive or dead; anyone else a leader's, while that one fights.
    """
    if who.role == Role.HIRELING:
        named = [each for each in side if each.name == who.employer != who.name]
        chiefs = named or [each for each in side if each.role == Role.PLAYER]
    else:
        chiefs = [] if who.leader else [each for each in fighting if each.leader]
    return max(chiefs, key=lambda each: each.charisma, default=None)


def morale_score(
    who: Combatant, commander: Combatant | None = None, settings: Settings = DEFAULT
) -> Explanation:
    """N17: a creature's morale, as the `total` of an explanation.

    It is 7 + its CAR, and at least 7; or 7 + the CAR of its `commander`, which is its employer,
    or its leader while that one fights. A sheet's own `morale` stands in for 7 + its CAR, and
    for its commander's if that is lower.
    """
    base = BASE.term(settings)
    if commander:
        led = morale_of(who, base, commander_charisma(commander, settings), led=True)
        if who.morale is None or who.morale <= led.total:
            return led
    if who.morale is not None:
        return morale_of(who, printed_morale(who.morale, commander))
    return morale_of(who, base, ability("CAR", who.charisma, settings), least=base.value)


def morale_triggers(
    who: Combatant, plight: Plight, settings: Settings = DEFAULT
) -> tuple[Trigger, ...]:
    """N17: the reasons to test that hold now, one for each test. The caller drops those made."""
    hireling = who.role == Role.HIRELING
    temperament = Temperament.ORDINARY if hireling else who.temperament
    if who.role == Role.PLAYER or temperament == Temperament.BRAVE or plight.hp <= 0:
        return ()
    coward, alone = temperament == Temperament.COWARD, plight.group == 1
    due = []
    if alone and plight.hp * 100 < who.hp * settings.lone_percent:
        due.append(Trigger.NEARLY_DEAD)
    if not alone and plight.out * 100 >= plight.group * settings.group_percent:
        due.append(Trigger.HALF_THE_GROUP)
    if coward and plight.hp * 100 <= who.hp * settings.coward_percent:
        due.append(Trigger.HALF_HP)
    if coward and plight.dead >= settings.coward_deaths:
        due.append(Trigger.COMRADE_DEAD)
    if hireling:
        due += [Trigger.PLAYER_DEAD] * (plight.players_dead // settings.player_deaths)
        others, fallen = plight.other_hirelings, plight.other_hirelings_dead
        if others and fallen * 100 >= others * settings.hirelings_percent:
            due.append(Trigger.HALF_THE_HIRELINGS)
    return tuple(due)


def roll_morale(
    who: Combatant, source: Source, commander: Combatant | None = None, settings: Settings = DEFAULT
) -> Check:
    """N17: a d12 against `morale_score`. Over it, a creature flees, yields or offers a bribe.

    Returns `success`, which is to stay, and its `explanation`.
    """
    score = settings.rule(morale_score)(who, commander, settings)
    roll = source.roll(settings.morale_die, score.title)
    return morale_check(roll, score, commander, settings, stays=roll.total <= score.total)


# How the results above are put into words.


def commander_charisma(commander: Combatant, settings: Settings) -> Term:
    """The CAR that a leader or an employer lends to others."""
    return ability(f"CAR ({commander.name})", commander.charisma, settings)


def printed_morale(morale: int, commander: Combatant | None = None) -> Term:
    """The morale that a sheet gives, which beats that of its `commander` if it has one."""
    cites = (rulings.OWN_MORALE, rulings.PRINTED_STANDS) if commander else (rulings.OWN_MORALE,)
    return Term("morale", morale, "N17", Basis.STAND_IN, cites=cites)


def morale_of(
    who: Combatant, *terms: Term, least: int | None = None, led: bool = False
) -> Explanation:
    """A creature's morale, as the sum of these terms. It is `led` if they are a commander's."""
    cites = (rulings.LEADER_REPLACES,) if led else ()
    return summed(f"Morale di {who.name}", "N17", terms, *cites, least=least)


def morale_check(
    roll: Roll, score: Explanation, commander: Combatant | None, settings: Settings, *, stays: bool
) -> Check:
    """The outcome of a test of morale, with its explanation."""
    return Check(stays, _morale_words(roll, score, commander, stays, settings))


@worded_later
def _morale_words(
    roll: Roll, score: Explanation, commander: Combatant | None, stays: bool, settings: Settings
) -> Explanation:
    terms = (rolled(roll, "N17", settings.basis("morale_die")),)
    against = f"morale {score.total}"
    if commander and rulings.PRINTED_STANDS not in score.rulings:
        against += f" (al seguito di {commander.name})"
    verdict = "resta a combattere" if stays else "cede"
    cited = score.rulings + settings.cited("base_morale")
    return Explanation(score.title, "N17", terms, against, verdict, cited)
