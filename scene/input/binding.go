package input

import (
	"fmt"
	"maps"
	"sync"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/tendon-engine/tendon/internal/names"
)

// A Binding is a key, a button or one direction of a stick. Files spell it by
// name: a key as Ebitengine calls it ("a", "space", "arrow_left", "digit1"),
// "mouse_left", "pad_a", "pad_up" or "left_stick_up".
type Binding struct {
	device device
	code   int
}

type device uint8

const (
	nothing device = iota
	keyboard
	mouse
	padButton
	axisPositive
	axisNegative
)

// Key returns the binding for a key, by its place on a US keyboard.
func Key(key ebiten.Key) Binding { return Binding{keyboard, int(key)} }

// Mouse returns the binding for a mouse button.
func Mouse(button ebiten.MouseButton) Binding { return Binding{mouse, int(button)} }

// Pad returns the binding for a button of any gamepad with the standard layout.
func Pad(button ebiten.StandardGamepadButton) Binding { return Binding{padButton, int(button)} }

// Stick returns the binding for one direction of an axis of any such gamepad.
func Stick(axis ebiten.StandardGamepadAxis, positive bool) Binding {
	if positive {
		return Binding{axisPositive, int(axis)}
	}
	return Binding{axisNegative, int(axis)}
}

var bindingNames = sync.OnceValue(func() map[Binding]string {
	all := map[Binding]string{
		{}: "none",

		Mouse(ebiten.MouseButtonLeft):   "mouse_left",
		Mouse(ebiten.MouseButtonRight):  "mouse_right",
		Mouse(ebiten.MouseButtonMiddle): "mouse_middle",
		Mouse(ebiten.MouseButton3):      "mouse_back",
		Mouse(ebiten.MouseButton4):      "mouse_forward",
	}
	// In the order of the standard layout's button numbers.
	for code, name := range []string{
		"a", "b", "x", "y", "left_shoulder", "right_shoulder", "left_trigger", "right_trigger", "back", "start",
		"left_stick", "right_stick", "up", "down", "left", "right", "home",
	} {
		all[Binding{padButton, code}] = "pad_" + name
	}
	for code, stick := range []string{"left_stick_", "left_stick_", "right_stick_", "right_stick_"} {
		all[Binding{axisNegative, code}] = stick + [...]string{"left", "up"}[code%2]
		all[Binding{axisPositive, code}] = stick + [...]string{"right", "down"}[code%2]
	}
	for key := range ebiten.KeyMax + 1 {
		if name := key.String(); name != "" {
			all[Key(key)] = names.Snake(name)
		}
	}
	return all
})

// String returns the binding's name.
func (b Binding) String() string { return bindingNames()[b] }

// MarshalText returns the binding's name.
func (b Binding) MarshalText() ([]byte, error) {
	if b.String() == "" {
		return nil, fmt.Errorf("there is no key or button with the code %d", b.code)
	}
	return []byte(b.String()), nil
}

// UnmarshalText reads a name, whatever its case and separators.
func (b *Binding) UnmarshalText(text []byte) error {
	wanted := names.Fold(string(text))
	for binding, name := range bindingNames() {
		if names.Fold(name) == wanted {
			*b = binding
			return nil
		}
	}
	var key ebiten.Key
	if key.UnmarshalText([]byte(wanted)) != nil { // it knows short names such as "left" and "1"
		return fmt.Errorf("there is no such key or button%s", names.Suggest(wanted, maps.Values(bindingNames())))
	}
	*b = Key(key)
	return nil
}

// deadZone is how far a stick moves before it counts.
const deadZone = 0.2

// strength returns how hard the binding is pressed, from 0 to 1.
func (b Binding) strength(pads []ebiten.GamepadID) (strength float64) {
	switch {
	case b.device == keyboard && ebiten.IsKeyPressed(ebiten.Key(b.code)):
		return 1
	case b.device == mouse && ebiten.IsMouseButtonPressed(ebiten.MouseButton(b.code)):
		return 1
	}
	for _, pad := range pads {
		switch b.device {
		case padButton:
			strength = max(strength, ebiten.StandardGamepadButtonValue(pad, ebiten.StandardGamepadButton(b.code)))
		case axisPositive:
			strength = max(strength, ebiten.StandardGamepadAxisValue(pad, ebiten.StandardGamepadAxis(b.code)))
		case axisNegative:
			strength = max(strength, -ebiten.StandardGamepadAxisValue(pad, ebiten.StandardGamepadAxis(b.code)))
		}
	}
	return max(strength-deadZone, 0) / (1 - deadZone)
}
