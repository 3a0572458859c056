"""The game master's end of a NOS character's link: the adventure's party."""

from dataclasses import replace

from nos_rules.nos import Combatant
from nos_rules.nos.health import Condition
from nos_widgets.character.exchange import Holder
from nos_widgets.character.kept import SheetKind
from nos_widgets.nos.adventure import Adventure, KeptAdventure, Member
from nos_widgets.nos.adventure.rosters import SAMPLE
from nos_widgets.nos.sheets.card import lines

KIND = SheetKind(
    "NOS",
    "nos/scheda.ipynb",
    Combatant,
    lambda who: {"Nome": who.name, **lines(who)},
    together=(("weapon", "spares", "routines"), ("armor_class", "shield", "helm")),
)


class Party(Holder[Combatant]):
    """A seat is a member's id. The sample party gives way to the first who is handed over."""

    WHERE, TOOL = "nella compagnia", ("Vai al tavolo", "strumenti/tavolo.ipynb")
    model: KeptAdventure

    def __init__(self, kept: KeptAdventure) -> None:
        super().__init__(KIND, kept)

    def _members(self) -> dict[str, Member]:
        return {each.id: each for each in self.model.value.members}

    def sheets(self) -> dict[str, Combatant]:
        return {id: _as_left(each) for id, each in self._members().items()}

    def put(self, seat: str | None, id: str, sheet: Combatant) -> str:
        arrived = Member(sheet, id=seat or id)

        def edit(now: Adventure) -> Adventure:
            if now.members == SAMPLE.members:
                return replace(now, members=(arrived,))
            members = {each.id: each for each in now.members} | {arrived.id: arrived}
            return replace(now, members=tuple(members.values()))

        self.model.change(edit)
        return arrived.id

    def warning(self, seat: str | None) -> str:
        if self.model.value.members == SAMPLE.members:
            return "Prende il posto degli avventurieri d'esempio."
        fate = self._members()[seat].fate if seat else ""
        return fate and f"Qui risulta «{fate}»: se aggiorni la scheda, torna in gioco."

    def remark(self, seat: str) -> str:
        fate = self._members()[seat].fate
        return fate and f"Per il master risulta «{fate}»."


def _as_left(member: Member) -> Combatant:
    return replace(member.sheet, current_hp=0) if member.fate == Condition.DEAD else member.sheet
