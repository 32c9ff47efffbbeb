package resource_test

import (
	"fmt"
	"testing"

	"github.com/tendon-engine/tendon/cells"
	. "github.com/tendon-engine/tendon/internal/testkit"
	"github.com/tendon-engine/tendon/resource"
	"github.com/tendon-engine/tendon/tween"
)

type Lamp struct {
	Position cells.Cell[cells.Vec2]
	Glow     cells.Color
	Watts    int `prop:"max=100"`
	Height   float32

	sets int
}

func (l *Lamp) SetGlow(glow cells.Color) error {
	l.Glow, l.sets = glow, l.sets+1
	return nil
}

func place[T tween.Value](t *testing.T, object any, name string) cells.Place[T] {
	p, err := resource.Place[T](object, name)
	Check(t, err)
	return p
}

func TestTweensMovePropertiesByNameThroughTheirSetters(t *testing.T) {
	var r tween.Runner
	lamp := &Lamp{}
	r.New().Then(tween.To(place[cells.Color](t, lamp, "glow"), cells.White, 100))
	r.New().
		Then(tween.To(place[float64](t, lamp, "position:y"), 200, 100)).
		With(tween.FromTo(place[float64](t, lamp, "glow:R"), 0, -1, 100)).
		With(tween.To(place[float64](t, lamp, "watts"), 1000, 100)).
		With(tween.To(place[float64](t, lamp, "height"), 1, 100))
	r.Update(0.26)
	Equal(t, lamp.Watts, 3)
	r.Update(0.74)
	Equal(t, testing.AllocsPerRun(48, func() { r.Update(1) }), 0)
	Equal(t, fmt.Sprint(lamp.Position.Get(), lamp.Glow, lamp.Watts, lamp.Height, lamp.sets), "{0 100} {-0.5 0.5 0.5 0.5} 100 0.5 102")

	_, err := resource.Place[float64](lamp, "position")
	Fails(t, err, "position is a cells.Vec2, which cannot be moved as a float64")
	_, err = resource.Place[float64](lamp, "position:z")
	Fails(t, err, `no component "z"`)
}
