package resource_test

import (
	"fmt"
	"math"
	"testing"

	. "github.com/tendon-engine/tendon/internal/testkit"
	"github.com/tendon-engine/tendon/resource"
)

func family(t *testing.T) *Project {
	return NewProject(t, Files{
		"base/enemy.resource": brute + "next = { _file = 'axe.resource' }\n",
		"base/axe.resource":   "_class = 'Weapon'",
		"fast.resource":       "_extends = 'base/enemy.resource'\nmax_speed = 9\n",
		"boss.resource":       "_class = 'Boss'\n_extends = 'fast.resource'\nrage = 2\n",
	})
}

func TestAFileStartsFromThoseItExtendsAndSavesOnlyWhatDiffers(t *testing.T) {
	p := family(t)
	boss, text := Load[*Boss](p, "boss.resource"), p.Read("boss.resource")
	Equal(t, fmt.Sprint(boss.Health, boss.MaxSpeed, boss.Rage, " ", boss.Weapon.Next.Path()), "6 9 2 base/axe.resource")
	boss.Health = 3
	Check(t, p.Save(boss))
	Equal(t, p.Read("boss.resource"), text+"health = 3\n")
}

func TestAnInheritedSubIsTheFilesOwnCopy(t *testing.T) {
	p := family(t)
	enemy, fast := Load[*Stats](p, "base/enemy.resource"), Load[*Stats](p, "fast.resource")
	fast.Weapon.Damage = 9
	Equal(t, enemy.Weapon.Damage, 3)
	Check(t, p.Save(fast))
	again := Load[*Stats](p.Reopen(), "fast.resource")
	Equal(t, again.Weapon.Damage, 9)
	Equal(t, again.Spare, again.Weapon)
}

func TestAChangeToABaseReachesThoseThatExtendIt(t *testing.T) {
	p := family(t)
	boss, enemy := Load[*Boss](p, "boss.resource"), Load[*Stats](p, "base/enemy.resource")
	enemy.Health, enemy.MaxSpeed = 20, 1
	Check(t, p.Save(enemy))
	Equal(t, fmt.Sprint(boss.Health, boss.MaxSpeed), "20 9")
	p.Watched().Edit("base/enemy.resource", "damage = 3", "damage = 4")
	p.Await("the change", func() bool { return boss.Weapon.Damage == 4 })
	Equal(t, p.Changed(boss), false)
}

func TestExtendsGoesToAnyDepthButNotInACircle(t *testing.T) {
	files := Files{"0.resource": stats("health = 42", "rival = { _file = '1000.resource' }")}
	for i := 1; i <= 1000; i++ {
		files[fmt.Sprint(i, ".resource")] = fmt.Sprintf("_extends = '%d.resource'", i-1)
	}
	p := NewProject(t, files)
	Equal(t, Load[*Stats](p, "0.resource").Rival.Health, 42)
	p.Write("0.resource", "_extends = '2.resource'")
	Fails(t, loadError(p, "2.resource"), "cannot extend itself: 2.resource -> 1.resource -> 0.resource -> 2.resource")
	p.Write("0.resource", "_class = 'Weapon'")
	p.Write("1.resource", stats("_extends = '0.resource'"))
	Fails(t, loadError(p, "1.resource"), "1.resource:2:1: a Stats cannot extend 0.resource, which is a Weapon")
}

func TestNilZeroFalseAndEmptySurviveAgainstDefaults(t *testing.T) {
	p, e := NewProject(t, nil), resource.New[*Everything]()
	e.Flag, e.Whole, e.Text, e.Data, e.Numbers, e.Scores, e.Maybe, e.Drops = false, 0, "", []byte{}, nil, map[string]int{}, nil, []Drop{}
	e.Huge, e.Double, e.Single, e.Names = math.MaxUint64, math.NaN(), 0.1, map[int]string{-1: "a"}
	e.Angle.Set(0)
	Check(t, p.SaveAs(e, "a.resource"))
	Equal(t, p.Read("a.resource"), `_class = "Everything"
flag = false
whole = 0
huge = "18446744073709551615"
single = 0.1
double = nan
text = ""
data = ""
numbers = { _nil = true }
scores = {}
names = { -1 = "a" }
maybe = { _nil = true }
drops = []
angle = 0
`)
	Equal(t, dump(Load[*Everything](p.Reopen(), "a.resource"), true).String(), dump(e, true).String())
}

func TestSavingABaseThatNamesItsDerivedFileKeepsEveryObject(t *testing.T) {
	p := NewProject(t, Files{"a.resource": stats(), "b.resource": "_extends = 'a.resource'", "c.resource": "_extends = 'b.resource'"})
	a, b, c := Load[*Stats](p, "a.resource"), Load[*Stats](p, "b.resource"), Load[*Stats](p, "c.resource")
	a.Rival, a.Health = c, 10
	Check(t, p.Save(a))
	Equal(t, b.Rival, c)
	Equal(t, Load[*Stats](p, "c.resource"), c)
	Equal(t, c.Health, 10)
}
