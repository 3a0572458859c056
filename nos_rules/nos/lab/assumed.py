"""The tactics that a simulation assumes, in words: a verdict holds only for those."""

from collections.abc import Iterable, Iterator, Sequence

from nos_rules.errors import quoted
from nos_rules.explain import listed
from nos_rules.nos.combatant import Combatant, Side
from nos_rules.nos.equipment import Item, Weapon
from nos_rules.nos.lab.encounter import Encounter
from nos_rules.nos.lab.handled import uses_supplies
from nos_rules.nos.spells import Spell
from nos_rules.nos.supplies import counted_supplies
from nos_rules.nos.tactics import Deflecting, Tactics, Targeting, has_means

MAX_NAMED = 4
TARGETS = {
    Targeting.RANDOM: "su un nemico a caso",
    Targeting.WEAKEST: "sul nemico più debole",
    Targeting.DANGEROUS: "sul nemico più pericoloso",
}
DEFLECTIONS = {
    Deflecting.NEVER: "senza mai deflettere",
    Deflecting.IN_DANGER: "deflettendo quando si rischia di cadere",
    Deflecting.ALWAYS: "deflettendo appena possibile",
}


def told(encounters: Sequence[Encounter]) -> str:
    """How both sides fight in some encounters with one party."""
    first = encounters[0]
    party, foes = _side(encounters[:1], Side.PARTY), _side(encounters, Side.FOES)
    sentences = [f"Tattica della compagnia: {party}.", f"Degli avversari: {foes}."]
    if actions := [quoted(each.label) for each in first.settings.actions]:
        sentences.append(
            f"Azioni aggiunte, quando il giocatore automatico le preferisce: {listed(actions)}."
        )
    if not first.morale:
        sentences.append("Nessuno tira il morale.")
    sheets = [who for each in encounters for side in Side for who in each.members(side)]
    if not any(map(uses_supplies, sheets)):
        return " ".join([*sentences, "Niente incantesimi né pozioni, e i PG non si ritirano."])
    return " ".join([*sentences, *_supplies(sheets, len(encounters) > 1), "I PG non si ritirano."])


def _supplies(sheets: Sequence[Combatant], pauses: bool) -> Iterator[str]:
    """What `tactics` does with what these sheets have."""
    if any(map(has_means, sheets)):
        also = ", anche tra un incontro e l'altro" if pauses else ""
        yield (
            "Incantesimi e pozioni seguono una tattica nostra: chi ha una cura la dà al più ferito "
            f"tra chi ha metà dei PF o meno{also}; altrimenti usa ciò che rende inerme un nemico, "
            "o che ha dadi di danno migliori della sua arma. Gli altri effetti non si usano."
        )
    held: list[Spell | Item] = [spell for who in sheets for spell in who.spells]
    held += [item for who in sheets for item in who.items]
    if endless := [quoted(each.name) for each in held if each.effect and each.left is None]:
        yield f"Non finisce mai ciò che la scheda non conta: {_some(endless)}."
    if any(isinstance(each, Weapon) for who in sheets for each in counted_supplies(who)):
        yield "Chi finisce le munizioni cambia arma."


def _side(encounters: Iterable[Encounter], side: Side) -> str:
    """The commonest way first; then who does otherwise."""
    names: dict[str, list[str]] = {}
    for each in encounters:
        for who, tactics in zip(each.members(side), each.tactics_of(side), strict=True):
            names.setdefault(_way(tactics), []).append(who.name)
    usual, *others = sorted(names, key=lambda way: -len(names[way]))
    return "; ".join([usual, *(f"per {_some(names[way])}, {way}" for way in others)])


def _some(names: list[str]) -> str:
    distinct = list(dict.fromkeys(names))
    return listed(distinct[:MAX_NAMED] + ["altri"] * (len(distinct) > MAX_NAMED))


def _way(tactics: Tactics) -> str:
    target, deflecting = Targeting(tactics.targeting), Deflecting(tactics.deflecting)
    return f"attacco {tactics.stance} {TARGETS[target]}, {DEFLECTIONS[deflecting]}"
