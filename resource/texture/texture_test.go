package texture_test

import (
	"fmt"
	"image"
	"image/color"
	"image/png"
	"os"
	"runtime"
	"strings"
	"testing"
	"testing/fstest"
	"weak"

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
	Equal(t, color.GrayModel.Convert(picture.Pixels(0).At(0, 0)), color.Color(color.Gray{}))
}

func TestAHugeImageIsRefusedBeforeItIsDecoded(t *testing.T) {
	_, err := resource.Load[*texture.Texture](NewProject(t, Files{"a.png": PNG(20000, 1, color.White)}).Session, "a.png")
	Fails(t, err, "a.png: the picture is too large", "16384")
}

// strip is a 4×2 image whose pixels' red counts along the rows.
func strip() string {
	pixels := image.NewNRGBA(image.Rect(0, 0, 4, 2))
	for i := range 8 {
		copy(pixels.Pix[4*i:], []byte{byte(i), 0, 0, 255})
	}
	var file strings.Builder
	_ = png.Encode(&file, pixels)
	return file.String()
}

func corner(t *texture.Texture, frame int) uint8 {
	pixels := t.Pixels(frame)
	return color.NRGBAModel.Convert(pixels.At(pixels.Bounds().Min.X, pixels.Bounds().Min.Y)).(color.NRGBA).R
}

func TestRegionsAndSheetsAreTexturesThatShareTheirSourcesImage(t *testing.T) {
	p := NewProject(t, Files{
		"strip.png":       strip(),
		"sheet.resource":  "_class = 'Sheet'\nsource = { _file = 'strip' }\ncolumns = 2\nrows = 2\nfps = 20\nanimations.walk = { frames = [3, 0] }",
		"region.resource": "_class = 'Region'\nsource = { _file = 'sheet.resource' }\nrect = [1, 0, 1, 1]",
	}).Watched()
	source, sheet, region := Load[*texture.Texture](p, "strip"), Load[*texture.Texture](p, "sheet"), Load[*texture.Texture](p, "region")
	walk, _ := region.Animation("walk")
	Equal(t, fmt.Sprint(sheet.Size(), sheet.Frames(), corner(sheet, 3), corner(sheet, 5), sheet.Duration(0)), "{2 1} 4 6 2 50ms")
	Equal(t, fmt.Sprint(region.Size(), region.Frames(), corner(region, 3), walk.Frames), "{1 1} 4 7 [3 0]")
	whole, _ := source.Image(0)
	shared, part := region.Image(3)
	Equal(t, shared, whole)
	Equal(t, part, image.Rect(3, 1, 4, 2))

	p.Write("strip.png", PNG(40, 20, color.White))
	p.Await("the larger image", func() bool { return sheet.Size() == cells.V(20, 10) })
	Check(t, p.SaveAs(texture.NewRegion(source, cells.R(1, 2, 3, 4)), "new.resource"))
	Equal(t, p.Read("new.resource"), "_class = \"Region\"\nsource = { _file = \"strip\" }\nrect = [1, 2, 3, 4]\n")
}

func TestACutThatDoesNotFitItsSourceIsRefused(t *testing.T) {
	for text, want := range map[string]string{
		"_class = 'Sheet'\nmargin = 100":                       "do not fit the source's 4 by 2 pixels",
		"_class = 'Sheet'\ncolumns = 3\ngap = 1":               "3 columns and 1 rows",
		"_class = 'Sheet'\nanimations.walk = { frames = [1] }": `"walk" has frame 1, and the frames are 0 to 0`,
		"_class = 'Region'\nrect = [1, 0, 9, 9]":               "rect reaches outside the source",
		"_class = 'Region'\nslice = 'head'":                    `no slice "head"`,
	} {
		const source = "\nsource = { _file = 'strip' }"
		class, _, _ := strings.Cut(text, "\n")
		p := NewProject(t, Files{"strip.png": strip(), "a.resource": class + source})
		cut := Load[*texture.Texture](p, "a")
		size := cut.Size()
		p.Write("a.resource", text+source)
		Fails(t, p.Revert(cut), want)
		Equal(t, cut.Size(), size)
		_, err := resource.Load[*texture.Texture](p.Reopen().Session, "a")
		Fails(t, err, want)
	}
}

func TestARegionCannotBeCutFromItself(t *testing.T) {
	_, err := resource.Load[*texture.Texture](NewProject(t, Files{"a.resource": "_class = 'Region'\nsource = { _file = 'a.resource' }"}).Session, "a")
	Fails(t, err, "a.resource:2:1: source: a texture cannot be cut from itself")
}

func TestImagesResolveInOrderAndAModsFormatWins(t *testing.T) {
	files := Files{}
	order := []string{".png", ".qoi", ".gif", ".jpg", ".jpeg", ".ase", ".aseprite"}
	for _, extension := range order {
		files["bug"+extension] = PNG(1, 1, color.White) // the content tells the format
	}
	p := NewProject(t, files)
	bug := Load[*texture.Texture](p, "bug")
	qoi := "qoif\x00\x00\x00\x02\x00\x00\x00\x01\x04\x00\xfe\x07\x00\x00\xc0\x00\x00\x00\x00\x00\x00\x00\x01"
	_, err := p.MountFS(fstest.MapFS{"bug.qoi": {Data: []byte(qoi)}})
	Check(t, err)
	Equal(t, fmt.Sprint(bug.Path(), bug.Size(), corner(bug, 0)), "bug.qoi{2 1} 7")
	for _, extension := range order {
		Equal(t, Load[*texture.Texture](p.Reopen(), "bug").Path(), "bug"+extension)
		Check(t, os.Remove(p.Path("bug"+extension)))
	}
}

func TestAsepriteTagsAndSlicesHaveNames(t *testing.T) {
	s, err := resource.Open(Corpus(t, "ase/original"))
	Check(t, err)
	defer func() { Check(t, s.Close()) }()
	tagged, err := resource.Load[*texture.Texture](s, "layers_and_tags.aseprite")
	Check(t, err)
	first, ok := tagged.Animation(tagged.AnimationNames()[0])
	Equal(t, ok && len(first.Frames) > 0 && tagged.Frames() == 4, true)

	sliced, err := resource.Load[*texture.Texture](s, "slice.aseprite")
	Check(t, err)
	slice, ok := sliced.Slice(sliced.SliceNames()[0], 0)
	region, err := resource.Make("Region", map[string]any{"source": sliced, "slice": sliced.SliceNames()[0]})
	Check(t, err)
	Equal(t, ok && slice.Bounds.Size.X > 0, true)
	Equal(t, region.(*texture.Region).Size(), slice.Bounds.Size)
}

func TestAGPUImageGoesOnceNothingHoldsItsTexture(t *testing.T) {
	p := NewProject(t, Files{"a.png": PNG(2, 2, color.White)})
	held := Load[*texture.Texture](p, "a")
	uploaded, _ := held.Image(0)
	pointer := weak.Make(uploaded)
	runtime.GC()
	again, _ := Load[*texture.Texture](p, "a.png").Image(0)
	Equal(t, again == pointer.Value(), true)
	runtime.KeepAlive(held)
	Eventually(t, "the image to go", func() bool { runtime.GC(); return pointer.Value() == nil })
}
