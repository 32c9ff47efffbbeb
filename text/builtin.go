package text

import (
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
