// Package tendon_test checks what holds for the module as a whole.
package tendon_test

import (
	"os/exec"
	"slices"
	"strings"
	"testing"

	. "github.com/tendon-engine/tendon/internal/testkit"
)

const module = "github.com/tendon-engine/tendon/"

// layers lists the folders from the bottom up. A folder not listed belongs to
// the layer of the nearest one above it.
var layers = [][]string{
	{"cells", "internal/adapt", "internal/names", "internal/picture"},
	{"tween"},
	{"resource", "internal/form", "internal/class"},
	{"resource/texture", "resource/sound"},
	{"text"},
	{"scene"},
	{"engine"},
	{"editor"},
	{"cmd", "examples", "internal"},
}

const firstLayerWithEbitengine = 3

func layerOf(folder string) int {
	if layer := slices.IndexFunc(layers, func(all []string) bool { return slices.Contains(all, folder) }); layer >= 0 {
		return layer
	}
	if slash := strings.LastIndexByte(folder, '/'); slash >= 0 {
		return layerOf(folder[:slash])
	}
	return len(layers)
}

func TestAPackageImportsOnlyItsOwnLayerOrThoseBelow(t *testing.T) {
	listing, err := exec.Command("go", "list", "-f", `{{.ImportPath}} {{join .Deps " "}}`, "./...").Output()
	Check(t, err)
	checked := 0
	for line := range strings.Lines(string(listing)) {
		packages := strings.Fields(line)
		own := layerOf(strings.TrimPrefix(packages[0], module))
		for _, imported := range packages[1:] {
			folder, ours := strings.CutPrefix(imported, module)
			if ours && layerOf(folder) > own || own < firstLayerWithEbitengine && strings.Contains(imported, "ebiten") {
				t.Errorf("%s must not import %s", packages[0], imported)
			}
			checked++
		}
	}
	Equal(t, checked > 0, true)
}
