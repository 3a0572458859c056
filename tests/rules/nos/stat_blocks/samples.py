"""Creatures of our own, written in the ways of many books, and what each must give."""

JACKAL = (
    "Sciacallo delle cripte: AC 6 [13], HD 2+1 (10hp), Att 2 × claw (1d3), 1 × bite (1d6), "
    "THAC0 17 [+2], MV 90' (30'), ML 8"
)
TOAD = """\
Rospo di pozzo
Armor Class:     14 (s)
Hit Dice:        3*
No. of Attacks:  1 bite or 1 tongue
Damage:          1d8 bite, 1d2 tongue
Movement:        20'
No. Appearing:   1d4
Morale:          7"""
GUARDIAN = """\
## Guardiano di sale
**Classe Armatura:** 15 (armatura naturale)
**Punti Ferita:** 30 (4d10 + 8)
**Velocità:** 9 m
FOR 16 (+3)  DES 9 (−1)  COS 14 (+2)  INT 5 (−3)  SAG 10 (+0)  CAR 6 (−2)
**Multiattacco.** Il guardiano effettua due attacchi con lo schianto.
**Schianto.** Attacco con arma da mischia: +5 al tiro per colpire, portata 1,5 m. \
Colpito: 7 (1d8 + 3) danni contundenti."""

# Each block, then its name, PF, CA, morale, speed, and each routine: blows as "name dice bonus".
BLOCKS = [
    (JACKAL, "Sciacallo delle cripte|10|13|8|9|claw 1d3 +2, claw 1d3 +2, bite 1d6 +2"),
    (TOAD, "Rospo di pozzo|13|14|7|6|bite 1d8 +3 / tongue 1d2 +3"),
    (GUARDIAN, "Guardiano di sale|30|15|None|9|schianto 1d8+3 +5, schianto 1d8+3 +5"),
    (TOAD.lower(), "rospo di pozzo|13|14|7|6|bite 1d8 +3 / tongue 1d2 +3"),
    (GUARDIAN.lower(), "guardiano di sale|30|15|None|9|schianto 1d8+3 +5, schianto 1d8+3 +5"),
    (
        "Pit Hare — AC6[13], HD2, hp9, #AT2, D1-3/1-6",
        "Pit Hare|9|13|None|None|attacco 1d3 +2, attacco 1d6 +2",
    ),
    (
        "Peat Bear\nArmor Class: 14\nHit Dice: 4\nNo. of Attacks: 2 claws/1 bite + hug\n"
        "Damage: 1d4/1d4/1d6 + 2d6 hug",
        "Peat Bear|18|14|None|None|claws 1d4 +4, claws 1d4 +4, bite 1d6 +4",
    ),
    (
        "Tarlo\nClasse Armatura: 14\nDadi Vita: 1 punto ferita\nN° di attacchi: 1 morso o 1 coda\n"
        "Danno: 1 morso, 1d2 coda",
        "Tarlo|1|14|None|None|morso 1 +0 / coda 1d2 +0",
    ),
    (
        "Mud Imp\nA sulky thing of the river banks.\nAC 7 [12], HD 1–1* (3hp), Att 1 × weapon "
        "(1d6 or by weapon), THAC0 19 [0], MV 60’ (20’), SV D14 W15 P16 B17 S18 (NH), ML 7 (9 "
        "with king), AL Chaotic, XP 5, NA 2d4 (6d10), TT R (C)\n▶ Hates salt: Flees from it.",
        "Mud Imp|3|12|7|6|weapon 1d6 +0",
    ),
    (
        "Ash Wyrm: AC –1 [20], HD 10** (45hp), Att [2 × claw (1d8), 1 × bite (4d8)] or breath, "
        "THAC0 11 [+8], MV 90’ (30’) / 240’ (80’) flying, ML 10",
        "Ash Wyrm|45|20|10|9|claw 1d8 +8, claw 1d8 +8, bite 4d8 +8",
    ),
    (
        "Rana velenosa: CA 7 [12], DV 1 (4 pf), Att 1 × morso (1d4 + veleno), THAC0 19 [0], "
        "MV 27 m (9 m), TS M12 B13 P14 S15 I16 (1), ML 6, AL Neutrale, PX 13",
        "Rana velenosa|4|12|6|9|morso 1d4 +0",
    ),
    (
        "Bog Hound: HD 3; AC 5[14]; Atk 2 claws (1d4), 1 bite (1d8); Move 15; Save 14; AL N; "
        "CL/XP 4/120; Special: scent.",
        "Bog Hound|13|14|None|15|claws 1d4 +3, claws 1d4 +3, bite 1d8 +3",
    ),
    (
        "4 Tunnel Rats (AC 7, HD 1/2, hp 2 each, #AT 1, D 1-3, MV 120'(40'), Save F1, ML 5)",
        "Tunnel Rats|2|12|5|12|attacco 1d3 +0",
    ),
    (
        'Grey Stalker (AC 4; MV 12"; HD 4+1; hp 21; #AT 3; D 1-3/1-3/2-8; SA surprise)',
        "Grey Stalker|21|15|None|12|attacco 1d3 +4, attacco 1d3 +4, attacco 2d4 +4",
    ),
    (
        "Ladri di tombe (3): CA 6; DV 1; pf 5, 4, 3; N. attacchi 1; Danni 1-8; "
        "MV 36 m (12 m); ML 7",
        "Ladri di tombe|5|13|7|12|attacco 1d8 +1",
    ),
    (
        "Reed Cutter: AC 13, HD 1-1, #At 1 spear, Dam 1d6, Mv 30', Sv F1, Ml 7",
        "Reed Cutter|3|13|7|9|spear 1d6 +0",
    ),
    (
        "Lamp Eater: Init +2; Atk bite +3 melee (1d6+1) or spit +1 missile fire (1d4); AC 14; "
        "HD 2d8+2; hp 11; MV 30’; Act 1d20; SV Fort +1, Ref +2, Will -1; AL C.",
        "Lamp Eater|11|14|None|9|bite 1d6+1 +3 / spit 1d4 +1",
    ),
    (
        "CELLAR HAG\nA stooped shape among the casks.\nAC 14, HP 22, ATK 2 claw +4 (1d8) and "
        "1 bite +4 (1d4), MV near, S +3, D +1, C +2, I +0, W +1, Ch -1, AL C, LV 5",
        "Cellar hag|22|14|None|9|claw 1d8 +4, claw 1d8 +4, bite 1d4 +4",
    ),
    ("pale newt: ac 12, hd 1, att 1 x bite (d4), ml 6", "pale newt|4|12|6|None|bite 1d4 +1"),
    (
        "Moth Knight - 2 HD, 9 hp, AC 15, Attack: lance 1d8",
        "Moth Knight|9|15|None|None|lance 1d8 +2",
    ),
    (
        "In fondo alla scala dormono due cani da guardia. Mastino (CA 12, DV 2, pf 9, Att morso "
        "(1d6), ML 9). Se si svegliano, abbaiano.",
        "Mastino|9|12|9|None|morso 1d6 +2",
    ),
    (
        'SLATE OWL\nFREQUENCY: Rare\nNO. APPEARING: 2-5\nARMOR CLASS: 5\nMOVE: 12"\n'
        "HIT DICE: 5+2\n% IN LAIR: 30%\nTREASURE TYPE: C\nNO. OF ATTACKS: 3\n"
        "DAMAGE/ATTACK: 1-6/1-6/2-12\nSPECIAL ATTACKS: Hug\nMAGIC RESISTANCE: Standard\n"
        "SIZE: L (8' tall)\n\nIt nests in quarries.",
        "Slate owl|24|14|None|12|attacco 1d6 +5, attacco 1d6 +5, attacco 2d6 +5",
    ),
    (
        "Cave Crab\nArmor Class: 3\tNo. Appearing: 1-2 (1-6)\nHit Dice: 3\tSave As: Fighter: 2\n"
        "Move: 60' (20')\tMorale: 7\nAttacks: 2 pincers\tTreasure Type: Nil\n"
        "Damage: 2-12 each\tAlignment: Neutral",
        "Cave Crab|13|16|7|6|pincers 2d6 +3, pincers 2d6 +3",
    ),
    (
        "Iron Boar\nArmor Class: 17\nHit Dice: 9 (+8)\nNo. of Attacks: 2 hooves/1 gore + 1 gaze\n"
        "Damage: 1d4 hoof, 2d8 gore\nMovement: 50' (10')\nMorale: 9",
        "Iron Boar|40|17|9|15|hooves 1d4 +8, hooves 1d4 +8, gore 2d8 +8",
    ),
    (
        "Orso di brace\nClasse d'armatura: 6\nDadi vita: 4\nMovimento: 36 m (12 m)\n"
        "Attacchi: 2 artigli/1 morso\nFerite: 1-3/1-3/1-6\nN. di mostri: 1-4\nMorale: 7",
        "Orso di brace|18|13|7|12|artigli 1d3 +4, artigli 1d3 +4, morso 1d6 +4",
    ),
    (
        "Nome: Sentinella\nPF: 12\nCA: 14\nAttacco: +3\nDanno: 1d8+1 taglienti",
        "Sentinella|12|14|None|None|attacco 1d8+1 +3",
    ),
    (
        "| Well Wight | |\n|---|---|\n| Armour Class | 5 [14] |\n| Hit Dice | 3* (13hp) |\n"
        "| Attacks | 1 × touch (1d4 + paralysis) |\n| THAC0 | 17 [+2] |\n| Morale | 12 |",
        "Well Wight|13|14|12|None|touch 1d4 +2",
    ),
    (
        "Fen Lurker\nArmour Class\n4 [15]\nHit Dice\n2 (9hp)\nAttacks\n2 × tentacle (1d4)\n"
        "THAC0\n18 [+1]\nMorale\n8",
        "Fen Lurker|9|15|8|None|tentacle 1d4 +1, tentacle 1d4 +1",
    ),
    (
        "Chalk Bandit\nMedium humanoid (any race), any alignment\nArmor Class 12 (leather armor)\n"
        "Hit Points 11 (2d8 + 2)\nSpeed 30 ft.\nSTR DEX CON INT WIS CHA\n"
        "11 (+0) 12 (+1) 12 (+1) 10 (+0) 10 (+0) 10 (+0)\nSenses passive Perception 10\n"
        "Languages Common\nChallenge 1/8 (25 XP)\nActions\n"
        "Hooked Blade. Melee Weapon Attack: +3 to hit, reach 5 ft., one target. Hit: 4 (1d6 + 1) "
        "slashing damage.\nLight Crossbow. Ranged Weapon Attack: +3 to hit, range 80/320 ft., one "
        "target. Hit: 5 (1d8 + 1) piercing damage.",
        "Chalk Bandit|11|12|None|9|hooked blade 1d6+1 +3 / light crossbow 1d8+1 +3",
    ),
    (
        "___\n> ## Moss Giant\n>*Large giant, chaotic evil*\n> ___\n> - **Armor Class** 8\n"
        "> - **Hit Points** 84 (8d10 + 40)\n> - **Speed** 30 ft., swim 20 ft.\n>___\n"
        ">|STR|DEX|CON|INT|WIS|CHA|\n>|:---:|:---:|:---:|:---:|:---:|:---:|\n"
        ">|18 (+4)|13 (+1)|20 (+5)|7 (-2)|9 (-1)|7 (-2)|\n>___\n"
        "> ***Regeneration.*** While damp, it regains 10 hit points as its turn begins.\n>\n"
        "> ### Actions\n> ***Multiattack.*** The giant makes three attacks: one with its bite and "
        "two with its claws.\n>\n> ***Bite.*** *Melee Weapon Attack:* +7 to hit, reach 5 ft., one "
        "target. *Hit:* 7 (1d6 + 4) piercing damage plus 3 (1d6) acid damage.\n>\n"
        "> ***Claw.*** *Melee Weapon Attack:* +7 to hit, reach 10 ft., one target. *Hit:* 11 "
        "(2d6 + 4) slashing damage.",
        "Moss Giant|84|8|None|9|bite 1d6+1d6+4 +7, claw 2d6+4 +7, claw 2d6+4 +7",
    ),
    (
        "Tessitrice d'ombra\nMostruosità Grande, senza allineamento\nClasse Armatura 14\n"
        "Punti Ferita 26 (4d10 + 4)\nVelocità 9 m, scalare 9 m\nFOR\n14 (+2)\nDES\n16 (+3)\nCOS\n"
        "12 (+1)\nINT\n2 (–4)\nSAG\n11 (+0)\nCAR\n4 (–3)\nAbilità Furtività +7\n"
        "Immunità ai Danni veleno\nSfida 1 (200 PE)\nAZIONI\n"
        "Morso. Attacco con Arma da Mischia: +5 al tiro per colpire, portata 1,5 m, una creatura. "
        "Colpito: 7 (1d8 + 3) danni perforanti, e chi fallisce un tiro salvezza su Costituzione "
        "con CD 11 subisce 9 (2d8) danni da veleno.\nFilo (Ricarica 5-6). Attacco con Arma a "
        "Distanza: +5 al tiro per colpire, gittata 9/18 m, una creatura. Colpito: Il bersaglio "
        "resta impigliato finché qualcuno non taglia il filo (CA 10; pf 5; brucia subito).",
        "Tessitrice d'ombra|26|14|None|9|morso 1d8+3 +5",
    ),
    (
        "Gate Captain\nMedium Humanoid, Neutral\nAC 18 Initiative +4 (14)\nHP 52 (8d8 + 16)\n"
        "Speed 30 ft.\nMOD SAVE MOD SAVE MOD SAVE\nStr 16 +3 +5 Dex 14 +2 +2 Con 14 +2 +4\n"
        "Int 11 +0 +0 Wis 11 +0 +0 Cha 15 +2 +2\nCR 3 (XP 700; PB +2)\nActions\nMultiattack. The "
        "captain makes two attacks, using Halberd or Longbow in any combination.\nHalberd. Melee "
        "Attack Roll: +5, reach 10 ft. Hit: 8 (1d10 + 3) Slashing damage.\nLongbow. Ranged Attack "
        "Roll: +4, range 150/600 ft. Hit: 6 (1d8 + 2) Piercing damage.",
        "Gate Captain|52|18|None|9|halberd 1d10+3 +5, halberd 1d10+3 +5 / longbow 1d8+2 +4, "
        "longbow 1d8+2 +4",
    ),
    (
        "Duellante\nCA 15\nPF 27 (5d8+5)\nMultiattacco: effettua due attacchi in mischia.\n"
        "Stocco: Attacco con arma da mischia: +4 a colpire, portata 1,5 m. Colpisce: 6 (1d8+2) "
        "danni perforanti.\nDardo. Attacco con arma a distanza: +4 a colpire, gittata 6/18 m. "
        "Colpisce: 1 danno perforante.",
        "Duellante|27|15|None|None|stocco 1d8+2 +4, stocco 1d8+2 +4 / dardo 1 +4",
    ),
    (
        "Quarry Brute\nCE Large humanoid\nInit -1; Senses darkvision\nAC 17, touch 8, flat-footed "
        "17\nhp 30 (4d8+12)\nSpeed 30 ft.\nMelee greatclub +7 (2d8+7/19-20)\n"
        "Ranged javelin +1 (1d8+5)\nStr 21, Dex 8, Con 15, Int 6, Wis 10, Cha 7",
        "Quarry Brute|30|17|None|9|greatclub 2d8+7 +7 / javelin 1d8+5 +1",
    ),
]
