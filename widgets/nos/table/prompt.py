"""The question that the table is waiting on, and the keys that answer it."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property, partial

import ipywidgets as w
from markupsafe import Markup

from nos_rules.core import Command, Question
from nos_rules.explain import number
from nos_rules.nos import Fight, Side, Stance
from nos_rules.nos.actions import Choice
from nos_rules.nos.combatant import routine_text
from nos_rules.nos.fight import Deed, Phase, Plan, Topic, TurnState
from nos_rules.nos.fight import commands as c
from nos_widgets import kit
from nos_widgets.nos.table.actions import ActionForm
from nos_widgets.nos.table.outside_rounds import NextStep, situation
from nos_widgets.nos.table.session import TableForm, TableSession

MOST_TARGETS = 24  # the nearest; the form for other actions lists them all
MOST_NUMBERS = 20
MOST_OTHERS = 8
MOVES = {Choice.CHARGE: "carica", Choice.SPRINT: "troppo lontano: scatta"}


class Prompt(TableForm):
    """Shows only what the present question needs."""

    def __init__(self, session: TableSession) -> None:
        super().__init__(session)
        self.heading = kit.View(lambda: heading(self.fight))
        self.means: kit.Buttons[object] = self.add(kit.Buttons("Arma o incantesimo", {}))
        self.stance: kit.Buttons[str] = kit.Buttons("Tipo di attacco", [Stance.SIMPLE])
        self.together = kit.Flag("Stesso bersaglio per tutti")
        self.typed = kit.Text("Dadi usciti")
        self.typed.on_enter(self._give_typed)
        self._other_action = False
        self.add_class("nos-prompt")
        self.follow()

    def reset(self) -> None:
        self._other_action = False
        self.stance.offer(list(self.fight.settings.stances))
        self.stance.value, self.together.value, self.typed.value = Stance.SIMPLE, False, ""
        if (question := self.fight.question) and question.topic == Topic.PLAN:
            sheet = self.fight[question.who].striking
            options = enumerate(sheet.attack_options)
            routines: dict[str, object] = {routine_text(each): at for at, each in options}
            spells = {each.name: each for each in sheet.spells if each.effect}
            added = {a.label: a.key for a in self.fight.settings.actions if a.aimed_at}
            self.means.offer(routines | spells | added)
            self.means.value = 0

    def render(self) -> None:
        question, keys, parts = self.fight.question, [], list[w.Widget]()
        if not question:
            parts = [self._next_step]
        elif self._other_action:
            keys, parts = [kit.Key("Indietro", self._switch_form)], [self._actions]
        elif question.topic == Topic.PLAN:
            keys, parts = list(self._declarations()), self._attack_fields(question.who)
        elif question.topic == Topic.ROLL:
            keys, parts = list(self._rolls(question)), [self.typed] * _takes_typing(question)
        else:
            first, *others = self.fight.choices()
            keys = [self._choice(first, "primary"), *map(self._choice, others)]
        if question and question.topic in (Topic.PLAN, Topic.TURN) and not self._other_action:
            keys.append(kit.Key("Altro…", self._switch_form))
        self.heading.refresh()
        self.keypad.show(keys)
        # The parts that come and go are last, so that the browser keeps the others as they are.
        self.children = self.heading, self.keypad, self.message, *parts

    @cached_property
    def _next_step(self) -> NextStep:
        return NextStep(self.session)

    @cached_property
    def _actions(self) -> ActionForm:
        return ActionForm(self.session)

    def _switch_form(self) -> None:
        self._other_action = not self._other_action
        self.render()

    def _choice(self, command: Command, kind: str = "plain") -> kit.Key:
        return self.key(self.fight.label(command), command, kind)

    def _rolls(self, question: Question) -> Iterator[kit.Key]:
        numbers, fight = _numbers(question), self.fight
        yield from (self.key(str(each), c.Roll(each), "face") for each in numbers)
        if _takes_typing(question):
            self.typed.control.placeholder = kit.dice_hint(question.dice)
            yield kit.Key("Conferma", self._give_typed, "half")
        real = question.who and fight[question.who].side in fight.options.real_dice
        first, *others = fight.choices()
        yield self._choice(first, "half" if real else "primary")
        yield from (self._choice(each, "half") for each in others)

    def _give_typed(self) -> None:
        self.give(lambda: c.Roll(self.typed.value))

    def _attack_fields(self, name: str) -> list[w.Widget]:
        attacks = isinstance(self.means.value, int)
        applies = {
            self.means: len(self.means.control.options) > 1,
            self.stance: attacks,
            self.together: attacks and _undecided(self.fight, name) > 1,
        }
        return [field for field, shown in applies.items() if shown]

    def _declarations(self) -> Iterator[kit.Key]:
        """A key for each target of the chosen weapon, spell or action, then the others."""
        aimed: dict[str, c.Declare] = {}
        others = []
        for choice in self.fight.choices(Stance.SIMPLE):
            plan = choice.plan if isinstance(choice, c.Declare) else None
            if not (plan and plan.target and plan.deed != Deed.BANDAGE):
                others.append(choice)
            elif self._uses_means(plan) and (plan.deed != Deed.NOTHING or plan.target not in aimed):
                aimed[plan.target] = choice  # type: ignore[assignment]
        yield from self._targets(list(aimed.values()))
        *others, everyone = others
        yield from map(self._choice, others[: MOST_OTHERS - 3] + others[MOST_OTHERS - 3 :][-3:])
        if isinstance(everyone, c.DeclareAll) and everyone.side == Side.FOES:
            yield self._choice(everyone, "primary")

    def _uses_means(self, plan: Plan) -> bool:
        """A sprint towards a target that is too far goes with any weapon."""
        if plan.deed == Deed.NOTHING:
            return isinstance(self.means.value, int)
        if not isinstance(plan.deed, Deed):
            return plan.deed == self.means.value
        return (plan.spell or plan.routine) == self.means.value

    def _targets(self, declarations: list[c.Declare]) -> Iterator[kit.Key]:
        fight = self.fight
        pairs = [(fight[each.plan.target or ""], each) for each in declarations]
        if len(pairs) > MOST_TARGETS:
            pairs.sort(key=lambda pair: abs(pair[0].position - fight[pair[1].who].position))
        for target, declare in pairs[:MOST_TARGETS]:
            armor_class = number(target.armor_class(fight.settings).total)
            detail = MOVES.get(declare.plan.choice, f"{target.health.hp} PF · CA {armor_class}")
            yield self.key(target.name, partial(self._as_chosen, declare), "target", detail)

    def _as_chosen(self, declare: c.Declare) -> Command:
        plan, together = declare.plan, self.together.value and self.together in self.children
        if together:
            attack = Plan(target=plan.target, stance=self.stance.value)
            return c.DeclareAll(self.fight[declare.who].side, attack)
        if plan.deed == Deed.ATTACK:
            return c.Declare(declare.who, replace(plan, stance=self.stance.value))
        return declare


def _undecided(fight: Fight, name: str) -> int:
    """How many foes have yet to declare, if this is one of them."""
    foes = (each for each in fight.fighters if each.side == fight[name].side == Side.FOES)
    return sum(each.fighting and not each.plan for each in foes)


def _numbers(question: Question) -> range:
    """What the dice of a plain roll can add up to, if there is room for a key each."""
    plain = re.fullmatch(r"([0-9]+)d([0-9]+)([+−-][0-9]+)?", question.dice)
    sums = range(int(plain[1]), int(plain[1]) * int(plain[2]) + 1) if plain else range(0)
    return sums if len(sums) <= MOST_NUMBERS else range(0)


def _takes_typing(question: Question) -> bool:
    return 1 not in _numbers(question)


def heading(fight: Fight) -> Markup:
    """Where the encounter is, and what is asked."""
    details = [f"Round {fight.round}" if fight.phase == Phase.ROUNDS else fight.phase.capitalize()]
    question = fight.question
    if question and question.topic == Topic.PLAN:
        who = fight[question.who]
        details += ["dichiarazioni"] * (who.turn == TurnState.WAITING)
        details.append(routine_text(who.striking.attacks))
    elif question and question.topic == Topic.ROLL and _numbers(question):
        details.append(
            f"tocca {'la somma dei dadi' if _takes_typing(question) else 'il numero uscito'}"
        )
    elif not question and fight.phase == Phase.ENCOUNTER:
        details += [
            f"reazione {each.reaction}" + (f" verso {each.towards}" if each.towards else "")
            for each in fight.state.attitudes
        ]
    return Markup('<p class="nos-when">{}</p><p class="nos-ask" role="status">{}</p>').format(
        " · ".join(details), question or situation(fight)
    )
