package text

import (
	"sync"
	"testing/fstest"

	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/gobolditalic"
	"golang.org/x/image/font/gofont/goitalic"
	"golang.org/x/image/font/gofont/gomono"
	"golang.org/x/image/font/gofont/goregular"

	"github.com/tendon-engine/tendon/resource"
)

func init() {
	resource.DefineBuiltIn(fstest.MapFS{
		"builtin/fonts/regular.ttf":     {Data: goregular.TTF},
		"builtin/fonts/bold.ttf":        {Data: gobold.TTF},
		"builtin/fonts/italic.ttf":      {Data: goitalic.TTF},
		"builtin/fonts/bold_italic.ttf": {Data: gobolditalic.TTF},
		"builtin/fonts/mono.ttf":        {Data: gomono.TTF},
	})
}

// Default returns Go Regular, the font of text that names no other.
func Default() *FontFile { return regular() }

// GoFont returns the Go font of a style, which needs no session.
func GoFont(bold, italic bool) *FontFile {
	switch {
	case bold && italic:
		return boldItalic()
	case bold:
		return boldUpright()
	case italic:
		return regularItalic()
	}
	return regular()
}

var (
	regular       = parsedOnce(goregular.TTF)
	regularItalic = parsedOnce(goitalic.TTF)
	boldUpright   = parsedOnce(gobold.TTF)
	boldItalic    = parsedOnce(gobolditalic.TTF)
)

func parsedOnce(data []byte) func() *FontFile {
	return sync.OnceValue(func() *FontFile {
		f, err := Parse(data)
		if err != nil {
			panic(err)
		}
		return f
	})
}
