package text

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
)

var errCutOff = errors.New("the file is cut off, or is no font")

// checkDirectory refuses a font whose tables reach past its end, as they do in
// the middle of a save. The parser would allocate whatever size a table claims,
// and pass over one that it cannot read.
func checkDirectory(data []byte) error {
	const headerSize, recordSize, mostFonts = 12, 16, 256
	number := func(at int) int64 { return int64(binary.BigEndian.Uint32(data[at:])) }
	if len(data) < headerSize {
		return errCutOff
	}
	if bytes.HasPrefix(data, []byte("wOF")) {
		return errors.New("it is a WOFF file; convert it to .ttf or .otf")
	}
	starts := []int64{0}
	if bytes.HasPrefix(data, []byte("ttcf")) {
		count := number(8)
		if starts = nil; count > mostFonts || headerSize+4*count > int64(len(data)) {
			return errCutOff
		}
		for i := range int(count) {
			starts = append(starts, number(headerSize+4*i))
		}
	}
	for _, start := range starts {
		if start+headerSize > int64(len(data)) {
			return errCutOff
		}
		for i := range int(binary.BigEndian.Uint16(data[start+4:])) {
			record := int(start) + headerSize + i*recordSize
			if record+recordSize > len(data) {
				return errCutOff
			}
			if number(record+8)+number(record+12) > int64(len(data)) {
				return fmt.Errorf("its table %q is cut off", data[record:record+4])
			}
		}
	}
	return nil
}
