_class = "Waves"

[[wave]]
name = "First contact"
squads = [
  { enemy = { _file = "drone.scene" }, count = 7 },
  { enemy = { _file = "brute.scene" }, count = 1 },
]

[[wave]]
name = "Quick ones"
squads = [
  { enemy = { _file = "drone.scene" }, count = 6 },
  { enemy = { _file = "dart.scene" }, count = 6 },
]

[[wave]]
name = "Crossfire"
squads = [
  { enemy = { _file = "drone.scene" }, count = 10 },
  { enemy = { _file = "spitter.scene" }, count = 3 },
  { enemy = { _file = "brute.scene" }, count = 1 },
]

[[wave]]
name = "Heavy metal"
squads = [
  { enemy = { _file = "drone.scene" }, count = 8 },
  { enemy = { _file = "dart.scene" }, count = 5 },
  { enemy = { _file = "brute.scene" }, count = 3 },
]

[[wave]]
name = "The hive"
squads = [
  { enemy = { _file = "drone.scene" }, count = 24 },
  { enemy = { _file = "dart.scene" }, count = 6 },
  { enemy = { _file = "spitter.scene" }, count = 2 },
]

[[wave]]
name = "Needles"
squads = [
  { enemy = { _file = "dart.scene" }, count = 18 },
  { enemy = { _file = "spitter.scene" }, count = 5 },
]

[[wave]]
name = "Stampede"
squads = [
  { enemy = { _file = "drone.scene" }, count = 16 },
  { enemy = { _file = "brute.scene" }, count = 6 },
  { enemy = { _file = "spitter.scene" }, count = 2 },
]

[[wave]]
name = "Everyone"
squads = [
  { enemy = { _file = "drone.scene" }, count = 20 },
  { enemy = { _file = "dart.scene" }, count = 12 },
  { enemy = { _file = "spitter.scene" }, count = 6 },
  { enemy = { _file = "brute.scene" }, count = 4 },
]
