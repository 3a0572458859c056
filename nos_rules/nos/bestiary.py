"""A few classic creatures to start a bestiary from, and how one is searched."""

import io
import unicodedata
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cache, cached_property

from nos_rules.files import File
from nos_rules.nos.combatant import Combatant, Role
from nos_rules.nos.roster.limits import AS_BESTIARY

# The original has no monsters: numbers and words are ours, on the scale of `samples`.
_CLASSICS = """\
nome|dv|ca|for|des|cos|car|competenza|resistenza|morale|rigenerazione|indole|velocità|livello|\
numero|attacchi|annotazioni
Coboldo|1d6|12|7|14|9|8|0|0|5||pavido||1|3d4|lancia corta (1d4, leggera) o fionda (1d4)|\
Scava cunicoli bassi e li riempie di trappole. Attacca solo se è in molti.
Hobgoblin|2d8|15|13|11|12|10|2|1|9||||2|1d6|spada (1d8) o arco (1d6)|\
Soldato disciplinato: tiene la fila e obbedisce al capo.
Gnoll|3d8|13|14|11|11|7|2|0|8||||2|1d6|mazzafrusto (1d8) o morso (1d4)|\
Predone dal muso di iena. Insegue chi è ferito.
Bugbear|4d8+2|14|15|13|13|9|2|1|9||||3|1d4|mazza chiodata (2d4)|\
Grosso e silenzioso, colpisce dall'ombra.
Uomo lucertola|3d8+3|14|14|10|13|7|2|1|10||||2|2d4|giavellotto (1d6, da mischia), morso (1d4)|\
Vive nelle paludi e nuota senza fare rumore.
Ogre|7d8+4|12|19|8|16|6|2|1|9||||4|1d3|clava (1d12)|\
Sempre affamato. Un buon pasto lo compra più dell'oro.
Minotauro|8d8+6|14|18|11|16|9|3|1|11|||12|6|1|ascia (1d10), corna (1d6)|\
Nel suo labirinto non si perde mai.
Troll delle caverne|8d8+8|14|17|11|18|4|2|1|10|3|||6|1d2|2 artiglio (1d4), morso (1d8)|\
Fuoco e acido fermano la rigenerazione: lo applica il master.
Zombi|3d8|10|13|5|15|2|1|1|||coraggioso|6|2|2d4|pugno (1d6, iniziativa -4)|\
Non morto. Avanza finché resta in piedi.
Ghoul|3d8|13|11|14|10|6|2|0|9||||2|1d6|\
2 artiglio (1d3, leggera, naturale), morso (1d6, effetto paralisi (TS COS, durata 1d4, inerme))|\
Non morto che fruga nelle tombe. Il suo morso irrigidisce le membra.
Spettro|5d8|15|10|16|10|15|4|3|||coraggioso|12|5|1|\
tocco gelido (1d8, effetto gelo (TS COS, durata 3, attacchi -2))|\
Non morto senza corpo: attraversa i muri e teme il sole.
Mummia|7d8+3|13|16|7|16|12|3|2|||coraggioso|6|5|1d2|\
pugno (1d10, effetto terrore (TS CAR, durata 1, inerme))|\
Non morto che veglia sul proprio corredo. Le bende prendono fuoco facilmente.
Pipistrello vampiro|1d4|14|5|16|9|4|1|0|6||pavido|15|1|2d6|morso (1d3, senza FOR, +3)|\
Vola, e trova la preda anche al buio.
Millepiedi gigante|1d4+1|12|5|14|10|2|0|0|7||||1|2d4|\
morso (1, senza FOR, +2, effetto nausea (TS COS, durata 2d4, attacchi -2))|\
Si annida nel legno marcio.
Ragno gigante|4d8|13|12|15|11|3|2|0|8||||3|1d3|\
morso (1d6, effetto veleno (TS COS, danno 2d6))|Cammina sul soffitto e si cala alle spalle.
Scarabeo di fuoco|1d8+2|15|10|9|12|2|1|2|7||||1|1d8|morso (2d4)|\
Le sue ghiandole fanno luce per qualche giorno anche dopo la morte.
Orso delle caverne|7d8+7|13|18|10|16|6|2|1|9|||12|5|1d2|2 artiglio (1d4), morso (1d8)|\
Difende la tana, ma di rado insegue chi ne esce.
Melma grigia|4d8|8|12|3|16|1|2|2|||coraggioso|2|3|1|\
pseudopodo (2d6, effetto corrosione (TS DES, durata 10, CA -2))|\
Sembra roccia bagnata. Intacca il metallo.
Gargoyle|5d8|15|14|11|16|7|2|3|11|||12|4|1d4|2 artiglio (1d4), corna (1d6)|\
Vola. Finché sta ferma non si distingue da una statua.
Arpia|4d8|12|11|14|11|14|2|0|7|||15|3|1d4|\
2 artiglio (1d4) o richiamo (0, +10, a distanza, senza FOR, \
effetto incanto (TS CAR, durata 2, inerme))|\
Vola. Con la voce attira i viandanti verso i dirupi.
Golem di argilla|11d8|15|20|7|18|1|3|4|||coraggioso|6|8|1|2 pugno (1d10)|\
Esegue alla lettera l'ultimo ordine ricevuto.
Giovane drago|12d8+12|17|19|12|17|16|4|3|10|||15|9|1|2 artiglio (1d6), morso (2d8)|\
Vola e parla. Il soffio di fuoco, 4d6 danni con un TS su DES, lo applica il master.
"""


def read_creatures(file: File) -> dict[str, Combatant]:
    """Those of a roster, by name: ours, or an edition's. They are monsters unless it says."""
    from nos_rules.nos.roster.read import read_file  # slow to import, and most pages read none

    read = read_file(file, AS_BESTIARY)
    return {each.name: replace(each, role=each.role or Role.MONSTER) for each in read}


class _Classics(Mapping[str, Combatant]):
    """Most pages only list their names, so the sheets are read when one is asked for."""

    _names = tuple(row.partition("|")[0] for row in _CLASSICS.splitlines()[1:])

    @cached_property
    def _sheets(self) -> dict[str, Combatant]:
        return read_creatures(io.StringIO(_CLASSICS))

    def __getitem__(self, name: str) -> Combatant:
        if name not in self._names:
            raise KeyError(name)
        return self._sheets[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._names)

    def __len__(self) -> int:
        return len(self._names)


@cache
def classics() -> Mapping[str, Combatant]:
    """Classic dungeon creatures of our own writing, by name."""
    return _Classics()


def searchable(text: str) -> str:
    """A text without case or accents."""
    text = text.casefold()
    if text.isascii():
        return text
    return unicodedata.normalize("NFKD", text).encode("ascii", "ignore").decode() or text


def search_text(name: str, notes: str) -> str:
    """What a search looks through for one creature."""
    return searchable(f"{name}\n{notes}")


def search(entries: Mapping[str, str], query: str) -> list[str]:
    """The keys whose `search_text` has every word of the query. A match in a name comes first."""
    words = searchable(query).split()[:10]
    found = list(entries)
    for word in words:
        found = [key for key in found if word in entries[key]]
    if words:  # each text starts with its name
        places = {key: entries[key].find(words[0]) for key in found}
        found.sort(key=lambda key: (places[key] > 0) + (places[key] > entries[key].find("\n")))
    return found
