"""Every reading and stand-in of ours in Hell Dawn, with its reason, and the rules' titles."""

from nos_rules.explain import Basis, Ruling

TITLES = {
    "H01": "Il sistema base",
    "H02": "Iniziativa",
    "H03": "Colpo mirato",
    "H04": "Attacco furtivo",
    "H05": "Visibilità",
    "H06": "Due armi",
    "H07": "Attacco misto",
    "H08": "Veleni e malattie",
    "H09": "Suscettibilità",
    "H10": "Un attacco per turno",
    "H11": "Aggancio e presa",
    "H12": "Immobilizzare",
    "H13": "Disarmare",
    "H14": "Stordire",
    "H15": "Arma improvvisata",
    "H16": "Armi da lancio",
    "H17": "Fuoco ripetuto",
    "H18": "Raffica continua",
    "H19": "Portata",
    "H20": "Sparare all'arma e ricarica affrettata",
    "H21": "Mira sommaria",
    "H22": "Mira accurata",
    "H23": "Circostanze",
}


def _reading(rule: str, text: str, reason: str) -> Ruling:
    return Ruling(rule, Basis.READING, text, reason)


HIT = Ruling(
    "H01",
    Basis.STAND_IN,
    "Si colpisce se un dado, più l'AC di chi attacca, meno l'AC di chi si difende, arriva a una "
    "soglia.",
    "Il confronto tra le AC è spiegato nel capitolo «Combattimento Base», di cui abbiamo trovato "
    "solo l'inizio.",
)
DAMAGE = Ruling(
    "H01",
    Basis.STAND_IN,
    "Il danno è un tiro sulla Forza del colpo, più il Danno Base, meno la protezione, e non scende "
    "sotto zero. La Forza del colpo è quella di chi attacca o, se spara, quella dell'arma.",
    "Le regole avanzate nominano Forza, Danno Base e protezioni, ma non dicono come si combinano.",
)
WOUNDS = Ruling(
    "H01",
    Basis.STAND_IN,
    "Il danno si toglie dalla Costituzione, e una sua frazione si segna anche come Debilitanti. "
    "Si sviene quando i Debilitanti raggiungono la Costituzione rimasta; con Costituzione a zero "
    "si è in fin di vita.",
    "Le regole avanzate distinguono i due tipi di danno, ma i loro effetti stanno nel capitolo "
    "che manca.",
)
ALL_TO_AC = _reading(
    "H01",
    "I malus «a colpire» e «al tiro» si applicano all'AC, come tutti gli altri.",
    "L'originale alterna queste espressioni, e per la portata ne usa due per lo stesso malus.",
)
INITIATIVE_BONUS = _reading(
    "H02",
    "I bonus di oggetti e abilità si sommano al risultato: il dado resta quello della Destrezza.",
    "L'originale dice che l'iniziativa può aumentare, ma non in che modo.",
)
INITIATIVE_TIES = _reading(
    "H02",
    "Chi pareggia tira di nuovo, solo contro chi ha fatto lo stesso totale. Se hanno tutti un "
    "dado a una faccia, lo spareggio si fa con §2.",
    "L'originale non parla di pareggi, che con dadi così piccoli sono frequenti; con una sola "
    "faccia non finirebbero mai.",
)
DISCOVERED = _reading(
    "H04",
    "Chi viene scoperto, anche per un pareggio, può attaccare lo stesso: è un attacco normale.",
    "Per restare nascosti bisogna superare l'avversario, ma l'originale non dice che fine fa "
    "l'attacco di chi non ci riesce.",
)
SEEN = _reading(
    "H04",
    "Chi è stato scoperto, o ha già attaccato, non sorprende più quel bersaglio finché il master "
    "non lo dichiara di nuovo nascosto.",
    "L'attacco furtivo vuole un avversario ignaro, e l'originale non dice quando torna a esserlo.",
)
WHOLE_SNEAK = _reading(
    "H04",
    "Se un attacco furtivo ha più colpi, il bersaglio resta ignaro per tutti.",
    "L'originale parla di un attacco, senza dire che cosa cambia con due armi o più spari.",
)
DARKNESS = _reading(
    "H05",
    "Il malus si toglie dal risultato di ogni dado di un personaggio, anche fino a zero o meno. "
    "Non cambia le facce, né l'AC, né il dado di un veleno.",
    "Qui l'originale parla di tiri, mentre altrove nomina l'AC; e un veleno non ha bisogno di "
    "vedere.",
)
GUARD = _reading(
    "H06",
    "La difesa con due armi si sceglie quando si è attaccati. Il malus cade sulla prima azione "
    "successiva, una volta sola anche dopo più difese.",
    "L'originale non dice quando dichiararla, né che cosa succede contro più attacchi.",
)
MIXED = _reading(
    "H07",
    "L'attacco misto è l'eccezione all'obbligo di usare armi dello stesso tipo, e il suo malus "
    "prende il posto di quello della mano secondaria.",
    "L'originale prima vieta di unire tipi diversi e poi lo permette, senza alcun malus per chi "
    "ha Coordinazione in entrambi i campi.",
)
POISON_TIE = _reading(
    "H08",
    "Contro un veleno il pareggio non fa danni e, al primo tiro, non infetta.",
    "L'originale descrive solo il risultato più alto e quello più basso.",
)
POISON_ARMOUR = _reading(
    "H08",
    "La protezione non riduce i danni del veleno, e non gli impedisce di agire dopo un colpo a "
    "segno.",
    "Contro i veleni l'originale ammette solo i bonus specifici.",
)
POISON_DOSE = _reading(
    "H08",
    "Una nuova dose dello stesso veleno, se infetta, fa ripartire la durata: le dosi non si "
    "sommano.",
    "L'originale non prevede una seconda dose.",
)
POISON_TIMING = _reading(
    "H08",
    "Il turno del colpo è il primo della durata; nei seguenti si tira all'inizio, prima che "
    "qualcuno agisca.",
    "L'originale chiede un tiro per turno senza fissarne il momento.",
)
OTHER_DEEDS = _reading(
    "H10",
    "Nell'assistente ognuno ha un'azione per turno: attaccare, mirare, avvicinarsi di nascosto, "
    "preparare un'arma o altro. Cure e armi raccolte si segnano a parte.",
    "L'originale conta in turni molte di queste azioni, ma non ne dà un elenco completo.",
)
HOOK_ALONE = _reading(
    "H11",
    "Aggancio e presa si fanno a mani nude. Solo la presa, che fa danni, può essere mirata o "
    "stordire.",
    "L'originale li descrive tra i casi a mani nude; e senza danni quei bonus non darebbero nulla.",
)
HELD = _reading(
    "H11",
    "Chi è agganciato non può attaccare finché non torna libero. Se chi lo tiene fa altro, lo "
    "lascia andare.",
    "Per l'originale la presa serve a fermare gli attacchi, e risponde solo chi si è liberato.",
)
PIN_TIE = _reading(
    "H12",
    "Con un pareggio l'immobilizzazione continua.",
    "L'originale chiede il tiro più alto sia per tenere sia per liberarsi: in parità lasciamo le "
    "cose come stanno.",
)
DISARM = _reading(
    "H13",
    "Disarmare non fa danni, quindi non si unisce a un colpo mirato o per stordire.",
    "L'unico effetto che l'originale descrive è la perdita dell'arma.",
)
STUN = _reading(
    "H14",
    "Si può stordire con qualunque attacco che segua le regole del corpo a corpo.",
    "La regola compare tra quelle a mani nude, ma non esclude le armi.",
)
TWO_GUNS = _reading(
    "H17",
    "Con due armi, i colpi di ciascuna si contano a parte, e resta in più il malus della mano "
    "secondaria o dell'attacco misto.",
    "L'originale descrive il fuoco ripetuto di un'arma sola, e non lo vieta a chi ne impugna due.",
)
ONE_FIRE_MODE = _reading(
    "H18",
    "Raffica continua e fuoco ripetuto non si usano nello stesso turno.",
    "Il fuoco ripetuto vuole un solo bersaglio, la raffica serve a cambiarlo.",
)
RANGE = _reading(
    "H19",
    "Salvo regola della casa, le fasce si misurano sui metri che superano la portata. Il malus "
    "della prima fascia si conta una volta sola.",
    "La frase con le percentuali è confusa, e più avanti l'originale ripete il primo malus senza "
    "dire che si aggiunge.",
)
SHOT_AWAY = _reading(
    "H20",
    "Il colpo che fa cadere un'arma non ferisce chi la impugna.",
    "L'originale dà solo il malus: lo trattiamo come il disarmo a mani nude.",
)
RELOAD = _reading(
    "H20",
    "La ricarica affrettata non occupa il turno e pesa solo sul primo colpo sparato poi con "
    "quell'arma.",
    "L'originale parla dell'uso seguente dell'arma, e rimanda per la ricarica regolare a un "
    "capitolo che non abbiamo.",
)
AIM_LOST = _reading(
    "H22",
    "Perde la mira chi si muove, viene agganciato, cambia bersaglio o spara: il bonus va solo al "
    "primo colpo. Chi ha mirato non spara con mira sommaria.",
    "L'originale non dice quanto dura la mira, e quella sommaria è proprio di chi non si è "
    "fermato a mirare.",
)
HIDDEN = _reading(
    "H23",
    "Non si può sparare a un bersaglio del tutto nascosto.",
    "I malus dei ripari sono dati per chi resta visibile almeno in parte.",
)
ONE_COVER = _reading(
    "H23",
    "Vale una sola voce tra campo aperto, bersaglio a terra e ripari: chi si sdraia non è più in "
    "campo aperto.",
    "L'originale mette chi è sdraiato tra i bersagli che si nascondono, ma non dice se conti "
    "ancora il terreno sgombro.",
)
RUNNING = _reading(
    "H23",
    "Una persona che corre è un bersaglio veloce; una che cammina, un bersaglio lento.",
    "L'originale dà tre velocità senza esempi: è solo un suggerimento, e decide il master.",
)

ALL = tuple(value for value in tuple(globals().values()) if isinstance(value, Ruling))
