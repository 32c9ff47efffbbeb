_class = "FontVariation"
base = { _file = "dots.ttf" }  # any variable font works here
variations = { wght = 800 }    # from 100 to 900
