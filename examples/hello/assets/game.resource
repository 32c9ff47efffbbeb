_class = "Game"
main_scene = { _file = "main.scene" }
actions = { left = ["left"], right = ["right"], up = ["up"], down = ["down"] }
