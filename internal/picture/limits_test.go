package picture_test

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"image/color"
	"slices"
	"testing"

	"github.com/tendon-engine/tendon/internal/picture"
	. "github.com/tendon-engine/tendon/internal/testkit"
)

func pngClaiming(width, height int) []byte {
	data := []byte(PNG(1, 1, color.White))
	binary.BigEndian.PutUint32(data[16:], uint32(width))
	binary.BigEndian.PutUint32(data[20:], uint32(height))
	binary.BigEndian.PutUint32(data[29:], crc32.ChecksumIEEE(data[12:29]))
	return data
}

func jpegClaiming(t *testing.T, width, height, padding int) []byte {
	data := jpegFile(t, nil)
	size := data[bytes.Index(data, []byte{0xff, 0xc0})+5:]
	binary.BigEndian.PutUint16(size, uint16(height))
	binary.BigEndian.PutUint16(size[2:], uint16(width))
	return append(data, zeros(padding)...)
}

func TestSizesAreCheckedBeforeAllocating(t *testing.T) {
	for _, size := range [][2]int{{picture.MaxSide + 1, 1}, {1, picture.MaxSide + 1}, {8193, 8192}} {
		width, height := size[0], size[1]
		refused(t, pngClaiming(width, height), "too large")
		refused(t, jpegClaiming(t, width, height, 0), "too large")
		refused(t, qoiFile(uint32(width), uint32(height)), "too large")
		refused(t, gifFile(width, height, gifArt(0, 0, "r")), "too large")
		refused(t, spriteFile(width, height), "too large")
	}
	refused(t, qoiFile(1<<32-1, 1<<32-1), "too large")
	refused(t, qoiFile(0, 1), "empty")
	refused(t, gifFile(1, 0), "empty")
	refused(t, spriteFile(0, 0), "empty")
	Equal(t, decode(t, spriteFile(picture.MaxSide, 1)).Frames[0].Pixels.Bounds().Dx(), picture.MaxSide)
}

func TestASizeNeedsDataToMatch(t *testing.T) {
	refused(t, pngClaiming(8192, 8192), "too little data")
	refused(t, jpegClaiming(t, 8192, 8192, 0), "too little data")
	refused(t, qoiFile(8192, 8192, 0xfd), "cut off")
	refused(t, gifFile(8192, 8192, gifImage(0, 0, 8192, 8192, 0, zeros(9))), "too little data")
	refused(t, spriteFile(1, 1, plainLayer, celSpec{}.chunk(2, 8192, 8192, deflated(zeros(9)))), "too little data")
}

func TestJPEGScansAreLimited(t *testing.T) {
	data := jpegClaiming(t, 8192, 8192, 1<<17)
	scans := bytes.Repeat([]byte{0xff, 0xda, 0, 2}, 40)
	refused(t, slices.Insert(data, bytes.Index(data, []byte{0xff, 0xd9}), scans...), "too many scans")
}

func TestGIFFramesAreLimited(t *testing.T) {
	dot := slices.Concat(gifControl(1, 0), gifArt(0, 0, "r"))
	refused(t, gifFile(8192, 8192, bytes.Repeat(dot, 5)), "too large", "5 frames")
	refused(t, gifFile(1, 1, bytes.Repeat(dot, 1<<16)), "too many frames")
	refused(t, gifFile(1, 1, bytes.Repeat(gifImage(0, 0, 1024, 1024, 0, zeros(1<<20)), 600)), "too long to draw")
}

func TestOnlyDistinctSpriteFramesCountAgainstTheLimit(t *testing.T) {
	same := [][]byte{frame(0, plainLayer, celSpec{}.art("r"))}
	moving := slices.Clone(same)
	for x := range 2000 {
		same, moving = append(same, frame(0, celSpec{}.link(0))), append(moving, frame(0, celSpec{x: x}.link(0)))
	}
	header := spriteHeader{width: 512, height: 512}
	refused(t, header.file(moving...), "too large", "2000 frames")
	data := header.file(same...)
	Equal(t, allocatedBy(func() { Equal(t, len(decode(t, data).Frames), 2001) }) < 4<<20, true)
}

func TestDrawingWorkIsLimited(t *testing.T) {
	// One tile, as large as the canvas, fills every layer.
	chunks := [][]byte{chunk(0x2023, []uint32{0, 2, 1}, 2048, 2048, zeros(16), "", uint32(1<<15), zeros(1<<15))}
	for layer := range 100 {
		chunks = append(chunks, layerSpec{kind: tilesKind}.chunk(), celSpec{layer: layer}.tiles(1, 0))
	}
	refused(t, spriteFile(2048, 2048, chunks...), "too long to draw")
}

func TestNestedGroupsAreLimited(t *testing.T) {
	nested := func(side, depth int) []byte {
		var chunks [][]byte
		for level := range depth {
			chunks = append(chunks, layerSpec{kind: groupKind, level: level}.chunk())
		}
		leaf := layerSpec{level: depth}.chunk()
		chunks = append(chunks, leaf, leaf, celSpec{layer: depth}.art("r"), celSpec{layer: depth + 1, x: side - 1, y: side - 1}.art("g"))
		return spriteHeader{width: side, height: side, flags: separateGroups}.file(frame(0, chunks...))
	}
	shows(t, nested(2, 64), "r./.g")
	refused(t, nested(2, 65), "more than 64 groups deep")
	refused(t, nested(8192, 5), "groups are too large")
}

func TestHugeTileMapsAndTagsAreRefused(t *testing.T) {
	cel := celSpec{}.chunk(3, 0xffff, 0xffff, 32, zeros(26), deflated(nil))
	refused(t, spriteFile(1, 1, layerSpec{kind: tilesKind}.chunk(), cel), "too large")
	refused(t, spriteFile(1, 1, chunk(0x2023, []uint32{0, 2, 1<<32 - 1}, 8192, 8192, zeros(16), "", uint32(0))), "too large")
	frames := append(slices.Repeat([][]byte{frame(0)}, 99), frame(0, tagChunk(0, 99, 2, 0xffff)))
	refused(t, spriteHeader{width: 1, height: 1}.file(frames...), "tags are too long")
}

func TestSurplusCompressedDataIsNotUnpacked(t *testing.T) {
	data := spriteFile(1, 1, plainLayer, celSpec{}.chunk(2, 1, 1, deflated(append(art("r").Pix, zeros(16<<20)...))))
	Equal(t, allocatedBy(func() { shows(t, data, "r") }) < 1<<20, true)
}
