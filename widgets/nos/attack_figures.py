"""An attack as figures, for the chapters, the home page and the playground."""

from collections.abc import Sequence
from dataclasses import replace

from nos_rules import dice
from nos_rules.dice.odds import chances
from nos_rules.explain import signed, total_of
from nos_rules.nos import Attack, Weapon
from nos_rules.nos.actions import Choice, guard
from nos_rules.nos.attack import roll_damage, roll_to_hit
from nos_rules.nos.odds import AttackOdds
from nos_rules.nos.routine import routine_odds
from nos_widgets import figures
from nos_widgets.figures import Bar, Figure, Tone
from nos_widgets.kit import decimal, percent

MISS, HIT, BEST = range(3)
BLOWS = {
    MISS: ("manca", Tone.EMPTY),
    HIT: ("colpisce", Tone.GOOD),
    BEST: ("colpisce, con il bonus del naturale", Tone.SPECIAL),
}


def hit_faces(attack: Attack, title: str, landed: int | None = None, *, large: bool) -> Figure:
    """N10 and N13: the faces of the attack's die, lit where they hit."""

    def blow(source: dice.Source) -> int:
        roll = attack.settings.rule(roll_to_hit)(attack, source)
        return (BEST if roll.maximum else HIT) if roll.hit else MISS

    rolled = figures.by_face(blow)
    drawn = figures.faces(rolled, BLOWS, landed, total_of(attack.modifiers) if large else None)
    return drawn.titled(title, f"colpisce {percent(rolled.chance(HIT, BEST))}")


def against(attack: Attack) -> str:
    """What is added to the die, and what that must reach."""
    return f"Dado {signed(total_of(attack.modifiers))} contro CA {attack.armor_class}"


def damage_odds(attack: Attack) -> dict[int, float]:
    """N11: the chance of each damage of an ordinary hit."""
    rule = attack.settings.rule(roll_damage)
    return dict(sorted(chances(lambda source: rule(attack, source, False).total).items()))


def damage_columns(
    attack: Attack, title: str, span: range, top: float, landed: int | None
) -> Figure:
    """N11: those chances as columns."""
    odds = damage_odds(attack)
    mean = sum(amount * p for amount, p in odds.items())
    drawn = figures.distribution(odds, span, top, landed, figures.wasted, height=30)
    return drawn.titled(title, f"media {decimal(mean, 1)}")


def answer(attack: Attack) -> Attack:
    """The target strikes back, at the CA that this attack's stance leaves its maker."""
    settings = attack.settings
    cost = total_of(settings.rule(guard)(Choice.MOVE_AND_ACT, attack.stance, settings))
    return Attack(attack.target, attack.attacker, guard=cost, settings=settings)


def stance_bars(attack: Attack, routine: Sequence[Weapon], marked: str = "") -> Figure:
    """N12: what each stance gains and what it risks, against a notch for the first, the plain."""
    odds, names = {}, {}
    for stance in attack.settings.stances:
        own = replace(attack, stance=stance)
        back = answer(own)
        odds[stance] = routine_odds(own, routine), routine_odds(back, back.attacker.attacks)
        names[stance] = f"{stance}\nCA {back.armor_class}"
    (first, plain), *others = odds.items()
    rows = {
        names[stance]: list(map(_bar, both, plain, (Tone.GOOD, Tone.BAD)))
        for stance, both in odds.items()
    }
    trades = [
        "{}: {} danni inflitti, {} subiti.".format(stance, *map(_change, both, plain))
        for stance, both in others
    ]
    return figures.stack(
        figures.bars(("Colpisce", "Subisce un colpo"), rows, names.get(marked, "")),
        figures.caption(
            "\n".join([f"In media, a round, rispetto al {first} (la tacca):", *trades])
        ),
    )


def _bar(odds: AttackOdds, plain: AttackOdds, tone: Tone) -> Bar:
    said = f"{percent(odds.hit, 0)} · {decimal(odds.mean_damage, 1)} danni"
    return Bar(odds.hit, said, tone, plain.hit)


def _change(odds: AttackOdds, plain: AttackOdds) -> str:
    more = odds.mean_damage - plain.mean_damage
    return "+" * (more >= 0) + decimal(more, 1)
