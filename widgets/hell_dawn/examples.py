"""The figures of the rules that change a blow: John attacks, with a thing or two left to vary."""

from dataclasses import replace
from typing import Any

from nos_rules import hell_dawn as hd
from nos_rules.hell_dawn import Attack, Hand, Settings, Target, samples
from nos_rules.hell_dawn.characters import BARE_HANDS
from nos_rules.hell_dawn.samples import JOHN, KNIFE, MACHETE, MALCOM, REVOLVER
from nos_widgets import figures, kit
from nos_widgets.exact import without_actions
from nos_widgets.figures import Band, Figure, Tone
from nos_widgets.hell_dawn.blow_figures import ON_STAND_IN, ac_bar
from nos_widgets.hell_dawn.diagrams import SCENES, cover_scenes
from nos_widgets.hell_dawn.panels import BlowPanel, HellDawnPanel, ShotPanel, statistic
from nos_widgets.notebook import InForce

CHAIR_LEG = hd.Weapon("gamba di sedia", improvised=True)


def _john() -> kit.Slider:
    return statistic("Destrezza di John", JOHN.dexterity)


def _strength() -> kit.Slider:
    return statistic("Forza di John", JOHN.strength)


def _malcom() -> kit.Slider:
    return statistic("Destrezza di Malcom", MALCOM.dexterity)


def _distance(metres: int, end: int) -> kit.Slider:
    return kit.Distance("Distanza (m)", metres, end)


def _count(label: str, limit: str, settings: Settings | None) -> kit.Buttons[int]:
    most = getattr(InForce("hell_dawn", settings).value, limit)
    return kit.Buttons(label, range(1, most + 1), most)


def _weapons(*weapons: hd.Weapon) -> kit.Choice[hd.Weapon]:
    return kit.Buttons("Arma", {weapon.name: weapon for weapon in weapons})


def _with(who: hd.Character, dexterity: int) -> hd.Character:
    return replace(who, dexterity=dexterity)


class PanelValues(HellDawnPanel):
    """H01: what to type into the game's panel, for a weapon and two characters."""

    def __init__(self, settings: Settings | None = None) -> None:
        self.weapon = _weapons(REVOLVER, KNIFE, BARE_HANDS)
        self.dexterity, self.strength = _john(), _strength()
        fields = kit.row(self.dexterity, self.strength), self.weapon
        super().__init__(
            "Che cosa scrivere nel pannello", "H01", settings, *fields, draw=self._draw
        )

    def _draw(self, settings: Settings) -> Figure:
        john = replace(JOHN, dexterity=self.dexterity.value, strength=self.strength.value)
        (blow,) = hd.blows(Attack(john, (Target(MALCOM),), (Hand(self.weapon.value),)), settings)
        return figures.stack(
            ac_bar(blow.ac),
            figures.boxes(blow.panel.attacker).titled("John attacca"),
            figures.boxes(blow.panel.defender).titled("Malcom si difende"),
        )


class CharacterPanel(HellDawnPanel):
    """H01: four statistics bought with the starting points, and what they give in a fight."""

    def __init__(self, settings: Settings | None = None) -> None:
        self.fields = {
            "strength": statistic("Forza", 2),
            "dexterity": statistic("Destrezza", 4),
            "intelligence": statistic("Intelligenza", 1),
            "constitution": statistic("Quarta statistica", 2),
        }
        row = kit.row(*self.fields.values())
        super().__init__("Dividi i punti", "H01", settings, row, draw=self._draw)

    def _draw(self, settings: Settings) -> Figure:
        bought: dict[str, Any] = {name: field.value for name, field in self.fields.items()}
        spent, allowed = sum(bought.values()), settings.statistic_points
        lane = [Band(min(spent, allowed), "spesi", Tone.SPECIAL), Band(allowed, "", Tone.EMPTY)]
        lane += [Band(spent, "di troppo", Tone.BAD)] * (spent > allowed)
        points = figures.ruler({"": lane}, sum(each.high for each in self.fields.values()), unit="")
        points = points.titled("I punti", f"{spent} su {allowed}")
        pool, wins = self._fares(bought, settings) if spent <= allowed else ("–", "–")
        results = ("Punti Costituzione*", pool), ("batte John al coltello*", wins)
        return figures.stack(points, figures.numbers(*results), ON_STAND_IN)

    def _fares(self, bought: dict[str, Any], settings: Settings) -> tuple[str, str]:
        hero = hd.build_character("Eva", **bought, weapons=(KNIFE,), settings=settings)
        duel = hd.duel_odds(hero, replace(JOHN, weapons=(KNIFE,)), without_actions(settings))
        return str(hero.constitution), kit.percent(duel.win)


def aimed_blow(settings: Settings | None = None) -> BlowPanel:
    """H03, with or without H04."""
    return BlowPanel(
        "Una coltellata alla gola",
        "H03",
        settings,
        lambda aimed, unaware, theirs: Attack(
            JOHN, (Target(_with(MALCOM, theirs), unaware=unaware),), (Hand(KNIFE),), aimed=aimed
        ),
        theirs=_malcom(),
        aimed=kit.Flag("Colpo mirato", True),
        unaware=kit.Flag("Malcom non se l'aspetta"),
    )


def two_weapons(settings: Settings | None = None) -> BlowPanel:
    """H06."""
    return BlowPanel(
        "Machete e coltello",
        "H06",
        settings,
        lambda mine, guards, after_guard: Attack(
            _with(JOHN, mine),
            (Target(MALCOM, guards=guards),),
            (Hand(MACHETE), Hand(KNIFE)),
            after_guard=after_guard,
        ),
        mine=_john(),
        guards=kit.Flag("Malcom si difende con due armi"),
        after_guard=kit.Flag("John si è appena difeso con due armi"),
    )


def mixed_attack(settings: Settings | None = None) -> BlowPanel:
    """H07."""

    def attack(mine: int, guns: bool, blades: bool) -> Attack:
        fields = (hd.Kind.FIREARM,) * guns + (hd.Kind.BLADE,) * blades
        john = replace(JOHN, dexterity=mine, coordination=fields)
        return Attack(john, (Target(MALCOM),), (Hand(REVOLVER), Hand(KNIFE)))

    guns = kit.Flag("Coordinazione 2 con le armi da fuoco")
    blades = kit.Flag("Coordinazione 2 con le armi bianche")
    return BlowPanel(
        "Revolver e coltello", "H07", settings, attack, mine=_john(), guns=guns, blades=blades
    )


def susceptibility(settings: Settings | None = None) -> BlowPanel:
    """H09."""

    def attack(strength: int, weak: bool) -> Attack:
        ghoul = hd.Character("Ghoul", susceptible=("fuoco",) * weak)
        torch = hd.Weapon("torcia", substance="fuoco")
        return Attack(replace(JOHN, strength=strength), (Target(ghoul),), (Hand(torch),))

    weak = kit.Flag("Il ghoul è suscettibile al fuoco", True)
    return BlowPanel(
        "Una torcia contro un ghoul", "H09", settings, attack, strength=_strength(), weak=weak
    )


def styles(settings: Settings | None = None) -> BlowPanel:
    """H10."""
    return BlowPanel(
        "Un pugno ben tirato",
        "H10",
        settings,
        lambda ac, strength: Attack(
            JOHN, (Target(MALCOM),), modifiers=(hd.Modifier("pugilato", ac, strength),)
        ),
        ac=kit.Slider("Bonus all'AC", 1, 0, 4),
        strength=kit.Slider("Bonus alla Forza", 0, 0, 4),
    )


def grapple(settings: Settings | None = None) -> BlowPanel:
    """H11."""
    hook, hold = hd.Manoeuvre.HOOK, hd.Manoeuvre.HOLD
    steps = {"aggancio": (hook, False), "presa": (hold, False), "presa al collo": (hold, True)}
    return BlowPanel(
        "John afferra Malcom",
        "H11",
        settings,
        lambda mine, step: Attack(
            _with(JOHN, mine), (Target(MALCOM),), manoeuvre=step[0], aimed=step[1]
        ),
        mine=_john(),
        step=kit.Buttons("Mossa", steps),
    )


def disarm(settings: Settings | None = None) -> BlowPanel:
    """H13."""
    return BlowPanel(
        "John disarma Malcom",
        "H13",
        settings,
        lambda mine, theirs: Attack(
            _with(JOHN, mine), (Target(_with(MALCOM, theirs)),), manoeuvre=hd.Manoeuvre.DISARM
        ),
        mine=_john(),
        theirs=_malcom(),
    )


def stun(settings: Settings | None = None) -> BlowPanel:
    """H14."""
    return BlowPanel(
        "Ferire o stordire?",
        "H14",
        settings,
        lambda strength, stun: Attack(
            replace(JOHN, strength=strength), (Target(MALCOM),), (Hand(MACHETE),), stun=stun
        ),
        strength=_strength(),
        stun=kit.Flag("John colpisce di piatto, per stordire", True),
    )


def improvised_weapon(settings: Settings | None = None) -> BlowPanel:
    """H15."""
    return BlowPanel(
        "Quello che c'è",
        "H15",
        settings,
        lambda mine, weapon: Attack(_with(JOHN, mine), (Target(MALCOM),), (Hand(weapon),)),
        mine=_john(),
        weapon=_weapons(CHAIR_LEG, BARE_HANDS, KNIFE),
    )


def thrown_weapon(settings: Settings | None = None) -> ShotPanel:
    """H16."""
    return ShotPanel(
        "Un lancio",
        "H16",
        settings,
        lambda weapon, metres: Attack(JOHN, (Target(MALCOM, distance=metres),), (Hand(weapon),)),
        weapon=_weapons(samples.DART, samples.CROSSBOW),
        metres=_distance(12, 50),
    )


def repeated_fire(settings: Settings | None = None) -> BlowPanel:
    """H17."""
    return BlowPanel(
        "John svuota la pistola",
        "H17",
        settings,
        lambda pulls, mine: Attack(
            _with(JOHN, mine), (Target(MALCOM, distance=10),), (Hand(samples.PISTOL, pulls),)
        ),
        pulls=_count("Colpi", "most_pulls", settings),
        mine=_john(),
    )


def burst(settings: Settings | None = None) -> ShotPanel:
    """H18."""

    def attack(count: int, metres: float) -> Attack:
        ghouls = (hd.Character(f"Ghoul {at + 1}", dexterity=2) for at in range(count))
        targets = tuple(Target(ghoul, distance=metres) for ghoul in ghouls)
        return Attack(JOHN, targets, (Hand(samples.MACHINE_GUN),))

    count = _count("Bersagli", "most_targets", settings)
    return ShotPanel("Una raffica", "H18", settings, attack, count=count, metres=_distance(10, 100))


def shoot_away(settings: Settings | None = None) -> BlowPanel:
    """H20."""
    return BlowPanel(
        "Uno sparo difficile",
        "H20",
        settings,
        lambda mine, at_weapon, reloaded: Attack(
            _with(JOHN, mine),
            (Target(MALCOM, distance=10),),
            (Hand(REVOLVER, reloaded=reloaded),),
            manoeuvre=hd.Manoeuvre.SHOOT_AWAY if at_weapon else hd.Manoeuvre.STRIKE,
        ),
        mine=_john(),
        at_weapon=kit.Flag("Spara all'arma", True),
        reloaded=kit.Flag("Ha ricaricato in fretta"),
    )


def hasty_aim(settings: Settings | None = None) -> ShotPanel:
    """H21."""
    return ShotPanel(
        "John spara senza aver mirato",
        "H21",
        settings,
        lambda metres: Attack(
            JOHN, (Target(MALCOM, distance=metres),), (Hand(REVOLVER),), hasty=True
        ),
        metres=_distance(9, 30),
    )


def careful_aim(settings: Settings | None = None) -> BlowPanel:
    """H22."""
    return BlowPanel(
        "John prende la mira",
        "H22",
        settings,
        lambda turns, how: Attack(
            JOHN,
            (Target(MALCOM, distance=15),),
            (Hand(REVOLVER),),
            aim_turns=turns,
            hasty=how == "alla cieca" or not turns,
            moving=how == "in movimento",
        ),
        turns=kit.Slider("Turni passati a mirare", 2, 0, 6),
        how=kit.Buttons("Poi spara", ("da fermo", "alla cieca", "in movimento")),
    )


class _ScenePanel(BlowPanel):
    """The covers in a row, with a ring on the one that the target is dragged to."""

    def _draw(self, settings: Settings) -> Figure:
        scenes = cover_scenes(settings, self.values["cover"])
        return figures.stack(scenes, self._shot(settings))


def circumstances(settings: Settings | None = None) -> BlowPanel:
    """H23."""

    def attack(size: hd.Size, **around: Any) -> Attack:
        malcom, scene = replace(MALCOM, size=size), hd.Circumstances(**around)
        return Attack(JOHN, (Target(malcom, distance=15, circumstances=scene),), (Hand(REVOLVER),))

    return _ScenePanel(
        "Descrivi la scena",
        "H23",
        settings,
        attack,
        cover=kit.Scale("Riparo di Malcom", list(SCENES), hd.Cover.SOFT),
        speed=kit.Choice("Bersaglio", hd.Speed),
        height=kit.Choice("Posizione", hd.Height),
        size=kit.Choice("Taglia", hd.Size),
        rest=kit.Flag("Arma appoggiata"),
    )
