package main

import (
	"github.com/tendon-engine/tendon/cells"
	"github.com/tendon-engine/tendon/resource"
	"github.com/tendon-engine/tendon/scene"
)

const calls = 200000

var callRows = []row{
	{"property_set", func(m *meter, _ string) {
		n := grouped[*scene.Node2D](scene.NewTree(nil, 0), 1)[0]
		m.repeat(2*calls, func() {
			for range calls {
				check(resource.Set(n, "rotation", 0.5))
				check(resource.Set(n, "rotation", 0.75))
			}
		})
		expect(n.Rotation.Get() == 0.75, "property set")
	}},
	{"signal_emit", func(m *meter, _ string) { timeSignal(m, 1) }},
}

// timeSignal gives the time per listener called.
func timeSignal(m *meter, listeners int) {
	var ping cells.Signal[int]
	heard := 0
	for range listeners {
		ping.Connect(func(int) { heard++ })
	}
	m.repeat(calls, func() {
		for i := range calls / listeners {
			ping.Emit(i)
		}
	})
	expect(heard == rounds*calls, "signal heard")
}
