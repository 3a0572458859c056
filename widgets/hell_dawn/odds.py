"""The widgets of Hell Dawn's chapters that show exact odds."""

from dataclasses import replace
from fractions import Fraction

from markupsafe import Markup

from nos_rules import dice, hell_dawn
from nos_rules.hell_dawn import Attack, Character, Target, Visibility, rulings, samples
from nos_rules.hell_dawn.fight.effects import turns_text
from nos_rules.hell_dawn.firearms import CLOSE, range_bands
from nos_rules.hell_dawn.initiative import throws
from nos_rules.hell_dawn.melee import pin
from nos_rules.hell_dawn.poison import poison_turn
from nos_rules.hell_dawn.stealth import sneak
from nos_widgets import house
from nos_widgets.hell_dawn.form import bonus, light, statistic
from nos_widgets.hell_dawn.views import provisional, rests_on
from nos_widgets.hell_dawn.weapon_form import PoisonForm
from nos_widgets.kit import (
    Flag,
    Number,
    Panel,
    Roller,
    View,
    bars,
    decimal,
    explained,
    figures,
    histogram,
    join,
    lines,
    note,
    percent,
    row,
    table,
)

TURNS = range(1, 7)
MOST_POISON_TURNS = 20


def initiative() -> Panel:
    """Who acts first, of two."""
    fields = (
        statistic("Destrezza di John", 4),
        bonus("Bonus di John"),
        statistic("Destrezza di Malcom", 2),
        bonus("Bonus di Malcom"),
    )

    def pair() -> tuple[Character, Character]:
        first, its_bonus, second, other_bonus = (field.value for field in fields)
        john = Character("John", dexterity=first, initiative=its_bonus)
        return john, Character("Malcom", dexterity=second, initiative=other_bonus)

    def odds() -> Markup:
        found = hell_dawn.initiative_odds(*pair())
        throw = {"prima John": found.first, "pareggio": found.tied, "prima Malcom": found.second}
        return join(
            bars({f"{name} ({chance})": chance for name, chance in throw.items()}, "Al primo tiro"),
            figures(("John agisce per primo, spareggi compresi", percent(found.first_in_the_end))),
            rests_on([rulings.INITIATIVE_TIES, rulings.INITIATIVE_BONUS]),
        )

    def rolled(source: dice.Source) -> Markup:
        each = list(throws(pair(), source, Visibility.CLEAR))
        told = (explanation for throw in each for explanation in throw.explanations)
        return join(explained(*told), figures(("agisce per primo", each[-1].places[0][0].name)))

    parts = row(*fields), View(odds, *fields), Roller(rolled, *fields, example="2 1")
    return Panel("Chi agisce per primo?", ["H02"], *parts)


def stealth() -> Panel:
    """The chance of staying unseen, turn after turn."""
    mine, theirs = statistic("Destrezza di John", 4), statistic("Destrezza di Malcom", 2)
    visibility, sees = light(), Flag("John vede al buio")
    fields = mine, theirs, visibility, sees

    def pair() -> tuple[Character, Character]:
        john = Character("John", dexterity=mine.value, sees_in_dark=sees.value)
        return john, Character("Malcom", dexterity=theirs.value)

    def odds() -> Markup:
        chances = {
            turns_text(n): hell_dawn.unseen_odds(*pair(), n, visibility.value) for n in TURNS
        }
        return bars(chances, "John resta nascosto, contando anche il turno dell'attacco")

    def rolled(source: dice.Source) -> Markup:
        return explained(*sneak(*pair(), source, visibility.value).explanations)

    parts = row(*fields), View(odds, *fields), Roller(rolled, *fields, example="3 2")
    return Panel("Quanto resti nascosto?", ["H04"], *parts)


def darkness() -> Panel:
    """One fist fight under each kind of light."""
    settings = house.current().hell_dawn
    mine, theirs = statistic("Destrezza di John", 4), statistic("Destrezza di Malcom", 2)
    strength, sees = statistic("Forza di John", 3), Flag("John vede al buio")

    def column_for(visibility: Visibility) -> tuple[str, ...]:
        john = Character(
            "John", dexterity=mine.value, strength=strength.value, sees_in_dark=sees.value
        )
        malcom = Character("Malcom", dexterity=theirs.value)
        (blow,) = hell_dawn.blows(Attack(john, (Target(malcom),), visibility=visibility), settings)
        odds = hell_dawn.blow_odds(blow, settings)
        mean = sum((harm.constitution * chance for harm, chance in odds.harm.items()), Fraction(0))
        first = hell_dawn.initiative_odds(john, malcom, visibility).first_in_the_end
        unseen = hell_dawn.unseen_odds(john, malcom, 1, visibility)
        return str(blow.ac.total), percent(first), percent(unseen), percent(odds.hit), decimal(mean)

    def odds() -> Markup:
        names = "AC", "agisce per primo", "resta nascosto", "colpisce*", "danno medio*"
        rows = zip(names, *map(column_for, Visibility), strict=True)
        return join(
            table(("John", *Visibility), rows, "Secondo la visibilità"),
            provisional("Le righe con l'asterisco dipendono dal nostro sistema base."),
            rests_on([rulings.DARKNESS, rulings.HIT, rulings.DAMAGE]),
        )

    fields = mine, strength, theirs, sees
    return Panel("Un pugno nel buio", ["H05"], row(*fields), View(odds, *fields))


def poisoning() -> Panel:
    """The total damage of one dose."""
    venom = PoisonForm(most_turns=MOST_POISON_TURNS)
    strength, hardy = statistic("Forza della vittima", 3), bonus("Bonus contro i veleni")
    cure, weak = (
        Number("Cura dopo il turno (0: mai)", 0, 0, MOST_POISON_TURNS),
        Flag("Suscettibile"),
    )
    name = samples.VENOM.name

    def victim() -> Character:
        sheet = replace(samples.JOHN, strength=strength.value, against_poison=hardy.value)
        return replace(sheet, susceptible=(name,) if weak.value else ())

    def odds() -> Markup:
        found = hell_dawn.poison_odds(victim(), venom.named(name), cure.value or None)
        infected = percent(1 - found.get(0, 0))
        return join(
            figures(
                ("infezione", infected),
                ("danno medio", decimal(dice.mean(found))),
                ("danno massimo", max(found)),
            ),
            histogram(found, "Danno totale di una dose", "Costituzione persa"),
            rests_on([rulings.POISON_TIE, rulings.POISON_TIMING]),
        )

    def rolled(source: dice.Source) -> Markup:
        return explained(
            *poison_turn(victim(), venom.named(name), source, Visibility.CLEAR).explanations
        )

    fields = strength, hardy, cure, weak
    roller = Roller(rolled, venom, *fields, label="Tira un turno", example="1 3")
    return Panel(
        "Quanto fa male una dose?",
        ["H08", "H09"],
        venom,
        row(*fields),
        View(odds, venom, *fields),
        roller,
    )


def pinning() -> Panel:
    """How long a pin holds."""
    mine, theirs = statistic("Forza di Malcom", 4), statistic("Forza di John", 3)

    def pair() -> tuple[Character, Character]:
        return Character("Malcom", strength=mine.value), Character("John", strength=theirs.value)

    def odds() -> Markup:
        found = hell_dawn.pin_odds(*pair())
        mean = "per sempre" if found.mean is None else decimal(found.mean)
        return join(
            figures(("tiene in un turno", percent(found.holds)), ("turni, in media", mean)),
            bars(
                {turns_text(n): found.at_least(n) for n in TURNS},
                "Malcom tiene fermo John per almeno",
            ),
            rests_on([rulings.PIN_TIE]),
        )

    def rolled(source: dice.Source) -> Markup:
        return explained(*pin(*pair(), source, Visibility.CLEAR).explanations)

    parts = row(mine, theirs), View(odds, mine, theirs), Roller(rolled, mine, theirs, example="2 2")
    return Panel("Quanto dura un'immobilizzazione?", ["H12"], *parts)


def range_chart() -> Panel:
    """The AC of a shot against its distance, for each way of aiming."""
    settings = house.current().hell_dawn
    dexterity, weapon = statistic("Destrezza", 4), Number("Bonus dell'arma", 1, 0, 3)
    reach = Number("Portata (m)", 20, 1, 200, step=5)
    aims = {
        "un turno di mira": 1,
        "mira sommaria": 0,
        "mira accurata al massimo": settings.aim_cap + 1,
    }

    def ac(distance: int, turns: int) -> int:
        return hell_dawn.shot_ac(
            dexterity.value,
            weapon.value,
            distance=distance,
            weapon_range=reach.value,
            hasty=not turns,
            aim_turns=turns,
            settings=settings,
        ).total

    def chart() -> Markup:
        limit = int(max(range_bands(settings)) * reach.value)
        metres = range(limit + 1)
        series = {
            name: [ac(distance, turns) for distance in metres] for name, turns in aims.items()
        }
        return join(
            lines(
                metres, series, "AC secondo la distanza", "metri", y_span=(0, 10), y_text=decimal
            ),
            note(
                f"Entro {CLOSE} m la mira sommaria non costa nulla. "
                f"Oltre {limit} m l'arma è inefficace."
            ),
            rests_on([rulings.RANGE]),
        )

    fields = dexterity, weapon, reach
    return Panel(
        "Fin dove conviene sparare?", ["H19", "H21", "H22"], row(*fields), View(chart, *fields)
    )
