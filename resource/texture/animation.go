package texture

import (
	"image"
	"maps"
	"slices"

	"github.com/tendon-engine/tendon/cells"
)

// An Animation is a named run of a texture's frames.
type Animation struct {
	// Frames holds their numbers in playing order. The caller must not change it.
	Frames []int
	// Loops is how often it plays, or 0 for forever.
	Loops int `prop:"min=0"`
}

// Animation returns an Aseprite tag, an animation of a sheet, or under the name
// "default" a GIF's animation.
func (t *Texture) Animation(name string) (Animation, bool) {
	from := t.timeline()
	if from.whole != nil {
		for _, a := range from.whole.Animations {
			if a.Name == name {
				return Animation{a.Frames, a.Loops}, true
			}
		}
	}
	a, ok := from.cut.animations[name]
	return a, ok
}

// AnimationNames lists the names that [Texture.Animation] knows.
func (t *Texture) AnimationNames() (names []string) {
	from := t.timeline()
	if from.whole == nil {
		return slices.Sorted(maps.Keys(from.cut.animations))
	}
	for _, a := range from.whole.Animations {
		names = append(names, a.Name)
	}
	return names
}

// A Slice is a named part of an Aseprite image.
type Slice struct {
	Bounds cells.Rect
	// Center is the middle of a nine-patch, from the corner of Bounds. It is
	// empty if the slice has none.
	Center cells.Rect
	// Pivot is from the corner of Bounds too.
	Pivot cells.Vec2
}

func rectOf(r image.Rectangle) cells.Rect {
	return cells.R(float64(r.Min.X), float64(r.Min.Y), float64(r.Dx()), float64(r.Dy()))
}

// Slice returns a slice as it is in a frame.
func (t *Texture) Slice(name string, frame int) (found Slice, ok bool) {
	if t.whole == nil {
		return found, false
	}
	frame = wrapped(frame, len(t.whole.Frames))
	for _, s := range t.whole.Slices {
		for _, key := range s.Keys {
			if s.Name == name && key.Frame <= frame {
				found, ok = Slice{rectOf(key.Bounds), rectOf(key.Center), cells.V(float64(key.Pivot.X), float64(key.Pivot.Y))}, true
			}
		}
	}
	return found, ok
}

// SliceNames lists the names that [Texture.Slice] knows.
func (t *Texture) SliceNames() (names []string) {
	if t.whole != nil {
		for _, s := range t.whole.Slices {
			names = append(names, s.Name)
		}
	}
	return names
}
