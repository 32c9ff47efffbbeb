package picture

import (
	"encoding/binary"
	"image"
)

// An orientation turns stored pixels upright: first the mirrors, then the swap
// of rows and columns. The zero value changes nothing.
type orientation struct{ mirrorX, mirrorY, transpose bool }

var orientationsByTag = map[uint16]orientation{
	2: {mirrorX: true},
	3: {mirrorX: true, mirrorY: true},
	4: {mirrorY: true},
	5: {transpose: true},
	6: {mirrorY: true, transpose: true},
	7: {mirrorX: true, mirrorY: true, transpose: true},
	8: {mirrorX: true, transpose: true},
}

// exifOrientation reads the first directory of a TIFF block. Faulty metadata
// counts as none, as it does in viewers.
func exifOrientation(tiff []byte) orientation {
	const headerSize, entrySize, orientationTag, shortType = 8, 12, 0x0112, 3
	var order binary.ByteOrder
	switch {
	case len(tiff) < headerSize:
		return orientation{}
	case hasAt(tiff, 0, "II*\x00"):
		order = binary.LittleEndian
	case hasAt(tiff, 0, "MM\x00*"):
		order = binary.BigEndian
	default:
		return orientation{}
	}
	start := int64(order.Uint32(tiff[4:]))
	if start+2 > int64(len(tiff)) {
		return orientation{}
	}
	count, entries := order.Uint16(tiff[start:]), tiff[start+2:]
	for ; count > 0 && len(entries) >= entrySize; count, entries = count-1, entries[entrySize:] {
		if order.Uint16(entries) == orientationTag && order.Uint16(entries[2:]) == shortType {
			return orientationsByTag[order.Uint16(entries[8:])]
		}
	}
	return orientation{}
}

// upright returns stored itself if there is nothing to turn.
func upright(stored *image.NRGBA, turn orientation) *image.NRGBA {
	if turn == (orientation{}) {
		return stored
	}
	width, height := stored.Rect.Dx(), stored.Rect.Dy()
	origin, right, down := 0, 4, stored.Stride
	if turn.mirrorX {
		origin, right = origin+(width-1)*right, -right
	}
	if turn.mirrorY {
		origin, down = origin+(height-1)*down, -down
	}
	if turn.transpose {
		width, height, right, down = height, width, down, right
	}
	shown := image.NewNRGBA(image.Rect(0, 0, width, height))
	for y := range height {
		row, from := rowOf(shown, shown.Rect, y), origin+y*down
		for ; len(row) >= 4; row, from = row[4:], from+right {
			*(*[4]byte)(row) = [4]byte(stored.Pix[from:])
		}
	}
	return shown
}
