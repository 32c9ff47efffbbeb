package render

import "github.com/hajimehoshi/ebiten/v2"

// A Blend says how a colour combines with what lies under it. Where the colour
// is clear, every blend leaves that as it is.
type Blend uint8

// The blends. Subtract and Multiply keep the target's opacity.
const (
	Mix Blend = iota
	Add
	Subtract
	Multiply
)

// EnumOptions makes a Blend a property that files spell by name.
func (Blend) EnumOptions() []string { return []string{"mix", "add", "subtract", "multiply"} }

func (b Blend) equation() ebiten.Blend {
	keepAlpha := ebiten.BlendDestination
	switch b {
	case Add:
		return ebiten.BlendLighter
	case Subtract:
		keepAlpha.BlendFactorSourceRGB, keepAlpha.BlendOperationRGB = ebiten.BlendFactorOne, ebiten.BlendOperationReverseSubtract
		return keepAlpha
	case Multiply:
		keepAlpha.BlendFactorSourceRGB, keepAlpha.BlendFactorDestinationRGB = ebiten.BlendFactorDestinationColor, ebiten.BlendFactorOneMinusSourceAlpha
		return keepAlpha
	}
	return ebiten.BlendSourceOver
}

// SetBlend sets the blend of what is drawn from now on.
func (c *Canvas) SetBlend(blend Blend) {
	if blend != c.blend {
		c.changeBlend(blend)
	}
}

func (c *Canvas) changeBlend(blend Blend) {
	c.flush()
	c.blend, c.options.Blend = blend, blend.equation()
}
