package input_test

import (
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/tendon-engine/tendon/cells"
	. "github.com/tendon-engine/tendon/internal/testkit"
	"github.com/tendon-engine/tendon/scene/input"
)

func TestBindingsAreReadByName(t *testing.T) {
	for name, want := range map[string]input.Binding{
		"W": input.Key(ebiten.KeyW), "Arrow Left": input.Key(ebiten.KeyArrowLeft), "left": input.Key(ebiten.KeyArrowLeft), "1": input.Key(ebiten.KeyDigit1),
		"mouse_right": input.Mouse(ebiten.MouseButtonRight), "pad_a": input.Pad(ebiten.StandardGamepadButtonRightBottom),
		"pad_start": input.Pad(ebiten.StandardGamepadButtonCenterRight), "pad_left": input.Pad(ebiten.StandardGamepadButtonLeftLeft),
		"right_stick_up": input.Stick(ebiten.StandardGamepadAxisRightStickVertical, false),
	} {
		var got, again input.Binding
		Check(t, got.UnmarshalText([]byte(name)))
		Equal(t, got, want)
		Check(t, again.UnmarshalText([]byte(got.String())))
		Equal(t, again, want)
	}
	Fails(t, new(input.Binding).UnmarshalText([]byte("spcae")), `did you mean "space"?`)
}

func TestAnActionIsJustPressedForOneTick(t *testing.T) {
	var s input.State
	states := ""
	for _, strength := range []float64{0, 1, 0.5, 0, 0} {
		s.Simulate("Move Left", strength)
		s.Update(nil)
		Equal(t, s.Vector("move_left", "right", "up", "down"), cells.V(-strength, 0))
		states += map[[3]bool]string{{}: ".", {true, true}: "v", {true}: "_", {false, false, true}: "^"}[[3]bool{
			s.Pressed("move_left"), s.JustPressed("move_left"), s.JustReleased("move_left"),
		}]
	}
	Equal(t, states, ".v_^.")
}
