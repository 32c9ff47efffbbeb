package texture

import (
	"errors"
	"fmt"
	"image"
	"slices"

	"github.com/tendon-engine/tendon/cells"
	"github.com/tendon-engine/tendon/internal/names"
	"github.com/tendon-engine/tendon/resource"
)

// maxCutDepth ends a chain of textures cut from each other. A reload can close
// a circle that no setter saw.
const maxCutDepth = 16

// A cut says what part of its source a region or a sheet shows. It lives in the
// embedded Texture, so that a *Texture is all that a sprite needs.
type cut struct {
	source *Texture

	rect  cells.Rect
	slice string

	columns, rows int // 0 for a region
	margin, gap   int
	fps           float64
	animations    map[string]Animation
}

func (c *cut) isSheet() bool { return c.columns > 0 }

// timeline returns the texture whose frames and animations t has.
func (t *Texture) timeline() *Texture {
	for depth := 0; t.cut.source != nil && !t.cut.isSheet() && depth <= maxCutDepth; depth++ {
		t = t.cut.source
	}
	return t
}

func (c *cut) view(frame, depth int) view {
	if c.isSheet() {
		v, frame := c.source.view(0, depth), wrapped(frame, c.columns*c.rows)
		inner := v.part.Inset(c.margin)
		pitch := image.Pt((inner.Dx()+c.gap)/c.columns, (inner.Dy()+c.gap)/c.rows)
		corner := inner.Min.Add(image.Pt(frame%c.columns*pitch.X, frame/c.columns*pitch.Y))
		v.part = v.part.Intersect(image.Rectangle{Min: corner, Max: corner.Add(pitch).Sub(image.Pt(c.gap, c.gap))})
		return v
	}
	v, rect := c.source.view(frame, depth), c.rect
	if c.slice != "" {
		slice, _ := c.source.Slice(c.slice, frame)
		rect = slice.Bounds
	}
	v.part = v.part.Intersect(pixelsOf(rect).Add(v.part.Min))
	return v
}

func pixelsOf(r cells.Rect) image.Rectangle {
	return image.Rect(int(r.Position.X), int(r.Position.Y), int(r.End().X), int(r.End().Y))
}

func (t *Texture) setSource(source *Texture) error {
	for from, depth := source, 0; from != nil; from, depth = from.cut.source, depth+1 {
		if from == t || depth >= maxCutDepth {
			return errors.New("a texture cannot be cut from itself, or through so many others")
		}
	}
	t.cut.source = source
	return nil
}

// A Region is a rectangle of another texture, in all its frames. Its properties
// are source, and either rect or the name of an Aseprite slice.
type Region struct{ Texture }

// NewRegion returns a region that has no file.
func NewRegion(source *Texture, rect cells.Rect) *Region {
	r := resource.New[*Region]()
	r.cut.source, r.cut.rect = source, rect
	return r
}

// Validate refuses a rectangle or a slice that the source does not have.
func (r *Region) Validate() error {
	c := &r.cut
	if c.source == nil {
		return nil
	}
	size, known := c.source.view(0, 0).part.Size(), c.source.SliceNames()
	if c.slice != "" && !slices.Contains(known, c.slice) {
		return fmt.Errorf("the source has no slice %q%s", c.slice, names.Suggest(c.slice, slices.Values(known)))
	}
	if c.slice == "" && !pixelsOf(c.rect).In(image.Rectangle{Max: size}) {
		return fmt.Errorf("rect reaches outside the source, which is %d by %d pixels", size.X, size.Y)
	}
	return nil
}

// A Sheet cuts another texture into a grid of frames, which count along the
// rows. Its properties are source, columns, rows, margin (around the grid), gap
// (between frames), fps and animations.
type Sheet struct{ Texture }

// NewSheet returns a sheet that has no file.
func NewSheet(source *Texture, columns, rows int) *Sheet {
	s := resource.New[*Sheet]()
	s.cut.source, s.cut.columns, s.cut.rows = source, max(columns, 1), max(rows, 1)
	return s
}

// Validate refuses a grid that does not fit the source, and an animation of a
// frame that the grid lacks.
func (s *Sheet) Validate() error {
	c := &s.cut
	if c.source != nil {
		size := c.source.view(0, 0).part.Size()
		if need := image.Pt(c.columns, c.rows).Mul(1 + c.gap).Add(image.Pt(1, 1).Mul(2*c.margin - c.gap)); need.X > size.X || need.Y > size.Y {
			return fmt.Errorf("%d columns and %d rows, with this margin and gap, do not fit the source's %d by %d pixels", c.columns, c.rows, size.X, size.Y)
		}
	}
	for _, name := range s.AnimationNames() {
		for _, frame := range c.animations[name].Frames {
			if frame < 0 || frame >= s.Frames() {
				return fmt.Errorf("the animation %q has frame %d, and the frames are 0 to %d", name, frame, s.Frames()-1)
			}
		}
	}
	return nil
}

type cutter interface{ AsTexture() *Texture }

// field declares a property that is a field of the cut.
func field[T cutter, V any](name string, of func(*cut) *V, check func(V) error) resource.Option {
	return resource.Computed(name, func(t T) V { return *of(&t.AsTexture().cut) }, func(t T, value V) (err error) {
		if check != nil {
			err = check(value)
		}
		if err == nil {
			*of(&t.AsTexture().cut) = value
		}
		return err
	})
}

func source[T cutter]() resource.Option {
	return resource.Computed("source", func(t T) *Texture { return t.AsTexture().cut.source },
		func(t T, source *Texture) error { return t.AsTexture().setSource(source) })
}

func between[V int | float64](low, high V) func(V) error {
	return func(value V) error {
		if value >= low && value <= high {
			return nil
		}
		return fmt.Errorf("it must be from %v to %v, not %v", low, high, value)
	}
}

func init() {
	const most = 1024
	resource.Define("Region", func() *Region { return &Region{} }, source[*Region](),
		field[*Region]("rect", func(c *cut) *cells.Rect { return &c.rect }, nil),
		field[*Region]("slice", func(c *cut) *string { return &c.slice }, nil))
	resource.Define("Sheet", func() *Sheet { return &Sheet{Texture{cut: cut{columns: 1, rows: 1, fps: 10}}} }, source[*Sheet](),
		field[*Sheet]("columns", func(c *cut) *int { return &c.columns }, between(1, most)),
		field[*Sheet]("rows", func(c *cut) *int { return &c.rows }, between(1, most)),
		field[*Sheet]("margin", func(c *cut) *int { return &c.margin }, between(0, most)),
		field[*Sheet]("gap", func(c *cut) *int { return &c.gap }, between(0, most)),
		field[*Sheet]("fps", func(c *cut) *float64 { return &c.fps }, between(0.01, 1000)),
		field[*Sheet]("animations", func(c *cut) *map[string]Animation { return &c.animations }, nil))
}
