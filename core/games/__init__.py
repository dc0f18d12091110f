"""The games. Each is a package here and one in `cli`, loaded only when it is used."""

# Each game's key, then its title and its other spellings.
GAMES = {
    "tnt": ("Tunnels & Trolls", "T&T", "Tunnels and Trolls"),
    "tft": ("The Fantasy Trip", "Fantasy Trip", "Melee"),
    "palladium": ("Palladium", "Palladium Fantasy", "Rifts"),
}
