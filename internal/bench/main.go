// Bench prints the engine's speed, a row a line: its name, nanoseconds per
// operation and allocations per operation, each the median of five rounds.
// Rows use the public API and check their own results.
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"regexp"
	"runtime"
	"runtime/pprof"
	"slices"
	"strings"
	"time"
)

const rounds = 5

// largeSuffix ends the name of a row at ten times its usual size.
const largeSuffix = "_x10"

// A row measures one kind of work, in a folder of its own.
type row struct {
	name string
	run  func(m *meter, folder string)
}

func main() {
	only := flag.String("only", "", "run the rows that match this `pattern`")
	profile := flag.String("cpuprofile", "", "write a CPU profile to this `file`")
	large := flag.Bool("large", false, "also run the rows at ten times their usual size")
	flag.Parse()
	log.SetFlags(0)
	if *profile != "" {
		check(pprof.StartCPUProfile(must(os.Create(*profile))))
		defer pprof.StopCPUProfile()
	}
	pattern := must(regexp.Compile(*only))
	wanted := func(name string) bool {
		return pattern.MatchString(name) && (*large || !strings.HasSuffix(name, largeSuffix))
	}
	for _, r := range slices.Concat(resourceRows, projectRows, reloadRows, sceneRows, callRows, scaleRows) {
		if wanted(r.name) {
			folder, m := must(os.MkdirTemp(memoryFolder(), "tendon-bench")), &meter{}
			r.run(m, folder)
			m.print(r.name)
			check(os.RemoveAll(folder))
		}
	}
	runFrameRows(slices.DeleteFunc(frameRows, func(r frameRow) bool { return !wanted(r.name) }))
}

// memoryFolder keeps the disk out of the figures, where the system has such a folder.
func memoryFolder() string {
	if _, err := os.Stat("/dev/shm"); err == nil {
		return "/dev/shm"
	}
	return ""
}

// A meter collects the rounds of one row.
type meter struct{ nanoseconds, allocations []float64 }

// round times work, which does the given number of operations.
func (m *meter) round(operations int, work func()) {
	runtime.GC()
	before, start := allocated(), time.Now()
	work()
	elapsed := time.Since(start)
	m.add(elapsed, allocated()-before, operations)
}

// repeat times every round of work that needs nothing in between.
func (m *meter) repeat(operations int, work func()) {
	for range rounds {
		m.round(operations, work)
	}
}

func (m *meter) add(elapsed time.Duration, allocations uint64, operations int) {
	m.nanoseconds = append(m.nanoseconds, float64(elapsed)/float64(operations))
	m.allocations = append(m.allocations, float64(allocations)/float64(operations))
}

func (m *meter) print(name string) {
	median := func(all []float64) float64 { return slices.Sorted(slices.Values(all))[len(all)/2] }
	fmt.Printf("%s\t%.1f\t%.1f\n", name, median(m.nanoseconds), median(m.allocations))
}

func allocated() uint64 {
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return stats.Mallocs
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func expect(ok bool, what string) {
	if !ok {
		log.Fatalf("wrong result: %s", what)
	}
}
