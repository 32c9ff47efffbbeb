package render_test

import (
	"bytes"
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"

	"github.com/tendon-engine/tendon/cells"
	"github.com/tendon-engine/tendon/internal/gputest"
	. "github.com/tendon-engine/tendon/internal/testkit"
	"github.com/tendon-engine/tendon/resource/texture"
	"github.com/tendon-engine/tendon/scene/render"
	"github.com/tendon-engine/tendon/text"
)

var halfClear = cells.White.Faded(0.6)

func points(xy ...float64) (all []cells.Vec2) {
	for pair := range slices.Chunk(xy, 2) {
		all = append(all, cells.V(pair[0], pair[1]))
	}
	return all
}

// coverage returns the area drawn in halfClear, none of which may be drawn twice.
func coverage(t *testing.T, draw func(*render.Canvas)) (total float64) {
	t.Helper()
	frame, _ := paint(t, draw)
	Equal(t, gputest.Count(frame, func(c color.RGBA) bool { total += float64(c.A) / 153; return c.A > 155 }), 0)
	return total
}

func near(t *testing.T, got, want float64) {
	t.Helper()
	if math.Abs(got/want-1) > 0.02 {
		t.Fatalf("got %v, want about %v", got, want)
	}
}

func TestACircleHasAsManySidesAsItsSizeOnTheTargetNeeds(t *testing.T) {
	for sides, scale := range map[int]float64{8: 6, 16: 24, 32: 90} {
		scaled := func(g render.Geometry) []byte {
			frame, _ := paint(t, func(c *render.Canvas) {
				c.Transform = cells.NewTransform(cells.V(50, 50), 0, cells.V(scale, scale))
				c.Shape(g, cells.UnitSquare(), cells.White, true)
			})
			return frame.Pix
		}
		Equal(t, bytes.Equal(scaled(render.Circle), scaled(render.NewBaseJob(render.Circle, sides))), true)
		Equal(t, bytes.Equal(scaled(render.Circle), scaled(render.NewBaseJob(render.Circle, 2*sides))), false)
	}
}

func TestAConcavePolygonIsFilledOnceEitherWayRound(t *testing.T) {
	cup := points(10, 10, 30, 10, 30, 70, 50, 70, 70, 70, 70, 10, 90, 10, 90, 90, 90, 90, 50, 90, 10, 90, 10, 10)
	for _, smooth := range []bool{false, true} {
		for range 2 {
			slices.Reverse(cup)
			near(t, coverage(t, func(c *render.Canvas) { c.Polygon(cup, halfClear, smooth) }), 4000)
		}
	}
	random := rand.New(rand.NewPCG(1, 2))
	for _, count := range []int{5, 12, 40, 300, render.MaxPoints} {
		star, want := make([]cells.Vec2, count), 0.0
		for i := range star {
			star[i] = cells.Polar(2*math.Pi*float64(i)/float64(count), 20+29*random.Float64()).Add(cells.V(50, 50))
		}
		for i, p := range star {
			want += (p.X*star[(i+1)%count].Y - p.Y*star[(i+1)%count].X) / 2
		}
		near(t, coverage(t, func(c *render.Canvas) { c.Polygon(star, halfClear, false) }), want)
	}
}

func TestLinesAndOutlinesCoverTheirAreaOnce(t *testing.T) {
	for _, smooth := range []bool{false, true} {
		stroke := render.Stroke{Width: 10, Color: halfClear, Smooth: smooth}
		near(t, coverage(t, func(c *render.Canvas) { c.Polyline(points(10, 10, 80, 10, 80, 10, 80, 90), stroke) }), 1500)
		near(t, coverage(t, func(c *render.Canvas) { c.Outline(render.Rectangle, cells.R(80, 20, -60, 60), stroke) }), 2400)
		near(t, coverage(t, func(c *render.Canvas) { c.Outline(render.Circle, cells.R(10, 10, 80, 80), stroke) }), 800*math.Pi)
		for _, sharp := range [][]cells.Vec2{points(10, 20, 80, 40, 10, 60), points(10, 60, 80, 40, 10, 20)} {
			near(t, coverage(t, func(c *render.Canvas) { c.Polyline(sharp, stroke) }), 1375) // with its tip, 1456
		}
	}
}

func TestAJobWithAHoleIsOutlinedAlongBothEdges(t *testing.T) {
	ring := &render.Job{}
	Check(t, ring.SetAttributes(map[string][][]float64{"position": {{-4, -4}, {4, -4}, {4, 4}, {-4, 4}, {-2, -2}, {2, -2}, {2, 2}, {-2, 2}}}))
	Check(t, ring.SetElements([]int{0, 1, 4, 1, 4, 5, 1, 2, 5, 2, 5, 6, 2, 3, 6, 3, 6, 7, 3, 0, 7, 0, 7, 4}))
	within := cells.R(45, 45, 10, 10)
	near(t, coverage(t, func(c *render.Canvas) { c.Shape(ring, within, halfClear, true) }), 4800)
	near(t, coverage(t, func(c *render.Canvas) { c.Outline(ring, within, render.Stroke{Width: 2, Color: halfClear}) }), 960)
}

func TestOutlinesThatMakeNoSenseLeaveTheCanvasUsable(t *testing.T) {
	frame, _ := paint(t, func(c *render.Canvas) {
		for _, outline := range [][]cells.Vec2{
			nil, points(1, 1), points(1, 1, 1, 1, 1, 1), points(0, 0, 9, 0, 0, 0, 9, 0), points(0, 0, 9, 9, 9, 0, 0, 9),
			points(0, 0, math.NaN(), 1, 5, 5), points(0, 0, math.Inf(1), 1, 5, 5), slices.Repeat(points(0, 0, 9, 1, 3, 7), 5000),
		} {
			c.Polygon(outline, cells.White, true)
			c.Polyline(outline, render.Stroke{Width: 2, Color: cells.White, Closed: true, Smooth: true})
		}
		c.Text("after", cells.Vec2{}, text.Default().At(12), cells.White)
		c.Rect(whole, cells.RGB(1, 0, 0))
	})
	Equal(t, gputest.Count(frame, gputest.Is(red)), 10000)
}

func solid(side int, fill color.Color) *texture.Texture {
	return texture.New(image.NewPaletted(image.Rect(0, 0, side, side), color.Palette{fill}))
}

func TestManyTexturesAndShapesShareOneBatch(t *testing.T) {
	frame, batches := paint(t, func(c *render.Canvas) {
		for i := range 100 {
			c.Rect(cells.R(float64(i), 0, 1, 50), cells.RGB(1, 0, 0))
			c.Texture(solid(8, color.RGBA{0, uint8(i), 0, 255}), cells.R(float64(i), 50, 1, 50), false)
		}
	})
	Equal(t, [2]int{batches, gputest.Count(frame, gputest.Is(red))}, [2]int{1, 5000})
	for i := range 100 {
		Equal(t, frame.RGBAAt(i, 70), color.RGBA{0, uint8(i), 0, 255})
	}
}

func TestADroppedTexturesRoomIsUsedAgain(t *testing.T) {
	gputest.Need(t)
	seen := map[[2]any]bool{} // it keeps the pages alive
	Eventually(t, "the same room twice", func() bool {
		gputest.InFrame(runtime.GC)
		page, part, _ := solid(250, green).Packed(0)
		room := [2]any{page, part}
		again := seen[room]
		seen[room] = true
		return again
	})
}
