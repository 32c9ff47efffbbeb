package main

// A palette holds one sprite's three tones.
type palette struct{ dark, neon, pale ink }

var (
	cyan    = palette{rgb(0x06243a), rgb(0x19d8ff), rgb(0xd8fbff)}
	magenta = palette{rgb(0x2a0828), rgb(0xff2fc4), rgb(0xffc4f0)}
	yellow  = palette{rgb(0x2e2606), rgb(0xffdc1e), rgb(0xfffac8)}
	green   = palette{rgb(0x052412), rgb(0x2cf060), rgb(0xd2ffd0)}
	red     = palette{rgb(0x24070a), rgb(0xff3524), rgb(0xffb08c)}
	orange  = palette{rgb(0x3c1404), rgb(0xff8418), rgb(0xffe6b0)}
	rose    = palette{rgb(0x280814), rgb(0xff3568), rgb(0xffd0dc)}
	amber   = palette{rgb(0x261804), rgb(0xffa81c), rgb(0xfff0c0)}
	violet  = palette{rgb(0x170b30), rgb(0xa060ff), rgb(0xeadcff)}
)

// halo is the soft light behind a sprite's silhouette.
func (c *canvas) halo(s shape, tones palette, reach float64) {
	c.glow(s, tones.neon.faded(0.6), reach)
}

// hull draws s as a dark plate lit from a bright rim of the given width.
func (c *canvas) hull(s shape, tones palette, rim float64) {
	c.shade(s, func(p point) ink {
		return tones.neon.mix(tones.dark, 0.6+0.4*smoothstep(-s(p)/(2.2*rim)))
	})
	c.fill(s.outline(rim), tones.neon)
	c.fill(s.outline(rim*0.4), tones.pale.faded(0.75))
}

// lamp draws s as a light source: white-hot inside, coloured at the edge.
func (c *canvas) lamp(s shape, tones palette, reach float64) {
	c.glow(s, tones.neon.faded(0.85), reach)
	c.shade(s, func(p point) ink { return tones.pale.mix(white, smoothstep(-s(p)/1.5)) })
}
