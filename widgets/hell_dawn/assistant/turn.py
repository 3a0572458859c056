"""Choosing what the character whose turn it is does."""

from markupsafe import Markup

from nos_rules.core import Command
from nos_rules.hell_dawn import Character, Fight, Weapon, commands
from nos_rules.hell_dawn.characters import BARE_HANDS
from nos_rules.hell_dawn.fight.attacking import DISARMING, barred_manoeuvres, in_fight
from nos_rules.hell_dawn.fight.choices import offered, usual_action
from nos_rules.hell_dawn.fight.state import Fighter, State
from nos_rules.hell_dawn.fight.usual import as_left, usual_attack
from nos_rules.hell_dawn.settings import MOST_SHOTS
from nos_widgets import kit
from nos_widgets.hell_dawn.assistant.drafts import Drafts
from nos_widgets.hell_dawn.attack_form import USUAL_DISTANCE, AttackForm, TargetForm
from nos_widgets.hell_dawn.form import Attributes, choose, name_field
from nos_widgets.hell_dawn.views import attack_view
from nos_widgets.session import FightForm, Session


class _Foe(kit.Form[Character]):
    """One of the other characters in the fight."""

    def __init__(self, session: Session[Fight], place: int) -> None:
        super().__init__()
        self._session, self.placed = session, ""  # whom the target's fields were filled for
        label = f"Bersaglio {place + 1}" if place else "Bersaglio"
        self.choice: kit.Choice[str] = self.add(kit.Choice(label, []))
        self.children = (self.choice,)

    def read(self) -> Character:
        return self._session.fight[self.choice.value].character

    def write(self, value: Character) -> None:
        choose(self.choice, value.name)


class TurnForm(FightForm[Fight]):
    """The action of this turn. Each character finds their weapon, target and distance as left."""

    def __init__(self, session: Session[Fight]) -> None:
        super().__init__(session)
        self.action: kit.Choice[type[Command]] = self.add(kit.Choice("Azione", []))
        self.details = self.add(
            Attributes(
                target=kit.Choice("Verso", []),
                weapon=kit.Choice("Quale arma", []),
                weapons=kit.Choice("Arma da estrarre", []),
                hasty=kit.Flag("In fretta: non usa il turno, ma pesa sul prossimo colpo"),
                name=name_field("Che cosa diventa un'arma", "bottiglia rotta"),
            )
        )
        self.hands = self.add(
            Attributes(main=kit.Choice("Con", []), second=kit.Choice("Nell'altra mano", []))
        )
        self._foes: list[_Foe] = []
        self.form = self.add(AttackForm(self._target))
        self.drop = self.add(Attributes(weapon=kit.Choice("Arma da far cadere", [])))
        self.whose, self.preview = kit.View(), kit.View()
        self._attack = kit.column(self.hands, self.form, self.drop)
        self.children = (
            *(self.whose, self.action, self.details, self._attack),
            *(self.keypad, self.message, self.preview),
        )
        self._turn: object = None
        self._drafts = Drafts("hell-dawn-turno", self)
        self.follow()

    def _target(self, place: int) -> TargetForm:
        self._foes.append(_Foe(self.session, place))
        return TargetForm(self._foes[-1])

    @property
    def _asks(self) -> bool:
        question = self.fight.question
        return bool(self.fight.actor and question and not question.calls)

    def reset(self) -> None:
        self.offer([self.key("Dichiara", self._command, "primary")] * self._asks)
        state, me = self.fight.state, self.fight.actor
        fight_id = self.session.id
        turn = self._asks and me and (fight_id, state.round, me.name, me.ammunition, me.in_hand)
        if me and turn and turn != self._turn:  # other corrections leave the fields as they are
            self._begin(state, me)
            self._retype(self._drafts.go_to(*turn))
        self._turn = turn

    def _retype(self, typed: object) -> None:
        """Choosing a target fills in its distance and decides who else is offered: hence passes."""
        for _ in range(MOST_SHOTS + 1):
            if typed and self.draft != typed:
                self.draft = typed

    def _begin(self, state: State, me: Fighter) -> None:
        """Clear the choices of the last turn, and bring back this character's own."""
        self._offer_actions()
        choose(self.action, usual_action(state, me))
        self.details.parts["hasty"].value = False
        if len(state.fighters) < 2:
            return
        attack = usual_attack(state, me)
        main, second, *_ = *attack.weapons, ""
        target = attack.targets[0].character.name
        for foe in self._foes[1:]:
            foe.choice.offer([])
        fields = *self.hands.parts.values(), self._foes[0].choice
        for field, value in zip(fields, (main, second, target), strict=True):
            self._offer_attack()  # each choice decides the options of the next
            choose(field, value)
        self._offer_attack()
        self.form.value = attack
        self.form.more.toggle.value |= bool(state.grip(me.name))
        for foe in self._foes:
            foe.placed = ""
        self._offer_actions()
        choose(self.details.parts["target"], target)

    def render(self) -> None:
        if self._asks:
            self._offer_actions()
            self._offer_attack()
            heading = Markup('<p class="nos-turn">{}</p>').format(self.fight.question)
            self.whose.show(lambda: heading)
            self.preview.show(self._preview)

    def _offer_actions(self) -> None:
        state = self.fight.state
        kinds = offered(state, state[state.turn])
        self.action.offer({kind.label[0].upper() + kind.label[1:]: kind for kind in kinds})
        action, parts = self.action.value, self.details.parts
        others = [each.name for each in state.fighters if each.name != state.turn]
        parts["target"].offer(state.unaware_of(state.turn) if action is commands.Stalk else others)
        parts["weapon"].offer([each.name for each in state.reloadable(state.turn)])
        parts["weapons"].offer({each.name: (each.name,) for each in state.carried(state.turn)})
        needed = () if action is commands.Strike else getattr(action, "__match_args__", ())
        self.details.apply(**{name: name in needed for name in parts})
        kit.set_visible(self._attack, action is commands.Strike)

    def _offer_attack(self) -> None:
        state, name = self.fight.state, self.fight.state.turn
        others = [
            f.name for f in sorted(state.fighters, key=lambda f: not f.stands) if f.name != name
        ]
        if not others:
            return
        weapons = {each.name: each for each in (*state.at_hand(name), BARE_HANDS)}
        self.hands.parts["main"].offer(weapons)
        rest = {label: w for label, w in weapons.items() if w != self.hands.parts["main"].value}
        self.hands.offer("second", {"niente": "", **rest})
        self._foes[0].choice.offer(others)
        first = self._foes[0].choice.value
        barred = barred_manoeuvres(state, name, first)
        self.form.offer(self._weapons, state.settings, barred, len(others))
        for foe, form in zip(self._foes[: len(others)], self.form.targets, strict=False):
            foe.choice.offer(others)
            if foe.placed != (other := foe.choice.value):
                foe.placed, form.value = other, as_left(state, name, other, USUAL_DISTANCE)
            others = [each for each in others if each != other]  # a burst takes each once
            form.stance.apply(
                unaware=other in state.unaware_of(name), guards=state.can_guard(other)
            )
        disarms = self.form.how.parts["manoeuvre"].value in DISARMING
        self.drop.offer("weapon", [each.name for each in state.carried(first)] * disarms)

    @property
    def _weapons(self) -> list[Weapon]:
        return [each for each in self.hands.value.values() if each]

    def _command(self) -> Command:
        action, actor = self.action.value, self.fight.actor
        if action is commands.Strike and actor:
            return commands.Strike(
                self.form.attack(actor.character, self._weapons), **self.drop.value
            )
        return action(**self.details.value)

    def _preview(self) -> Markup:
        command = self._command() if self.action.value is commands.Strike else None
        if not isinstance(command, commands.Strike):
            return Markup()
        state = self.fight.state
        return attack_view(state.as_it_stands(in_fight(state, command.attack)), state.settings)
