# Change these while a brute is on the floor.
_class = "Stats"
health = 18
speed = 52
radius = 30
score = 150
drop_chance = 0.9
color = "#ff7a45"
