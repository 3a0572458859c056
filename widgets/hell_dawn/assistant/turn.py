"""Choosing what the character whose turn it is does."""

from typing import Any

from markupsafe import Markup

from nos_rules.hell_dawn import Character, Kind, Manoeuvre, Size, Weapon
from nos_rules.hell_dawn.characters import BARE_HANDS
from nos_rules.hell_dawn.fight import Command, Fight, Verb, declare
from nos_rules.hell_dawn.fight.actions import verbs
from nos_rules.hell_dawn.fight.attacking import DISARMING, in_fight
from nos_rules.hell_dawn.fight.effects import Lasting
from nos_widgets.hell_dawn.assistant.part import Part
from nos_widgets.hell_dawn.assistant.recall import Recall
from nos_widgets.hell_dawn.attack_form import USUAL_DISTANCE, AttackForm
from nos_widgets.hell_dawn.form import Form, fill
from nos_widgets.hell_dawn.modifiers import modifiers_text
from nos_widgets.hell_dawn.views import attack_view
from nos_widgets.hell_dawn.weapon_form import name_field
from nos_widgets.kit import Choice, Field, Flag, View, column, row, set_visible
from nos_widgets.saves import Session


class _Foe(Form):
    """One of the other characters in the fight."""

    rare: tuple[object, ...] = ()

    def __init__(self, session: Session[Fight], place: int) -> None:
        super().__init__()
        self._session = session
        self.can_guard = self.can_be_surprised = False
        self.choice: Choice[str] = self.watch(
            Choice(f"Bersaglio {place + 1}" if place else "Bersaglio", [])
        )
        self.children = (self.choice,)
        self.adapt()
        if place < len(self.choice.control.options):
            self.choice.control.index = place

    def adapt(self) -> None:
        fight = self._session.state
        actor = fight.actor.name if fight.actor else ""
        others = sorted(fight.fighters, key=lambda each: not each.stands)
        self.choice.offer([each.name for each in others if each.name != actor])
        name = self.choice.value
        self.can_guard = bool(name) and fight.can_guard(name)
        settled = (fight.effect(kind, actor, name) for kind in (Lasting.SEEN, Lasting.STALKING))
        self.can_be_surprised = not any(settled)

    @property
    def character(self) -> Character:
        return self._session.state.fighter(self.choice.value).character


class Turn(Part):
    """The action of this turn. Each character finds their weapon, target and distance as left."""

    def __init__(self, session: Session[Fight]) -> None:
        super().__init__(session)
        self._foes: list[_Foe] = []
        self.verb: Choice[Verb] = self.watch(Choice("Azione", []))
        self.weapon: Choice[Weapon] = self.watch(Choice("Con", []))
        self.second: Choice[Weapon | str] = self.watch(Choice("Nell'altra mano", []))
        self.moving = self.watch(Flag("Spara in movimento o alla cieca"))
        self.form = self.watch(AttackForm(self._foe, self.moving))
        self.to_drop: Choice[str] = self.watch(Choice("Arma da far cadere", []))
        self.towards: Choice[str] = Choice("Verso", [])
        self.gun: Choice[str] = Choice("Arma da ricaricare", [])
        self.improvised = name_field("Che cosa diventa un'arma", "bottiglia rotta")
        self.preview = View(self._preview, self)
        self.go = self.button("Dichiara", lambda fight: declare(fight, self.command), primary=True)
        self._attack = column(row(self.weapon, self.second), self.form, self.to_drop)
        deed = row(self.verb, self.towards, self.gun, self.improvised)
        self.children = (
            View(self._whose, self),
            deed,
            self._attack,
            self.go,
            self.message,
            self.preview,
        )
        self._recall = Recall(session.history)
        self._placed: dict[int, str] = {}  # whom each target's fields were last filled for
        self._turn: tuple[int, str] = 0, ""
        session.on_open(self._forget)
        self.follow()

    def _foe(self, place: int) -> _Foe:
        self._foes.append(_Foe(self.session, place))
        return self._foes[-1]

    def _forget(self) -> None:
        self._turn = 0, ""
        self.follow()

    def follow(self) -> None:
        turn = self.fight.round, self.fight.actor.name if self.fight.actor else ""
        if turn != self._turn:
            self._turn, self._recall, self._placed = turn, Recall(self.session.history), {}
            self._begin(turn[1])
        self.changed()

    def _begin(self, name: str) -> None:
        """Clear the choices of the last turn, and bring back this character's own."""
        form = self.form
        flags = [flag for target in form.targets for flag in (target.unaware, target.guards)]
        fill(*((flag, False) for flag in (form.aimed, form.stun, self.moving, *flags)))
        self.adapt()
        choices: list[Field[Any]] = [self.verb, form.manoeuvre, form.count, *form.pulls]
        for choice in choices:
            self._prefer(choice, None)
        if name:
            self._repeat(name)
            self._suggest(name)

    def _repeat(self, name: str) -> None:
        """Offer the weapons and styles of the character's last attack, and its target if up."""
        last = self._recall.attack(name)
        known = {each.name: each for each in (*self.fight.at_hand(name), BARE_HANDS)}
        held = [known.get(each.name) for each in last.weapons] if last else []
        main, second, *_ = *held, None, None
        self._prefer(self.weapon, main)
        self._prefer(self.second, second)
        standing = [each.name for each in self.fight.fighters if each.stands]
        target = last.targets[0].character.name if last else ""
        self._prefer(self._foes[0].choice, target if target in standing else None)
        self._prefer(self.towards, self._foes[0].choice.value)
        self._prefer(self.form.modifiers, modifiers_text(last.modifiers if last else ()))

    def _suggest(self, name: str) -> None:
        """Go on with what the character has begun."""
        for kind in (Lasting.AIMING, Lasting.STALKING, Lasting.HOOKING):
            if effect := self.fight.effect(kind, name):
                self._prefer(self._foes[0].choice, effect.other)
                self._prefer(self.towards, effect.other)
        if self.fight.effect(Lasting.AIMING, name) and not self._shoots:
            self._prefer(self.weapon, next(iter(self.fight.guns(name)), None))
        if self.fight.effect(Lasting.HOOKING, name):
            self._prefer(self.weapon, BARE_HANDS)
            self._prefer(self.second, "")
            self._prefer(self.form.manoeuvre, Manoeuvre.HOLD)
            self.form.more.toggle.value = True
        if self.fight.effect(Lasting.PINNING, name):
            self._prefer(self.verb, Verb.PIN)

    def _prefer(self, field: Field[Any], value: object) -> None:
        """Set a field; a choice that does not offer the value takes its first option."""
        if isinstance(field, Choice):
            values = [each for _, each in field.control.options]
            value = value if value in values else next(iter(values), None)
        if value != field.control.value:
            fill((field, value))
            self.adapt()

    def adapt(self) -> None:
        fight = self.fight
        self.verb.offer({verb.capitalize(): verb for verb in verbs(fight)})
        verb = self.verb.value
        set_visible(self._attack, verb is Verb.ATTACK)
        set_visible(self.towards, verb in (Verb.AIM, Verb.STALK))
        set_visible(self.gun, verb is Verb.RELOAD)
        set_visible(self.improvised, verb is Verb.IMPROVISE)
        if not fight.actor or len(fight.fighters) < 2:
            return
        name = fight.actor.name
        others = [each.name for each in fight.fighters if each.name != name]
        self.towards.offer(fight.unwary(name) if verb is Verb.STALK else others)
        self.gun.offer([each.name for each in fight.guns(name)])
        self._adapt_attack(name)
        self._place_targets(name)

    def _place_targets(self, name: str) -> None:
        """A newly chosen target stands as when last attacked."""
        for at, (foe, form) in enumerate(zip(self._foes, self.form.targets, strict=True)):
            other, recall = foe.choice.value, self._recall
            if self._placed.get(at) != other:
                self._placed[at] = other
                distance = recall.distance(name, other, USUAL_DISTANCE)
                form.place(distance, recall.circumstances(name, other))
                fill((form.modifiers, modifiers_text(recall.defence(other))))

    def _adapt_attack(self, name: str) -> None:
        weapons = {each.name: each for each in (*self.fight.at_hand(name), BARE_HANDS)}
        self.weapon.offer(weapons)
        others = {label: each for label, each in weapons.items() if each != self.weapon.value}
        self.second.offer({"niente": "", **others})
        set_visible(self.second, bool(others))
        for foe in self._foes:
            foe.adapt()
        target = self._foes[0].character
        loot = [each.name for each in self.fight.carried(target.name)]
        barred = [Manoeuvre.HOOK] * (target.size is not Size.HUMAN) + [*DISARMING] * (not loot)
        barred += [Manoeuvre.HOLD] * (not self.fight.effect(Lasting.HOOKING, name, target.name))
        self.form.offer(self._weapons, barred, len(self.fight.fighters) - 1)
        self.to_drop.offer(loot)
        set_visible(self.to_drop, self.form.manoeuvre.value in DISARMING and len(loot) > 1)
        set_visible(self.moving, self._shoots)

    @property
    def _weapons(self) -> list[Weapon]:
        return [each for each in (self.weapon.value, self.second.value) if isinstance(each, Weapon)]

    @property
    def _shoots(self) -> bool:
        return any(weapon.kind is Kind.FIREARM for weapon in self._weapons)

    @property
    def command(self) -> Command:
        """The action that the fields describe."""
        verb, actor = self.verb.value, self.fight.actor
        if verb is Verb.ATTACK and actor:
            hasty = self._shoots and self.moving.value
            attack = self.form.attack(actor.character, self._weapons, hasty=hasty)
            return Command(verb, attack, weapon=self.to_drop.value or "")
        if verb in (Verb.AIM, Verb.STALK):
            return Command(verb, target=self.towards.value)
        named: dict[Verb, Field[str]] = {Verb.RELOAD: self.gun, Verb.IMPROVISE: self.improvised}
        return Command(verb, weapon=named[verb].value if verb in named else "")

    def _whose(self) -> Markup:
        """On a phone, the log has often pushed the fight's heading out of sight."""
        actor = self.fight.actor
        return (
            Markup('<p class="nos-turn">Che cosa fa {}?</p>').format(actor.name)
            if actor
            else Markup()
        )

    def _preview(self) -> Markup:
        attack = self.command.attack if self.verb.value is Verb.ATTACK else None
        return (
            attack_view(in_fight(self.fight, attack), self.fight.settings) if attack else Markup()
        )
