"""The rules of NOS by number, and what we decided where the original is unclear or missing.

A chapter states each decision beside its rule, and its notes print only the reason: so a reason
names its subject, and does not repeat the decision. A decision that a group may change is a setting
instead: see `settings.py`.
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
    "L'autore fa tirare il TS sotto un numero, ma non sappiamo come lo ricavi.",
)
SAMPLES = Ruling(
    "N01",
    Basis.STAND_IN,
    "Armi, armature, avventurieri e mostri d'esempio sono inventati da noi.",
    "L'originale non contiene armi né mostri, e per provare le regole ne serviva qualcuno.",
)
PERCEPTION = _reading(
    "N02",
    "Alla Percezione e alla Furtività si somma DES, alla Dialettica CAR.",
    "Per notare una trappola l'autore usa DES; per agguati e discorsi non indica una "
    "caratteristica.",
)
PERCEIVER_WINS_TIES = _reading(
    "N02",
    "Se Percezione e Furtività pareggiano, vince chi sta all'erta.",
    "L'originale non risolve il pareggio tra Percezione e Furtività.",
)
CLUMSIEST_SNEAKS = _reading(
    "N02",
    "Per un gruppo che avanza di nascosto tira una volta sola il meno furtivo.",
    "L'originale non dice chi tira la Furtività di un gruppo, ma un passo falso tradisce tutti.",
)
REACTION_TABLE = _reading(
    "N03",
    "Con il d12 e con 2d6, la reazione è maldisposta da 3 a 5.",
    "Per «maldisposta» l'originale stampa «2-4»: il 2 starebbe in due righe, il 5 in nessuna.",
)
SAME_TABLE = _reading(
    "N03",
    "Con 2d6 si usa la stessa tabella del d12.",
    "L'autore ha adattato al d12 la tabella classica per 2d6, ma quella non la riporta.",
)
D20_TABLE = Ruling(
    "N03",
    Basis.STAND_IN,
    "La tabella della reazione per il d20 è nostra.",
    "L'autore propone il d20 senza darne la tabella: ricalchiamo le proporzioni del d12.",
)
ADVENTURERS_ONLY = _reading(
    "N03",
    "Per la reazione conta il CAR dei PG, non quello dei gregari o dei PNG che li accompagnano.",
    "L'originale parla del CAR degli avventurieri, che altrove distingue dal loro seguito.",
)
HIGHEST_THRESHOLD = _reading(
    "N04",
    "Si fa una sola prova di Dialettica, e conta la difficoltà più alta raggiunta.",
    "L'originale non chiede di scegliere una difficoltà prima di parlare.",
)
FRIENDLY_STAYS = _reading(
    "N04",
    "Chi è già amichevole lo resta, comunque vada il discorso.",
    "L'originale non dice che effetto abbia un discorso su chi è già amichevole.",
)
ONE_SPEECH = _reading(
    "N04",
    "Con gli stessi avversari si tenta la Dialettica una volta sola, a meno che il master non "
    "conceda un'altra prova.",
    "Se la Dialettica si potesse ritentare, chiunque finirebbe per diventare un amico.",
)
HOSTILE_WILL_NOT_WAIT = _reading(
    "N04",
    "Chi è ostile non concede il minuto della trattativa: parlargli non fa passare la sorpresa.",
    "L'originale suggerisce di prendere tempo con chi è maldisposto, non con chi è ostile.",
)
DOWN_TO_LOWEST = _reading(
    "N06",
    "Si agisce dall'iniziativa più alta alla più bassa.",
    "L'originale fa agire il punteggio «più alto» sia per primo sia per ultimo: è una svista.",
)
SAME_INSTANT = _reading(
    "N06",
    "Chi agisce nello stesso istante di un altro lo può colpire anche se quello si allontana, "
    "e colpisce ancora con l'arma che ha appena sacrificato.",
    "Tra chi agisce insieme non deve contare l'ordine in cui il tavolo tira i dadi.",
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
    "L'originale fa tirare l'iniziativa quando comincia lo scontro, e non parla di ripeterla.",
)
GUARD_FROM_DECLARATION = _reading(
    "N07",
    "Un modificatore alla CA vale dal momento in cui la scelta è dichiarata.",
    "L'originale dice quando finisce un modificatore alla CA, ma non quando comincia.",
)
CHARGE_ANY_STANCE = _reading(
    "N08",
    "L'attacco di una carica può essere semplice, difensivo o brutale.",
    "L'originale non limita il tipo di attacco di una carica.",
)
HUMAN_SPEED = _reading(
    "N08",
    "Chi non ha una velocità sulla scheda si muove come un umano.",
    "L'autore dà una velocità a ogni razza, ma noi conosciamo solo quella degli umani.",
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
    "L'originale non ha regole per una mappa: al tavolo del master basta una linea di metri.",
)
FLIGHT = _reading(
    "N08",
    "Chi scatta per fuggire lascia lo scontro alla fine del round; se si gioca senza distanze, "
    "dopo il suo turno lo raggiunge solo chi può tirargli contro.",
    "Uno scatto di solito porta in salvo, ma il suo malus alla CA deve pur contare qualcosa.",
)
PRONE = _reading(
    "N09",
    "Chi è a terra non si sposta finché non si rialza; attacchi e CA non cambiano.",
    "L'originale non dà modificatori a chi resta a terra.",
)
DRAWN_THIS_ROUND = _reading(
    "N09",
    "Il malus per l'estrazione vale per ogni attacco fatto nel round in cui si impugna "
    "l'arma, anche se era a portata di mano. Quella che si aveva in mano passa tra le riserve.",
    "Se bastasse sfoderare l'arma un attimo prima di attaccare, il malus non varrebbe mai.",
)
RETREAT_ROUNDS_DOWN = _reading(
    "N08",
    "Nella ritirata, metà velocità si arrotonda per difetto al metro.",
    "Arrotondata per eccesso, la ritirata supererebbe il massimo dell'originale.",
)
WOUNDED = _reading(
    "N09",
    "Perde l'incantesimo chi perde almeno 1 PF dopo averlo dichiarato. Un colpo deflesso, "
    "assorbito o simultaneo non conta.",
    "L'originale non precisa quando chi lancia un incantesimo sia da dirsi «ferito».",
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
    "L'originale non dà bonus contro gli indifesi.",
)
STRENGTH_IS_MODIFIER = _reading(
    "N11",
    "Ai danni si somma il modificatore di Forza, non il punteggio.",
    "Per i danni l'originale scrive soltanto «FOR», ma altrove somma sempre il modificatore.",
)
ALWAYS_STRENGTH = _reading(
    "N11",
    "FOR si somma ai danni anche quando è negativa, e anche se si attacca con DES.",
    "La formula dei danni è una sola, senza eccezioni per le armi leggere o a distanza.",
)
MAXIMUM_IS_RESISTED = _reading(
    "N13",
    "La resistenza si sottrae anche dai danni di un 20 naturale.",
    "Con un 20 l'originale dispensa dal tirare i danni, ma non toglie di mezzo l'armatura.",
)
UNARMED_STRENGTH = _reading(
    "N14",
    "Anche ai colpi senz'armi si somma FOR.",
    "L'originale chiama «di base» il danno di un pugno: lo leggiamo come il dado di un'arma.",
)
DEFLECT_BEFORE_DAMAGE = _reading(
    "N16",
    "Si decide se deflettere prima che i danni siano tirati.",
    "L'originale fa deflettere dopo il colpo a segno, e non nomina il tiro dei danni.",
)
UNCONSCIOUS_CANNOT_DEFLECT = _reading(
    "N16",
    "Chi è privo di sensi non può deflettere.",
    "Deflettere è una decisione, e uno svenuto non ne prende.",
)
FLIGHT_DIRECTION = _reading(
    "N16",
    "La direzione in cui vola un oggetto magico si tira con un d8: 1 è nord, poi in senso orario.",
    "L'originale vuole casuale la direzione di un oggetto, ma non dice come estrarla.",
)
NPC_OF_ANY_LEVEL = _reading(
    "N16",
    "Il limite di livello riguarda i mostri: un PNG può deflettere a qualunque livello.",
    "Dal consiglio dell'autore non si capisce se il limite di livello valga anche per i PNG.",
)
LEADER_REPLACES = _reading(
    "N17",
    "Il morale dato da un capo o da chi assolda non ha minimo e sostituisce quello dato da CAR. "
    "Se il capo cade, ciascuno torna al suo; un gregario conserva quello di chi l'ha assoldato, "
    "vivo o morto.",
    "L'originale fissa un minimo solo per il morale proprio. Un capo va seguito; a un gregario "
    "non si pongono condizioni.",
)
OUT_OF_THE_FIGHT = _reading(
    "N17",
    "È fuori combattimento chi è morto, privo di sensi, fuggito o arreso.",
    "L'originale non definisce «fuori combattimento».",
)
LAST_OF_THE_GROUP = _reading(
    "N17",
    "Il tiro di morale per i pochi PF rimasti tocca a chi ha affrontato da solo tutto lo scontro, "
    "non all'ultimo superstite di un gruppo. Il gruppo è l'intero schieramento, rinforzi compresi.",
    "Un superstite ha già superato il tiro del suo gruppo.",
)
HIRELINGS_GROUP = _reading(
    "N17",
    "Il gruppo di un gregario è l'intera compagnia, personaggi dei giocatori compresi.",
    "L'originale non dice chi sia il gruppo di un gregario.",
)
ONCE_AT_ONCE = _reading(
    "N17",
    "Ogni motivo fa tirare una volta sola, appena si presenta. Per i gregari, ogni PG che cade è "
    "un motivo nuovo.",
    "Tirando a ogni round fuggirebbero tutti.",
)
FALLEN_COUNT = _reading(
    "N17",
    "Dove il morale dipende dalla morte di qualcuno, conta già chi è caduto a 0 PF o meno.",
    "Un colpo lascia solo moribondi: aspettando i morti, non si tirerebbe quasi mai.",
)
HELPLESS_WAIT = _reading(
    "N17",
    "Chi è addormentato o paralizzato non tira il morale e non fugge. Tira appena può di nuovo "
    "agire, se il motivo c'è ancora.",
    "Per fuggire bisogna potersi muovere.",
)
PRINTED_STANDS = _reading(
    "N17",
    "Se il morale scritto sulla scheda è più alto di quello dato da un capo o da chi assolda, "
    "vale quello della scheda.",
    "Nell'esempio dell'autore un capo rincuora, non spaventa.",
)
GIVES_UP_AT_ONCE = _reading(
    "N17",
    "Chi cede esce subito dallo scontro, e questo può far tirare il morale ai suoi compagni.",
    "L'originale non fa aspettare il turno a chi cede.",
)
UNNAMED_EMPLOYER = _reading(
    "N17",
    "Se non si sa chi ha assoldato un gregario, vale il PG con il CAR più alto.",
    "Di solito ingaggia chi ci sa fare di più.",
)
DYING_CLOCK = _reading(
    "N18",
    "Il minuto di agonia si conta in round interi, a partire da quello dopo la caduta. Conta "
    "per intero anche il round in cui lo scontro finisce.",
    "L'originale non collega i minuti dell'agonia ai round.",
)
BANDAGE_ROUNDS = _reading(
    "N18",
    "Durante lo scontro si fascia per un minuto di round consecutivi. Una ferita non interrompe "
    "il lavoro; chi passa a fare altro deve ricominciare.",
    "L'originale non dice che cosa interrompa una fasciatura.",
)
DEATH_BLOW = _reading(
    "N18",
    "A scontro finito, il colpo di grazia non richiede tiri.",
    "Senza fretta, un colpo di grazia non fallisce.",
)
SIMULTANEOUS_BLOWS = _reading(
    "N18",
    "I colpi simultanei a quello che abbatte non uccidono.",
    "Per uccidere serve un «altro» attacco, su chi è già a terra.",
)
STABLE_CAN_BE_KILLED = _reading(
    "N18",
    "Un attacco che fa danni uccide anche chi è stato stabilizzato.",
    "Uno stabilizzato resta a 0 PF, dove ogni danno è mortale.",
)
FAILED_SAVE_KILLS = _reading(
    "N18",
    "Il TS si tira alla fine di ogni minuto, e fallirlo significa morire.",
    "Se il TS tiene in vita, fallirlo deve uccidere.",
)
AFTER_THE_FIGHT = _reading(
    "N18",
    "Nel simulatore nessuno colpisce o soccorre i caduti finché si combatte. Poi ogni membro "
    "della compagnia rimasto in piedi ne fascia uno al minuto, cominciando dai più gravi; se non "
    "resta nessuno, i caduti muoiono.",
    "I vinti potrebbero finire prigionieri: il simulatore, per prudenza, li conta tra i morti.",
)
FULL_PERIODS = _reading(
    "N19",
    "Si tira una volta per ogni periodo completo di riposo, e non si superano mai i PF massimi.",
    "L'originale non parla né dei giorni di riposo che avanzano né di un tetto ai PF.",
)
DAYS_ADD_UP = _reading(
    "N19",
    "I giorni di più riposi di fila si sommano. Uno scontro o una ferita fanno ripartire il conto.",
    "L'originale conta i giorni di riposo, senza chiedere di deciderli tutti in una volta.",
)
REST_NEVER_HARMS = _reading(
    "N19",
    "Un periodo di riposo non toglie mai PF, nemmeno con una COS molto bassa.",
    "Presa alla lettera, la formula farebbe peggiorare chi riposa con una COS molto bassa.",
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
    "I capitoli su oggetti e magia ci mancano, e con essi il modo di contare le scorte.",
)
EFFECTS_END = Ruling(
    "N20",
    Basis.STAND_IN,
    "Un effetto comincia alla fine dell'istante in cui è lanciato e scade alla fine di un round. "
    "Il round in corso conta solo se il bersaglio deve ancora agire. Due effetti con lo stesso "
    "nome non si sommano: resta il più lungo.",
    "Un effetto di un round deve pesare su un turno del bersaglio, chiunque agisca per primo.",
)
SAMPLE_SPELLS = _reading(
    "N20",
    "Negli strumenti i due incantesimi dell'autore sono al primo grado. Chi riceve una cura non "
    "tira il TS, Luce della vita cura o ferisce una volta sola, e la debilitazione magica è "
    "lasciata al master.",
    "Nessuno vuole resistere a una cura, e le due schede non spiegano né la debilitazione né se "
    "l'effetto si ripeta. Negli strumenti sono al primo grado.",
)
ROUTINES = Ruling(
    "N10",
    Basis.STAND_IN,
    "Una creatura con più attacchi li porta tutti con una sola azione, contro lo stesso bersaglio "
    "e nello stesso istante. Ognuno ha il suo tiro e si deflette a parte. Chi carica ne porta uno.",
    "L'originale concede un attacco per round, ma i bestiari sono pieni di artigli e morsi.",
)
PRINTED_BONUS = Ruling(
    "N10",
    Basis.STAND_IN,
    "Se la scheda di un mostro dà già il bonus d'attacco e i danni, valgono così come sono "
    "scritti: FOR non si somma una seconda volta.",
    "Nei bestiari il bonus d'attacco e i danni comprendono già le caratteristiche.",
)
ON_HIT = Ruling(
    "N20",
    Basis.STAND_IN,
    "L'effetto di un attacco, come un veleno o una paralisi, accompagna ogni colpo a segno che non "
    "viene deflesso, anche se l'armatura assorbe tutti i danni.",
    "L'originale non ha veleni né paralisi: seguiamo l'uso dei bestiari.",
)
REGENERATION = Ruling(
    "N18",
    Basis.STAND_IN,
    "Chi si rigenera recupera i suoi PF alla fine di ogni round, finché resta in piedi.",
    "Se ci si rigenerasse anche a terra, certi scontri non finirebbero mai.",
)
OWN_MORALE = Ruling(
    "N17",
    Basis.STAND_IN,
    "Il morale scritto sulla scheda di una creatura prende il posto di quello che le darebbe CAR.",
    "L'originale ammette un morale diverso da quello tipico.",
)

ALL = tuple(dict.fromkeys(each for each in list(globals().values()) if isinstance(each, Ruling)))
