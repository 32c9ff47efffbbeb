package texture_test

import (
	"image/color"
	"testing"

	"github.com/tendon-engine/tendon/cells"
	. "github.com/tendon-engine/tendon/internal/testkit"
	"github.com/tendon-engine/tendon/resource"
	"github.com/tendon-engine/tendon/resource/texture"
)

func TestATextureReloadsInPlaceButNeverFromHalfAFile(t *testing.T) {
	p := NewProject(t, Files{"a.png": PNG(2, 3, color.White)}).Watched()
	picture := Load[*texture.Texture](p, "a.png")
	next := PNG(40, 50, color.Black)
	p.Write("a.png", next[:len(next)-5])
	p.Await("the error", func() bool { return p.Problems() != nil })
	Equal(t, picture.Size(), cells.V(2, 3))
	p.Write("a.png", next)
	p.Await("the new size", func() bool { return picture.Size() == cells.V(40, 50) })
	Equal(t, color.GrayModel.Convert(picture.Pixels().At(0, 0)), color.Color(color.Gray{}))
}

func TestAHugeImageIsRefusedBeforeItIsDecoded(t *testing.T) {
	_, err := resource.Load[*texture.Texture](NewProject(t, Files{"a.png": PNG(20000, 1, color.White)}).Session, "a.png")
	Fails(t, err, "a.png: the image is 20000×1; the limit is 16384")
}
