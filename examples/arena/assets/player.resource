_class = "Stats"
health = 6
speed = 230
radius = 11
color = "#5ee7ff"
weapon = { _file = "weapons/blaster.resource" }
