package resource_test

import (
	"fmt"
	"log"
	"os"

	"github.com/tendon-engine/tendon/resource"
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
