"""The fight as HTML: everyone at a glance, and the end of the log."""

from collections.abc import Iterator

from markupsafe import Markup

from nos_rules.explain import Explanation, number, signed
from nos_rules.nos import Side
from nos_rules.nos.fight import Deed, Effect, Fight
from nos_rules.nos.fight.fighter import Fighter, Standing, Turn
from nos_rules.nos.fight.state import Phase
from nos_rules.nos.health import Condition, minutes_to_live
from nos_rules.nos.timing import rounds_per_minute
from nos_rules.saves import History
from nos_widgets.kit import explained, join, note

LOG_LINES = 60
CONDITIONS = {Condition.STABLE: "senza sensi, stabile", Condition.DEAD: "senza vita"}
_ROW = Markup(
    '<tr class="{kind}"{current}><td>{initiative}</td>'
    '<th scope="row"><div>{name} {notes}</div></th>'
    '<td class="nos-hp" style="--nos-left:{share}%"><b>{hp}</b>/{most}</td>'
    "<td>{guard}</td>{at}</tr>"
)
_LOG = Markup(
    '<div class="nos-log" role="region" aria-label="Registro" tabindex="0">'
    '<div><div>{}</div><div class="nos-fresh">{}</div></div></div>'
)


def board(fight: Fight) -> Markup:
    """Everyone, with PF, the CA of this moment, and conditions."""
    if not fight.fighters:
        return Markup()
    labels = ["Iniz.", "Chi", "PF", "CA"] + (["m"] if fight.options.distances else [])
    head = join(*(Markup('<th scope="col">{}</th>').format(label) for label in labels))
    rows = join(*(_row(fight, each) for each in sorted(fight.fighters, key=_place)))
    table = Markup('<table class="nos-board"><thead><tr>{}</tr></thead><tbody>{}</tbody></table>')
    lying = [
        item.name + (f" (a {number(item.position)} m)" if fight.options.distances else "")
        for item in fight.ground
    ]
    return table.format(head, rows) + (note(f"A terra: {', '.join(lying)}.") if lying else "")


def _place(who: Fighter) -> tuple[bool, bool, int]:
    """Acting order. Those who are out go last, the party's first, so as not to hide the others."""
    if not who.fighting:
        return True, who.side != Side.PARTY, 0
    return False, who.initiative is None, -(who.initiative or 0)


def _row(fight: Fight, who: Fighter) -> Markup:
    kinds = ["nos-party" if who.side == Side.PARTY else "nos-foe"]
    kinds += [] if who.fighting else ["nos-out"]
    armor_class = who.armor_class(fight.settings).total
    changed = Markup("<mark>{}</mark>") if armor_class != who.sheet.armor_class else Markup("{}")
    plan = who.plan if who.turn != Turn.DONE or who.spent else None
    notes = [Markup("<em>{}</em>").format(text) for text in conditions(fight, who)]
    notes += (
        [Markup("<small>{}</small>").format(str(plan).replace("attacca", "→", 1))] if plan else []
    )
    return _ROW.format(
        kind=" ".join(kinds),
        current=Markup(' aria-current="true"') if _acts_now(fight, who) else "",
        initiative="" if who.initiative is None else number(who.initiative),
        name=who.name,
        notes=Markup(" ").join(notes),
        share=max(0, who.health.hp) * 100 // who.sheet.hp,
        hp=number(who.health.hp),
        most=who.sheet.hp,
        guard=changed.format(number(armor_class)),
        at=Markup("<td>{}</td>").format(number(who.position)) if fight.options.distances else "",
    )


def _acts_now(fight: Fight, who: Fighter) -> bool:
    return bool(fight.question and fight.question.who == who.name)


def conditions(fight: Fight, who: Fighter) -> Iterator[str]:
    """All that is out of the ordinary about a creature, in words that fit any gender."""
    if who.health.condition == Condition.DYING:
        yield f"in agonia{_countdown(fight, who)}"
    elif not who.conscious:
        yield CONDITIONS[who.health.condition]
    if who.health.condition == Condition.DEAD:
        return
    if who.standing != Standing.FIGHTING:
        yield who.standing.value
    flags = {
        "sorpresa": not fight.clock.can_act(who.surprised),
        "a terra": who.prone,
        "arma scarica": who.reloading(who.sheet.wielded) is not None,
        "senz'armi": who.sheet.weapon is None,
    }
    yield from (label for label, holds in flags.items() if holds and who.fighting)
    if who.plan and who.spent and who.plan.deed in (Deed.CAST, Deed.BANDAGE):
        casting = who.plan.deed == Deed.CAST
        needed = who.plan.rounds if casting else rounds_per_minute(fight.settings)
        yield from [f"round {who.spent} di {needed}"] if who.spent < needed else []
    if who.pending and who.pending.damage:
        yield f"−{who.pending.damage} PF in arrivo"
    yield from map(effect_text, who.effects)


def _countdown(fight: Fight, who: Fighter) -> str:
    """The most that it can last: in rounds during the fight, else in minutes."""
    minutes = max(1, minutes_to_live(who.sheet, fight.settings) - who.health.minutes)
    if fight.phase != Phase.ROUNDS:
        return f", al più {minutes} min"
    return f", al più {minutes * rounds_per_minute(fight.settings) - max(0, who.agony)} round"


def effect_text(effect: Effect) -> str:
    """An effect, with what it changes and how long it has left."""
    changes = (("CA", effect.armor_class), ("attacco", effect.attack))
    parts = [f"{label} {signed(value)}" for label, value in changes if value]
    return f"{effect.name} ({', '.join([*parts, f'{effect.rounds} round'])})"


class Log:
    """Draws the latest results, oldest first. Most were there a step ago, and are not redrawn."""

    def __init__(self) -> None:
        self._drawn: dict[Explanation, Markup] = {}

    def html(self, history: History[Fight]) -> Markup:
        """The end of the log, with the results of the last step that had any marked."""
        latest = history.latest(LOG_LINES)
        if not latest:
            return Markup()
        steps = (history.steps[at].explanations for at in range(history.at, -1, -1))
        fresh = len(next(filter(None, steps)))
        self._drawn = {told: self._drawn.get(told) or _line(told) for told in latest}
        lines = [self._drawn[told] for told in reversed(latest)]
        return _LOG.format(join(*lines[:-fresh]), join(*lines[-fresh:]))


def _line(told: Explanation) -> Markup:
    if told.terms or told.verdict:
        return explained(told)
    return Markup('<div class="nos-milestone">{}</div>').format(explained(told))
