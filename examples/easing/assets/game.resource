_class = "Game"
title = "Easing"
background = "#10131f"
main_scene = { _file = "main.scene" }
