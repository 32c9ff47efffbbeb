package main

// drawPickup sets a bright icon in the thin ring that all pickups share.
func drawPickup(c *canvas, icon shape, tones palette) {
	disc := circle(0, 0, 13.5)

	c.halo(disc, tones, 6.5)
	c.fill(disc, tones.dark)
	c.fill(disc.outline(1.2), tones.neon.mix(tones.pale, 0.3))
	c.glow(icon, tones.neon.faded(0.45), 5)
	c.shade(icon, func(p point) ink { return tones.neon.mix(tones.pale, 0.55*smoothstep((4-p.y)/16)) })
	c.fill(icon.grown(-0.3).outline(0.7), tones.pale.faded(0.7))
}

func drawHeart(c *canvas) {
	lobes := union(circle(-4, -2.6, 4.2), circle(4, -2.6, 4.2))
	tip := polygon(point{0, 8}, point{-7.1, 0.25}, point{-4, -4}, point{0, -3.8}, point{4, -4}, point{7.1, 0.25})
	drawPickup(c, union(lobes, tip), rose)
}

func drawRapid(c *canvas) {
	drawPickup(c, polygon(
		point{3, -10}, point{-6, 1.8}, point{-1, 1.8},
		point{-3, 10}, point{6, -1.8}, point{1, -1.8},
	), amber)
}

func drawSpread(c *canvas) {
	ray := union(circle(15, 0, 2.2), symmetric(point{15, 2.2}, point{3, 0.3}))
	fan := union(ray.turned(-119), ray.moved(1, 0).turned(-90), ray.turned(-61))
	drawPickup(c, fan.moved(0, 9.5), violet)
}
