package picture

import (
	"bytes"
	"compress/zlib"
	"errors"
	"fmt"
	"io"
)

// A bitmap holds the pixels or tiles of a cel or a tileset. It is unpacked only
// if it is drawn, and then once.
type bitmap struct {
	packed   []byte
	unpacked []byte // the file's own bytes if they are raw; kept if drawn again
	length   int    // in bytes, unpacked
	uses     int    // how often it is drawn
}

// newBitmap describes count values of unit bytes each.
func newBitmap(data []byte, count int64, unit int, compressed bool) (bitmap, error) {
	if count > MaxPixels {
		return bitmap{}, fmt.Errorf("a cel or tileset is too large: %d pixels or tiles, where the limit is %d", count, MaxPixels)
	}
	length := int(count) * unit
	switch {
	case compressed && int64(length) <= int64(len(data))*maxDeflateRatio:
		return bitmap{packed: data, length: length}, nil
	case !compressed && length <= len(data):
		return bitmap{unpacked: data[:length], length: length}, nil
	}
	return bitmap{}, damaged("a cel or tileset has too little data for its size")
}

// An inflater unpacks bitmaps. The zero value is ready.
type inflater struct {
	source   bytes.Reader
	unpacker io.Reader
}

// unpack returns a bitmap's bytes. One that is drawn only once goes into
// scratch, and lasts until that is used again.
func (f *inflater) unpack(b *bitmap, scratch *[]byte) ([]byte, error) {
	if b.unpacked != nil || b.length == 0 {
		return b.unpacked, nil
	}
	if b.uses > 1 {
		scratch = &b.unpacked
	}
	*scratch = resized(*scratch, b.length)
	return *scratch, f.inflate(*scratch, b.packed)
}

func (f *inflater) inflate(out, packed []byte) error {
	f.source.Reset(packed)
	var err error
	if used, ok := f.unpacker.(zlib.Resetter); ok {
		err = used.Reset(&f.source, nil)
	} else {
		f.unpacker, err = zlib.NewReader(&f.source)
	}
	if err != nil {
		return damaged("an image does not unpack: %w", err)
	}
	if err := readPixels(f.unpacker, out); err != nil {
		return err
	}
	// Reading on verifies the checksum. Surplus data is never unpacked.
	var surplus [1]byte
	if _, err := f.unpacker.Read(surplus[:]); errors.Is(err, zlib.ErrChecksum) {
		return damaged("an image does not unpack: %w", err)
	}
	return nil
}
