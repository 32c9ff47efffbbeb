package text

import (
	"bytes"
	"errors"
	"fmt"
	"sync"

	"github.com/go-text/typesetting/font"
	ebitentext "github.com/hajimehoshi/ebiten/v2/text/v2"
	"golang.org/x/image/font/gofont/goregular"

	"github.com/tendon-engine/tendon/resource"
)

// A Font is a [*FontFile] or a [*FontVariation].
type Font interface {
	resource.Resource
	// At returns the font at a size in pixels, from 1 to [MaxSize]. A face keeps
	// its look when the font changes, so ask each time you draw.
	At(size float64) *Face
}

// MaxSize is the largest size of a face.
const MaxSize = 1024

// A FontFile is a .ttf, .otf or .ttc file, read into memory once. Of a
// collection it is the first font.
type FontFile struct {
	resource.Base
	typeface *typeface
	faces    faces
}

// A typeface is a parsed font.
type typeface struct {
	source *ebitentext.GoTextFaceSource
	// plain means that no glyph depends on its neighbours.
	plain bool
}

func init() {
	resource.Define("FontFile", func() *FontFile { return &FontFile{} })
	resource.DefineReader(func(source *resource.Source) (*FontFile, error) { return Parse(source.Data) }, ".ttf", ".otf", ".ttc")
}

// Parse returns a font that has no file. It keeps data, which must not change.
func Parse(data []byte) (*FontFile, error) {
	if err := checkDirectory(data); err != nil {
		return nil, fmt.Errorf("not a usable font: %w", err)
	}
	sources, err := ebitentext.NewGoTextFaceSourcesFromCollection(bytes.NewReader(data))
	if err == nil && len(sources) == 0 {
		err = errors.New("the collection is empty")
	}
	if err != nil {
		return nil, fmt.Errorf("not a usable font: %w", err)
	}
	f := resource.New[*FontFile]()
	f.typeface = &typeface{source: sources[0]}
	if tables, ok := sources[0].UnsafeInternal().(*font.Face); ok {
		f.typeface.plain = len(tables.GSUB.Lookups)+len(tables.GPOS.Lookups)+len(tables.Kern)+len(tables.Kerx)+len(tables.Morx) == 0 &&
			tables.Trak.IsEmpty()
	}
	return f, nil
}

// Default returns Go Regular, the font of text that names no other.
func Default() *FontFile { return defaultFont() }

var defaultFont = sync.OnceValue(func() *FontFile {
	f, err := Parse(goregular.TTF)
	if err != nil {
		panic(err)
	}
	return f
})

// At implements [Font].
func (f *FontFile) At(size float64) *Face { return f.faces.at(f.typefaceOrDefault(), nil, size) }

func (f *FontFile) typefaceOrDefault() *typeface {
	if f == nil || f.typeface == nil {
		return Default().typeface
	}
	return f.typeface
}
