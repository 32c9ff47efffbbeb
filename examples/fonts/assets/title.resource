_class = "FontVariation"
base = { _file = "dots.ttf" }
variations = { wght = 500 }  # from 100 to 900
spacing_glyph = 4
fallbacks = [{ _file = "/builtin/fonts/bold.ttf" }]  # for the "&"
