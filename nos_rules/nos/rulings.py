"""The rules of NOS by number, and what we decided where the original is unclear or missing.

A decision that a group may change is a setting instead: see `settings.py`.
"""

from nos_rules.explain import Basis, Ruling

TITLES = {
    "N01": "Le prove",
    "N02": "La sorpresa",
    "N03": "La reazione",
    "N04": "La Dialettica",
    "N05": "Il tempo",
    "N06": "L'iniziativa",
    "N07": "La dichiarazione",
    "N08": "Le scelte del round",
    "N09": "Le azioni",
    "N10": "L'attacco",
    "N11": "I danni",
    "N12": "I tre attacchi",
    "N13": "1 e 20 naturali",
    "N14": "Senz'armi",
    "N15": "Armi improvvisate",
    "N16": "Deflettere",
    "N17": "Il morale",
    "N18": "Moribondi e morte",
    "N19": "Il riposo",
    "N20": "Incantesimi ed effetti",
}


def _reading(rule: str, text: str, reason: str) -> Ruling:
    return Ruling(rule, Basis.READING, text, reason)


CONTEST = Ruling(
    "N01",
    Basis.STAND_IN,
    "In una sfida ognuno fa la sua prova, e vince il totale più alto.",
    "L'autore nomina le sfide, ma non abbiamo trovato la pagina in cui le spiega.",
)
SAVE_NUMBER = Ruling(
    "N01",
    Basis.STAND_IN,
    "Il numero da non superare in un TS è il punteggio della caratteristica.",
    "Dell'autore sappiamo che il TS si tira sotto un numero, ma non come lo si ricava.",
)
SAMPLES = Ruling(
    "N01",
    Basis.STAND_IN,
    "Armi, armature, avventurieri e mostri d'esempio sono inventati da noi.",
    "L'originale non ne contiene: servono solo per avere qualcosa con cui provare le regole.",
)
PERCEPTION = _reading(
    "N02",
    "Alla Percezione e alla Furtività si somma DES, alla Dialettica CAR.",
    "Per l'autore la caratteristica dipende dall'azione, e per notare una trappola usa DES: "
    "facciamo lo stesso con gli agguati, e scegliamo noi le altre due.",
)
PERCEIVER_WINS_TIES = _reading(
    "N02",
    "Se Percezione e Furtività pareggiano, vince chi sta all'erta.",
    "L'originale non risolve il pareggio: per sorprendere qualcuno bisogna fare meglio di lui.",
)
CLUMSIEST_SNEAKS = _reading(
    "N02",
    "Per un gruppo che avanza di nascosto tira una volta sola il meno furtivo.",
    "L'originale non dice chi tira: basta un passo falso per tradire tutti.",
)
REACTION_TABLE = _reading(
    "N03",
    "Con il d12 e con 2d6, la reazione è maldisposta da 3 a 5.",
    "La tabella originale stampa «2-4»: il 2 comparirebbe in due righe e il 5 in nessuna.",
)
SAME_TABLE = _reading(
    "N03",
    "Con 2d6 si usa la stessa tabella del d12.",
    "L'autore dice di aver adattato al d12 la tabella classica per 2d6, ma quella non la riporta.",
)
D20_TABLE = Ruling(
    "N03",
    Basis.STAND_IN,
    "La tabella della reazione per il d20 è nostra.",
    "L'autore propone quel dado senza dire come leggerlo.",
)
ADVENTURERS_ONLY = _reading(
    "N03",
    "Per la reazione conta il CAR dei PG, non quello dei gregari o dei PNG che li accompagnano.",
    "L'originale parla del CAR degli avventurieri, e altrove li distingue dal loro seguito.",
)
HIGHEST_THRESHOLD = _reading(
    "N04",
    "Si fa una sola prova di Dialettica, e conta la difficoltà più alta raggiunta.",
    "L'originale elenca più difficoltà, ma non chiede di sceglierne una prima del tiro.",
)
FRIENDLY_STAYS = _reading(
    "N04",
    "Chi è già amichevole lo resta, comunque vada il discorso.",
    "L'originale non ha una riga per questo caso.",
)
ONE_SPEECH = _reading(
    "N04",
    "Con gli stessi avversari si tenta la Dialettica una volta sola, a meno che il master non "
    "conceda un'altra prova.",
    "L'originale non dice se si può riprovare: insistendo, chiunque diventerebbe un amico.",
)
HOSTILE_WILL_NOT_WAIT = _reading(
    "N04",
    "Chi è ostile non concede il minuto della trattativa: parlargli non fa passare la sorpresa.",
    "L'originale suggerisce di prendere tempo con chi è maldisposto; chi è ostile attacca subito.",
)
DOWN_TO_LOWEST = _reading(
    "N06",
    "Si agisce dall'iniziativa più alta alla più bassa.",
    "L'originale scrive «più alto» sia per il primo sia per l'ultimo: è una svista.",
)
SAME_INSTANT = _reading(
    "N06",
    "Chi agisce nello stesso istante di un altro lo può colpire anche se quello si allontana, "
    "e colpisce ancora con l'arma che ha appena sacrificato.",
    "L'originale li fa agire insieme: l'ordine in cui il tavolo li risolve non deve contare.",
)
LATECOMERS = _reading(
    "N06",
    "Chi arriva a round avviato agisce dal round seguente. Chi riprende i sensi agisce nel "
    "round in corso solo se la sua iniziativa deve ancora venire.",
    "L'originale non parla di rinforzi, né dice quando torna in gioco chi viene curato.",
)
INITIATIVE_STAYS = _reading(
    "N06",
    "L'iniziativa tirata vale per tutto l'incontro, anche se si cambia arma o se lo scontro si "
    "interrompe e poi riprende. Il master può sempre farla tirare di nuovo.",
    "L'originale la fa tirare quando comincia il combattimento, e non parla di tregue.",
)
GUARD_FROM_DECLARATION = _reading(
    "N07",
    "Un modificatore alla CA vale dal momento in cui la scelta è dichiarata.",
    "L'originale dice quando finisce, cioè con il round, ma non quando comincia.",
)
CHARGE_ANY_STANCE = _reading(
    "N08",
    "L'attacco di una carica può essere semplice, difensivo o brutale.",
    "L'originale concede un attacco senza limitarne il tipo.",
)
HUMAN_SPEED = _reading(
    "N08",
    "Chi non ha una velocità sulla scheda si muove come un umano.",
    "L'autore la stabilisce razza per razza, e noi conosciamo soltanto quella degli umani.",
)
CHARGE_BEST_ATTACK = _reading(
    "N08",
    "Una creatura con più attacchi, quando carica, porta quello che in media fa più danni.",
    "L'originale concede alla carica un solo attacco, senza dire quale.",
)
ONE_LINE = Ruling(
    "N08",
    Basis.STAND_IN,
    "Al tavolo le posizioni sono metri lungo una linea che va da ovest a est, e nessuno sbarra "
    "il passo. Un oggetto che vola verso nord o verso sud resta all'altezza di chi lo perde.",
    "L'originale parla di metri e di portata, ma non ha regole per una mappa.",
)
FLIGHT = _reading(
    "N08",
    "Chi scatta per fuggire lascia lo scontro alla fine del round; se si gioca senza distanze, "
    "dopo il suo turno lo raggiunge solo chi può tirargli contro.",
    "Secondo l'originale lo scatto di solito porta in salvo, ma il malus alla CA dura un round.",
)
PRONE = _reading(
    "N09",
    "Chi è a terra non si sposta finché non si rialza; attacchi e CA non cambiano.",
    "L'originale fa spendere un'azione per rialzarsi, ma non dà modificatori a chi resta giù.",
)
DRAWN_THIS_ROUND = _reading(
    "N09",
    "Il malus per l'estrazione vale per ogni attacco fatto nel round in cui si impugna "
    "l'arma, anche se era a portata di mano. Quella che si aveva in mano passa tra le riserve.",
    "Estrarre non costa un'azione: se bastasse farlo un attimo prima, il malus non varrebbe mai.",
)
RETREAT_ROUNDS_DOWN = _reading(
    "N08",
    "Nella ritirata, metà velocità si arrotonda per difetto al metro.",
    "L'originale fissa un massimo: arrotondare per eccesso lo supererebbe.",
)
WOUNDED = _reading(
    "N09",
    "Perde l'incantesimo chi perde almeno 1 PF dopo averlo dichiarato. Un colpo deflesso, "
    "assorbito o simultaneo non conta.",
    "L'originale dice soltanto «ferito», e chiede che accada prima che la magia sia completa.",
)
ONE_SKILL = Ruling(
    "N10",
    Basis.STAND_IN,
    "Ogni combattente ha una sola competenza, che vale per qualunque cosa impugni e per i pugni.",
    "Nell'originale la competenza dipende dall'arma, ma l'elenco delle competenze manca.",
)
DEFENCELESS_KEEP_CA = _reading(
    "N10",
    "Chi è privo di sensi, paralizzato o colto di sorpresa conserva CA e resistenza: finché si "
    "combatte, per colpirlo serve il solito tiro.",
    "L'originale non dà bonus contro gli indifesi, e non dice quanta parte della CA venga dallo "
    "schivare.",
)
STRENGTH_IS_MODIFIER = _reading(
    "N11",
    "Ai danni si somma il modificatore di Forza, non il punteggio.",
    "Qui l'originale scrive soltanto «FOR», ma altrove somma sempre il modificatore.",
)
ALWAYS_STRENGTH = _reading(
    "N11",
    "FOR si somma ai danni anche quando è negativa, e anche se si attacca con DES.",
    "L'originale dà una formula sola, senza eccezioni per le armi leggere o a distanza.",
)
MAXIMUM_IS_RESISTED = _reading(
    "N13",
    "La resistenza si sottrae anche dai danni di un 20 naturale.",
    "L'originale dispensa dal tirare il dado, ma non dice che l'armatura smette di proteggere.",
)
UNARMED_STRENGTH = _reading(
    "N14",
    "Anche ai colpi senz'armi si somma FOR.",
    "L'originale dà il danno «di base»: lo leggiamo come il dado di un'arma qualsiasi.",
)
DEFLECT_BEFORE_DAMAGE = _reading(
    "N16",
    "Si decide se deflettere prima che i danni siano tirati.",
    "L'originale colloca la scelta dopo il colpo a segno e non nomina il tiro dei danni.",
)
UNCONSCIOUS_CANNOT_DEFLECT = _reading(
    "N16",
    "Chi è privo di sensi non può deflettere.",
    "Nell'originale deflettere è una decisione, e uno svenuto non ne prende.",
)
FLIGHT_DIRECTION = _reading(
    "N16",
    "La direzione in cui vola un oggetto magico si tira con un d8: 1 è nord, poi in senso orario.",
    "L'originale la vuole casuale, ma non dice come estrarla.",
)
NPC_OF_ANY_LEVEL = _reading(
    "N16",
    "Il limite di livello riguarda i mostri: un PNG può deflettere a qualunque livello.",
    "La frase originale si può leggere in entrambi i modi, ed è comunque soltanto un consiglio.",
)
LEADER_REPLACES = _reading(
    "N17",
    "Il morale dato da un capo o da chi assolda non ha minimo e sostituisce quello dato da CAR. "
    "Se il capo cade, ciascuno torna al suo; un gregario conserva quello di chi l'ha assoldato, "
    "vivo o morto.",
    "L'originale mette il minimo solo nella prima delle tre formule. Un capo va seguito, e caduto "
    "non guida più; per i gregari, invece, non pone condizioni.",
)
OUT_OF_THE_FIGHT = _reading(
    "N17",
    "È fuori combattimento chi è morto, privo di sensi, fuggito o arreso.",
    "L'originale non definisce l'espressione: contiamo chiunque non combatta più.",
)
LAST_OF_THE_GROUP = _reading(
    "N17",
    "Il tiro di morale per i pochi PF rimasti tocca a chi ha affrontato da solo tutto lo scontro, "
    "non all'ultimo superstite di un gruppo. Il gruppo è l'intero schieramento, rinforzi compresi.",
    "L'originale distingue chi combatte da solo da chi attacca in gruppo, e il superstite ha già "
    "superato il tiro del gruppo.",
)
HIRELINGS_GROUP = _reading(
    "N17",
    "Il gruppo di un gregario è l'intera compagnia, personaggi dei giocatori compresi.",
    "L'originale estende ai gregari le regole dei gruppi senza dire chi contare.",
)
ONCE_AT_ONCE = _reading(
    "N17",
    "Ogni motivo fa tirare una volta sola, appena si presenta. Per i gregari, ogni PG che cade è "
    "un motivo nuovo.",
    "L'originale non dice quando né quante volte; ripetere a ogni round farebbe fuggire tutti.",
)
FALLEN_COUNT = _reading(
    "N17",
    "Dove il morale dipende dalla morte di qualcuno, conta già chi è caduto a 0 PF o meno.",
    "L'originale parla di morti, ma un colpo lascia soltanto moribondi: alla lettera, questi tiri "
    "non si farebbero quasi mai.",
)
HELPLESS_WAIT = _reading(
    "N17",
    "Chi è addormentato o paralizzato non tira il morale e non fugge. Tira appena può di nuovo "
    "agire, se il motivo c'è ancora.",
    "L'originale non ne parla, ma per cedere bisogna potersi muovere.",
)
PRINTED_STANDS = _reading(
    "N17",
    "Se il morale scritto sulla scheda è più alto di quello dato da un capo o da chi assolda, "
    "vale quello della scheda.",
    "Nell'esempio dell'originale un capo rincuora i suoi: non avrebbe senso che rendesse "
    "timoroso chi non lo è.",
)
GIVES_UP_AT_ONCE = _reading(
    "N17",
    "Chi cede esce subito dallo scontro, e questo può far tirare il morale ai suoi compagni.",
    "L'originale dice che abbandona lo scontro, senza fargli aspettare il proprio turno.",
)
UNNAMED_EMPLOYER = _reading(
    "N17",
    "Se non si sa chi ha assoldato un gregario, vale il PG con il CAR più alto.",
    "L'originale dà per scontato che lo si sappia: di solito tratta chi ci sa fare di più.",
)
DYING_CLOCK = _reading(
    "N18",
    "Il minuto di agonia si conta in round interi, a partire da quello dopo la caduta. Conta "
    "per intero anche il round in cui lo scontro finisce.",
    "L'originale misura l'agonia in minuti e lo scontro in round, senza collegare le due cose.",
)
BANDAGE_ROUNDS = _reading(
    "N18",
    "Durante lo scontro si fascia per un minuto di round consecutivi. Una ferita non interrompe "
    "il lavoro; chi passa a fare altro deve ricominciare.",
    "L'originale chiede un minuto intero, ma non dice che cosa lo interrompe.",
)
DEATH_BLOW = _reading(
    "N18",
    "A scontro finito, il colpo di grazia non richiede tiri.",
    "L'originale lascia ai vincitori la sorte dei moribondi; senza fretta, il colpo non fallisce.",
)
SIMULTANEOUS_BLOWS = _reading(
    "N18",
    "I colpi simultanei a quello che abbatte non uccidono.",
    "Per uccidere l'originale chiede un altro attacco contro chi è già a terra.",
)
STABLE_CAN_BE_KILLED = _reading(
    "N18",
    "Un attacco che fa danni uccide anche chi è stato stabilizzato.",
    "L'originale lo dice fuori pericolo ma lo lascia a 0 PF, dove ogni altro danno è mortale.",
)
FAILED_SAVE_KILLS = _reading(
    "N18",
    "Il TS si tira alla fine di ogni minuto, e fallirlo significa morire.",
    "L'originale dice che il TS tiene in vita, ma non che cosa accade a chi lo fallisce.",
)
AFTER_THE_FIGHT = _reading(
    "N18",
    "Nel simulatore nessuno colpisce o soccorre i caduti finché si combatte. Poi ogni membro "
    "della compagnia rimasto in piedi ne fascia uno al minuto, cominciando dai più gravi; se non "
    "resta nessuno, i caduti muoiono.",
    "L'originale lascia ai vincitori la sorte dei moribondi, che potrebbero anche finire "
    "prigionieri: per contare i morti scegliamo l'esito peggiore.",
)
FULL_PERIODS = _reading(
    "N19",
    "Si tira una volta per ogni periodo completo di riposo, e non si superano mai i PF massimi.",
    "L'originale non parla né dei giorni che avanzano né di un tetto: si recupera ciò che si è "
    "perso.",
)
DAYS_ADD_UP = _reading(
    "N19",
    "I giorni di più riposi di fila si sommano. Uno scontro o una ferita fanno ripartire il conto.",
    "L'originale conta i giorni passati a riposo, senza chiedere di deciderli tutti in una volta.",
)
REST_NEVER_HARMS = _reading(
    "N19",
    "Un periodo di riposo non toglie mai PF, nemmeno con una COS molto bassa.",
    "Presa alla lettera, la formula farebbe peggiorare chi riposa.",
)
SPELLS_AS_DATA = Ruling(
    "N20",
    Basis.STAND_IN,
    "Di un incantesimo indichi tu tempo di lancio, raggio, durata, tiro salvezza ed effetto. Un "
    "TS superato evita tutto; danni e cure valgono così come escono, senza tiro per colpire, "
    "deflessione o resistenza.",
    "Della magia abbiamo letto soltanto qualche estratto: le sue regole ci mancano.",
)
SUPPLIES = Ruling(
    "N20",
    Basis.STAND_IN,
    "Pozioni, munizioni e incantesimi si consumano, se la scheda ne tiene il conto: uno a ogni "
    "uso. Un incantesimo interrotto non si consuma, e un giorno di riposo restituisce quelli "
    "lanciati.",
    "I capitoli su oggetti e magia ci mancano: il conto è nostro, e chi non lo vuole lo lascia "
    "in bianco.",
)
EFFECTS_END = Ruling(
    "N20",
    Basis.STAND_IN,
    "Un effetto comincia alla fine dell'istante in cui è lanciato e scade alla fine di un round. "
    "Il round in corso conta solo se il bersaglio deve ancora agire. Due effetti con lo stesso "
    "nome non si sommano: resta il più lungo.",
    "Le regole sulle durate ci mancano: così un effetto di un round pesa sempre su un turno del "
    "bersaglio, chiunque dei due agisca per primo.",
)
SAMPLE_SPELLS = _reading(
    "N20",
    "Negli strumenti i due incantesimi dell'autore sono al primo grado. Chi riceve una cura non "
    "tira il TS, Luce della vita cura o ferisce una volta sola, e la debilitazione magica è "
    "lasciata al master.",
    "Le due schede indicano un TS su COS, ma nessuno vuole resistere a una cura; non dicono se "
    "l'effetto si ripete a ogni round, né che cosa sia la debilitazione.",
)
ROUTINES = Ruling(
    "N10",
    Basis.STAND_IN,
    "Una creatura con più attacchi li porta tutti con una sola azione, contro lo stesso bersaglio "
    "e nello stesso istante. Ognuno ha il suo tiro e si deflette a parte. Chi carica ne porta uno.",
    "L'originale concede un attacco per round, e il capitolo sui mostri manca: i bestiari che si "
    "usano al tavolo, però, sono pieni di artigli e morsi.",
)
PRINTED_BONUS = Ruling(
    "N10",
    Basis.STAND_IN,
    "Se la scheda di un mostro dà già il bonus d'attacco e i danni, valgono così come sono "
    "scritti: FOR non si somma una seconda volta.",
    "Nei bestiari quei numeri comprendono già le caratteristiche.",
)
ON_HIT = Ruling(
    "N20",
    Basis.STAND_IN,
    "L'effetto di un attacco, come un veleno o una paralisi, accompagna ogni colpo a segno che non "
    "viene deflesso, anche se l'armatura assorbe tutti i danni.",
    "L'originale non ha attacchi speciali: seguiamo l'uso dei bestiari.",
)
REGENERATION = Ruling(
    "N18",
    Basis.STAND_IN,
    "Chi si rigenera recupera i suoi PF alla fine di ogni round, finché resta in piedi.",
    "L'originale non ne parla. Se valesse anche a terra, certi scontri non finirebbero mai.",
)
OWN_MORALE = Ruling(
    "N17",
    Basis.STAND_IN,
    "Il morale scritto sulla scheda di una creatura prende il posto di quello che le darebbe CAR.",
    "L'originale lascia spazio a valori diversi da quello tipico, ma non ha un bestiario.",
)

ALL = tuple(dict.fromkeys(each for each in list(globals().values()) if isinstance(each, Ruling)))
