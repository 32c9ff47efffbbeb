_class = "Job"
program = { _file = "ripple.kage" }
uniforms = { Phase = [0], Rings = [4] }
