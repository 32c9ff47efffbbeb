# A drone, apart from what is here.
_class = "Stats"
_extends = "drone.resource"
health = 1
speed = 190
tactic = "lunge"
score = 20
color = "#ffe14d"
