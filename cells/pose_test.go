package cells_test

import (
	"math"
	"testing"

	"github.com/tendon-engine/tendon/cells"
	. "github.com/tendon-engine/tendon/internal/testkit"
	"github.com/tendon-engine/tendon/resource"
)

type Limb struct {
	cells.Pose
	Strength int
}

func TestAStructThatEmbedsAPoseGainsItsAccessorsAndProperties(t *testing.T) {
	limb := &Limb{}
	Check(t, resource.Set(limb, "size", []int{20, 10}))
	Check(t, resource.Set(limb, "position", cells.V(100, 0)))
	limb.Move(cells.V(0, 50))
	limb.Rotate(math.Pi / 2)
	angle, err := resource.Get(limb, "angle")
	Check(t, err)
	Equal(t, angle, any(math.Pi/2))
	bounds := limb.Transform().Bounds(cells.UnitSquare())
	Equal(t, bounds.Position.Distance(cells.V(95, 40))+bounds.Size.Distance(cells.V(10, 20)) < 1e-9, true)
}
