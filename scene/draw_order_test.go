package scene_test

import (
	"cmp"
	"fmt"
	"image/color"
	"slices"
	"strings"
	"testing"

	"github.com/tendon-engine/tendon/cells"
	"github.com/tendon-engine/tendon/internal/gputest"
	. "github.com/tendon-engine/tendon/internal/testkit"
	"github.com/tendon-engine/tendon/resource"
	"github.com/tendon-engine/tendon/scene"
	"github.com/tendon-engine/tendon/scene/render"
)

// A Witness notes when it is drawn.
type Witness struct{ scene.Node2D }

var witnessed []string

func (w *Witness) Draw(*render.Canvas) { witnessed = append(witnessed, w.Name()) }

func init() { resource.Define("Witness", func() *Witness { return &Witness{} }) }

func drawOrder(t *testing.T, lines ...string) string {
	t.Helper()
	for i := range lines {
		if !strings.Contains(lines[i], "_class") {
			lines[i] += ";_class='Witness'"
		}
	}
	witnessed = nil
	drawn(t, lines...)
	return strings.Join(witnessed, " ")
}

func TestZIndexIsRelativeAndComesBeforeTreeOrder(t *testing.T) {
	Equal(t, drawOrder(t, "Top ",
		"A z_index=2", "Same _parent='A'", "Lower _parent='A';z_index=-1", "Absolute _parent='A';z_as_relative=false",
		"B z_index=1", "Behind z_index=-1", "Highest z_index=4096", "Clamped _parent='Highest';z_index=5", "Last z_index=4096",
	), "Behind Top Absolute Lower B A Same Highest Clamped Last")
}

func TestYSortOrdersChildrenAndNests(t *testing.T) {
	Equal(t, drawOrder(t, "Top y_sort=true;position=[0,500];rotation=3",
		"Whole position=[0,20]", "Part _parent='Whole';position=[0,-90]",
		"Inner _parent='Whole';y_sort=true", "InnerLow _parent='Whole/Inner';position=[0,99]", "InnerHigh _parent='Whole/Inner';position=[0,-99]",
		"Nested y_sort=true;position=[0,10];scale=[1,2]", "Low _parent='Nested';position=[0,10]", "High _parent='Nested';position=[0,-10]",
		"Tie position=[0,20]", "Raised position=[0,-50];z_index=1", "Plain _class='Node'", "Through _parent='Plain';position=[0,5]",
	), "High Top Through Nested Whole Part InnerHigh Inner InnerLow Tie Low Raised")
}

func TestManySpritesAndShapesAreSortedByZThenYThenTreeOrder(t *testing.T) {
	top := &scene.Node2D{YSort: true}
	var all []*scene.Shape
	for i := range 1000 {
		s := &scene.Shape{Smooth: i%7 == 0, Size: cells.Of(cells.V(2, 900)), Color: cells.Of(cells.RGB(float64(i%250)/255, float64(i/250)/255, 0))}
		s.Position.Set(cells.V(float64(1+i%50*2), float64(i*7919%61-30)*1.37))
		s.ZIndex = i % 3 / 2
		top.AddChild(s)
		all = append(all, s)
	}
	frame := picture(t, top)
	slices.SortStableFunc(all, func(a, b *scene.Shape) int {
		return cmp.Or(a.ZIndex-b.ZIndex, cmp.Compare(a.Position.Get().Y, b.Position.Get().Y))
	})
	uppermost := map[int]color.Color{}
	for _, s := range all {
		uppermost[int(s.Position.Get().X)] = color.RGBAModel.Convert(s.Color.Get())
	}
	for x, want := range uppermost {
		Equal[color.Color](t, frame.RGBAAt(x, 50), want)
	}
}

func TestBlends(t *testing.T) {
	for blend, want := range map[string]color.RGBA{
		"mix": {51, 255, 0, 255}, "add": {153, 255, 102, 255}, "subtract": {51, 0, 102, 255}, "multiply": {20, 102, 0, 255},
	} {
		over := fmt.Sprintf("_class='Shape';blend='%s';size=[4,4];", blend)
		frame := drawn(t, "Back _class='Shape';color='#666666'", "A "+over+"color='#33ff00'", "Clear "+over+"position=[10,0];color='#ffffff00'",
			"Child _class='Shape';_parent='A';position=[0,10];size=[4,4];color='#ff0000'")
		Equal(t, [3]color.RGBA{frame.RGBAAt(0, 0), frame.RGBAAt(10, 0), frame.RGBAAt(0, 10)}, [3]color.RGBA{want, {102, 102, 102, 255}, red})
	}
}

func TestANodeThatADrawMethodFreesIsNotDrawn(t *testing.T) {
	tree, later := scene.NewTree(nil, 0), &Witness{}
	tree.Root().AddChild(&scene.Canvas{OnDraw: func(*render.Canvas) { later.Free() }})
	tree.Root().AddChild(later)
	witnessed = nil
	gputest.Frame(t, 1, 1, tree.Draw)
	Equal(t, len(witnessed), 0)
}

func TestAPlainNodePassesDownNoPlaceOrTint(t *testing.T) {
	for _, top := range []string{"_class='Node2D'", "_class='Node2D';y_sort=true", "_class='Scenery'"} {
		frame := drawn(t, "Top position=[900,0];modulate='#000000';"+top, "Low _class='Shape';position=[-900,50]", "Plain _class='Node'",
			"Box _parent='Plain';_class='Shape';position=[40,30];size=[20,10];color='#ff0000'")
		Equal(t, frame.RGBAAt(40, 30), red)
	}
}
