package resource_test

import (
	"flag"
	"fmt"
	"net/netip"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/tendon-engine/tendon/cells"
	. "github.com/tendon-engine/tendon/internal/testkit"
	"github.com/tendon-engine/tendon/resource"
)

// The command line can ask for another seed, with -rapid.seed.
func init() { check(flag.Set("rapid.seed", "1")) }

func orNil[T any](g *rapid.Generator[T]) *rapid.Generator[T] {
	var zero T
	return rapid.OneOf(rapid.Just(zero), g)
}

// changes returns, for every property of Everything, how to give it a random value.
func changes(t *rapid.T, pool []*Everything) []func(*Everything) {
	number := rapid.OneOf(rapid.Float64(), rapid.SampledFrom([]float64{0, 1, 0.2, 128.0 / 255}))
	vec := rapid.Custom(func(t *rapid.T) cells.Vec2 { return cells.V(number.Draw(t, "x"), number.Draw(t, "y")) })
	key := rapid.OneOf(rapid.String(), rapid.SampledFrom([]string{"a", "A", "_nil", "_file", "__", ""}))
	drop := rapid.Custom(func(t *rapid.T) Drop { return Drop{key.Draw(t, "item"), rapid.IntRange(1, 3).Draw(t, "count")} })
	element := rapid.SampledFrom([]Element{0, 1, 2})
	peer := orNil(rapid.SampledFrom(pool))
	var effect *rapid.Generator[Effect]
	effect = rapid.Custom(func(t *rapid.T) Effect {
		switch rapid.IntRange(0, 3).Draw(t, "kind") {
		case 0:
			return &Heal{rapid.IntRange(0, 6).Draw(t, "amount")}
		case 1:
			return Burn{element.Draw(t, "element"), effect.Draw(t, "then")}
		case 2:
			return &Weapon{Damage: rapid.IntRange(0, 2).Draw(t, "damage")}
		}
		return nil
	})
	return []func(*Everything){
		func(e *Everything) {
			e.Flag, e.Small, e.Whole = !e.Flag, rapid.Int8().Draw(t, ""), rapid.Int64().Draw(t, "")
		},
		func(e *Everything) { e.Byte, e.Huge = rapid.Uint8().Draw(t, ""), rapid.Uint64().Draw(t, "") },
		func(e *Everything) { e.Single, e.Double = rapid.Float32().Draw(t, ""), number.Draw(t, "") },
		func(e *Everything) { e.Text, e.Path, e.Class = key.Draw(t, ""), key.Draw(t, ""), key.Draw(t, "") },
		func(e *Everything) {
			e.Element, e.Mood, e.Wait = element.Draw(t, ""), "angry", time.Duration(rapid.Int64().Draw(t, ""))
		},
		func(e *Everything) { e.Point, e.Area = vec.Draw(t, ""), cells.Rect{Size: vec.Draw(t, "")} },
		func(e *Everything) { e.Color = cells.RGB(number.Draw(t, ""), 1, 0).Faded(number.Draw(t, "")) },
		func(e *Everything) { e.Data = orNil(rapid.SliceOf(rapid.Byte())).Draw(t, "") },
		func(e *Everything) { e.Numbers = orNil(rapid.SliceOf(rapid.IntRange(0, 3))).Draw(t, "") },
		func(e *Everything) { e.Grid[1][0] = rapid.Float32().Draw(t, "") },
		func(e *Everything) { e.Scores = orNil(rapid.MapOf(key, rapid.IntRange(0, 3))).Draw(t, "") },
		func(e *Everything) { e.Names = orNil(rapid.MapOf(rapid.Int(), key)).Draw(t, "") },
		func(e *Everything) { e.Resist = orNil(rapid.MapOf(element, number)).Draw(t, "") },
		func(e *Everything) { e.Drop, e.Maybe = drop.Draw(t, ""), rapid.Ptr(drop, true).Draw(t, "") },
		func(e *Everything) { e.Optional = rapid.Ptr(rapid.IntRange(0, 1), true).Draw(t, "") },
		func(e *Everything) { e.Drops = orNil(rapid.SliceOf(drop)).Draw(t, "") },
		func(e *Everything) { e.Effects = orNil(rapid.SliceOf(effect)).Draw(t, "") },
		func(e *Everything) { e.Address = netip.AddrFrom4([4]byte{192, 0, 2, rapid.Byte().Draw(t, "")}) },
		func(e *Everything) { e.Angle.Set(number.Draw(t, "")) },
		func(e *Everything) { e.Peer = peer.Draw(t, "") },
		func(e *Everything) { e.Peers = orNil(rapid.SliceOfN(peer, 0, 4)).Draw(t, "") },
		func(e *Everything) { e.ByName = orNil(rapid.MapOfN(key, peer, 0, 3)).Draw(t, "") },
	}
}

func scramble(t *rapid.T, pool []*Everything) {
	all := changes(t, pool)
	all = append(all, slices.Repeat(all[len(all)-3:], 4)...) // references matter most
	for range rapid.IntRange(0, 25).Draw(t, "changes") {
		all[rapid.IntRange(0, len(all)-1).Draw(t, "change")](rapid.SampledFrom(pool).Draw(t, "object"))
	}
}

// A dumper spells a graph through plain reflection, so that the code under test
// is not its own judge. Resources are numbered as they are met.
type dumper struct {
	strings.Builder
	numbers   map[any]int
	addresses map[uintptr]bool // of all that can be changed in place
	paths     bool
}

func dump(r any, withPaths bool) *dumper {
	d := &dumper{numbers: map[any]int{}, addresses: map[uintptr]bool{}, paths: withPaths}
	d.value(reflect.ValueOf(r))
	return d
}

func (d *dumper) print(parts ...any) { d.WriteString(fmt.Sprint(parts...) + " ") }

func (d *dumper) value(v reflect.Value) {
	kind := v.Kind()
	if (kind == reflect.Pointer || kind == reflect.Slice || kind == reflect.Map || kind == reflect.Interface) && v.IsNil() {
		d.print("nil")
		return
	}
	if kind == reflect.Pointer || kind == reflect.Map || kind == reflect.Slice && v.Len() > 0 {
		d.addresses[v.Pointer()] = true
	}
	switch typed := v.Interface().(type) {
	case resource.Base:
		if d.paths {
			d.print(v.Addr().Interface().(*resource.Base).Path())
		}
		return
	case netip.Addr:
		d.print(typed)
		return
	case cells.Cell[float64]:
		d.print(typed.Get())
		return
	case resource.Resource:
		if kind == reflect.Pointer && d.numbers[typed] > 0 {
			d.print("#", d.numbers[typed])
			return
		} else if kind == reflect.Pointer {
			d.numbers[typed] = len(d.numbers) + 1
		}
	}
	d.print(v.Type(), "{")
	switch kind {
	case reflect.Pointer, reflect.Interface:
		d.value(v.Elem())
	case reflect.Struct:
		for _, field := range v.Fields() {
			d.value(field)
		}
	case reflect.Slice, reflect.Array:
		for i := range v.Len() {
			d.value(v.Index(i))
		}
	case reflect.Map:
		keys := v.MapKeys()
		slices.SortFunc(keys, func(a, b reflect.Value) int { return strings.Compare(fmt.Sprint(a), fmt.Sprint(b)) })
		for _, key := range keys {
			d.print(key)
			d.value(v.MapIndex(key))
		}
	default:
		d.print(fmt.Sprintf("%#v", v))
	}
	d.print("}")
}

func newPool(t *rapid.T) []*Everything {
	pool := make([]*Everything, rapid.IntRange(1, 6).Draw(t, "objects"))
	for i := range pool {
		pool[i] = resource.New[*Everything]()
	}
	return pool
}

func TestLoadAfterSaveIsEqualAndASecondSaveWritesNothing(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		p, pool := NewProject(t, nil), newPool(r)
		for range 4 { // the first round writes a new file, and the others edit it
			scramble(r, pool)
			Check(r, p.SaveAs(pool[0], "a.resource"))
			before, err := os.Stat(p.Path("a.resource"))
			Check(r, err)
			other := p.Reopen()
			loaded, err := resource.Load[*Everything](other.Session, "a.resource")
			Check(r, err)
			Equal(r, dump(loaded, true).String(), dump(pool[0], true).String())
			Check(r, p.Save(pool[0]))
			Check(r, other.Save(loaded))
			after, err := os.Stat(p.Path("a.resource"))
			Check(r, err)
			Equal(r, os.SameFile(before, after), true)
		}
	})
}

func TestAnyEditOfAnExtendingFileSavesAndReverts(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		p, pool := NewProject(t, Files{"derived.resource": "_extends = 'base.resource'"}), newPool(r)
		scramble(r, pool)
		Check(r, p.SaveAs(&Everything{Mood: "calm", Drop: Drop{Count: 1}, Peers: pool}, "base.resource"))
		base := p.Read("base.resource")
		derived := Load[*Everything](p, "derived.resource")
		pool = append([]*Everything{derived}, derived.Peers...)
		for range 3 {
			scramble(r, pool)
			Check(r, p.Save(derived))
			saved := dump(derived, true).String()
			Equal(r, dump(Load[*Everything](p.Reopen(), "derived.resource"), true).String(), saved)
			scramble(r, pool)
			Check(r, p.Revert(derived))
			Equal(r, dump(derived, true).String(), saved)
			Equal(r, p.Changed(derived), false)
		}
		Equal(r, p.Read("base.resource"), base)
	})
}

func TestAReloadOfAnUntouchedGraphEqualsAFreshLoad(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		p, pool := NewProject(t, nil), newPool(r)
		scramble(r, pool)
		Check(r, p.SaveAs(pool[0], "a.resource"))
		game := p.Reopen()
		live := Load[*Everything](game, "a.resource")
		scramble(r, pool)
		Check(r, p.Save(pool[0]))
		_, err := game.MountFS(os.DirFS(p.Dir)) // mounting reloads at once
		Check(r, err)
		Equal(r, dump(live, true).String(), dump(pool[0], true).String())
	})
}

func TestADeepCopyIsEqualAndSharesNothing(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		pool := newPool(r)
		scramble(r, pool)
		original, duplicate := dump(pool[0], false), dump(resource.DuplicateDeep(pool[0], resource.Internal), false)
		Equal(r, duplicate.String(), original.String())
		for address := range duplicate.addresses {
			Equal(r, original.addresses[address], false)
		}
	})
}

func TestAfterRandomMovesEveryFileLoadsEqual(t *testing.T) {
	folder := rapid.SampledFrom([]string{"", "a/", "a/b/", "c d/", "e/é/"})
	rapid.Check(t, func(r *rapid.T) {
		p, pool := NewProject(t, nil), newPool(r)
		for i, e := range pool {
			Check(r, p.SaveAs(e, fmt.Sprint(folder.Draw(r, "folder"), i, ".resource")))
		}
		scramble(r, pool)
		for _, e := range pool {
			Check(r, p.Save(e))
		}
		for i := range rapid.IntRange(1, 5).Draw(r, "moves") {
			from, to := rapid.SampledFrom(pool).Draw(r, "file").Base.Path(), fmt.Sprint(folder.Draw(r, "folder"), "moved", i)
			if slash := strings.IndexByte(from, '/'); slash > 0 && !strings.HasPrefix(to, from[:slash+1]) && rapid.Bool().Draw(r, "whole") {
				Check(r, p.Move(from[:slash], to))
			} else {
				Check(r, p.Move(from, to+".resource"))
			}
		}
		fresh := p.Reopen()
		for _, e := range pool {
			Equal(r, Load[*Everything](p, e.Base.Path()), e)
			Equal(r, p.Changed(e) || p.FileChanged(e), false)
			Equal(r, dump(Load[*Everything](fresh, e.Base.Path()), true).String(), dump(e, true).String())
		}
	})
}
