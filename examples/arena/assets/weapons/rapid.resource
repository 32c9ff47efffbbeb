_class = "Weapon"
_extends = "blaster.resource"
interval = 0.06
