package picture

import (
	"encoding/binary"
	"image"
)

// A tileset's bitmap holds its tiles one below the other.
type tileset struct {
	bitmap
	tileSize    image.Point
	count       uint32
	embedded    bool
	zeroIsEmpty bool
}

// A tileFormat says how a tile map stores each tile.
type tileFormat struct {
	size                        int    // in bytes
	id, flipX, flipY, transpose uint32 // masks
}

func (s *sprite) readTileset(r *reader) error {
	const external, embedded, zeroIsEmpty = 1, 2, 4
	id, flags := r.uint32(), r.uint32()
	set := &tileset{
		count:       r.uint32(),
		tileSize:    image.Pt(r.uint16(), r.uint16()),
		embedded:    flags&embedded != 0,
		zeroIsEmpty: flags&zeroIsEmpty != 0,
	}
	r.take(16)         // base index and reserved bytes
	r.take(r.uint16()) // name
	if flags&external != 0 {
		r.take(8)
	}
	tileArea := area(image.Rectangle{Max: set.tileSize})
	if tileArea == 0 || tileArea > MaxPixels {
		return damaged("a tileset has tiles of %dx%d pixels", set.tileSize.X, set.tileSize.Y)
	}
	s.tilesets[id] = set
	var err error
	if set.embedded {
		set.bitmap, err = newBitmap(r.take(int(r.uint32())), tileArea*int64(set.count), s.pixelSize, true)
	}
	return err
}

func readTileFormat(r *reader) (*tileFormat, error) {
	bits := r.uint16()
	format := &tileFormat{size: bits / 8, id: r.uint32(), flipX: r.uint32(), flipY: r.uint32(), transpose: r.uint32()}
	r.take(10)
	if bits != 8 && bits != 16 && bits != 32 {
		return nil, unknown("tile size in bits", bits)
	}
	return format, nil
}

func (f *tileFormat) at(cells []byte, index int) uint32 {
	switch f.size {
	case 1:
		return uint32(cells[index])
	case 2:
		return uint32(binary.LittleEndian.Uint16(cells[2*index:]))
	}
	return binary.LittleEndian.Uint32(cells[4*index:])
}

// A tileMap is an unpacked tile cel with its unpacked tileset.
type tileMap struct {
	format  *tileFormat
	columns int
	cells   []byte
	set     *tileset
	tiles   []byte
	pixels  *pixelFormat
}

// row fills out with RGBA from the pixel (x, y) of the map on. Tiles that the
// set lacks are empty.
func (m *tileMap) row(out []byte, x, y int) {
	clear(out)
	size := m.set.tileSize
	cell, inside := y/size.Y*m.columns+x/size.X, image.Pt(x%size.X, y%size.Y)
	for ; len(out) > 0; cell, inside.X = cell+1, 0 {
		span := min(4*(size.X-inside.X), len(out))
		tile := m.format.at(m.cells, cell)
		if id := tile & m.format.id; id < m.set.count && (id != 0 || !m.set.zeroIsEmpty) {
			m.tileRow(out[:span], tile, inside)
		}
		out = out[span:]
	}
}

// tileRow shows a tile transposed first and flipped afterwards. Transposing one
// that is not square keeps only its leading square.
func (m *tileMap) tileRow(out []byte, tile uint32, from image.Point) {
	size, unit := m.set.tileSize, m.pixels.size
	pixels := m.tiles[int(tile&m.format.id)*size.X*size.Y*unit:]
	if tile&m.format.flipY != 0 {
		from.Y = size.Y - 1 - from.Y
	}
	if tile&(m.format.flipX|m.format.transpose) == 0 {
		m.pixels.expand(out, pixels[(from.Y*size.X+from.X)*unit:])
		return
	}
	for ; len(out) > 0; out, from.X = out[4:], from.X+1 {
		x, y := from.X, from.Y
		if tile&m.format.flipX != 0 {
			x = size.X - 1 - x
		}
		if tile&m.format.transpose != 0 {
			x, y = y, x
		}
		if x < size.X && y < size.Y {
			m.pixels.expand(out[:4], pixels[(y*size.X+x)*unit:])
		}
	}
}
