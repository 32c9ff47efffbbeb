package main

func drawPlayer(c *canvas) {
	body := symmetric(point{18, 0}, point{1, 7}, point{-13, 14}, point{-10.5, 6}, point{-7, 3}, point{-7, 0})
	exhaust := symmetric(point{-7, 2.2}, point{-11, 1.8}, point{-17, 0})

	c.halo(body, cyan, 13)
	c.lamp(exhaust, cyan, 6)
	c.hull(body, cyan, 1.9)
	c.fill(line(0.9, point{-1, 4}, point{-8, 8}).paired(), cyan.neon)
	c.lamp(symmetric(point{10, 0}, point{0, 2.6}, point{-3, 0}), cyan, 3.5)
}

func drawDrone(c *canvas) {
	body := symmetric(point{9, 0}, point{3.5, 8}, point{-6, 8}, point{-11, 0})
	jaws := polygon(point{-3, 8}, point{4, 12}, point{11, 9.5}, point{15, 3.5}, point{9, 6.5}, point{4, 5}).paired()
	fins := polygon(point{-3, 7}, point{-12, 11}, point{-9, 2}).paired()

	c.halo(union(body, jaws, fins), magenta, 11)
	c.hull(fins, magenta, 1.2)
	c.hull(jaws, magenta, 1.3)
	c.hull(body, magenta, 1.8)
	c.fill(line(0.9, point{-4.5, 3}, point{-6.3, 0}).paired(), magenta.neon)
	c.lamp(circle(0.5, 0, 2.7), magenta, 4.5)
}

func drawDart(c *canvas) {
	body := symmetric(point{17, 0}, point{-4, 4.5}, point{-10, 0})
	fins := polygon(point{1, 3}, point{-13, 9}, point{-7, 1}).paired()

	c.halo(union(body, fins), yellow, 10)
	c.glow(line(0.6, point{-10, 0}, point{-16, 0}), yellow.neon, 3)
	c.hull(fins, yellow, 1.1)
	c.hull(body, yellow, 1.4)
	c.lamp(symmetric(point{3, 0}, point{-3, 1.4}, point{-5, 0}), yellow, 2)
}

func drawSpitter(c *canvas) {
	body := circle(0, 0, 14)
	barrel := symmetric(point{18, 3}, point{4, 4})
	muzzle := symmetric(point{20, 5}, point{16, 4})

	c.halo(union(body, barrel, muzzle), green, 13)
	c.hull(body, green, 2)
	for degrees := 60.0; degrees <= 300; degrees += 40 {
		c.fill(circle(10, 0, 1.5).turned(degrees), green.neon.mix(green.pale, 0.3))
	}
	c.hull(barrel, green, 1.3)
	c.hull(muzzle, green, 1.3)
	c.hull(circle(0, 0, 6.3), green, 1.2)
	c.lamp(circle(0, 0, 3), green, 4)
}

func drawBrute(c *canvas) {
	body := symmetric(point{28, 7}, point{18, 21}, point{-2, 27}, point{-21, 21}, point{-29, 8})
	horns := polygon(
		point{8, 23}, point{19, 29}, point{31, 27}, point{39, 20}, point{43, 11},
		point{35, 18}, point{28, 19.5}, point{20, 14},
	).paired()
	spikes := union(
		polygon(point{-2, 27}, point{-17, 36}, point{-15, 22}),
		polygon(point{-19, 21}, point{-35, 22}, point{-27, 9}),
	).paired()
	shoulders := polygon(point{12, 21}, point{-2, 29}, point{-22, 22}, point{-17, 13}, point{-3, 16}, point{6, 13}).paired()
	brow := symmetric(point{31, 0}, point{28, 8}, point{19, 15}, point{11, 9}, point{13, 0})
	reactor := symmetric(point{7, 0}, point{1.5, 9.5}, point{-9.5, 9.5}, point{-15, 0})

	c.halo(union(body, horns, spikes, shoulders, brow), red, 17)
	c.hull(spikes, red, 1.6)
	c.hull(horns, orange, 1.9)
	c.hull(body, red, 2.6)
	c.hull(shoulders, red, 1.8)
	c.hull(brow, red, 1.8)
	c.fill(line(1.3, point{-11, 18.5}, point{-13, 21}).paired(), orange.neon)
	c.fill(line(1.3, point{-4, 20}, point{-6, 23.5}).paired(), orange.neon)
	c.fill(line(1.3, point{3, 18.5}, point{1, 22.5}).paired(), orange.neon)
	for _, y := range []float64{-5, 0, 5} {
		c.fill(line(1.6, point{-24, y}, point{-19, y}), orange.neon)
	}
	c.hull(reactor, orange, 1.5)
	c.lamp(circle(-4, 0, 4), orange, 7)
	c.lamp(polygon(point{25, 3}, point{20, 9.5}, point{18, 5.5}).paired(), orange, 4)
}
