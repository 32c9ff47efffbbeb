package picture

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"image"
	"slices"

	"github.com/tendon-engine/tendon/internal/picture/blend"
)

// What one pixel costs beyond plain drawing, in the unit of maxWork.
const (
	tileWork  = 2
	blendWork = 7
)

// A framePlan says how to draw a frame. Identical frames share one.
type framePlan struct {
	steps  []*step
	pixels *image.NRGBA // once drawn
}

// A step draws a cel or, if it has no image, a group.
type step struct {
	cel
	bounds   image.Rectangle // on the canvas, never empty
	tileset  *tileset
	children []*step
}

// plan returns a plan for each frame, having checked what they cost together.
func (s *sprite) plan() ([]*framePlan, error) {
	type content struct {
		colors *palette
		cels   string
	}
	known := map[content]*framePlan{}
	plans := make([]*framePlan, len(s.frames))
	var total cost
	for index, frame := range s.frames {
		key := content{frame.colors, fingerprint(frame.cels)}
		if known[key] == nil {
			steps, err := s.arrange(frame.cels)
			if err != nil {
				return nil, err
			}
			known[key] = &framePlan{steps: steps}
			if total.add(steps, 0); total.steps > maxSteps {
				return nil, errTooMuchWork
			}
		}
		plans[index] = known[key]
	}
	if err := checkFrames(len(known), s.canvas); err != nil {
		return nil, err
	}
	return plans, total.check()
}

func fingerprint(cels []cel) string {
	var text []byte
	for _, c := range cels {
		for _, value := range [...]int{c.image.id, c.corner.X, c.corner.Y, int(c.opacity), c.z} {
			text = binary.AppendVarint(text, int64(value))
		}
	}
	return string(text)
}

// arrange orders a frame's cels from back to front, within their groups if
// those are composited separately.
func (s *sprite) arrange(cels []cel) ([]*step, error) {
	top := &step{}
	groups := map[*layer]*step{&s.root: top}
	for _, c := range cels {
		next, err := s.place(c)
		if err != nil {
			return nil, err
		}
		if next.bounds.Empty() {
			continue
		}
		if s.separateGroups {
			addToGroups(groups, next)
		} else {
			top.children = append(top.children, next)
		}
	}
	for _, group := range groups {
		slices.SortFunc(group.children, backToFront)
	}
	return top.children, nil
}

// addToGroups makes the steps of the groups around a cel, and grows their bounds.
func addToGroups(groups map[*layer]*step, child *step) {
	for isNew := true; child.layer != nil; {
		parent := child.layer.parent
		group, existed := groups[parent]
		if !existed {
			group = &step{cel: cel{layer: parent, opacity: 255}}
			groups[parent] = group
		}
		if isNew {
			group.children = append(group.children, child)
		}
		group.bounds = group.bounds.Union(child.bounds)
		child, isNew = group, !existed
	}
}

// backToFront keeps the background layer behind whatever its z-index is.
func backToFront(a, b *step) int {
	if a.layer.background != b.layer.background {
		if a.layer.background {
			return -1
		}
		return 1
	}
	return cmp.Or(cmp.Compare(a.layer.order+a.z, b.layer.order+b.z), cmp.Compare(a.z, b.z))
}

func (s *sprite) place(c cel) (*step, error) {
	placed, size := &step{cel: c}, c.image.size
	if c.image.tiles != nil {
		set := s.tilesets[c.layer.tileset]
		switch {
		case set == nil:
			return nil, damaged("the tileset of the layer %q does not exist", c.layer.name)
		case !set.embedded:
			return nil, fmt.Errorf("the tileset of the layer %q is in another file, which is not supported", c.layer.name)
		}
		const beyondAnyCanvas = 1 << 20 // keeps the products within 32 bits
		size.X = int(min(int64(size.X)*int64(set.tileSize.X), beyondAnyCanvas))
		size.Y = int(min(int64(size.Y)*int64(set.tileSize.Y), beyondAnyCanvas))
		placed.tileset = set
	}
	placed.bounds = image.Rectangle{c.corner, c.corner.Add(size)}.Intersect(s.canvas)
	return placed, nil
}

// maxSteps bounds the cels and groups of all plans together.
const maxSteps = 1 << 20

// A cost adds up the time and the memory that painting will take.
type cost struct {
	steps int
	work  int64
	// In bytes: the bitmaps that stay unpacked, the largest one, and the
	// largest group at each depth.
	kept, largest int64
	groups        [maxGroupDepth]int64
}

// add also counts the uses of the bitmaps.
func (c *cost) add(steps []*step, depth int) {
	c.steps += len(steps)
	for _, s := range steps {
		perPixel := int64(1)
		if s.layer.mode != blend.Normal {
			perPixel += blendWork
		}
		if s.tileset != nil {
			perPixel += tileWork
			c.use(&s.tileset.bitmap)
		}
		c.work += perPixel * work(s.bounds)
		if s.image != nil {
			c.use(&s.image.bitmap)
			continue
		}
		c.groups[depth] = max(c.groups[depth], 4*area(s.bounds))
		c.add(s.children, depth+1)
	}
}

func (c *cost) use(b *bitmap) {
	switch b.uses++; b.uses {
	case 1:
		c.work += int64(b.length) / 4
		c.largest = max(c.largest, int64(b.length))
	case 2:
		c.kept += int64(b.length)
	}
}

func (c *cost) check() error {
	held := c.kept + 2*c.largest // a tile map and its set are needed at once
	for _, group := range c.groups {
		held += group
	}
	switch {
	case c.work > maxWork:
		return errTooMuchWork
	case held > maxWorkingBytes:
		return fmt.Errorf("the linked cels, tilesets and groups are too large: they need %d MiB, where the limit is %d",
			held>>20, maxWorkingBytes>>20)
	}
	return nil
}
