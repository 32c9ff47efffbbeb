_class = "Stats"
health = 2
speed = 92
radius = 13
score = 10
drop_chance = 0.05
color = "#ff4fd8"
