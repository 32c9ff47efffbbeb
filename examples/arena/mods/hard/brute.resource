# Extending its own path patches the game's file.
_extends = "brute.resource"
health = 40
speed = 75
