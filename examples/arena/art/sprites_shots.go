package main

import "math"

func drawBolt(c *canvas) {
	core := union(circle(10, 0, 2.3), symmetric(point{10, 2.3}, point{2, 2}, point{-13, 0}))

	c.halo(core, cyan, 9)
	c.fill(core.grown(0.9), cyan.neon)
	c.lamp(core, cyan, 4)
}

func drawSpit(c *canvas) {
	orb := circle(0, 0, 5.5)

	c.halo(orb, green, 9)
	c.fill(orb, green.neon.mix(green.dark, 0.3))
	c.fill(orb.outline(1.2), green.neon.mix(green.pale, 0.45))
	c.lamp(circle(0, 0, 2.6), green, 4)
}

// drawGlow draws white light that varies in alpha alone, so a tint colours it evenly.
func drawGlow(c *canvas) {
	radius := float64(c.width)/2 - 1
	c.paint(func(p point) ink {
		t := p.length() / radius
		// The floor rounds to zero alpha but keeps clear pixels white for filtering.
		return white.faded(max(math.Exp(-2*t*t)*smoothstep(1-t), 1e-6))
	})
}
