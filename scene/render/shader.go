package render

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"

	"github.com/hajimehoshi/ebiten/v2"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/tendon-engine/tendon/resource"
)

const maxShaderSize = 1 << 20

// A Shader is a .kage file, in Ebitengine's shading language. It is compiled
// once, when it is loaded.
type Shader struct {
	resource.Base
	program *program
}

func init() {
	resource.Define("Shader", func() *Shader { return &Shader{} })
	resource.DefineReader(readShader, ".kage")
}

var placeInMessage = regexp.MustCompile(`(?s)^(\d+):(\d+): (.*)`)

func readShader(source *resource.Source) (*Shader, error) {
	if len(source.Data) > maxShaderSize {
		return nil, fmt.Errorf("the shader is larger than the limit of %d MiB", maxShaderSize>>20)
	}
	code, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), source.Data)
	if err != nil {
		return nil, err
	}
	compiled, err := ebiten.NewShader(code)
	if err == nil {
		return &Shader{program: newProgram(compiled, code)}, nil
	}
	if parts := placeInMessage.FindStringSubmatch(err.Error()); parts != nil {
		line, _ := strconv.Atoi(parts[1])
		column, _ := strconv.Atoi(parts[2])
		err = &resource.Error{Position: resource.Position{Path: source.Path, Line: line, Column: column}, Err: errors.New(parts[3])}
	}
	return nil, err
}

// Compiled returns Ebitengine's shader, or nil if s has no code. A reload
// replaces it, so ask each time you draw.
func (s *Shader) Compiled() *ebiten.Shader {
	if s.program == nil {
		return nil
	}
	return s.program.compiled
}
