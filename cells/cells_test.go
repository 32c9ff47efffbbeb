package cells_test

import (
	"fmt"
	"image/color"
	"math"
	"testing"

	"github.com/tendon-engine/tendon/cells"
	. "github.com/tendon-engine/tendon/internal/testkit"
)

func TestACellReportsEachChangeOnce(t *testing.T) {
	var c cells.Cell[cells.Vec2]
	Equal(t, c.TakeChange(), false)
	c.Set(cells.V(1, 2))
	Equal(t, c.TakeChange(), true)
	Equal(t, c.TakeChange(), false)
	cells.Y(&c).Set(5)
	Equal(t, c.TakeChange(), true)
	Equal(t, c.Get(), cells.V(1, 5))
	Equal(t, cells.X(&c).Get(), 1)
}

func TestListenersMayChangeDuringAnEmit(t *testing.T) {
	var signal cells.Signal[int]
	heard := ""
	listener := func(name string) func(int) { return func(n int) { heard += fmt.Sprint(name, n, " ") } }
	var later []cells.Connection
	signal.Once(func(int) {
		for _, c := range later {
			c.Disconnect()
		}
		signal.Connect(listener("new"))
	})
	for range 5 {
		later = append(later, signal.Connect(listener("gone")))
	}
	signal.Connect(listener("kept"))
	signal.Emit(1)
	signal.Emit(2)
	Equal(t, heard, "kept1 kept2 new2 ")
	Equal(t, later[0].Connected(), false)
}

func TestAOneShotListenerIsNotCalledByItsOwnEmit(t *testing.T) {
	var event cells.Event
	calls := 0
	event.Once(func() {
		calls++
		event.Emit()
	})
	event.Emit()
	Equal(t, calls, 1)
}

func TestEmitAllocatesNothing(t *testing.T) {
	var signal cells.Signal[cells.Vec2]
	sum := 0.0
	signal.Connect(func(v cells.Vec2) { sum += v.X })
	Equal(t, testing.AllocsPerRun(10, func() { signal.Emit(cells.V(1, 2)) }), 0)
	Equal(t, sum, 11)
}

func near(t *testing.T, got, want cells.Vec2) {
	t.Helper()
	if got.Distance(want) > 1e-9 {
		t.Fatalf("got %v, want %v", got, want)
	}
}

func TestATransformScalesThenRotatesThenMoves(t *testing.T) {
	inner := cells.NewTransform(cells.V(10, 0), math.Pi/2, cells.V(2, 3))
	near(t, inner.Apply(cells.V(1, 1)), cells.V(7, 2))
	outer := cells.NewTransform(cells.V(0, 5), math.Pi, cells.V(1, 1))
	near(t, outer.Mul(inner).Apply(cells.V(1, 1)), cells.V(-7, 3))
	near(t, outer.Mul(inner).Inverse().Apply(cells.V(-7, 3)), cells.V(1, 1))
}

func TestVectors(t *testing.T) {
	near(t, cells.V(3, 4).Normalized(), cells.V(0.6, 0.8))
	near(t, cells.Vec2{}.Normalized(), cells.Vec2{})
	near(t, cells.V(6, 8).Limited(5), cells.V(3, 4))
	near(t, cells.V(1, 0).Rotated(math.Pi/2), cells.V(0, 1))
	near(t, cells.Polar(cells.V(-1, 1).Angle(), math.Sqrt2), cells.V(-1, 1))
	near(t, cells.V(0, 0).Lerp(cells.V(4, 8), 0.25), cells.V(1, 2))
}

func TestRectangles(t *testing.T) {
	r := cells.R(10, 10, 20, 10)
	Equal(t, r.Contains(cells.V(10, 10)), true)
	Equal(t, r.Contains(cells.V(30, 15)), false)
	Equal(t, r.Overlaps(cells.R(30, 10, 5, 5)), false)
	Equal(t, r.Grown(1).Overlaps(cells.R(30, 10, 5, 5)), true)
	Equal(t, r.Clamp(cells.V(100, 0)), cells.V(30, 10))
	Equal(t, r.Center(), cells.V(20, 15))
}

func TestColoursReadEveryHexForm(t *testing.T) {
	for text, want := range map[string]string{"#C0392B": "#c0392b", "c0392b80": "#c0392b80", "#f80": "#ff8800", " #f808 ": "#ff880088"} {
		c, err := cells.ParseColor(text)
		Check(t, err)
		Equal(t, c.Hex(), want)
	}
	for _, text := range []string{"", "#12345", "red", "#+12"} {
		_, err := cells.ParseColor(text)
		Fails(t, err, "is not a colour")
	}
	Equal(t, color.RGBAModel.Convert(cells.RGB(2, 0, 1).Faded(0.5)), color.Color(color.RGBA{128, 0, 128, 128}))
}
