"""Every reading and stand-in of ours in Hell Dawn, with its reason, and the rules' titles.

The chapters state each decision beside its rule and note only the reason, which must read alone.
"""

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
    "Non conosciamo la formula del pannello.",
)
DAMAGE = Ruling(
    "H01",
    Basis.STAND_IN,
    "Il danno è il Dado danno dell'arma, più il suo bonus, meno il Bonus Armatura, e non scende "
    "sotto zero. La penetrazione non entra nel conto.",
    "Non conosciamo la formula del pannello.",
)
WOUNDS = Ruling(
    "H01",
    Basis.STAND_IN,
    "Il danno si toglie dalla Costituzione, e una sua frazione si segna anche come Debilitanti. "
    "Si sviene quando i Debilitanti raggiungono la Costituzione rimasta; con Costituzione a zero "
    "si è in fin di vita.",
    "Non abbiamo il capitolo sulle ferite.",
)
WEAPON_VALUES = Ruling(
    "H01",
    Basis.STAND_IN,
    "Se di un'arma non sono indicati il dado del danno o la Forza di Penetrazione, al loro posto "
    "usiamo una Forza: quella di chi la impugna o, per un'arma da fuoco, una Forza dell'arma.",
    "Ci manca l'elenco delle armi.",
)
AMMUNITION = Ruling(
    "H01",
    Basis.STAND_IN,
    "Ogni colpo consuma una munizione, una raffica continua alcune per ogni bersaglio. La "
    "ricarica riempie l'arma, finché c'è scorta. Se la capienza non è indicata, i colpi non si "
    "contano.",
    "Il consumo di munizioni non è descritto.",
)
STATISTICS = _reading(
    "H01",
    "Ogni grado di una statistica, compreso il primo, costa un punto. Contiamo l'Intelligenza tra "
    "le quattro; della quarta non conosciamo il nome.",
    "Del personaggio conosciamo i punti, non il prezzo dei gradi.",
)
STRENGTH_BONUS = _reading(
    "H01",
    "Un bonus alla Forza del colpo si somma sia alle facce del dado del danno sia alla Forza di "
    "Penetrazione.",
    "A mani nude la Forza dà sia il dado sia la penetrazione.",
)
FALLEN = _reading(
    "H01",
    "Chi è senza sensi o in fin di vita non agisce e ha l'AC di un bersaglio ignaro. L'armatura "
    "lo protegge ancora.",
    "Chi è caduto non può schivare.",
)
DRAWING = _reading(
    "H01",
    "Si può usare subito qualunque arma della scheda, anche per difendersi con due armi. Una che "
    "è caduta va prima raccolta.",
    "Di riporre o raccogliere un'arma non si parla.",
)
PLAIN_DUEL = _reading(
    "H01",
    "Nel duello, e quando gioca il programma, ognuno porta un attacco semplice da vicino con la "
    "sua prima arma e la ricarica quando è vuota. Non conta nessuna circostanza, nemmeno il corpo "
    "a corpo per chi spara.",
    "Il duello confronta due schede, senza una scena.",
)
ALL_TO_AC = _reading(
    "H01",
    "I malus «a colpire» e «al tiro» si applicano all'AC, come tutti gli altri.",
    "L'originale usa «AC» e «a colpire» per lo stesso malus.",
)
INITIATIVE_BONUS = _reading(
    "H02",
    "I bonus di oggetti e abilità si sommano al risultato: il dado resta quello della Destrezza.",
    "L'originale non dice a che cosa si sommino i bonus.",
)
INITIATIVE_TIES = _reading(
    "H02",
    "Chi pareggia tira di nuovo, solo contro chi ha fatto lo stesso totale. Se hanno tutti un "
    "dado a una faccia, lo spareggio si fa con §2.",
    "Dei pareggi l'originale tace, ma con dadi così piccoli sono frequenti.",
)
ORDER = _reading(
    "H02",
    "L'ordine vale per tutto lo scontro, e chi arriva dopo va in fondo. Se cambia a metà turno, "
    "chi ha già agito aspetta il turno seguente.",
    "Rinforzi e nuovi tiri non sono previsti.",
)
DISCOVERED = _reading(
    "H04",
    "Chi viene scoperto, anche per un pareggio, può attaccare lo stesso: è un attacco normale.",
    "L'originale non dice che fine faccia l'attacco di chi è scoperto.",
)
SEEN = _reading(
    "H04",
    "Non si può sorprendere chi ti ha scoperto, chi hai già attaccato, né chi ti attacca, ti "
    "prende di mira o ti segue, finché il master non ti dichiara di nuovo nascosto.",
    "Non è detto quando un avversario torni ignaro.",
)
WHOLE_SNEAK = _reading(
    "H04",
    "Se un attacco furtivo ha più colpi, il bersaglio resta ignaro per tutti.",
    "È descritto solo l'attacco furtivo di un colpo.",
)
SNEAK_ARMOUR = _reading(
    "H04",
    "Contro un bersaglio ignaro si scrive 0 sia nella Resistenza alla Penetrazione sia nel Bonus "
    "Armatura.",
    "Le «protezioni fisiche» non hanno una casella nel pannello.",
)
DARKNESS = _reading(
    "H05",
    "Il malus si toglie dal risultato di ogni dado di un personaggio, anche fino a zero o meno. "
    "Non cambia le facce né l'AC. Contro un veleno vale per tutti e due i dadi.",
    "Qui l'originale parla di tiri, altrove di AC. E il buio non deve rafforzare un veleno.",
)
GUARD = _reading(
    "H06",
    "La difesa con due armi si sceglie quando si è attaccati. Il malus cade sulla prima azione "
    "successiva, una volta sola anche dopo più difese.",
    "L'originale non dice quando si dichiari la difesa.",
)
GUARD_LIMITS = _reading(
    "H06",
    "La difesa con due armi vale solo contro i colpi in corpo a corpo, e solo con le mani libere: "
    "non contro uno sparo o un lancio da lontano, né durante una presa.",
    "Due lame non fermano una pallottola.",
)
MIXED = _reading(
    "H07",
    "L'attacco misto è l'eccezione all'obbligo di usare armi dello stesso tipo, e il suo malus "
    "prende il posto di quello della mano secondaria. Se l'altra mano colpisce da vicino, lo "
    "sparo ha anche il malus del bersaglio in corpo a corpo.",
    "L'originale prima vieta di unire tipi diversi, poi lo permette, e senza malus per chi ha "
    "Coordinazione.",
)
POISON_TIE = _reading(
    "H08",
    "Contro un veleno il pareggio non fa danni e, al primo tiro, non infetta.",
    "L'originale non prevede il pareggio.",
)
POISON_ARMOUR = _reading(
    "H08",
    "La protezione non riduce i danni del veleno, e non gli impedisce di agire dopo un colpo a "
    "segno.",
    "Contro i veleni sono ammessi solo i bonus specifici.",
)
POISON_DOSE = _reading(
    "H08",
    "Una nuova dose dello stesso veleno, se infetta, fa ripartire la durata: le dosi non si "
    "sommano.",
    "Di una seconda dose non si parla.",
)
POISON_TIMING = _reading(
    "H08",
    "Il turno del colpo è il primo della durata; nei seguenti si tira all'inizio, prima che "
    "qualcuno agisca.",
    "Il momento del tiro non è fissato.",
)
POISON_DYING = _reading(
    "H08",
    "Chi è in fin di vita non tira contro i veleni: la loro durata scorre lo stesso.",
    "A chi è in fin di vita non resta Costituzione da perdere.",
)
OTHER_DEEDS = _reading(
    "H10",
    "Ognuno ha un'azione per turno: attaccare, mirare, ricaricare, avvicinarsi di nascosto, "
    "preparare un'arma, spostarsi o altro. Cure e armi raccolte si segnano a parte.",
    "L'originale conta in turni molte azioni, ma non le elenca.",
)
HOOK_ALONE = _reading(
    "H11",
    "Aggancio e presa si fanno a mani nude. Solo la presa, che fa danni, può essere mirata o "
    "stordire.",
    "L'originale mette la presa tra i casi a mani nude.",
)
HELD = _reading(
    "H11",
    "Chi è agganciato non può attaccare finché non torna libero. Se chi lo tiene fa altro, lo "
    "lascia andare. Dopo la presa è libero dall'inizio del turno seguente.",
    "La presa serve a fermare gli attacchi: risponde solo chi si è liberato.",
)
HELD_DEFENCE = _reading(
    "H11",
    "Chi è preso, e chi lo tiene, si difende con la sua solita AC.",
    "Nessuno dei due ha malus alla difesa.",
)
PIN_TIE = _reading(
    "H12",
    "Con un pareggio l'immobilizzazione continua.",
    "L'originale chiede il tiro più alto sia per tenere sia per liberarsi.",
)
DISARM = _reading(
    "H13",
    "Disarmare non fa danni, quindi non si unisce a un colpo mirato o per stordire.",
    "L'unico effetto descritto è la perdita dell'arma.",
)
STUN = _reading(
    "H14",
    "Si può stordire con qualunque attacco che segua le regole del corpo a corpo.",
    "La regola compare tra quelle a mani nude, ma non esclude le armi.",
)
REACH = _reading(
    "H16",
    "Un'arma da lancio, un arco o una balestra arrivano fino alla loro portata e non oltre. Entro "
    "quella distanza non hanno i modificatori delle armi da fuoco.",
    "Le regole del corpo a corpo non parlano di distanze.",
)
DECLARED_SHOTS = _reading(
    "H17",
    "I colpi di un attacco si dichiarano prima e partono tutti, anche se il bersaglio cade al "
    "primo.",
    "L'originale non dice se si possa decidere un colpo alla volta.",
)
TWO_GUNS = _reading(
    "H17",
    "Con due armi, i colpi di ciascuna si contano a parte, e resta in più il malus della mano "
    "secondaria o dell'attacco misto.",
    "Il fuoco ripetuto è descritto per un'arma sola, ma non è vietato con due.",
)
ONE_FIRE_MODE = _reading(
    "H18",
    "Raffica continua e fuoco ripetuto non si usano nello stesso turno.",
    "Il fuoco ripetuto vuole un solo bersaglio, la raffica serve a cambiarlo.",
)
RANGE = _reading(
    "H19",
    "Salvo regola della casa, la prima fascia arriva al doppio della portata e la seconda al "
    "triplo. Il malus della prima si conta una volta sola.",
    "L'originale dà il primo malus due volte, senza dire che si somma.",
)
SHOT_AWAY = _reading(
    "H20",
    "Il colpo che fa cadere un'arma non ferisce chi la impugna.",
    "Trattiamo lo sparo all'arma come il disarmo a mani nude.",
)
RELOAD = _reading(
    "H20",
    "La ricarica affrettata non occupa il turno e pesa solo sul primo colpo sparato poi con "
    "quell'arma.",
    "La ricarica regolare costa un turno: l'altra deve farlo risparmiare.",
)
HASTY_ONCE = _reading(
    "H21",
    "Il malus della mira sommaria si conta una volta sola, anche se ricorrono più casi.",
    "L'originale dà un solo malus per tutti i casi, senza dire se si ripeta.",
)
AIM_LOST = _reading(
    "H22",
    "Perde la mira chi si muove, ricarica, viene agganciato, cambia bersaglio o attacca: il bonus "
    "va solo al primo colpo. Aver mirato evita soltanto il malus di chi mira e spara nello stesso "
    "turno: sparare alla cieca o in movimento resta mira sommaria.",
    "L'originale non dice quanto duri la mira.",
)
STACKING = _reading(
    "H23",
    "Le circostanze si sommano, tra loro e con gli altri modificatori. Si escludono a vicenda le "
    "due posizioni, le due taglie e le tre velocità.",
    "L'originale elenca le circostanze una per una, senza dire come si combinino.",
)
HIDDEN = _reading(
    "H23",
    "Non si può sparare a un bersaglio del tutto nascosto.",
    "I malus dei ripari sono dati per chi resta in parte visibile.",
)
ONE_COVER = _reading(
    "H23",
    "Vale una sola voce tra campo aperto, bersaglio a terra e ripari: chi si sdraia non è più in "
    "campo aperto.",
    "L'originale conta chi è sdraiato tra i bersagli che si nascondono.",
)
RUNNING = _reading(
    "H23",
    "Una persona che corre è un bersaglio veloce; una che cammina, un bersaglio lento.",
    "Le tre velocità sono date senza esempi.",
)

ALL = tuple(value for value in tuple(globals().values()) if isinstance(value, Ruling))
