_class = "Stats"
health = 4
speed = 85
radius = 16
tactic = "circle"
score = 40
drop_chance = 0.2
color = "#5cff8f"
weapon = { _sub = "spit" }

[_sub.spit]
_class = "Weapon"
shot = { _file = "weapons/spit.scene" }
interval = 1.9
