package picture

import (
	"errors"
	"image"
	"io"
)

// A palette holds red, green, blue and straight alpha for each index.
type palette [256][4]byte

// rowOf returns the bytes of the row y that lie within the columns of part.
func rowOf(pixels *image.NRGBA, part image.Rectangle, y int) []byte {
	return pixels.Pix[pixels.PixOffset(part.Min.X, y):][:4*part.Dx()]
}

// resized returns a buffer of the size with undefined content, reusing the
// given one if it can.
func resized(buffer []byte, size int) []byte {
	if cap(buffer) < size {
		return make([]byte, size)
	}
	return buffer[:size]
}

// readPixels fills out from a decompressor.
func readPixels(unpacker io.Reader, out []byte) error {
	switch _, err := io.ReadFull(unpacker, out); {
	case errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF):
		return damaged("an image has fewer pixels than its size needs")
	case err != nil:
		return damaged("an image does not unpack: %w", err)
	}
	return nil
}
