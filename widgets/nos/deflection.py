"""N16: whether a blow is worth an item, and which foes should deflect."""

from dataclasses import replace

from markupsafe import Markup

from nos_rules import dice
from nos_rules.nos import Combatant, Health, Role, Settings, attack_odds, samples
from nos_rules.nos.deflection import Slot, deflect, deflectors, usually_deflects
from nos_rules.nos.health import Condition, wound
from nos_widgets import figures, kit
from nos_widgets.figures import Bar, Cell, Figure, Tone
from nos_widgets.nos.sheets.creatures import creature
from nos_widgets.rule_panel import RulePanel

ADA, TROLL = samples.ADVENTURERS["Ada"], samples.MONSTERS["Troll"]
LEVELS = range(1, 7)


class DeflectionPanel(RulePanel[Settings]):
    """The danger of a blow that has hit, over the price of each item that could stop it."""

    def __init__(self, settings: Settings | None = None) -> None:
        self.hp = kit.Slider("PF che restano ad Ada", 9, 1, ADA.hp)
        self.slot = kit.Buttons("Sacrifica", list(deflectors(ADA)))
        self.magic = kit.Flag("L'oggetto è magico")
        super().__init__(
            "Incassare o deflettere?",
            "N16",
            settings,
            *(self.hp, self.slot, self.magic),
            draw=self._draw,
            roll=self._roll,
            label="Defletti",
        )

    def _draw(self, settings: Settings) -> Figure:
        return figures.stack(self._danger(settings), self._prices(settings))

    def _danger(self, settings: Settings) -> Figure:
        blow, health = attack_odds(TROLL, ADA, settings=settings), Health(self.hp.value)
        landed = blow.damage | {0: blow.damage[0] - (1 - blow.hit)}
        odds = {amount: p / blow.hit for amount, p in landed.items() if p}

        def tone(amount: int) -> Tone:
            after = settings.rule(wound)(health, amount, settings)
            return Tone.FAIR if after.condition == Condition.CONSCIOUS else Tone.BAD

        falls = sum(p for amount, p in odds.items() if tone(amount) == Tone.BAD)
        span = range(min(odds, default=0), max(odds, default=0) + 1)
        drawn = figures.distribution(odds, span, float(max(odds.values(), default=1)), tone=tone)
        return drawn.titled("I danni del troll, se incassa", f"cade {kit.percent(falls)}")

    def _prices(self, settings: Settings) -> Figure:
        rule, source = settings.rule(deflect), dice.Seeded(1)
        left = {
            f"senza {s}": rule(ADA, s, source, True, settings).defender for s in deflectors(ADA)
        }
        rows = {
            name: _next_round(who, settings) for name, who in ({"con tutto": ADA} | left).items()
        }
        return figures.bars(("Colpi subiti", "Danni inflitti"), rows, f"senza {self.slot.value}")

    def _roll(self, source: dice.Source, settings: Settings) -> Markup:
        slot: Slot = self.slot.value
        item = replace(deflectors(ADA)[slot], magic=self.magic.value)
        ada = replace(ADA, **{slot.name.lower(): item})  # type: ignore[arg-type]
        return kit.explained(settings.rule(deflect)(ada, slot, source, True, settings).explanation)


def _next_round(who: Combatant, settings: Settings) -> tuple[Bar, Bar]:
    hit = attack_odds(TROLL, who, settings=settings).hit
    dealt = attack_odds(who, TROLL, settings=settings).mean_damage
    suffered = Bar(hit, f"{kit.percent(hit)}, con CA {who.armor_class}", Tone.BAD)
    return suffered, Bar(dealt / 4, f"{kit.decimal(dealt)} in media")


class DeflectionAdvicePanel(RulePanel[Settings]):
    """The author's advice on which foes should deflect, level by level."""

    def __init__(self, settings: Settings | None = None) -> None:
        self.party_level = kit.Slider("Livello dei PG", 2, LEVELS[0], LEVELS[-1])
        super().__init__("Chi deflette?", "N16", settings, self.party_level, draw=self._draw)

    def _draw(self, _settings: Settings) -> Figure:
        return figures.stack(
            self._row("Un mostro da solo, secondo il livello", Role.MONSTER, alone=True),
            self._row("Un mostro in gruppo", Role.MONSTER, alone=False),
            self._row("Un PNG (di ogni livello, nella nostra lettura)", Role.NPC, alone=False),
        )

    def _row(self, title: str, role: Role, *, alone: bool) -> Figure:
        foes = (creature("avversario", role=role, level=level) for level in LEVELS)
        do = [foe.level for foe in foes if usually_deflects(foe, alone, self.party_level.value)]
        cells = [Cell(str(level), Tone.GOOD if level in do else Tone.EMPTY) for level in LEVELS]
        words = f"Deflette dal livello {do[0]}." if do else "Non deflette."
        return figures.track(cells, words).titled(title)
