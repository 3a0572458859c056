"""N17: when a creature thinks of giving up, and whether it does."""

from dataclasses import dataclass
from enum import StrEnum

from nos_rules.dice import Source
from nos_rules.explain import Explanation, Term, at_least, nonzero
from nos_rules.nos import rulings
from nos_rules.nos.checks import Check, ability, die
from nos_rules.nos.combatant import Combatant, Role, Temperament
from nos_rules.nos.settings import DEFAULT, Settings

BASE_MORALE = 7
MORALE_DIE = "d12"
LONE_PERCENT = 10


class Trigger(StrEnum):
    """A reason to test morale. Each fires once for a creature."""

    NEARLY_DEAD = "combatte senza compagni ed è allo stremo"
    HALF_THE_GROUP = "metà del gruppo è fuori combattimento"
    HALF_HP = "ha perso metà dei PF"
    COMRADE_DEAD = "è morto uno del gruppo"
    PLAYER_DEAD = "è morto un PG"
    HALF_THE_HIRELINGS = "è morta metà degli altri gregari"


@dataclass(frozen=True, kw_only=True)
class Plight:
    """How the fight is going for one creature. Its group counts the creature itself."""

    hp: int
    group: int = 1
    out: int = 0  # of the group: dead, unconscious, fled or surrendered
    dead: int = 0
    players_dead: int = 0
    other_hirelings: int = 0
    other_hirelings_dead: int = 0


def morale_score(
    who: Combatant, commander: Combatant | None = None, settings: Settings = DEFAULT
) -> Explanation:
    """N17: a creature's morale, as the `total` of an explanation.

    It is 7 + its CAR, and at least 7; or 7 + the CAR of its `commander`, which is its leader or
    employer for as long as that one fights.
    """
    title, base = f"Morale di {who.name}", Term("base", BASE_MORALE, "N17")
    if commander:
        borrowed = ability(f"CAR di {commander.name}", commander.charisma, settings)
        cited = (rulings.LEADER_REPLACES,)
        return Explanation(title, "N17", (base, *nonzero(borrowed)), rulings=cited)
    own = base, *nonzero(ability("CAR", who.charisma, settings))
    return Explanation(title, "N17", at_least(BASE_MORALE, own, "N17"))


def morale_triggers(who: Combatant, plight: Plight) -> tuple[Trigger, ...]:
    """N17: the reasons to test that hold now. The caller leaves out those already tested."""
    hireling = who.role == Role.HIRELING
    temperament = Temperament.ORDINARY if hireling else who.temperament
    if who.role == Role.PLAYER or temperament == Temperament.BRAVE or plight.hp <= 0:
        return ()
    coward, alone = temperament == Temperament.COWARD, plight.group == 1
    others, others_dead = plight.other_hirelings, plight.other_hirelings_dead
    holds = {
        Trigger.NEARLY_DEAD: alone and plight.hp * 100 < who.hp * LONE_PERCENT,
        Trigger.HALF_THE_GROUP: not alone and plight.out * 2 >= plight.group,
        Trigger.HALF_HP: coward and plight.hp * 2 <= who.hp,
        Trigger.COMRADE_DEAD: coward and plight.dead > 0,
        Trigger.PLAYER_DEAD: hireling and plight.players_dead > 0,
        Trigger.HALF_THE_HIRELINGS: hireling and others > 0 and others_dead * 2 >= others,
    }
    return tuple(trigger for trigger, held in holds.items() if held)


def roll_morale(
    who: Combatant, source: Source, commander: Combatant | None = None, settings: Settings = DEFAULT
) -> Check:
    """N17: a d12 against `morale_score`. Over it, a creature flees, yields or offers a bribe.

    Returns `success`, which is to stay, and its `explanation`.
    """
    score = morale_score(who, commander, settings)
    rolled = die(source, MORALE_DIE, score.title, "N17")
    stays = rolled.value <= score.total
    against = f"morale {score.total}" + (f" (da {commander.name})" if commander else "")
    verdict = "resta a combattere" if stays else "cede"
    return Check(stays, Explanation(score.title, "N17", (rolled,), against, verdict, score.rulings))
