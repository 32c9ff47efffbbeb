package codec_test

import (
	"encoding/binary"
	"slices"
	"testing"

	. "github.com/tendon-engine/tendon/internal/testkit"
	"github.com/tendon-engine/tendon/resource/sound/internal/codec"
	"github.com/tendon-engine/tendon/resource/sound/internal/soundtest"
)

// pages returns the pages that a file starts with, which share its bytes.
func pages(file []byte) (all [][]byte) {
	for len(file) >= 27 && len(file) >= 27+int(file[26]) {
		size := 27 + int(file[26])
		for _, segment := range file[27:size] {
			size += int(segment)
		}
		if size > len(file) {
			break
		}
		all, file = append(all, file[:size]), file[size:]
	}
	return all
}

func withChecksums(file []byte) []byte {
	for _, page := range pages(file) {
		binary.LittleEndian.PutUint32(page[22:], codec.PageChecksum(page))
	}
	return file
}

// oggFile gives each packet its own pages, and ends with an empty one that tells the length.
func oggFile(frames int64, packets ...[]byte) (file []byte) {
	for _, packet := range append(packets[:len(packets):len(packets)], nil) {
		file = codec.AppendPages(file, packet)
	}
	all := pages(file)
	for _, page := range all {
		copy(page[6:], soundtest.Bytes(int64(-1)))
	}
	last := all[len(all)-1]
	all[0][5], last[5] = 2, 4
	copy(last[6:], soundtest.Bytes(frames))
	return withChecksums(file)
}

func TestPagesOfAnyShapeGiveTheSameSound(t *testing.T) {
	want := all(t, read(t, file(t, "short.ogg")))
	Equal(t, len(want), 2*2400)
	packets := codec.Packets(file(t, "short.ogg"))
	packets[1] = slices.Concat(packets[1], make([]byte, 200_000)) // as with a picture among the comments
	same(t, all(t, read(t, append(oggFile(2400, packets...), "TAG"...))), want)
}

func TestAStreamMayCountFromAboveOrBelowZero(t *testing.T) {
	want := all(t, read(t, file(t, "long.ogg")))
	for _, shift := range []int64{1 << 33, -33} {
		shifted := file(t, "long.ogg")
		for _, page := range pages(shifted)[2:] {
			copy(page[6:], soundtest.Bytes(int64(binary.LittleEndian.Uint64(page[6:]))+shift))
		}
		same(t, all(t, read(t, withChecksums(shifted))), want[2*max(-shift, 0):])
	}
}

func TestSurroundSoundIsMixedDown(t *testing.T) {
	clip := read(t, file(t, "surround.ogg"))
	Equal(t, clip.Channels, 2)
	const front, other = 0.207, 0.146
	for hertz, want := range map[float64][2]float64{
		440: {front, 0}, 660: {0, front}, 1000: {other, other}, 60: {0, 0}, 1500: {other, 0}, 2000: {0, other},
	} {
		for side := range want {
			amplitude, _ := soundtest.Tone(soundtest.Channel(all(t, clip), side, 2), hertz, clip.Rate)
			soundtest.Near(t, amplitude, want[side], 0.03)
		}
	}
}

func TestHeadersThatWouldExhaustTheDecoderAreRefused(t *testing.T) {
	const dimensionsAt, entriesAt = 11, 13
	for _, c := range []struct {
		packet, at  int
		bytes, want string
	}{
		{2, dimensionsAt, "\x00\x00", "empty codebook"},
		{2, dimensionsAt, "\xff\xff", "too large a codebook"},
		{2, entriesAt, "\x00\x00\x00", "empty codebook"},
		{2, entriesAt, "\xff\xff\xff", "too large a codebook"},
		{2, entriesAt, "\x02\x00\x00\x02", "empty codebook"}, // sparse, with neither entry used
		{0, 28, "\xf0", "its blocks"},
	} {
		packets := codec.Packets(file(t, "short.ogg"))
		copy(packets[c.packet][c.at:], c.bytes)
		refuses(t, oggFile(2400, packets...), c.want)
	}
}

func TestClaimsOfManyCommentsOrSamplesAreNotBelieved(t *testing.T) {
	packets := codec.Packets(file(t, "short.ogg"))
	packets[1] = []byte("\x03vorbis\x00\x00\x00\x00\xff\xff\xff\xff")
	clip := read(t, oggFile(1<<60, packets...))
	Equal(t, len(all(t, clip)), 2*clip.Frames)
	soundtest.Near(t, float64(clip.Frames), 2400, 512)
}

func TestAnOggWhoseEndIsStillZerosIsRefused(t *testing.T) {
	data := file(t, "long.ogg")
	clear(data[len(data)-50:])
	refuses(t, data, "checksum")
}
