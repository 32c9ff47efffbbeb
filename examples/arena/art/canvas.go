package main

import (
	"image"
	"image/color"
	"math"
)

// An ink is a colour with premultiplied alpha, each channel in 0..1.
type ink struct{ r, g, b, a float64 }

var white = rgb(0xffffff)

func rgb(hex int) ink {
	return ink{float64(hex>>16) / 255, float64(hex>>8&0xff) / 255, float64(hex&0xff) / 255, 1}
}

func (c ink) faded(opacity float64) ink {
	return ink{c.r * opacity, c.g * opacity, c.b * opacity, c.a * opacity}
}

func (c ink) plus(d ink) ink           { return ink{c.r + d.r, c.g + d.g, c.b + d.b, c.a + d.a} }
func (c ink) over(below ink) ink       { return c.plus(below.faded(1 - c.a)) }
func (c ink) mix(d ink, t float64) ink { return c.faded(1 - t).plus(d.faded(t)) }

// straight converts to 8 bits with straight alpha.
func (c ink) straight() color.NRGBA {
	if c.a == 0 {
		return color.NRGBA{}
	}
	level := func(v float64) uint8 { return uint8(math.Round(255 * clamp01(v))) }
	return color.NRGBA{R: level(c.r / c.a), G: level(c.g / c.a), B: level(c.b / c.a), A: level(c.a)}
}

// samplesPerSide is the supersampling of a pixel along each axis.
const samplesPerSide = 3

// A canvas is a stack of layers, bottom first, each giving an ink at any point.
type canvas struct {
	width, height int
	layers        []func(point) ink
}

func (c *canvas) paint(layer func(point) ink) { c.layers = append(c.layers, layer) }

// shade covers s with a colour that varies from point to point.
func (c *canvas) shade(s shape, colour func(point) ink) {
	c.paint(func(p point) ink { return colour(p).faded(clamp01(0.5 - s(p)*samplesPerSide)) })
}

func (c *canvas) fill(s shape, colour ink) {
	c.shade(s, func(point) ink { return colour })
}

// glow covers s and fades to nothing at reach pixels outside it, or sooner
// where the image's border is near.
func (c *canvas) glow(s shape, colour ink, reach float64) {
	const borderFade = 7
	c.paint(func(p point) ink {
		toBorder := min(float64(c.width)/2-math.Abs(p.x), float64(c.height)/2-math.Abs(p.y))
		falloff := math.Pow(1-clamp01(s(p)/reach), 2.6)
		return colour.faded(falloff * smoothstep((toBorder-1)/borderFade))
	})
}

func (c *canvas) image() *image.NRGBA {
	img := image.NewNRGBA(image.Rect(0, 0, c.width, c.height))
	for y := range c.height {
		for x := range c.width {
			corner := point{float64(x) - float64(c.width)/2, float64(y) - float64(c.height)/2}
			img.SetNRGBA(x, y, c.pixel(corner).straight())
		}
	}
	return img
}

// pixel averages the layers over the pixel with the given top-left corner.
func (c *canvas) pixel(corner point) ink {
	var sum ink
	for row := range samplesPerSide {
		for column := range samplesPerSide {
			p := point{
				corner.x + (float64(column)+0.5)/samplesPerSide,
				corner.y + (float64(row)+0.5)/samplesPerSide,
			}
			var sample ink
			for _, layer := range c.layers {
				sample = layer(p).over(sample)
			}
			sum = sum.plus(sample)
		}
	}
	return sum.faded(1.0 / (samplesPerSide * samplesPerSide))
}
