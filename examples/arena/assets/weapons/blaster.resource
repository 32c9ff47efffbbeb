_class = "Weapon"
shot = { _file = "bolt.scene" }
interval = 0.16
