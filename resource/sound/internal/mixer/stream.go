package mixer

import "log/slog"

// chunksAhead is how far a stream decodes ahead: 1.2 s of a clip at the mix's rate.
const chunksAhead = 128

// A stream decodes a clip on a goroutine of its own.
type stream struct {
	chunks chan []float32 // closed after the last
	done   chan struct{}
}

func startStream(play Play) *stream {
	s := &stream{chunks: make(chan []float32, chunksAhead), done: make(chan struct{})}
	go s.decode(play)
	return s
}

func (s *stream) decode(play Play) {
	defer close(s.chunks)
	const inUse = chunksAhead + 2 // one more is being written, and one read
	cursor, size := play.Clip.Cursor(play.Loop), chunkFrames*play.Clip.Channels
	ring := make([]float32, inUse*size)
	for i := 0; ; i = (i + 1) % inUse {
		chunk := ring[i*size:][:size]
		n, err := cursor.Read(chunk)
		if err != nil {
			slog.Error("a sound stopped early", "path", play.Name, "error", err)
		}
		select {
		case s.chunks <- chunk[:n]:
		case <-s.done:
			return
		}
		if n < size || err != nil {
			return
		}
	}
}

// next returns a chunk that lasts until the next call; a short one is the
// last. Without wait it reports false if the decoder is behind.
func (s *stream) next(wait bool) (chunk []float32, ok bool) {
	if wait {
		return <-s.chunks, true
	}
	select {
	case chunk = <-s.chunks:
		return chunk, true
	default:
		return nil, false
	}
}

func (s *stream) close() { close(s.done) }
