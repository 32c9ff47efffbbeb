package text

import (
	"bytes"
	"errors"
	"fmt"

	ebitentext "github.com/hajimehoshi/ebiten/v2/text/v2"

	"github.com/tendon-engine/tendon/resource"
)

// A Font is a [*FontFile] or a [*FontVariation].
type Font interface {
	resource.Resource
	// Path returns the font's file, or "" if it has none.
	Path() string
	// At returns the font at a size in pixels, from 1 to [MaxSize]. A face keeps
	// its look when the font changes, so ask each time you draw.
	At(size float64) *Face

	// either returns the font as the one of the two that it is.
	either() (*FontFile, *FontVariation)
}

// MaxSize is the largest size of a face.
const MaxSize = 1024

// A FontFile is a .ttf, .otf or .ttc file, read into memory once. Of a
// collection it is the first font, and a [FontVariation] picks another.
type FontFile struct {
	resource.Base
	typefaces []*typeface
	faces     faces
}

func init() {
	resource.Define("FontFile", func() *FontFile { return &FontFile{} })
	resource.DefineReader(func(source *resource.Source) (*FontFile, error) { return Parse(source.Data) }, ".ttf", ".otf", ".ttc")
}

// Parse returns a font that has no file. It keeps data, which must not change.
func Parse(data []byte) (*FontFile, error) {
	typefaces, err := parseTypefaces(data)
	if err != nil {
		return nil, fmt.Errorf("not a usable font: %w", err)
	}
	f := resource.New[*FontFile]()
	f.typefaces = typefaces
	return f, nil
}

func parseTypefaces(data []byte) (typefaces []*typeface, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("a table is damaged: %v", cause)
		}
	}()
	if err := checkDirectory(data); err != nil {
		return nil, err
	}
	sources, err := ebitentext.NewGoTextFaceSourcesFromCollection(bytes.NewReader(data))
	if err == nil && len(sources) == 0 {
		err = errors.New("the collection is empty")
	}
	for _, source := range sources {
		typefaces = append(typefaces, newTypeface(source))
	}
	return typefaces, err
}

// At implements [Font].
func (f *FontFile) At(size float64) *Face {
	if t := f.collection()[0]; f.faces.recipe == nil || f.faces.recipe.cuts[0].typeface != t {
		f.faces.restart(recipe{cuts: []cut{{typeface: t}}})
	}
	return f.faces.at(size)
}

func (f *FontFile) either() (*FontFile, *FontVariation) { return f, nil }

// collection is never empty: a font without data stands for the default one.
func (f *FontFile) collection() []*typeface {
	if f == nil || f.typefaces == nil {
		return Default().typefaces
	}
	return f.typefaces
}
