package picture_test

import (
	"image"
	"image/color"
	"slices"
	"testing"
	"time"

	"github.com/tendon-engine/tendon/internal/picture"
	. "github.com/tendon-engine/tendon/internal/testkit"
)

func firstColor(t *testing.T, data []byte) color.NRGBA {
	t.Helper()
	return colorAt(decode(t, data).Frames[0].Pixels, 0, 0)
}

func TestCelsAreClippedToTheCanvas(t *testing.T) {
	shows(t, spriteFile(2, 2, plainLayer, plainLayer, plainLayer, celSpec{x: -1, y: -1}.art("rg/bw"),
		celSpec{layer: 1, x: 1, y: 1}.art("rg/bw"), celSpec{layer: 2, x: 5}.art("k")), "w./.r")
}

func TestRawCelsKeepStraightAlpha(t *testing.T) {
	Equal(t, firstColor(t, spriteFile(1, 1, plainLayer, celSpec{}.raw(1, 1, 201, 102, 53, 1))), color.NRGBA{201, 102, 53, 1})
	Equal(t, firstColor(t, sampleSprites()[2]), color.NRGBA{50, 50, 50, 60})
}

func TestHiddenAndReferenceLayersAreLeftOut(t *testing.T) {
	shows(t, spriteFile(4, 1, layerSpec{toggle: visible}.chunk(), layerSpec{toggle: referenceLayer}.chunk(),
		layerSpec{kind: groupKind, toggle: visible}.chunk(), layerSpec{level: 1}.chunk(), plainLayer,
		celSpec{}.art("r"), celSpec{layer: 1, x: 1}.art("g"), celSpec{layer: 3, x: 2}.art("b"), celSpec{layer: 4, x: 3}.art("w")),
		"...w")
}

func TestLayerOpacityCountsOnlyWhereItIsValid(t *testing.T) {
	alpha := func(flags uint32, toggle int) uint8 {
		content := frame(0, layerSpec{fade: 127, toggle: toggle}.chunk(), celSpec{fade: 127}.art("r"))
		return firstColor(t, spriteHeader{width: 1, height: 1, flags: flags}.file(content)).A
	}
	Equal(t, alpha(layerOpacity, 0), 64)
	Equal(t, alpha(0, 0), 128)
	Equal(t, alpha(layerOpacity, background), 128)
}

func TestZIndexMovesACelAmongTheLayers(t *testing.T) {
	stack := func(bottom layerSpec, z ...int) []byte {
		return spriteFile(3, 1, bottom.chunk(), plainLayer, plainLayer, celSpec{z: z[0]}.art("rrr"),
			celSpec{layer: 1, z: z[1]}.art("gg"), celSpec{layer: 2, z: z[2]}.art("b"))
	}
	shows(t, stack(layerSpec{}, 0, 0, 0), "bgr")
	shows(t, stack(layerSpec{}, 1, 0, 0), "brr")
	shows(t, stack(layerSpec{}, 2, 0, 0), "rrr")
	shows(t, stack(layerSpec{}, 0, 0, -1), "ggr")
	shows(t, stack(layerSpec{toggle: background}, 0, -5, 0), "bgr")
	// A hidden layer still takes a step.
	shows(t, spriteFile(1, 1, plainLayer, layerSpec{toggle: visible}.chunk(), plainLayer,
		celSpec{z: 1}.art("r"), celSpec{layer: 2}.art("b")), "b")
}

func TestGroupsAreCompositedFirstIfTheHeaderSaysSo(t *testing.T) {
	grouped := func(flags uint32, group layerSpec, z int) []byte {
		group.kind = groupKind
		return spriteHeader{width: 1, height: 1, flags: layerOpacity | flags}.file(frame(0,
			plainLayer, group.chunk(), layerSpec{level: 1}.chunk(), layerSpec{level: 1}.chunk(),
			celSpec{}.art("b"), celSpec{layer: 2}.art("r"), celSpec{layer: 3, z: z}.art("g")))
	}
	Equal(t, firstColor(t, grouped(separateGroups, layerSpec{fade: 127}, 0)), color.NRGBA{0, 128, 127, 255})
	shows(t, grouped(separateGroups, layerSpec{mode: 1}, 0), "k")
	shows(t, grouped(separateGroups, layerSpec{}, -9), "r")
	shows(t, grouped(0, layerSpec{mode: 1, fade: 255}, 0), "g")
}

func TestNestedGroupsStartEmpty(t *testing.T) {
	inner, leaf := layerSpec{kind: groupKind, level: 1}.chunk(), layerSpec{level: 2}.chunk()
	shows(t, spriteHeader{width: 4, height: 2, flags: separateGroups}.file(frame(0,
		layerSpec{kind: groupKind}.chunk(), inner, leaf, inner, leaf,
		celSpec{layer: 2, x: 1}.art("rr"), celSpec{layer: 4, x: 2, y: 1}.art(".g"))), ".rr./...g")
}

func TestLinkedCelsShareTheirFrames(t *testing.T) {
	got := shows(t, spriteHeader{width: 2, height: 1}.file(
		frame(30, plainLayer, celSpec{}.art("r")), frame(0, celSpec{}.link(0)),
		frame(0, celSpec{}.art("g")), frame(0, celSpec{x: 1}.link(1)), frame(0)), "r.", "r.", "g.", ".r", "..")
	Equal(t, got.Frames[0].Pixels, got.Frames[1].Pixels)
	Equal(t, got.Frames[0].Duration, 30*time.Millisecond)
	Equal(t, got.Frames[1].Duration, 70*time.Millisecond)
	Equal(t, len(got.Animations), 0)
}

func TestPalettes(t *testing.T) {
	header, pixels := spriteHeader{width: 3, height: 1, depth: 8, transparent: 1}, celSpec{}.raw(3, 1, 0, 1, 2)
	old := func(kind int, full byte) []byte {
		return chunk(kind, 2, []byte{0, 1, 0, 0, full}, []byte{1, 1, full, full, full})
	}
	shows(t, header.file(frame(0, old(4, 255), plainLayer, pixels)), "b.w")
	shows(t, header.file(frame(0, old(0x11, 63), plainLayer, pixels)), "b.w")
	shows(t, header.file(frame(0, paletteChunk(0, "rgb"), old(4, 255), plainLayer, pixels)), "r.b")
	shows(t, header.file(frame(0, paletteChunk(0, "rgb"), layerSpec{toggle: background}.chunk(), pixels)), "rgb")
	shows(t, header.file(frame(0, paletteChunk(0, "rgb"), plainLayer, pixels),
		frame(0, celSpec{}.link(0), paletteChunk(2, "w"))), "r.b", "r.w")
}

func TestTilesFlip(t *testing.T) {
	set, layer := tilesetChunk(2, "kk/kk/rg/bw"), layerSpec{kind: tilesKind}.chunk()
	for tile, want := range map[uint32]string{
		0: "../..", 2: "../..", 1: "rg/bw", 1 | flipX: "gr/wb", 1 | flipY: "bw/rg", 1 | flipX | flipY: "wb/gr",
		1 | transpose: "rb/gw", 1 | transpose | flipX: "br/wg", 1 | transpose | flipY: "gw/rb",
		1 | transpose | flipX | flipY: "wg/br",
	} {
		shows(t, spriteFile(2, 2, set, layer, celSpec{}.tiles(1, tile)), want)
	}
	shows(t, spriteFile(2, 2, set, layer, celSpec{x: -1, y: -1}.tiles(2, 1|flipX, 1, 0, 1|flipY)), "bb/.b")
	shows(t, spriteFile(3, 2, tilesetChunk(2, ".../.../rgk/bwk"), layer, celSpec{}.tiles(1, 1|transpose)), "rb./gw.")
}

func TestTilesMayBeNarrowerThan32Bits(t *testing.T) {
	for bits, cells := range map[int][]byte{8: {2, 1}, 16: {2, 0, 1, 0}} {
		cel := celSpec{}.chunk(3, 2, 1, bits, []uint32{0x1f, 0x80, 0x40, 0x20}, zeros(10), deflated(cells))
		shows(t, spriteFile(2, 1, tilesetChunk(3, "./r/g"), layerSpec{kind: tilesKind}.chunk(), cel), "gr")
	}
}

func TestTagsAreSpelledOut(t *testing.T) {
	for _, c := range []struct {
		tag    []byte
		frames []int
		loops  int
	}{
		{tagChunk(1, 3, 0, 0), []int{1, 2, 3}, 0},
		{tagChunk(1, 3, 1, 2), []int{3, 2, 1}, 2},
		{tagChunk(1, 3, 2, 0), []int{1, 2, 3, 2}, 0},
		{tagChunk(1, 3, 3, 0), []int{3, 2, 1, 2}, 0},
		{tagChunk(1, 3, 2, 1), []int{1, 2, 3}, 1},
		{tagChunk(1, 3, 2, 2), []int{1, 2, 3, 2, 1}, 1},
		{tagChunk(0, 1, 3, 3), []int{1, 0, 1, 0}, 1},
		{tagChunk(2, 2, 2, 4), []int{2}, 4},
		{tagChunk(2, 9, 0, 0), []int{2, 3}, 0},
	} {
		got := decode(t, spriteHeader{width: 1, height: 1}.file(frame(0, c.tag), frame(0), frame(0), frame(0)))
		deepEqual(t, got.Animations, []picture.Animation{{Name: "walk", Frames: c.frames, Loops: c.loops}})
	}
}

func TestSlicesHaveTheirKeysInOrder(t *testing.T) {
	got := decode(t, spriteHeader{width: 9, height: 9}.file(frame(0,
		sliceChunk(3, []int32{0, -1, 2, 5, 6, 1, 1, 3, 4, 2, -3}),
		sliceChunk(0, []int32{1, 0, 0, 0, 0}, []int32{0, 1, 1, 2, 2}, []int32{7, 1, 1, 1, 1})), frame(0)))
	deepEqual(t, got.Slices, []picture.Slice{
		{Name: "panel", Keys: []picture.SliceKey{{
			Bounds: image.Rect(-1, 2, 4, 8), Center: image.Rect(1, 1, 4, 5), Pivot: image.Pt(2, -3), HasCenter: true, HasPivot: true,
		}}},
		{Name: "panel", Keys: []picture.SliceKey{{Bounds: image.Rect(1, 1, 3, 3)}, {Frame: 1}}},
	})
}

func TestASpriteCutOffFailsEvenBeforeItsSizeIsWritten(t *testing.T) {
	data := sampleSprites()[0]
	clear(data[:4])
	for length := range data {
		Fails(t, failure(data[:length]), "cut off")
	}
}

func TestFaultySpritesNameTheFault(t *testing.T) {
	tiles, dot := layerSpec{kind: tilesKind}.chunk(), celSpec{}.art("r")
	badChecksum := slices.Clone(dot)
	badChecksum[len(dot)-1]++
	external := chunk(0x2023, []uint32{0, 1, 1}, 1, 1, zeros(16), "", zeros(8))
	for want, chunks := range map[string][][]byte{
		"blend mode 19":             {layerSpec{mode: 19}.chunk()},
		"layer type 3":              {layerSpec{kind: 3}.chunk()},
		"cel type 4":                {plainLayer, celSpec{}.chunk(4)},
		"tag direction 4":           {tagChunk(0, 0, 4, 0)},
		"in no group":               {plainLayer, layerSpec{level: 1}.chunk()},
		"layer 0, which does not":   {dot},
		"links to a cel":            {plainLayer, celSpec{}.link(0)},
		"two cels":                  {plainLayer, dot, dot},
		"wrong type":                {tiles, dot},
		`"art" does not exist`:      {tiles, celSpec{}.tiles(1, 1)},
		"in another file":           {external, tiles, celSpec{}.tiles(1, 1)},
		"too little data":           {plainLayer, celSpec{}.raw(2, 2, 1)},
		"fewer pixels":              {plainLayer, celSpec{}.chunk(2, 2, 2, deflated(zeros(4)))},
		"checksum":                  {plainLayer, badChecksum},
		"negative size":             {sliceChunk(0, []int32{0, 0, 0, -1, 1})},
		"0x2022 is too short":       {chunk(0x2022, ^uint32(0))},
		"does not fit in its frame": {pack(uint32(99), 0)},
	} {
		refused(t, spriteFile(1, 1, chunks...), want)
	}
}
