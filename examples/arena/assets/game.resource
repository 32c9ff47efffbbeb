_class = "Game"
title = "Arena"
size = [960, 540]
background = "#070912"
main_scene = { _file = "title.scene" }

[actions]
left = ["a", "left_stick_left", "pad_left"]
right = ["d", "left_stick_right", "pad_right"]
up = ["w", "left_stick_up", "pad_up"]
down = ["s", "left_stick_down", "pad_down"]
aim_left = ["arrow_left", "right_stick_left"]
aim_right = ["arrow_right", "right_stick_right"]
aim_up = ["arrow_up", "right_stick_up"]
aim_down = ["arrow_down", "right_stick_down"]
fire = ["mouse_left"]
dash = ["space", "shift_left", "mouse_right", "pad_left_shoulder", "pad_right_shoulder"]
menu_up = ["w", "arrow_up", "left_stick_up", "pad_up"]
menu_down = ["s", "arrow_down", "left_stick_down", "pad_down"]
pause = ["p", "pad_y"]
accept = ["enter", "pad_a", "pad_start"]
back = ["escape", "pad_back"]
