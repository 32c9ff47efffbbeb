package codec

import (
	"bytes"
	"errors"
	"io"
	"math/bits"
	"slices"
	"strconv"
	"strings"

	"github.com/jfreymuth/oggvorbis"
)

// noComments stands in for a file's comments, whose count the decoder would allocate unchecked.
var noComments = []byte("\x03vorbis\x00\x00\x00\x00\x00\x00\x00\x00\x01")

type vorbisFile struct {
	channels   int
	blockSizes [2]int
	headers    [][]byte
	audio      [][]byte
	ends       []int64 // how many frames each packet and those before it decode to
}

func parseVorbis(file []byte) (*Clip, error) {
	stream, err := splitOgg(file)
	if err != nil {
		return nil, err
	}
	p := stream.packets
	if len(p) < 3 || len(p[0]) < 30 || !has(p[1], 0, "\x03vorbis") || !has(p[2], 0, "\x05vorbis") {
		return nil, damaged("a Vorbis header is missing")
	}
	identity, comments, channels := p[0], p[1], int(p[0][11])
	setup, modes, err := prepareVorbisSetup(p[2], channels)
	if err != nil {
		return nil, err
	}
	v := &vorbisFile{
		channels:   channels,
		blockSizes: [2]int{1 << (identity[28] & 15), 1 << (identity[28] >> 4)},
		headers:    [][]byte{identity, noComments, setup},
		audio:      p[3:],
	}
	if short, long := v.blockSizes[0], v.blockSizes[1]; short < 64 || short > long || long > 8192 {
		return nil, damaged("its blocks have %d and %d samples", short, long)
	}
	if err := v.measure(modes); err != nil {
		return nil, err
	}
	start, end := v.trim(stream.marks)
	clip, err := newClip(int64(le.Uint32(identity[12:])), int64(v.channels), end-start)
	if err != nil {
		return nil, err
	}
	clip.setLoop(vorbisLoop(comments[7:]))
	clip.open = func(frame int) (decoder, error) { return v.open(start + int64(frame)) }
	return clip, nil
}

// measure finds where each packet ends without decoding it. modes has each mode's block flag.
func (v *vorbisFile) measure(modes []int) error {
	v.ends = make([]int64, len(v.audio))
	modeMask, previous := 1<<bits.Len(uint(len(modes)-1))-1, 0
	for i, packet := range v.audio {
		mode := int(packet[0]>>1) & modeMask
		if packet[0]&1 != 0 || mode >= len(modes) {
			return damaged("Vorbis packet %d is not sound", i)
		}
		size := v.blockSizes[modes[mode]]
		if i > 0 {
			v.ends[i] = v.ends[i-1] + int64(previous+size)/4
		}
		previous = size
	}
	return nil
}

// trim returns which of the decoded frames count. The first page of sound may
// drop some at the start, or count from above zero; the last drops some at the end.
func (v *vorbisFile) trim(marks []oggMark) (start, end int64) {
	first := slices.IndexFunc(marks, func(m oggMark) bool { return m.packets > len(v.headers)+1 })
	if len(v.ends) > 0 {
		end = v.ends[len(v.ends)-1]
	}
	if first < 0 {
		return 0, end
	}
	var lead int64
	if m := marks[first]; !m.last {
		lead = v.ends[m.packets-len(v.headers)-1] - m.frame
	}
	if m := marks[len(marks)-1]; m.packets == len(v.headers)+len(v.audio) {
		end = min(end, max(m.frame+lead, 0))
	}
	return max(lead, 0), end
}

// open starts one packet early, because a packet overlaps the one before it.
func (v *vorbisFile) open(frame int64) (decoder, error) {
	holder, _ := slices.BinarySearch(v.ends, frame+1)
	reader, err := oggvorbis.NewReader(&pager{headers: v.headers, audio: v.audio[holder-1:]})
	if err != nil {
		return nil, err
	}
	buffer, mix := make([]float32, v.blockSizes[1]/2*v.channels), newDownmix(v.channels, vorbisLayouts[v.channels])
	return skipping(int(frame-v.ends[holder-1])*min(v.channels, 2), func() ([]float32, error) {
		n, err := reader.Read(buffer)
		if n == 0 {
			return nil, err
		}
		for i, sample := range buffer[:n] {
			buffer[i] = tame(sample)
		}
		return mix.apply(buffer[:n]), ignoreEOF(err)
	}), nil
}

func ignoreEOF(err error) error {
	if errors.Is(err, io.EOF) {
		return nil
	}
	return err
}

// vorbisLoop returns the loop that the comments give, in frames.
func vorbisLoop(comments []byte) (start, end int64) {
	cutText := func() (text []byte) {
		if len(comments) < 4 || int64(le.Uint32(comments)) > int64(len(comments)-4) {
			comments = nil
			return nil
		}
		size := 4 + int(le.Uint32(comments))
		text, comments = comments[4:size], comments[size:]
		return text
	}
	cutText()                                   // the encoder's name
	comments = comments[min(4, len(comments)):] // the count
	var length int64
	tags := map[string]*int64{
		"LOOPSTART": &start, "LOOPEND": &end, "LOOPLENGTH": &length,
		"LOOP_START": &start, "LOOP_END": &end, "LOOP_LENGTH": &length,
	}
	for len(comments) > 0 {
		name, value, _ := bytes.Cut(cutText(), []byte("="))
		if tag := tags[strings.ToUpper(string(name))]; tag != nil {
			if frames, err := strconv.ParseUint(string(bytes.TrimSpace(value)), 10, 32); err == nil {
				*tag = int64(frames)
			}
		}
	}
	switch {
	case length > 0:
		return start, start + length
	case end > 0:
		return start, end
	}
	return start, maxFrames
}
