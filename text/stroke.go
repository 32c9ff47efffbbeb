package text

import (
	"image"
	"math"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"

	"github.com/tendon-engine/tendon/cells"
)

// widestOutline is in a glyph image's pixels. Wider ones are drawn enlarged.
const widestOutline = 32

// stroke covers the pixels within a radius of a path, with round corners.
func stroke(pixels *image.RGBA, path []font.Segment, radius float64) {
	const mostSteps = 8192 // far more than a real glyph takes
	stepLength, steps := max(2, radius/4), 0
	var pen cells.Vec2
	for _, s := range path {
		points, length := append(make([]cells.Vec2, 0, 4), pen), 0.0
		for _, p := range s.ArgsSlice() {
			next := cells.V(float64(p.X), float64(p.Y))
			points, length = append(points, next), length+next.Sub(points[len(points)-1]).Length()
		}
		if s.Op == opentype.SegmentOpMoveTo {
			pen = points[1]
			continue
		}
		count := int(length/stepLength) + 1
		if steps += count; steps > mostSteps {
			return
		}
		for i := range count {
			next := along(points, float64(i+1)/float64(count))
			strokeLine(pixels, pen, next, radius)
			pen = next
		}
	}
}

// along returns a point of a Bézier curve.
func along(controls []cells.Vec2, t float64) cells.Vec2 {
	var points [4]cells.Vec2
	for count := copy(points[:], controls) - 1; count > 0; count-- {
		for i := range count {
			points[i] = points[i].Lerp(points[i+1], t)
		}
	}
	return points[0]
}

func strokeLine(pixels *image.RGBA, from, to cells.Vec2, radius float64) {
	way := to.Sub(from)
	squared := max(way.Dot(way), 1e-12)
	near := image.Rect(int(from.X), int(from.Y), int(to.X), int(to.Y)).Inset(-int(radius) - 2).Intersect(pixels.Rect)
	for y := near.Min.Y; y < near.Max.Y; y++ {
		for x := near.Min.X; x < near.Max.X; x++ {
			pixel := pixels.Pix[pixels.PixOffset(x, y):][:4]
			if pixel[3] == math.MaxUint8 {
				continue
			}
			p := cells.V(float64(x)+0.5, float64(y)+0.5).Sub(from)
			p = p.Sub(way.Mul(min(max(p.Dot(way)/squared, 0), 1)))
			cover := max(pixel[3], uint8(min(max(radius+0.5-math.Sqrt(p.Dot(p)), 0), 1)*math.MaxUint8))
			pixel[0], pixel[1], pixel[2], pixel[3] = cover, cover, cover, cover
		}
	}
}
