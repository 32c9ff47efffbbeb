package resource_test

import (
	"errors"
	"fmt"
	"log"
	"os"

	"github.com/tendon-engine/tendon/cells"
	"github.com/tendon-engine/tendon/resource"
	"github.com/tendon-engine/tendon/tween"
)

type Monster struct {
	resource.Base
	Health   int     `prop:"min=0,max=999,was=hp"` // saved as "health"; once called "hp"
	MaxSpeed float64 // saved as "max_speed"
	Scratch  []byte  `prop:"-"`
}

func init() { resource.Define("Monster", func() *Monster { return &Monster{Health: 3} }) }

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func Example() {
	folder, err := os.MkdirTemp("", "assets")
	check(err)
	defer func() { check(os.RemoveAll(folder)) }()

	s, err := resource.Open(folder)
	check(err)
	check(s.SaveAs(&Monster{Health: 6}, "brute.resource"))
	brute, err := resource.Load[*Monster](s, "brute.resource")
	check(err)
	fmt.Println(brute.Path(), brute.Health)
	check(s.Close())
	// Output: brute.resource 6
}

// savedBrute returns a session on a new folder, and a monster saved there.
func savedBrute() (s *resource.Session, brute *Monster, cleanUp func()) {
	folder, err := os.MkdirTemp("", "assets")
	check(err)
	s, err = resource.Open(folder)
	check(err)
	brute = &Monster{Health: 6}
	check(s.SaveAs(brute, "brute.resource"))
	return s, brute, func() { check(errors.Join(s.Close(), os.RemoveAll(folder))) }
}

func ExampleSession_Revert() {
	s, brute, cleanUp := savedBrute()
	defer cleanUp()

	brute.Health = 99
	fmt.Println(s.Changed(brute))
	check(s.Revert(brute))
	fmt.Println(brute.Health, s.Changed(brute))
	// Output:
	// true
	// 6 false
}

func ExampleDuplicate() {
	_, brute, cleanUp := savedBrute()
	defer cleanUp()

	stronger := resource.Duplicate(brute)
	stronger.Health = 12
	fmt.Printf("%d %q\n", brute.Health, stronger.Path())
	// Output: 6 ""
}

func ExampleSession_Move() {
	s, brute, cleanUp := savedBrute()
	defer cleanUp()

	check(s.Move("brute.resource", "enemies/brute.resource"))
	fmt.Println(brute.Path())
	// Output: enemies/brute.resource
}

func ExampleLimit() {
	s, _, cleanUp := savedBrute()
	defer cleanUp()

	limit := resource.Limit{Classes: []string{"Weapon"}, Folders: []string{"items"}}
	_, err := resource.Load[resource.Resource](s, "brute.resource", limit)
	fmt.Println(err)
	// Output: brute.resource:1:1: this load may not make Monster; it is limited to the classes ["Weapon"]
}

func ExampleHistory() {
	brute := resource.New[*Monster]()

	var history resource.History
	history.Begin() // a drag starts
	for health := range 50 {
		check(history.Set(brute, "health", health))
	}
	history.End()
	check(history.Undo())
	fmt.Println(brute.Health)
	// Output: 3
}

// A float in a cell changes in place, so that a tween of it allocates nothing.
func Example_cell() {
	type Spinner struct {
		resource.Base
		Angle cells.Cell[float64]
	}
	spinner := &Spinner{}
	check(resource.Set(spinner, "angle", 1))

	var tweens tween.Runner
	tweens.New().Then(tween.To(&spinner.Angle, 3, 1))
	tweens.Update(0.5)
	fmt.Println(resource.Get(spinner, "angle"))
	// Output: 2 <nil>
}
