_extends = "drone.resource"
speed = 125
