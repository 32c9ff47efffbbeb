package picture_test

import (
	"bytes"
	"fmt"
	"image"
	"image/gif"
	"image/png"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"golang.org/x/image/draw"

	"github.com/tendon-engine/tendon/internal/picture"
	. "github.com/tendon-engine/tendon/internal/testkit"
)

// eachSample decodes the files that match, and passes on each path without its
// extension. Each must also fail when cut off.
func eachSample(t *testing.T, pattern string, check func(t *testing.T, stem string, got *picture.Picture)) {
	paths, err := filepath.Glob(Corpus(t, pattern))
	Check(t, err)
	Equal(t, len(paths) > 0, true)
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			data := read(t, path)
			check(t, strings.TrimSuffix(path, filepath.Ext(path)), decode(t, data))
			for length := len(data) - 1; length >= 0; length -= 1 + len(data)/200 {
				Fails(t, failure(data[:length]), "cut off")
			}
		})
	}
}

func read(t *testing.T, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	Check(t, err)
	return data
}

func reference(t *testing.T, path string) image.Image {
	t.Helper()
	pixels, err := png.Decode(bytes.NewReader(read(t, path)))
	Check(t, err)
	return pixels
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// near ends the test if the channels differ by more than limit on average.
func near(t *testing.T, got, want image.Image, limit float64) {
	t.Helper()
	Equal(t, got.Bounds(), want.Bounds())
	size, total := want.Bounds().Size(), 0
	for y := range size.Y {
		for x := range size.X {
			a, b := colorAt(got, x, y), colorAt(want, x, y)
			for _, pair := range [][2]uint8{{a.R, b.R}, {a.G, b.G}, {a.B, b.B}, {a.A, b.A}} {
				total += int(max(pair[0], pair[1]) - min(pair[0], pair[1]))
			}
		}
	}
	if mean := float64(total) / float64(3*size.X*size.Y); mean > limit {
		t.Fatalf("the channels differ by %.2f on average, want at most %.2f", mean, limit)
	}
}

func TestCorpusPNG(t *testing.T) {
	eachSample(t, "images/pngsuite/*.png", func(t *testing.T, stem string, got *picture.Picture) {
		deepEqual(t, got, &picture.Picture{Frames: []picture.Frame{{Pixels: reference(t, stem+".png")}}})
	})
}

func TestCorpusQOI(t *testing.T) {
	eachSample(t, "qoi/from-pngsuite/*.qoi", func(t *testing.T, stem string, got *picture.Picture) {
		near(t, got.Frames[0].Pixels, reference(t, stem+".png"), 0)
	})
}

func TestCorpusJPEG(t *testing.T) {
	eachSample(t, "images/jpeg/*.jpeg", func(t *testing.T, stem string, got *picture.Picture) {
		pixels := got.Frames[0].Pixels
		if exists(stem + ".png") {
			near(t, pixels, reference(t, stem+".png"), 4)
		} else if twin, progressive := strings.CutSuffix(stem, ".progressive"); progressive {
			near(t, pixels, decode(t, read(t, twin+".jpeg")).Frames[0].Pixels, 0)
		} else {
			near(t, pixels, decode(t, read(t, stem+".progressive.jpeg")).Frames[0].Pixels, 0)
		}
	})
}

func TestCorpusJPEGOrientation(t *testing.T) {
	eachSample(t, "images/jpeg-exif/*.jpg", func(t *testing.T, stem string, got *picture.Picture) {
		pixels := got.Frames[0].Pixels
		if strings.HasSuffix(stem, ".original") {
			Equal(t, pixels.Bounds(), image.Rect(0, 0, 1800, 1200))
			small := image.NewNRGBA(image.Rect(0, 0, 225, 150))
			draw.BiLinear.Scale(small, small.Rect, pixels, pixels.Bounds(), draw.Src, nil)
			pixels = small
		}
		// Each shows its own digit.
		near(t, pixels, decode(t, read(t, Corpus(t, "images/jpeg-exif/Landscape_1.jpg"))).Frames[0].Pixels, 8)
	})
}

func TestCorpusGIFSuite(t *testing.T) {
	eachSample(t, "gif/pygif/*.gif", func(t *testing.T, stem string, got *picture.Picture) {
		settings, section := map[string]string{}, ""
		for line := range strings.Lines(string(read(t, stem+".conf"))) {
			if key, value, found := strings.Cut(strings.TrimSpace(line), " = "); found {
				settings[section+key] = value
			} else if strings.HasPrefix(key, "[") {
				section = key
			}
		}
		number := func(key string) int {
			value, _ := strconv.Atoi(settings[key]) // zero if absent or "infinite"
			return value
		}
		names := strings.Split(settings["[config]frames"], ",")
		Equal(t, len(got.Frames), len(names))
		for i, name := range names {
			want := image.NewNRGBA(image.Rect(0, 0, number("[config]width"), number("[config]height")))
			want.Pix = read(t, filepath.Join(filepath.Dir(stem), settings["["+name+"]pixels"]))
			samePixels(t, got.Frames[i].Pixels, want)
			delay := time.Duration(number("["+name+"]delay")) * 10 * time.Millisecond
			if settings["[config]force-animation"] == "yes" {
				delay = 100 * time.Millisecond
			}
			Equal(t, got.Frames[i].Duration, delay)
		}
		Equal(t, len(got.Animations), min(len(names)-1, 1))
		for _, animation := range got.Animations {
			Equal(t, animation.Loops == 0, settings["[config]loop-count"] == "infinite")
		}
	})
}

func TestCorpusGIFDisposal(t *testing.T) {
	eachSample(t, "gif/made/*.gif", func(t *testing.T, stem string, got *picture.Picture) {
		Equal(t, len(got.Frames), 4)
		for i, frame := range got.Frames {
			samePixels(t, frame.Pixels, reference(t, fmt.Sprintf("%s.%d.png", stem, i)))
		}
	})
}

func TestCorpusStillGIF(t *testing.T) {
	eachSample(t, "gif/still/*.gif", func(t *testing.T, stem string, got *picture.Picture) {
		want, err := gif.Decode(bytes.NewReader(read(t, stem+".gif")))
		Check(t, err)
		Equal(t, len(got.Frames), 1)
		samePixels(t, got.Frames[0].Pixels, want)
	})
}

func TestCorpusAseprite(t *testing.T) {
	// The images beside these files, if any, show something else than a frame.
	unrendered := strings.Fields("color-curve palette rawcel slice slice_advanced user_data tileset tilemap_empty_edges")
	eachSample(t, "ase/*/*.aseprite", func(t *testing.T, stem string, got *picture.Picture) {
		compared := 0
		for i, frame := range got.Frames {
			path := fmt.Sprintf("%s_%02d.png", stem, i+1)
			if i == 0 && !exists(path) && filepath.Base(stem) != "tileset" {
				path = stem + ".png"
			}
			if exists(path) {
				samePixels(t, frame.Pixels, reference(t, path))
				compared++
			}
		}
		Equal(t, compared == 0, slices.Contains(unrendered, filepath.Base(stem)))
	})
}

func TestCorpusAsepriteTagsAndSlices(t *testing.T) {
	load := func(name string) *picture.Picture {
		return decode(t, read(t, Corpus(t, "ase/original/"+name+".aseprite")))
	}
	deepEqual(t, load("layers_and_tags").Animations, []picture.Animation{
		{Name: "T1", Frames: []int{0, 1}}, {Name: "T3", Frames: []int{1, 2, 3}}, {Name: "T2", Frames: []int{3}},
	})
	got := load("slice_advanced").Slices
	Equal(t, len(got), 2)
	Equal(t, len(got[0].Keys), 4)
	Equal(t, got[0].Keys[1], picture.SliceKey{Frame: 1, Bounds: image.Rect(18, 5, 26, 15), Pivot: image.Pt(4, 10), HasPivot: true})
	deepEqual(t, got[1], picture.Slice{Name: "Slice 2", Keys: []picture.SliceKey{
		{Bounds: image.Rect(2, 1, 10, 9), Center: image.Rect(3, 3, 5, 5), HasCenter: true},
	}})
}
