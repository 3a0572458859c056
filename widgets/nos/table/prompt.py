"""The question that the table is waiting on, and the keys that answer it."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cached_property, partial

import ipywidgets as w
from markupsafe import Markup

from nos_rules.core import Command, Question
from nos_rules.explain import listed, number, signed
from nos_rules.nos import Fight, Item, Side, Spell, Stance
from nos_rules.nos.actions import Choice
from nos_rules.nos.combatant import routine_text
from nos_rules.nos.fight import Deed, EventKind, Phase, Plan, Topic, TurnState
from nos_rules.nos.fight import commands as c
from nos_rules.nos.supplies import count_text
from nos_widgets import kit
from nos_widgets.nos.table.outside_rounds import NextStep, situation
from nos_widgets.nos.table.session import TableForm, TableSession
from nos_widgets.nos.table.wounds import usable

MOST_TARGETS = 24  # the nearest; the form for other actions lists them all
MOST_NUMBERS = 20
MOST_OTHERS = 8
MOVES = {Choice.CHARGE: "carica", Choice.SPRINT: "troppo lontano: scatta"}


class Prompt(TableForm):
    """Shows only what the present question needs. `other_action` opens a combatant's form."""

    def __init__(self, session: TableSession, other_action: Callable[[str], object]) -> None:
        super().__init__(session)
        self._other_action = other_action
        self._bonus: int | None = None
        self.heading = kit.View(lambda: heading(self.fight, self._bonus))
        self.means: kit.Buttons[object] = self.add(kit.Buttons("Arma o incantesimo", {}))
        self.stance: kit.Buttons[str] = kit.Buttons("Tipo di attacco", [Stance.SIMPLE])
        self.together = kit.Flag("Stesso bersaglio per tutti")
        self.typed = kit.Text("Dadi usciti")
        self.typed.on_enter(self._give_typed)
        self.add_class("nos-prompt")
        self.follow()

    def reset(self) -> None:
        self._bonus = self.fight.roll_bonus
        self.stance.offer(list(self.fight.settings.stances))
        self.stance.value, self.together.value, self.typed.value = Stance.SIMPLE, False, ""
        if (question := self.fight.question) and question.topic == Topic.PLAN:
            sheet = self.fight[question.who].striking
            options = enumerate(sheet.attack_options)
            routines: dict[str, object] = {routine_text(each): at for at, each in options}
            aimed = {count_text(s): s for s in usable(self.fight[question.who]) if _is_aimed(s)}
            added = {a.label: a.key for a in self.fight.settings.actions if a.aimed_at}
            self.means.offer(routines | aimed | added)
            self.means.value = 0

    def render(self) -> None:
        question, keys, parts = self.fight.question, [], list[w.Widget]()
        if not question:
            parts = [self._next_step]
        elif question.topic == Topic.PLAN:
            keys, parts = list(self._declarations()), self._attack_fields(question.who)
        elif question.topic == Topic.ROLL:
            keys, parts = list(self._rolls(question)), [] if _numbers(question) else [self.typed]
        elif question.topic == Topic.ROUND:
            next_round, next_turn, *due = self.fight.choices()
            keys = [self._choice(each, "due") for each in due]
            keys += self._choice(next_turn), self._choice(next_round, "primary")
        else:
            first, *others = self.fight.choices()
            keys = [self._choice(first, "primary"), *map(self._choice, others)]
        if question and question.topic in (Topic.PLAN, Topic.TURN):
            keys.append(kit.Key("Altro…", partial(self._other_action, question.who)))
        self.heading.refresh()
        self.keypad.show(keys)
        # The parts that come and go are last, so that the browser keeps the others as they are.
        self.children = self.heading, self.keypad, self.message, *parts

    @cached_property
    def _next_step(self) -> NextStep:
        return NextStep(self.session)

    def _choice(self, command: Command, kind: str = "plain") -> kit.Key:
        return self.key(self.fight.label(command), command, kind)

    def _rolls(self, question: Question) -> Iterator[kit.Key]:
        """Players call out totals, so those are on the keys, with the dice in brackets."""
        numbers, fight, bonus = _numbers(question), self.fight, self._bonus or 0
        for rolled in numbers:
            shown = f"({rolled})" if bonus else ""
            yield self.key(number(rolled + bonus), c.Roll(rolled), "face", shown)
        if not numbers:
            self.typed.control.placeholder = kit.dice_hint(question.dice)
            yield kit.Key("Conferma", self._give_typed, "half")
        side, choices = fight[question.who].side, fight.choices()
        usual = choices[0] if side not in fight.options.real_dice else None
        if side == Side.FOES and c.Roll(alike=True) in choices:
            usual = c.Roll(alike=True)
        for each in sorted(choices, key=lambda each: not isinstance(each, c.CallHit)):
            yield self._choice(each, "primary" if each == usual else "half")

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
        others: list[kit.Key] = []
        for choice in self.fight.choices(Stance.SIMPLE):
            if not isinstance(choice, c.Declare):
                others += self._shortcut(choice)
            elif (plan := choice.plan).target and self._uses_means(plan):
                if plan.deed != Deed.NOTHING or plan.target not in aimed:
                    aimed[plan.target] = choice
            elif plan.deed == Deed.USE and plan.target == choice.who:
                others.append(self.key(f"Usa {plan.name}", choice))
            elif not plan.target or (plan.deed == Deed.BANDAGE and self._in_party(choice.who)):
                others.append(self._choice(choice))
        yield from self._targets(list(aimed.values()))
        yield from others[: MOST_OTHERS - 4] + others[MOST_OTHERS - 4 :][-4:]

    def _in_party(self, name: str) -> bool:
        return self.fight[name].side == Side.PARTY

    def _shortcut(self, choice: Command) -> list[kit.Key]:
        """The table decides for the foes at a tap, but not for the players."""
        if choice == c.DeclareAll(Side.PARTY):
            return []
        return [self._choice(choice, "plain" if isinstance(choice, c.Free) else "primary")]

    def _uses_means(self, plan: Plan) -> bool:
        """A sprint towards a target that is too far goes with any weapon."""
        means = self.means.value
        if isinstance(means, int):
            return plan.deed == Deed.NOTHING or (plan.deed, plan.routine) == (Deed.ATTACK, means)
        if isinstance(means, Item):
            return (plan.deed, plan.name) == (Deed.USE, means.name)
        return means in (plan.deed, plan.spell)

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


def _is_aimed(means: Spell | Item) -> bool:
    """One's own potion has a key to itself."""
    return bool(means.effect and (isinstance(means, Spell) or means.effect.hostile))


def _undecided(fight: Fight, name: str) -> int:
    """How many foes have yet to declare, if this is one of them."""
    foes = (each for each in fight.fighters if each.side == fight[name].side == Side.FOES)
    return sum(each.fighting and not each.plan for each in foes)


def _numbers(question: Question) -> range:
    """What the dice of a plain roll can add up to, if there is room for a key each."""
    plain = re.fullmatch(r"([0-9]+)d([0-9]+)([+−-][0-9]+)?", question.dice)
    sums = range(int(plain[1]), int(plain[1]) * int(plain[2]) + 1) if plain else range(0)
    return sums if len(sums) <= MOST_NUMBERS else range(0)


def heading(fight: Fight, bonus: int | None) -> Markup:
    """Where the encounter is, and what is asked."""
    details = [f"Round {fight.round}" if fight.phase == Phase.ROUNDS else fight.phase.capitalize()]
    question = fight.question
    if question and question.topic == Topic.PLAN:
        who = fight[question.who]
        details += ["dichiarazioni"] * (who.turn == TurnState.WAITING)
        details.append(routine_text(who.striking.attacks))
    elif question and question.topic == Topic.ROLL and _numbers(question):
        rolled = "il numero uscito" if 1 in _numbers(question) else "la somma dei dadi"
        total = f"il totale: dado {signed(bonus or 0)}"
        details.append(f"tocca {total if bonus else rolled}")
    elif question and question.topic == Topic.ROUND:
        details.append("tocca chi subisce un colpo")
    elif not question and fight.phase == Phase.ENCOUNTER:
        details += [
            f"reazione {each.reaction}" + (f" verso {each.towards}" if each.towards else "")
            for each in fight.state.attitudes
        ]
    return Markup('<p class="nos-when">{}</p><p class="nos-ask" role="status">{}</p>{}').format(
        " · ".join(details), question or situation(fight), _reminders(fight)
    )


def _reminders(fight: Fight) -> Markup:
    """What has just happened by itself, which one who only tracks the fight would not look for."""
    events = fight.last_events if fight.options.tracking else ()
    dead = [each.who for each in events if each.kind == EventKind.DEATH]
    due = [f"{'Muoiono' if dead[1:] else 'Muore'} {listed(dead)}."] if dead else []
    for each in (each for each in events if each.who not in dead):
        if each.kind == EventKind.DYING:
            due.append(f"{each.who}: {each.explanation.verdict}.")
        elif each.kind == EventKind.EFFECT and each.value == 0:
            due.append(f"{each.who} {each.explanation.verdict}.")
    line = Markup('<p class="nos-reminder" role="status">{}</p>')
    return kit.join(*map(line.format, due[:MOST_OTHERS]))
