# Il nome del vostro libro, per «nos play --book» e «nos site --book».
# Togli il # davanti alle righe che vuoi usare.

# site_name: "Il regolamento del giovedì"
# site_author: "La nostra compagnia"
# site_description: "Le regole con cui giochiamo"
# copyright: "Regole della casa a cura della nostra compagnia"

# Il sito contiene le pagine e i file che collegano. Per pubblicarne altri, elencali qui.
# publish: ["schede/*.pdf", "CNAME"]
