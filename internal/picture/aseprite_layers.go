package picture

import (
	"fmt"
	"image"

	"github.com/tendon-engine/tendon/internal/picture/blend"
)

// The kinds of layer.
const (
	imageLayer = iota
	groupLayer
	tileLayer
)

// The kinds of cel.
const (
	rawCel = iota
	linkedCel
	compressedCel
	tileCel
)

const (
	maxLayers     = 1 << 16 // as many as cels can name
	maxGroupDepth = 64
)

type layer struct {
	name       string
	kind       int
	parent     *layer
	level      int
	children   int
	order      int  // the place to which a cel's z-index is added
	visible    bool // along with all its groups, and not a reference
	background bool
	mode       blend.Mode
	opacity    uint8
	tileset    uint32
}

// A cel is what one layer shows in one frame.
type cel struct {
	layer   *layer
	image   *celImage
	corner  image.Point
	opacity uint8
	z       int
}

type celPlace struct{ frame, layer int }

// A celImage is the content that linked cels share.
type celImage struct {
	bitmap
	id    int
	size  image.Point // in pixels, or in tiles
	tiles *tileFormat // nil for pixels
}

func (s *sprite) readLayer(r *reader) error {
	const visible, background, reference = 1, 8, 64
	flags := r.uint16()
	l := &layer{kind: r.uint16(), level: r.uint16(), background: flags&background != 0, opacity: 255}
	r.take(4) // default size
	mode, opacity := r.uint16(), r.uint8()
	r.take(3)
	l.name = r.text()
	if l.kind == tileLayer {
		l.tileset = r.uint32()
	}
	if !l.background && (l.kind != groupLayer || s.separateGroups) {
		if l.mode = blend.Mode(mode); s.layerOpacity {
			l.opacity = uint8(opacity)
		}
	}
	l.parent = s.lastLayerAbove(l.level)
	switch {
	case l.kind > tileLayer:
		return unknown("layer type", l.kind)
	case l.mode > blend.Divide:
		return unknown("blend mode", mode)
	case l.parent.kind != groupLayer || l.parent.level != l.level-1:
		return damaged("the layer %q is nested but in no group", l.name)
	case l.level > maxGroupDepth:
		return fmt.Errorf("the layer %q is nested more than %d groups deep", l.name, maxGroupDepth)
	case len(s.layers) == maxLayers:
		return fmt.Errorf("the sprite has more than %d layers", maxLayers)
	}
	l.visible = l.parent.visible && flags&visible != 0 && flags&reference == 0
	if l.order = len(s.layers); s.separateGroups {
		l.order = l.parent.children
	}
	l.parent.children++
	s.layers = append(s.layers, l)
	return nil
}

func (s *sprite) lastLayerAbove(level int) *layer {
	if len(s.layers) == 0 {
		return &s.root
	}
	found := s.layers[len(s.layers)-1]
	for found.level >= level {
		found = found.parent
	}
	return found
}

func (s *sprite) readCel(r *reader) error {
	place := celPlace{frame: len(s.frames) - 1, layer: r.uint16()}
	c := cel{corner: image.Pt(r.int16(), r.int16()), opacity: uint8(r.uint8())}
	kind := r.uint16()
	c.z = r.int16()
	r.take(5)
	if place.layer >= len(s.layers) {
		return damaged("a cel belongs to the layer %d, which does not exist", place.layer)
	}
	if c.layer = s.layers[place.layer]; !c.layer.visible {
		return nil
	}
	var err error
	switch c.image, err = s.readCelImage(r, kind, place); {
	case err != nil:
		return err
	case c.layer.kind == groupLayer || (c.layer.kind == tileLayer) != (c.image.tiles != nil):
		return damaged("the layer %q has a cel of the wrong type", c.layer.name)
	case s.celImages[place] != nil:
		return damaged("the layer %q has two cels in one frame", c.layer.name)
	}
	s.celImages[place] = c.image
	s.frames[place.frame].cels = append(s.frames[place.frame].cels, c)
	return nil
}

func (s *sprite) readCelImage(r *reader, kind int, place celPlace) (*celImage, error) {
	if kind > tileCel {
		return nil, unknown("cel type", kind)
	}
	if kind == linkedCel {
		if linked := s.celImages[celPlace{r.uint16(), place.layer}]; linked != nil {
			return linked, nil
		}
		return nil, damaged("the layer %q links to a cel that does not exist", s.layers[place.layer].name)
	}
	m := &celImage{id: len(s.celImages), size: image.Pt(r.uint16(), r.uint16())}
	count, unit := area(image.Rectangle{Max: m.size}), s.pixelSize
	var err error
	if kind == tileCel {
		if m.tiles, err = readTileFormat(r); err != nil {
			return nil, err
		}
		unit = m.tiles.size
	}
	m.bitmap, err = newBitmap(r.rest, count, unit, kind != rawCel)
	return m, err
}
