package render

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"maps"
	"math"
	"slices"
	"strconv"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/tendon-engine/tendon/internal/names"
)

// maxUniformRows keeps a program within what desktop GPUs take. A row is a
// number, a vector or a matrix's column.
const maxUniformRows = 960

// A program is a compiled shader with the uniforms that it declares. Ebitengine
// does not list those, and panics for a value of the wrong size.
type program struct {
	compiled  *ebiten.Shader
	declared  []declaration
	arguments map[string]any // the declarations' slices, by name
	fault     error          // why no job can use it
}

type declaration struct {
	name, kageType string
	element        element
	size           int
	floats         []float32 // one of these two carries the value to Ebitengine
	integers       []int32
}

// An element is a type of Kage that is not an array.
type element struct {
	rows, width int
	whole       bool
}

var kageTypes = map[string]element{
	"float": {1, 1, false}, "vec2": {1, 2, false}, "vec3": {1, 3, false}, "vec4": {1, 4, false},
	"int": {1, 1, true}, "ivec2": {1, 2, true}, "ivec3": {1, 3, true}, "ivec4": {1, 4, true},
	"mat2": {2, 2, false}, "mat3": {3, 3, false}, "mat4": {4, 4, false}, "bool": {1, 1, true},
}

func newProgram(compiled *ebiten.Shader, code []byte) *program {
	p := &program{compiled: compiled, arguments: map[string]any{}}
	p.fault = p.readDeclarations(code)
	return p
}

func (p *program) readDeclarations(code []byte) error {
	file, err := parser.ParseFile(token.NewFileSet(), "", code, parser.SkipObjectResolution)
	if err != nil {
		return err
	}
	known, rows := constants{}, 0
	for _, top := range file.Decls {
		group, ok := top.(*ast.GenDecl)
		if !ok || group.Tok != token.CONST && group.Tok != token.VAR {
			continue
		}
		for _, spec := range group.Specs {
			values := spec.(*ast.ValueSpec)
			if group.Tok == token.CONST {
				known.define(values)
				continue
			}
			for _, name := range values.Names {
				if rows, err = p.declare(name.Name, values.Type, known, rows); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

// declare adds a uniform after those that take some rows, and returns the new total.
func (p *program) declare(name string, kageType ast.Expr, known constants, rows int) (int, error) {
	d, length, ok := declaration{name: name, kageType: types.ExprString(kageType)}, 1, true
	if array, isArray := kageType.(*ast.ArrayType); isArray {
		length, ok = known.value(array.Len)
		kageType = array.Elt
	}
	if d.element = kageTypes[types.ExprString(kageType)]; !ok || length < 1 || d.element.rows == 0 {
		return 0, fmt.Errorf("the size of the uniform %s is unclear; give it a type, and an array a length from 1 made of whole numbers, constants and + - * /", name)
	}
	if rows += length * d.element.rows; rows > maxUniformRows {
		return 0, fmt.Errorf("its uniforms hold more than %d vectors", maxUniformRows)
	}
	if d.size = length * d.element.rows * d.element.width; d.element.whole {
		d.integers = make([]int32, d.size)
		p.arguments[name] = d.integers
	} else {
		d.floats = make([]float32, d.size)
		p.arguments[name] = d.floats
	}
	p.declared = append(p.declared, d)
	return rows, nil
}

// constants holds a shader's small integer constants.
type constants map[string]int

func (c constants) define(spec *ast.ValueSpec) {
	if len(spec.Names) != len(spec.Values) || spec.Type != nil && types.ExprString(spec.Type) != "int" {
		return
	}
	for i, name := range spec.Names {
		if value, ok := c.value(spec.Values[i]); ok {
			c[name.Name] = value
		}
	}
}

func (c constants) value(expression ast.Expr) (value int, ok bool) {
	switch e := ast.Unparen(expression).(type) {
	case *ast.BasicLit:
		number, err := strconv.ParseInt(e.Value, 0, 16)
		value, ok = int(number), err == nil
	case *ast.Ident:
		value, ok = c[e.Name]
	case *ast.BinaryExpr:
		left, leftOK := c.value(e.X)
		right, rightOK := c.value(e.Y)
		value, ok = map[token.Token]int{
			token.ADD: left + right, token.SUB: left - right, token.MUL: left * right, token.QUO: left / max(right, 1),
		}[e.Op]
		ok = ok && leftOK && rightOK
	}
	return value, ok && value >= 0 && value <= math.MaxInt16
}

// find returns the index of a uniform's declaration, or -1.
func (p *program) find(name string) int {
	return slices.IndexFunc(p.declared, func(d declaration) bool { return d.name == name })
}

// check returns why a uniform cannot have some values.
func (p *program) check(name string, values []float64) error {
	at := p.find(name)
	if at < 0 {
		return fmt.Errorf("the program has no uniform %q%s", name, names.Suggest(name, maps.Keys(p.arguments)))
	}
	switch d := &p.declared[at]; {
	case len(values) != d.size:
		return fmt.Errorf("the uniform %s has the type %s, so its length must be %d, not %d", name, d.kageType, d.size, len(values))
	case d.element.whole:
		if i := slices.IndexFunc(values, func(v float64) bool { return v != float64(int32(v)) }); i >= 0 {
			return fmt.Errorf("the uniform %s has the type %s, so it takes whole numbers, not %v", name, d.kageType, values[i])
		}
	}
	return nil
}

// load returns the values of all uniforms as Ebitengine takes them.
func (p *program) load(values []float64) map[string]any {
	for i := range p.declared {
		d := &p.declared[i]
		for k := range d.floats {
			d.floats[k] = float32(values[k])
		}
		for k := range d.integers {
			d.integers[k] = int32(values[k])
		}
		values = values[d.size:]
	}
	return p.arguments
}
