package scene

// headroom is never touched, so it takes addresses but no memory. Go collects
// when the heap has doubled, which for a small game that spawns nodes is every
// few megabytes; this makes it wait for 16 more.
var headroom []byte //nolint:unused // only the collector looks at it

func init() { headroom = make([]byte, 16<<20) }
