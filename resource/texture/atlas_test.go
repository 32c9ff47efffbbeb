package texture_test

import (
	"image"
	"runtime"
	"testing"
	"weak"

	"github.com/hajimehoshi/ebiten/v2"

	. "github.com/tendon-engine/tendon/internal/testkit"
	"github.com/tendon-engine/tendon/resource/texture"
)

func blank(width, height int) *texture.Texture {
	return texture.New(image.NewAlpha(image.Rect(0, 0, width, height)))
}

func TestSmallTexturesSharePagesWithoutTouchingAndPagesGoWithThem(t *testing.T) {
	var held []*texture.Texture
	taken := map[weak.Pointer[ebiten.Image]][]image.Rectangle{}
	for i := range 200 {
		size := image.Pt(1+i*37%256, 1+i*11%90)
		held = append(held, blank(size.X, size.Y))
		page, part, shared := held[i].Packed(0)
		Equal(t, shared && part.Size() == size && part.Inset(-1).In(page.Bounds()), true)
		for _, other := range append(taken[weak.Make(page)], image.Rect(0, 0, 3, 3)) {
			Equal(t, part.Inset(-1).Overlaps(other.Inset(-1)), false)
		}
		taken[weak.Make(page)] = append(taken[weak.Make(page)], part)
	}
	Equal(t, len(taken) > 1 && len(taken) <= 3, true)
	runtime.KeepAlive(held)
	for page := range taken {
		Eventually(t, "a page to go", func() bool { runtime.GC(); return page.Value() == nil })
	}
}

func TestALargeTextureKeepsItsOwnImage(t *testing.T) {
	large := blank(257, 1)
	own, _ := large.Image(0)
	packed, _, shared := large.Packed(0)
	Equal(t, packed == own && !shared, true)
}
