package codec

var (
	PageChecksum = pageChecksum
	AppendPages  = appendPages
)

// Packets returns the packets of a valid Ogg Vorbis file.
func Packets(file []byte) [][]byte {
	stream, _ := splitOgg(file)
	return stream.packets
}
