package picture

import (
	"bytes"
	"encoding/binary"
	"image/png"
)

const pngMagic = "\x89PNG\r\n\x1a\n"

// decodePNG gives the default image of an animated PNG.
func decodePNG(data []byte) (*Picture, error) {
	packed, err := pngPixelBytes(data)
	if err != nil {
		return nil, err
	}
	header, err := png.DecodeConfig(bytes.NewReader(data))
	if err != nil {
		return nil, damaged("%w", err)
	}
	width, height := int64(header.Width), int64(header.Height)
	if err := checkSize(width, height); err != nil {
		return nil, err
	}
	const bitDepthAt = 24
	if width*height*int64(data[bitDepthAt])/8 > packed*maxDeflateRatio {
		return nil, damaged("it has too little data for %dx%d pixels", width, height)
	}
	pixels, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		return nil, damaged("%w", err)
	}
	return still(pixels), nil
}

// pngPixelBytes walks to the last chunk and adds up the compressed pixel data.
func pngPixelBytes(data []byte) (int64, error) {
	if len(data) >= 16 && !hasAt(data, 12, "IHDR") {
		return 0, damaged("it does not start with a PNG header chunk")
	}
	r := reader{rest: data[len(pngMagic):]}
	var total int64
	for {
		head := r.take(8)
		if r.short {
			return 0, errCutOff
		}
		body := r.take(int(binary.BigEndian.Uint32(head)))
		r.take(4) // checksum
		switch {
		case r.short:
			return 0, errCutOff
		case hasAt(head, 4, "IDAT"):
			total += int64(len(body))
		case hasAt(head, 4, "IEND"):
			return total, nil
		}
	}
}
