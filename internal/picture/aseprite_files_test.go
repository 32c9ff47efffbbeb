package picture_test

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"slices"
)

// The flags of the header and of layers.
const (
	layerOpacity, separateGroups        = 1, 2
	visible, background, referenceLayer = 1, 8, 64
)

// The bits of a tile beside its number.
const flipX, flipY, transpose = 1 << 31, 1 << 30, 1 << 29

// pack joins values in little-endian order. An int takes 16 bits, and a string
// follows its length.
func pack(values ...any) (data []byte) {
	for _, value := range values {
		switch v := value.(type) {
		case int:
			data = binary.LittleEndian.AppendUint16(data, uint16(v))
		case string:
			data = append(append(data, pack(len(v))...), v...)
		default:
			var err error
			if data, err = binary.Append(data, binary.LittleEndian, v); err != nil {
				panic(err)
			}
		}
	}
	return data
}

func zeros(count int) []byte { return make([]byte, count) }

func deflated(data []byte) []byte {
	var out bytes.Buffer
	writer := zlib.NewWriter(&out)
	_, _ = writer.Write(data) // a buffer never fails
	_ = writer.Close()
	return out.Bytes()
}

// A spriteHeader is RGBA unless it has a depth. Frames last 70 ms by default.
type spriteHeader struct {
	width, height, depth int
	flags                uint32
	transparent          byte
}

func (h spriteHeader) file(frames ...[]byte) []byte {
	if h.depth == 0 {
		h.depth = 32
	}
	body := slices.Concat(frames...)
	return pack(uint32(128+len(body)), 0xa5e0, len(frames), h.width, h.height, h.depth, h.flags, 70,
		zeros(8), h.transparent, zeros(99), body)
}

// spriteFile returns an RGBA sprite of one frame.
func spriteFile(width, height int, chunks ...[]byte) []byte {
	return spriteHeader{width: width, height: height, flags: layerOpacity}.file(frame(0, chunks...))
}

func frame(milliseconds int, chunks ...[]byte) []byte {
	body := slices.Concat(chunks...)
	return pack(uint32(16+len(body)), 0xf1fa, min(len(chunks), 0xffff), milliseconds, 0, uint32(len(chunks)), body)
}

func chunk(kind int, values ...any) []byte {
	body := pack(values...)
	return pack(uint32(6+len(body)), kind, body)
}

// A layerSpec is a plain, visible, opaque layer by default.
type layerSpec struct {
	kind, level, mode int
	toggle            int // flags
	fade              byte
}

const groupKind, tilesKind = 1, 2

var plainLayer = layerSpec{}.chunk()

func (l layerSpec) chunk() []byte {
	return chunk(0x2004, visible^l.toggle, l.kind, l.level, 0, 0, l.mode, 255-l.fade, zeros(3), "art", uint32(0))
}

type celSpec struct {
	layer, x, y, z int
	fade           byte
}

func (c celSpec) chunk(kind int, values ...any) []byte {
	return chunk(0x2005, c.layer, c.x, c.y, 255-c.fade, kind, c.z, zeros(5), pack(values...))
}

func (c celSpec) raw(width, height int, stored ...byte) []byte {
	return c.chunk(0, width, height, stored)
}

func (c celSpec) link(frame int) []byte { return c.chunk(1, frame) }

func (c celSpec) art(text string) []byte {
	pixels := art(text)
	return c.chunk(2, pixels.Rect.Dx(), pixels.Rect.Dy(), deflated(pixels.Pix))
}

func (c celSpec) tiles(columns int, tiles ...uint32) []byte {
	masks := []uint32{transpose - 1, flipX, flipY, transpose}
	return c.chunk(3, columns, len(tiles)/columns, 32, masks, zeros(10), deflated(pack(tiles)))
}

// tilesetChunk takes the art of the tiles one below the other.
func tilesetChunk(count int, text string) []byte {
	pixels := art(text)
	packed := deflated(pixels.Pix)
	return chunk(0x2023, uint32(0), uint32(2|4), uint32(count), pixels.Rect.Dx(), pixels.Rect.Dy()/count,
		zeros(16), "tiles", uint32(len(packed)), packed)
}

func paletteChunk(first int, colors string) []byte {
	body := pack(uint32(first+len(colors)), uint32(first), uint32(first+len(colors)-1), zeros(8))
	for _, ink := range colors {
		body = pack(body, 1, inks[ink], "named")
	}
	return chunk(0x2019, body)
}

func tagChunk(first, last int, direction byte, repeats int) []byte {
	return chunk(0x2018, 1, zeros(8), first, last, direction, repeats, zeros(10), "walk")
}

func sliceChunk(flags uint32, keys ...[]int32) []byte {
	return chunk(0x2022, uint32(len(keys)), flags, zeros(4), "panel", slices.Concat(keys...))
}

// sampleSprites use every kind of chunk between them.
func sampleSprites() [][]byte {
	return [][]byte{
		spriteHeader{width: 4, height: 4, flags: layerOpacity | separateGroups}.file(
			frame(10, tilesetChunk(2, "../../rg/bw"), plainLayer, layerSpec{kind: groupKind, mode: 1, fade: 9}.chunk(),
				layerSpec{kind: tilesKind, level: 1}.chunk(), layerSpec{level: 1, mode: 12}.chunk(),
				tagChunk(0, 1, 2, 3), sliceChunk(3, []int32{0, 0, 0, 4, 4, 1, 1, 2, 2, 3, 3}),
				celSpec{}.art("rg/bw"), celSpec{layer: 2, x: -1}.tiles(2, 1, 1|flipX, 0, 1|transpose),
				celSpec{layer: 3}.raw(1, 1, 9, 8, 7, 200)),
			frame(20, celSpec{x: 1, z: 2}.link(0), celSpec{layer: 2}.link(0))),
		spriteHeader{width: 2, height: 1, depth: 8}.file(
			frame(0, chunk(4, 1, []byte{0, 1, 1, 2, 3}), paletteChunk(0, "rg"), plainLayer, celSpec{}.raw(2, 1, 0, 1))),
		spriteHeader{width: 1, height: 1, depth: 16}.file(frame(0, plainLayer, celSpec{}.raw(1, 1, 50, 60))),
	}
}
