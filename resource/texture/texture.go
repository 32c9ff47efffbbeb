// Package texture loads images as resources. Importing it makes .png files load.
package texture

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"log/slog"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/tendon-engine/tendon/cells"
	"github.com/tendon-engine/tendon/resource"
)

// The limits on an image, checked before it is decoded.
const (
	maxSide   = 16384
	maxPixels = 8192 * 8192
)

// A Texture is an image that sprites share. It needs no display until it is drawn.
type Texture struct {
	resource.Base
	picture *picture
}

type picture struct {
	pixels   image.Image
	size     cells.Vec2
	uploaded *ebiten.Image
	refused  bool
}

func init() {
	resource.Define("Texture", func() *Texture { return &Texture{} })
	resource.DefineReader(readPNG, ".png")
}

// New returns a texture that has no file. It keeps pixels, which must not change.
func New(pixels image.Image) *Texture {
	size := pixels.Bounds().Size()
	t := resource.New[*Texture]()
	t.picture = &picture{pixels: pixels, size: cells.V(float64(size.X), float64(size.Y))}
	return t
}

func readPNG(source *resource.Source) (*Texture, error) {
	header, err := png.DecodeConfig(bytes.NewReader(source.Data))
	if err != nil {
		return nil, err
	}
	if width, height := header.Width, header.Height; max(width, height) > maxSide || width*height > maxPixels {
		return nil, fmt.Errorf("the image is %d×%d; the limit is %d on a side and %d million pixels", width, height, maxSide, maxPixels/1_000_000)
	}
	pixels, err := png.Decode(bytes.NewReader(source.Data))
	if err != nil {
		return nil, err
	}
	return New(pixels), nil
}

// Size returns the width and the height in pixels.
func (t *Texture) Size() cells.Vec2 {
	if t.picture == nil {
		return cells.Vec2{}
	}
	return t.picture.size
}

// Pixels returns the decoded image, which the caller must not change.
func (t *Texture) Pixels() image.Image {
	if t.picture == nil {
		return image.Rectangle{}
	}
	return t.picture.pixels
}

// Image returns the texture on the GPU, or nil if it is empty or too large for
// this GPU. A reload replaces the image, so ask each time you draw.
func (t *Texture) Image() *ebiten.Image {
	if t.picture != nil && t.picture.uploaded != nil {
		return t.picture.uploaded
	}
	return t.upload()
}

func (t *Texture) upload() *ebiten.Image {
	p := t.picture
	if p == nil || p.refused {
		return nil
	}
	bounds, limit := p.pixels.Bounds(), ebiten.MaxImageSize()
	if tooLarge := limit > 0 && max(bounds.Dx(), bounds.Dy()) > limit; tooLarge || bounds.Empty() {
		if p.refused = true; tooLarge {
			slog.Error("the image is too large for this GPU", "path", t.Path(), "limit", limit)
		}
		return nil
	}
	p.uploaded = ebiten.NewImageFromImage(p.pixels)
	return p.uploaded
}
