"""Real stars, with names short enough for a phone. Three letters are enough to tell any of them from the rest."""

STAR_NAMES = (
    *("Acrux", "Adhara", "Alcor", "Algol", "Altair", "Ankaa", "Atlas", "Avior", "Botein", "Castor", "Chara", "Cursa"),
    *("Deneb", "Diphda", "Dubhe", "Enif", "Errai", "Furud", "Gienah", "Hadar", "Hamal", "Heze", "Izar", "Jabbah"),
    *("Keid", "Kochab", "Kraz", "Lesath", "Maia", "Merak", "Mira", "Mizar", "Naos", "Nihal", "Nunki", "Okab"),
    *("Phact", "Pollux", "Rana", "Rigel", "Sabik", "Sadr", "Saiph", "Shaula", "Sirius", "Sol", "Spica", "Tarf"),
    *("Tejat", "Thuban", "Vega", "Wasat", "Wezen", "Yildun", "Zaurak", "Zosma"),
)
