"""The attack playground: two fighters trade blows, over the odds of the attack that is chosen."""

from dataclasses import replace
from functools import lru_cache, partial
from typing import Any

import ipywidgets as w
from markupsafe import Markup

from nos_rules.errors import whole
from nos_rules.explain import signed
from nos_rules.nos import Attack, Combatant, Settings, Weapon, samples
from nos_rules.nos.actions import Choice, guard
from nos_rules.nos.combatant import routine_text
from nos_rules.nos.equipment import BARE_HANDS
from nos_rules.nos.health import starting_health
from nos_rules.nos.routine import fell_chance, routine_odds
from nos_widgets import kit, links
from nos_widgets.edition import edition
from nos_widgets.kit import percent
from nos_widgets.nos.attack_figures import stance_bars
from nos_widgets.nos.blows import Blows
from nos_widgets.nos.picking.picker import Picker
from nos_widgets.notebook import InForce
from nos_widgets.share import Arrival, Share

# An attack, and the place among its attacker's routines of the one that it makes.
Blow = tuple[Attack, int]
NO_GUARD = "nulla che cambi la sua CA"


class AttackForm(kit.Form[Blow]):
    """Who attacks whom, and how. Its owner places `stance`."""

    def __init__(self, settings: InForce) -> None:
        super().__init__()
        self._settings = settings
        self.attacker = self.add(Picker("Attaccante", "Ada"))
        self.target = self.add(Picker("Bersaglio", "Goblin"))
        self.stance = self.add(kit.Buttons[str]("Tipo di attacco", list(settings.value.stances)))
        self.weapon = self.add(kit.Choice[int | str]("Arma", [0]))
        self.guard = self.add(
            kit.Choice[tuple[str, int]]("Che cosa fa il bersaglio", {NO_GUARD: ("", 0)})
        )
        self.bonus = self.add(kit.Number("Modificatore del master", 0, -20, 20))
        self.drawing = self.add(kit.Flag("Estrae l'arma mentre attacca"))
        circumstances = self.weapon, self.guard, self.bonus, self.drawing
        self.fold = self.add(kit.Fold("Arma e circostanze", lambda: kit.row(*circumstances)))
        self.tried = kit.View(self._tried)
        self.children = kit.row(self.attacker, self.target), self.tried, self.fold
        kit.watch(self.changed, settings)
        self.changed()

    def render(self) -> None:
        self.stance.offer(list(self._settings.value.stances))
        self.guard.offer(_guards(self._settings.value))
        if who := kit.valid(self.attacker):
            self.weapon.offer(_weapons(who, (*_offered().values(),)))
        self.tried.refresh()

    def _tried(self) -> object:
        """The choice is folded away, and the sheet's summary names another weapon."""
        said = f"Al posto dell'arma sulla scheda: {self.weapon.control.label}."
        return isinstance(self.weapon.value, str) and kit.note(said)

    def read(self) -> Blow:
        who, weapon = self.attacker.value, self.weapon.value
        if isinstance(weapon, str):  # it is only tried: the sheet stays as it is
            who, weapon = replace(who, weapon=_offered().get(weapon), routines=()), 0
        attack = Attack(
            who,
            self.target.value,
            self.stance.value,
            drawing=self.drawing.value,
            guard=self.guard.value[1],
            bonus=self.bonus.value,
            settings=self._settings.value,
        )
        return attack, weapon

    def write(self, value: Blow) -> None:
        attack, routine = value
        # An attack holds its sheets as they are in a fight. A copy is the one in the lists again.
        self.attacker.value, self.target.value = replace(attack.attacker), replace(attack.target)
        self.render()
        guards = (each for each in _guards(attack.settings).values() if each[1] == attack.guard)
        self.guard.value = next(guards)
        self.stance.value, self.weapon.value = attack.stance, routine
        self.drawing.value, self.bonus.value = attack.drawing, attack.bonus


class Playground(kit.Panel):
    """Choose who attacks whom and how; roll, strike back and deflect; read the odds.

    Given its own fighters, it leaves alone what the reader typed at the last visit.
    """

    def __init__(
        self,
        attacker: Combatant | None = None,
        target: Combatant | None = None,
        settings: Settings | None = None,
    ) -> None:
        self.settings = InForce("nos", settings)
        self.form = form = AttackForm(self.settings)
        self._untouched = form.draft
        if attacker or target:
            form.value = Attack(attacker or form.attacker.value, target or form.target.value), 0
        else:
            form.keep("attacco")
        self.odds = kit.View(lambda: self.settings.beside(self._odds), form)
        self.blows = Blows(form, form.stance)
        self.roller = self.blows.roller
        self.share = Share("attacco", self._link, self._arrival, form, settings=self.settings)
        self.roster = kit.Fold("Il mio elenco", _roster_editor)
        super().__init__(
            "Prova un attacco",
            ("N10", "N11", "N12", "N13", "N16"),
            *(self.share.notice, self.blows, form, self.odds),
            *(self.roster, self.share),
        )

    @property
    def attack(self) -> Attack:
        """The attack that the controls describe."""
        return self.form.value[0]

    @property
    def routine(self) -> tuple[Weapon, ...]:
        """What it is made with: one weapon, or a creature's several."""
        return self._blow()[1]

    def _blow(self) -> tuple[Attack, tuple[Weapon, ...]]:
        attack, place = self.form.value
        return attack, attack.attacker.attack_options[place]

    def _odds(self, settings: Settings) -> Markup:
        attack, routine = self._blow()
        attack = replace(attack, settings=settings)
        odds, target = routine_odds(attack, routine), attack.target
        hits, title = (
            ("almeno un colpo su", "in un round") if routine[1:] else ("colpisce", "di un attacco")
        )
        effects = dict.fromkeys(
            f"Con {each.name}: {each.on_hit}." for each in routine if each.on_hit
        )
        return kit.join(
            kit.figures(
                (f"{hits} CA\xa0{attack.armor_class}", percent(odds.hit)),
                ("danni in media", kit.decimal(odds.mean_damage)),
                (
                    f"abbatte ({starting_health(target).hp}\xa0PF)",
                    percent(fell_chance(odds, target, settings)),
                ),
            ),
            *map(kit.note, effects),
            Markup('<div class="nos-pair">{}{}</div>').format(
                stance_bars(attack, routine, attack.stance),
                kit.histogram(odds.damage, f"Danni {title}", "danni"),
            ),
        )

    def _link(self) -> dict[str, Any]:
        attack, routine = self.form.value
        sheets = {"attacker": attack.attacker.to_dict(), "target": attack.target.to_dict()}
        how = {name: getattr(attack, name) for name in ("stance", "drawing", "guard", "bonus")}
        return sheets | how | {"routine": routine, "rules": links.changed(attack.settings)}

    def _arrival(self, data: dict[str, Any]) -> Arrival:
        settings = links.received("nos", links.part(data, "rules"))
        who, target = (Combatant.from_dict(links.part(data, key)) for key in ("attacker", "target"))
        how = {name: links.part(data, name) for name in ("stance", "drawing", "guard", "bonus")}
        attack = Attack(who, target, **how, settings=settings)
        routine = whole("Attacco", links.part(data, "routine"), 0, len(who.attack_options) - 1)
        links.require(any(value == attack.guard for _, value in _guards(settings).values()))
        shown = kit.valid(self.form)
        spared = self.form.draft == self._untouched or (shown and _same_fighters(shown[0], attack))
        return Arrival(
            f"l'attacco di {who.name} contro {target.name}",
            partial(self.form.set, (attack, routine)),
            "" if spared else "i combattenti che avevi scelto qui",
            settings,
        )


def _roster_editor() -> w.Widget:
    from nos_widgets.nos.roster import RosterEditor  # only now, so that a first visit starts sooner

    return RosterEditor()


def _same_fighters(one: Attack, other: Attack) -> bool:
    return (one.attacker, one.target) == (other.attacker, other.target)


def _offered() -> dict[str, Weapon]:
    return samples.WEAPONS | edition().weapons_of(Weapon)


@lru_cache(maxsize=1)
def _weapons(who: Combatant, offered: tuple[Weapon, ...]) -> dict[str, int | str]:
    """The place of each of its own routines; the name of each weapon that it could take instead."""
    others: dict[str, int | str] = {BARE_HANDS: BARE_HANDS}
    others |= {routine_text([weapon]): weapon.name for weapon in offered}
    own = {routine_text(routine): place for place, routine in enumerate(who.attack_options)}
    return {**own, **{label: name for label, name in others.items() if label not in own}}


def _guard(choice: Choice, stance: str, settings: Settings) -> int:
    return sum(term.value for term in settings.rule(guard)(choice, stance, settings))


@lru_cache(maxsize=1)
def _guards(settings: Settings) -> dict[str, tuple[str, int]]:
    values = {f"attacco {s}": _guard(Choice.MOVE_AND_ACT, s, settings) for s in settings.stances}
    values |= {str(c): _guard(c, "semplice", settings) for c in (Choice.RETREAT, Choice.SPRINT)}
    changing = {f"{name} (CA {signed(n)})": (name, n) for name, n in values.items() if n}
    return {NO_GUARD: ("", 0)} | changing
