package main

import "image"

// A sprite is centred in its image, faces right unless it is a pickup, and is
// fully transparent along the image's border.
type sprite struct {
	name          string
	width, height int
	draw          func(*canvas)
}

var sprites = []sprite{
	{"player", 56, 56, drawPlayer},
	{"drone", 48, 48, drawDrone},
	{"dart", 48, 48, drawDart},
	{"spitter", 56, 56, drawSpitter},
	{"brute", 104, 104, drawBrute},
	{"bolt", 40, 20, drawBolt},
	{"spit", 28, 28, drawSpit},
	{"heart", 40, 40, drawHeart},
	{"rapid", 40, 40, drawRapid},
	{"spread", 40, 40, drawSpread},
	{"glow", 128, 128, drawGlow},
}

// path is relative to the assets folder.
func (s sprite) path() string { return "art/" + s.name + ".png" }

func (s sprite) render() *image.NRGBA {
	c := canvas{width: s.width, height: s.height}
	s.draw(&c)
	return c.image()
}
