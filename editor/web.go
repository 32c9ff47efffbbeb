package editor

import (
	"bytes"
	_ "embed"
	"errors"
	"html/template"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/tendon-engine/tendon/engine"
	"github.com/tendon-engine/tendon/resource"
)

//go:embed page.html
var pageTemplate string

// writePage adds to a web folder the page, and the Go toolchain's own loader.
func writePage(p *project, folder string) error {
	game, err := resource.Load[*engine.Game](p.Session, gameFile)
	if err != nil {
		return err
	}
	var page bytes.Buffer
	if err := template.Must(template.New("").Parse(pageTemplate)).Execute(&page, game); err != nil {
		return err
	}
	locate := exec.Command("go", "env", "GOROOT")
	locate.Dir = gamePackage(p.root) // the game's module may choose the toolchain
	goRoot, err := locate.Output()
	if err != nil {
		return err
	}
	loader, err := os.ReadFile(filepath.Join(strings.TrimSpace(string(goRoot)), "lib", "wasm", "wasm_exec.js"))
	if err != nil {
		return err
	}
	return errors.Join(writeFile(filepath.Join(folder, "index.html"), page.Bytes()), writeFile(filepath.Join(folder, "wasm_exec.js"), loader))
}
