package picture

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/draw"
	"image/jpeg"
)

const (
	jpegFirstRestart = 0xd0
	jpegLastRestart  = 0xd7
	jpegEnd          = 0xd9
	jpegScan         = 0xda
	jpegApp1         = 0xe1

	// maxJPEGPixelsPerByte follows from a block of 8x8 taking at least one bit.
	maxJPEGPixelsPerByte = 8 * 8 * 8
	// maxJPEGScanPixels bounds scans times area, since a progressive scan of a
	// few bytes visits the whole image. Encoders write about ten scans.
	maxJPEGScanPixels = 32 * MaxPixels
)

func decodeJPEG(data []byte) (*Picture, error) {
	outline, err := outlineJPEG(data)
	if err != nil {
		return nil, err
	}
	header, err := jpeg.DecodeConfig(bytes.NewReader(data))
	if err != nil {
		return nil, explainJPEG(err)
	}
	width, height := int64(header.Width), int64(header.Height)
	if err := checkSize(width, height); err != nil {
		return nil, err
	}
	switch {
	case width*height > int64(len(data))*maxJPEGPixelsPerByte:
		return nil, damaged("it has too little data for %dx%d pixels", width, height)
	case width*height*outline.scans > maxJPEGScanPixels:
		return nil, fmt.Errorf("the JPEG has too many scans for its size: %d", outline.scans)
	}
	decoded, err := jpeg.Decode(bytes.NewReader(data))
	if err != nil {
		return nil, explainJPEG(err)
	}
	// Package draw is fast only into RGBA, which equals NRGBA where opaque.
	opaque := image.NewRGBA(decoded.Bounds())
	draw.Draw(opaque, opaque.Rect, decoded, image.Point{}, draw.Src)
	return still(upright((*image.NRGBA)(opaque), exifOrientation(outline.exif))), nil
}

func explainJPEG(err error) error {
	if _, unsupported := errors.AsType[jpeg.UnsupportedError](err); unsupported {
		return err
	}
	return damaged("%w", err)
}

type jpegOutline struct {
	exif  []byte // the first EXIF block, from its TIFF header on
	scans int64
}

// outlineJPEG walks the segments up to the end marker.
func outlineJPEG(data []byte) (jpegOutline, error) {
	const exifMagic = "Exif\x00\x00"
	var outline jpegOutline
	for r := (reader{rest: data[2:]}); !r.short; {
		r.take(bytes.IndexByte(r.rest, 0xff))
		marker := r.uint8()
		for marker == 0xff {
			marker = r.uint8()
		}
		if marker == jpegEnd {
			return outline, nil
		}
		if marker == 0 || marker >= jpegFirstRestart && marker <= jpegLastRestart {
			continue // part of a scan's data
		}
		length := r.uint8()<<8 | r.uint8()
		if length < 2 && !r.short {
			return outline, damaged("a JPEG segment has the length %d", length)
		}
		switch body := r.take(length - 2); {
		case marker == jpegScan:
			outline.scans++
		case marker == jpegApp1 && outline.exif == nil && hasAt(body, 0, exifMagic):
			outline.exif = body[len(exifMagic):]
		}
	}
	return outline, errCutOff
}
