_class = "Game"
title = "Creatures"
background = "#6fae5a"
main_scene = { _file = "main.scene" }
actions = { left = ["left"], right = ["right"], up = ["up"], down = ["down"] }
