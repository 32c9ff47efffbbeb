_class = "Game"
title = "Fonts"
background = "#1d2b45"
main_scene = { _file = "main.scene" }
