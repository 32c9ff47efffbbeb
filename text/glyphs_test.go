package text_test

import (
	"image/color"
	"math"
	"math/rand/v2"
	"runtime"
	"strings"
	"testing"
	"weak"

	"github.com/hajimehoshi/ebiten/v2"
	"golang.org/x/image/font/gofont/goregular"

	"github.com/tendon-engine/tendon/cells"
	"github.com/tendon-engine/tendon/internal/gputest"
	. "github.com/tendon-engine/tendon/internal/testkit"
	"github.com/tendon-engine/tendon/scene/render"
	"github.com/tendon-engine/tendon/text"
)

func TestScaledTextHasThePixelsOfLargerText(t *testing.T) {
	for _, scale := range []float64{0.5, 1.5, 2, 3.5} {
		font := parsed(t, string(goregular.TTF))
		small, large := font.At(32), font.At(32*scale)
		got := painted(t, func(c *render.Canvas) {
			c.Transform = cells.NewTransform(cells.V(10, 150), 0, cells.V(scale, scale))
			c.Text("g", cells.V(0, -math.Floor(small.Metrics().HAscent)), small, cells.White)
		})
		want := painted(t, func(c *render.Canvas) {
			c.Text("g", cells.V(10, 150-math.Floor(large.Metrics().HAscent)), large, cells.White)
		})
		if !same(got, want) {
			t.Errorf("text at scale %v is not as sharp as text of that size", scale)
		}
	}
}

func TestTurnedTextIsSharpToo(t *testing.T) {
	frame := painted(t, func(c *render.Canvas) {
		c.Transform = cells.NewTransform(cells.V(100, 0), 0.3, cells.V(9, 9))
		c.Text("HI", cells.Vec2{}, text.Default().At(14), cells.White)
	})
	solid, touched := gputest.Count(frame, func(c color.RGBA) bool { return c.A > 240 }), gputest.Count(frame, func(c color.RGBA) bool { return c.A > 15 })
	if solid < touched*2/3 || solid == 0 {
		t.Fatalf("%d of %d pixels are solid", solid, touched)
	}
}

// nextTick runs work in a tick of its own.
func nextTick(work func()) {
	for tick := ebiten.Tick(); ebiten.Tick() == tick; {
		gputest.InFrame(func() {})
	}
	work()
}

func TestAScaleTweenRasterisesAFewTimesAndEndsExact(t *testing.T) {
	gputest.Need(t)
	layout := arranged("Zoom in", parsed(t, string(goregular.TTF)).At(16), text.Options{})
	bounds, used := layout.Bounds(), map[float64]bool{}
	var last float64
	for frame := range 70 {
		scale := 1 + float64(min(frame, 60))/32
		nextTick(func() { _, last = layout.Runs(text.View{Scale: scale, Upright: true}) })
		used[last] = true
		Equal(t, last >= scale && last < scale*1.5, true)
	}
	Equal(t, len(used) < 10, true)
	Equal(t, last, 2.875)
	Equal(t, layout.Bounds(), bounds)
}

func TestAnOutlineReachesItsWidthAllRound(t *testing.T) {
	layout := arranged("I", parsed(t, dots(t)).At(60), text.Options{})
	for _, scale := range []float64{1, 2} {
		extent := func(grown float64) (size cells.Vec2) {
			frame := painted(t, func(c *render.Canvas) {
				c.Transform = cells.NewTransform(cells.V(50, 20), 0, cells.V(scale, scale))
				c.Silhouette(layout, cells.Vec2{}, grown, cells.White)
			})
			columns, rows := map[int]bool{}, map[int]bool{}
			for i := range len(frame.Pix) / 4 {
				if frame.Pix[4*i+3] >= 128 {
					columns[i%600], rows[i/600] = true, true
				}
			}
			return cells.V(float64(len(columns)), float64(len(rows)))
		}
		if gain := extent(9).Sub(extent(4)); gain.Distance(cells.V(10, 10).Mul(scale)) > 1.5 {
			t.Fatalf("at scale %v, five more pixels of outline add %v", scale, gain)
		}
	}
}

func TestHugeTextRasterisesOnlyWhatShows(t *testing.T) {
	layout := arranged(strings.Repeat("Wide ", 10000), text.Default().At(text.MaxSize), text.Options{})
	runs, scale := layout.Runs(text.View{Scale: 1e9, Shows: cells.R(0, 0, 10, 10).Overlaps})
	Equal(t, len(runs) > 0 && len(runs) < 20 && len(runs[0].Quads) < 20 && scale == 1, true)
}

// pages watches the images that layouts draw from, without holding them.
type pages map[weak.Pointer[ebiten.Image]]bool

func (p pages) note(layout *text.Layout) {
	runs, _ := layout.Runs(text.View{Scale: 1})
	for _, run := range runs {
		p[weak.Make(run.Page)] = true
	}
}

func (p pages) bytesAlive() (total int) {
	for range 3 {
		gputest.InFrame(runtime.GC)
	}
	for page := range p {
		if alive := page.Value(); alive != nil {
			total += 4 * alive.Bounds().Dx() * alive.Bounds().Dy()
		}
	}
	return total
}

func TestGlyphImagesAreFreedWithTheirFont(t *testing.T) {
	gputest.Need(t)
	watched, target := pages{}, ebiten.NewImage(100, 100)
	var canvas render.Canvas
	face := Load[text.Font](NewProject(t, Files{"a.ttf": dots(t)}), "a.ttf").At(20)
	canvas.Begin(target)
	canvas.Text("GONE", cells.Vec2{}, face, cells.White)
	canvas.End()
	watched.note(arranged("GONE", face, text.Options{Width: 50}))
	Equal(t, watched.bytesAlive() > 0, true)
	runtime.KeepAlive(face)
	Eventually(t, "the images to go", func() bool { return watched.bytesAlive() == 0 })
	runtime.KeepAlive(&canvas)
}

func heap() int64 {
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return int64(stats.HeapAlloc)
}

func TestAnimatingAWeightOrASizeKeepsMemoryBounded(t *testing.T) {
	gputest.Need(t)
	for _, c := range []struct{ weightStep, sizeStep float64 }{{3, 0}, {0, 0.05}} {
		file := parsed(t, dots(t))
		font := &text.FontVariation{Font: file, Variations: map[string]float64{}}
		still := arranged("STILL", file.At(30), text.Options{})
		before, watched, frame := shown(t, still), pages{}, 0.0
		var layout text.Layout
		animate := func(frames int) int {
			for range frames {
				frame++
				font.Variations["wght"] = 100 + frame*c.weightStep
				layout.Set("BREATHING WORDS", font.At(200+frame*c.sizeStep), text.Left)
				nextTick(func() { watched.note(&layout) })
			}
			return watched.bytesAlive()
		}
		animate(30)
		early := heap()
		if alive := animate(90); alive > 16<<20 || len(watched) < 30 || heap()-early > 4<<20 {
			t.Fatalf("%+v: %d bytes are left of %d pages, and the heap grew by %d", c, alive, len(watched), heap()-early)
		}
		Equal(t, same(shown(t, still), before), true) // its page was freed, and its glyphs come back
	}
}

func TestShapedTextAllocatesNothingOnceItWasSeen(t *testing.T) {
	gputest.Need(t)
	font, target := &text.FontVariation{Font: parsed(t, dots(t)), Variations: map[string]float64{"wght": 700}, Fallbacks: []text.Font{text.Default()}}, ebiten.NewImage(99, 99)
	var c render.Canvas
	frame := func() {
		c.Begin(target)
		c.Transform = cells.NewTransform(cells.Vec2{}, 0, cells.V(1.5, 1.5))
		c.Text("A & שלום", cells.Vec2{}, font.At(20), cells.White)
		c.Text("B\nC", cells.Vec2{}, font.At(12), cells.White)
		c.End()
	}
	for range 3 {
		nextTick(frame)
	}
	if found := Allocators(frame); len(found) > 0 {
		t.Fatalf("allocations: %v", found)
	}
}

func TestDamagedFontsAreRefusedOrDrawn(t *testing.T) {
	random, whole, drawn := rand.New(rand.NewPCG(1, 2)), dots(t), 0
	for range 100 {
		data := []byte(whole)
		for range 20 {
			data[random.IntN(1+random.IntN(len(data)))] = byte(random.Uint32())
		}
		file, err := text.Parse(data)
		if err != nil {
			Fails(t, err, "not a usable font")
			continue
		}
		font := &text.FontVariation{Font: file, Variations: map[string]float64{"wght": 700}}
		runs, _ := arranged("SOME WORDS 123", font.At(12), text.Options{Width: 50, MaxLines: 2}).Runs(text.View{Scale: 1, Outline: 1})
		drawn += min(len(runs), 1)
	}
	Equal(t, drawn > 0, true)
}
