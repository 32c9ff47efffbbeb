_class = "Weapon"
_extends = "blaster.resource"
count = 3
spread = 0.2
