package main

import (
	"bytes"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"testing"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/font/opentype/tables"
)

const staleHint = "run `go run ./art assets` in examples/arena"

func readAsset(t *testing.T, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(filepath.Join("..", "assets", path))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func faceAt(t *testing.T, weight float32) *font.Face {
	t.Helper()
	face, err := font.ParseTTF(bytes.NewReader(buildFont()))
	if err != nil {
		t.Fatal(err)
	}
	face.SetVariations([]font.Variation{{Tag: opentype.MustNewTag("wght"), Value: weight}})
	return face
}

func TestFontHasWeightAxis(t *testing.T) {
	loader, err := opentype.NewLoader(bytes.NewReader(buildFont()))
	if err != nil {
		t.Fatal(err)
	}
	raw, err := loader.RawTable(opentype.MustNewTag("fvar"))
	if err != nil {
		t.Fatal(err)
	}
	fvar, _, err := tables.ParseFvar(raw)
	if err != nil {
		t.Fatal(err)
	}
	if len(fvar.Axis) != 1 {
		t.Fatalf("got %d axes, want 1", len(fvar.Axis))
	}
	if a := fvar.Axis[0]; a.Tag.String() != "wght" || a.Minimum != 100 || a.Default != 400 || a.Maximum != 900 {
		t.Errorf("got axis %+v, want wght 100..900 with default 400", a)
	}
}

func TestDotsGrowInPlaceWithWeight(t *testing.T) {
	thin, black := faceAt(t, 100), faceAt(t, 900)
	for _, char := range "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789.,:!?-+'/%" {
		id, ok := thin.NominalGlyph(char)
		if !ok {
			t.Errorf("%q has no glyph", char)
			continue
		}
		small, okSmall := thin.GlyphExtents(id)
		large, okLarge := black.GlyphExtents(id)
		if !okSmall || !okLarge || large.Width <= small.Width {
			t.Errorf("%q is %v wide at 100 and %v at 900", char, small.Width, large.Width)
		}
		if small.XBearing+small.Width/2 != large.XBearing+large.Width/2 {
			t.Errorf("%q shifts from %+v to %+v", char, small, large)
		}
		if a, b := thin.HorizontalAdvance(id), black.HorizontalAdvance(id); a != b {
			t.Errorf("%q advances %v at 100 and %v at 900", char, a, b)
		}
	}
}

func TestCommittedFontIsCurrent(t *testing.T) {
	if !bytes.Equal(readAsset(t, fontPath), buildFont()) {
		t.Errorf("%s is stale: %s", fontPath, staleHint)
	}
}

func TestCommittedSpritesAreCurrent(t *testing.T) {
	const tolerance = 2 // floating-point rounding differs between processors
	for _, s := range sprites {
		t.Run(s.name, func(t *testing.T) {
			decoded, err := png.Decode(bytes.NewReader(readAsset(t, s.path())))
			if err != nil {
				t.Fatal(err)
			}
			want := s.render()
			got, ok := decoded.(*image.NRGBA)
			if !ok || got.Rect != want.Rect {
				t.Fatalf("got a %T of %v, want NRGBA of %v: %s", decoded, decoded.Bounds(), want.Rect, staleHint)
			}
			// Premultiplied, because the colour of a clear pixel is arbitrary.
			for y := range s.height {
				for x := range s.width {
					a, b := got.RGBA64At(x, y), want.RGBA64At(x, y)
					if max(gap(a.R, b.R), gap(a.G, b.G), gap(a.B, b.B), gap(a.A, b.A)) > tolerance*0x101 {
						t.Fatalf("pixel %d,%d is %v, want %v: %s", x, y, got.At(x, y), want.At(x, y), staleHint)
					}
				}
			}
		})
	}
}

func gap(a, b uint16) uint16 { return max(a, b) - min(a, b) }

func TestSpritesAreClearAtTheBorder(t *testing.T) {
	for _, s := range sprites {
		img := s.render()
		for y := range s.height {
			for x := range s.width {
				if !image.Pt(x, y).In(img.Rect.Inset(1)) && img.NRGBAAt(x, y).A != 0 {
					t.Fatalf("%s is visible at %d,%d", s.name, x, y)
				}
			}
		}
	}
}
