// Package texture loads images as resources: PNG, QOI, GIF, JPEG and Aseprite.
// A [Region] and a [Sheet] are textures cut from another.
//
// A texture needs no display until it is drawn. Its copy on the GPU is shared by
// all that draw it, and is freed some time after nothing holds it.
package texture

import (
	"image"
	"log/slog"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/tendon-engine/tendon/cells"
	"github.com/tendon-engine/tendon/internal/picture"
	"github.com/tendon-engine/tendon/resource"
)

// A Texture is one or more frames of the same size. Frames count from 0, and
// wrap around past the last. The zero Texture is empty.
type Texture struct {
	resource.Base
	whole *whole // for one that has pixels of its own
	cut   cut    // for one that shows part of another
}

type whole struct {
	picture.Picture
	bounds   image.Rectangle
	size     cells.Vec2      // of the bounds
	uploaded []*ebiten.Image // by frame
	packed   []patch         // by frame, once one is
	refused  bool
}

func init() {
	resource.Define("Texture", func() *Texture { return &Texture{} })
	resource.DefineReader(func(source *resource.Source) (*Texture, error) {
		decoded, err := picture.Decode(source.Data)
		if err != nil {
			return nil, err
		}
		return fromPicture(*decoded), nil
	}, ".png", ".qoi", ".gif", ".jpg", ".jpeg", ".ase", ".aseprite")
}

// New returns a texture that has no file. It keeps pixels, which must not change.
func New(pixels image.Image) *Texture {
	return fromPicture(picture.Picture{Frames: []picture.Frame{{Pixels: pixels}}})
}

func fromPicture(p picture.Picture) *Texture {
	t := resource.New[*Texture]()
	t.whole = &whole{Picture: p, bounds: image.Rectangle{Max: p.Frames[0].Pixels.Bounds().Size()}, uploaded: make([]*ebiten.Image, len(p.Frames))}
	t.whole.size = rectOf(t.whole.bounds).Size
	return t
}

// AsTexture returns t.
func (t *Texture) AsTexture() *Texture { return t }

// A view is the part of one frame of a whole that a texture shows.
type view struct {
	whole *whole // nil if there is nothing to show
	frame int
	part  image.Rectangle
}

func wrapped(index, count int) int {
	if uint(index) < uint(count) {
		return index
	}
	return (index%count + count) % count
}

func (t *Texture) view(frame, depth int) view {
	if t.whole != nil {
		return view{t.whole, wrapped(frame, len(t.whole.Frames)), t.whole.bounds}
	}
	if t.cut.source == nil || depth > maxCutDepth {
		return view{}
	}
	return t.cut.view(frame, depth+1)
}

// Size returns a frame's width and height in pixels.
func (t *Texture) Size() cells.Vec2 {
	if t.whole != nil {
		return t.whole.size
	}
	return t.cutSize()
}

func (t *Texture) cutSize() cells.Vec2 {
	size := t.view(0, 0).part.Size()
	return cells.V(float64(size.X), float64(size.Y))
}

// Frames returns the number of frames, which is at least 1.
func (t *Texture) Frames() int {
	switch from := t.timeline(); {
	case from.whole != nil:
		return len(from.whole.Frames)
	case from.cut.isSheet():
		return from.cut.columns * from.cut.rows
	}
	return 1
}

// Duration returns how long a frame shows in an animation.
func (t *Texture) Duration(frame int) time.Duration {
	switch from := t.timeline(); {
	case from.whole != nil:
		return from.whole.Frames[wrapped(frame, len(from.whole.Frames))].Duration
	case from.cut.isSheet():
		return time.Duration(float64(time.Second) / from.cut.fps)
	}
	return 0
}

// Pixels returns a frame as it was decoded, which the caller must not change.
// Its bounds need not start at (0, 0).
func (t *Texture) Pixels(frame int) image.Image {
	v := t.view(frame, 0)
	if v.whole == nil {
		return image.Rectangle{}
	}
	pixels := v.whole.Frames[v.frame].Pixels
	if v.part == v.whole.bounds {
		return pixels
	}
	return cropped{pixels, v.part.Add(pixels.Bounds().Min)}
}

type cropped struct {
	image.Image
	bounds image.Rectangle
}

func (c cropped) Bounds() image.Rectangle { return c.bounds }

// Image returns the GPU image that holds a frame, and the part of it that is
// the frame. It returns nil if that is empty or too large for this GPU. A reload
// replaces the image, so ask each time you draw.
func (t *Texture) Image(frame int) (*ebiten.Image, image.Rectangle) {
	if w := t.whole; w != nil && uint(frame) < uint(len(w.uploaded)) && w.uploaded[frame] != nil {
		return w.uploaded[frame], w.bounds
	}
	v := t.view(frame, 0)
	if v.part.Empty() || v.whole.refused {
		return nil, image.Rectangle{}
	}
	if v.whole.uploaded[v.frame] == nil {
		if size, limit := v.whole.bounds.Max, ebiten.MaxImageSize(); limit > 0 && max(size.X, size.Y) > limit {
			v.whole.refused = true
			slog.Error("the image is too large for this GPU", "path", t.Path(), "limit", limit)
			return nil, image.Rectangle{}
		}
		v.whole.uploaded[v.frame] = ebiten.NewImageFromImage(v.whole.Frames[v.frame].Pixels)
	}
	return v.whole.uploaded[v.frame], v.part
}
