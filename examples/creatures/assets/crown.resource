_class = "Job"
parent = { _file = "/builtin/shapes/triangle" }
attributes.color = [[1, 1, 1, 1], [0.5, 0.6, 0.7, 1], [0.8, 0.9, 0.8, 1]]
