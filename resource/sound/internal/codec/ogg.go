package codec

import "io"

// The layout of an Ogg page's header, which its table of segment sizes follows.
const (
	flagsAt, granuleAt, serialAt, checksumAt, segmentsAt = 5, 6, 14, 22, 26

	pageHeaderSize = 27
	fullSegment    = 255 // any shorter one ends a packet

	firstPage, lastPage = 2, 4
)

var otherOggCodings = map[string]string{
	"OpusHead": "Opus", "\x7fFLAC": "FLAC", "fLaC": "FLAC", "Speex   ": "Speex", "\x80theora": "Theora video",
}

// An oggStream is the Vorbis stream of an Ogg file.
type oggStream struct {
	packets [][]byte // none is empty
	marks   []oggMark
	pending []byte // the start of a packet that the next page continues
}

// An oggMark is a page's claim that the packets so far end at a frame.
type oggMark struct {
	packets int
	frame   int64
	last    bool
}

// splitOgg checks every page up to the end of the first Vorbis stream.
func splitOgg(file []byte) (*oggStream, error) {
	var stream *oggStream
	var serial uint32
	coding := "an unknown coding"
	for len(file) > 0 {
		page, err := cutPage(file)
		if err != nil {
			return nil, err
		}
		file = file[len(page):]
		if stream == nil {
			body := page[pageHeaderSize+int(page[segmentsAt]):]
			if !has(body, 0, "\x01vorbis") {
				for magic, name := range otherOggCodings {
					if has(body, 0, magic) {
						coding = name
					}
				}
				if page[flagsAt]&firstPage == 0 || len(file) == 0 {
					return nil, unsupported(coding + " in Ogg")
				}
				continue
			}
			stream, serial = &oggStream{}, le.Uint32(page[serialAt:])
		}
		if le.Uint32(page[serialAt:]) != serial {
			continue
		}
		if stream.add(page); page[flagsAt]&lastPage != 0 {
			if has(file, 0, "OggS") && len(file) > flagsAt && file[flagsAt]&firstPage != 0 {
				return nil, unsupported("a chain of Ogg streams")
			}
			return stream, nil
		}
	}
	return nil, cutOff("it has no end-of-stream page")
}

// cutPage returns the page that data starts with.
func cutPage(data []byte) ([]byte, error) {
	size := pageHeaderSize
	if len(data) >= size {
		if !has(data, 0, "OggS\x00") {
			return nil, damaged("an Ogg page is missing")
		}
		size += int(data[segmentsAt])
	}
	if len(data) >= size {
		for _, segment := range data[pageHeaderSize:size] {
			size += int(segment)
		}
	}
	if len(data) < size {
		return nil, cutOff("it ends inside an Ogg page")
	}
	if pageChecksum(data[:size]) != le.Uint32(data[checksumAt:]) {
		return nil, damaged("an Ogg page has the wrong checksum")
	}
	return data[:size], nil
}

func (s *oggStream) add(page []byte) {
	segments := page[pageHeaderSize:][:page[segmentsAt]]
	body, size := page[pageHeaderSize+len(segments):], 0
	for _, segment := range segments {
		if size += int(segment); segment == fullSegment {
			continue
		}
		packet := body[:size]
		if s.pending != nil {
			packet = append(s.pending, packet...)
		}
		if len(packet) > 0 {
			s.packets = append(s.packets, packet)
		}
		body, size, s.pending = body[size:], 0, nil
	}
	s.pending = append(s.pending, body...)
	if frame := int64(le.Uint64(page[granuleAt:])); frame >= 0 {
		s.marks = append(s.marks, oggMark{len(s.packets), frame, page[flagsAt]&lastPage != 0})
	}
}

var checksumTable = func() (table [256]uint32) {
	for i := range table {
		sum := uint32(i) << 24
		for range 8 {
			sum = sum<<1 ^ sum>>31*0x04c11db7
		}
		table[i] = sum
	}
	return table
}()

// pageChecksum takes the page's own checksum for zero.
func pageChecksum(page []byte) (sum uint32) {
	for _, part := range [][]byte{page[:checksumAt], {0, 0, 0, 0}, page[checksumAt+4:]} {
		for _, b := range part {
			sum = sum<<8 ^ checksumTable[byte(sum>>24)^b]
		}
	}
	return sum
}

// A pager reads as an Ogg stream in which each packet starts a page, and no
// page trims anything. Package oggvorbis takes only pages, but it panics on
// empty ones, and trims and seeks wrongly in some valid streams.
type pager struct {
	headers, audio [][]byte
	pages          []byte
	read           int
}

func (p *pager) Read(out []byte) (int, error) {
	if p.read == len(p.pages) {
		queue := &p.headers
		if len(p.headers) == 0 {
			queue = &p.audio
		}
		if len(*queue) == 0 {
			return 0, io.EOF
		}
		p.pages, p.read, *queue = appendPages(p.pages[:0], (*queue)[0]), 0, (*queue)[1:]
	}
	n := copy(out, p.pages[p.read:])
	p.read += n
	return n, nil
}

func appendPages(out, packet []byte) []byte {
	const maxSegments, farFrame = 255, 1 << 40
	for ended := false; !ended; {
		start, size := len(out), min(len(packet), maxSegments*fullSegment)
		out = append(out, make([]byte, pageHeaderSize)...)
		for range size / fullSegment {
			out = append(out, fullSegment)
		}
		if ended = size < maxSegments*fullSegment; ended {
			out = append(out, byte(size%fullSegment))
		}
		out[start+segmentsAt] = byte(len(out) - start - pageHeaderSize)
		out, packet = append(out, packet[:size]...), packet[size:]
		page := out[start:]
		copy(page, "OggS")
		le.PutUint64(page[granuleAt:], farFrame)
		le.PutUint32(page[checksumAt:], pageChecksum(page))
	}
	return out
}
