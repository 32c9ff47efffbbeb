package vfs_test

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"

	. "github.com/tendon-engine/tendon/internal/testkit"
	"github.com/tendon-engine/tendon/resource"
	"github.com/tendon-engine/tendon/resource/vfs"
)

type Unit struct {
	resource.Base
	Health int
	Leader *Unit
}

func init() { resource.Define("Unit", func() *Unit { return &Unit{} }) }

// An operation changes a project with the given number of followers.
var operations = map[string]struct {
	followers int
	run       func(*resource.Session) error
}{
	"save": {1, func(s *resource.Session) error {
		leader, err := resource.Load[*Unit](s, "leader.resource")
		if err != nil {
			return err
		}
		leader.Health++
		return s.Save(leader)
	}},
	"move":   {99, func(s *resource.Session) error { return s.Move("leader.resource", "new/place/chief.resource") }},
	"delete": {3, func(s *resource.Session) error { return s.Delete("army") }},
}

func army(followers int) Files {
	files := Files{"leader.resource": "_class = 'Unit'\nleader = { _file = 'army/0.resource' }\n"}
	for i := range followers {
		files[fmt.Sprintf("army/%d.resource", i)] = "_class = 'Unit'\nleader = { _file = '../leader.resource' }\n"
	}
	return files
}

// TestMain also serves as the process that is killed.
func TestMain(m *testing.M) {
	name := os.Getenv("CRASH_OPERATION")
	if name == "" {
		if _, err := os.Stat("/dev/shm"); err == nil { // thousands of runs need not wait for a disk
			_ = os.Setenv("TMPDIR", "/dev/shm")
		}
		os.Exit(m.Run())
	}
	last, _ := strconv.ParseInt(os.Getenv("CRASH_STEP"), 10, 64)
	var steps atomic.Int64
	vfs.BeforeEachStep(func() error {
		if steps.Add(1) >= last {
			self, _ := os.FindProcess(os.Getpid())
			_ = self.Kill()
			select {}
		}
		return nil
	})
	if s, err := resource.Open("."); err != nil || name != "open" && operations[name].run(s) != nil {
		os.Exit(3)
	}
}

// crash reports whether the process was killed before it finished.
func crash(p *Project, operation string, step int) bool {
	self, err := os.Executable()
	Check(p.T, err)
	command := exec.Command(self)
	command.Dir, command.Env = p.Dir, append(os.Environ(), "CRASH_OPERATION="+operation, fmt.Sprint("CRASH_STEP=", step))
	err = command.Run()
	Equal(p.T, command.ProcessState.ExitCode() == 3, false)
	return err != nil
}

// state is what a new session finds, but for the temporary file of a save and
// an empty folder for the journal.
func state(p *Project) string {
	leftovers, _ := filepath.Glob(p.Path(".tendon-*"))
	for _, name := range leftovers {
		Check(p.T, os.Remove(name))
	}
	s, err := resource.Open(p.Dir)
	Check(p.T, err)
	Check(p.T, s.Close())
	_ = os.Remove(p.Path(".tendon"))
	return p.Snapshot()
}

// atEveryStep disturbs an operation at its first step, then at its second, and
// so on until it gets through undisturbed.
func atEveryStep(t *testing.T, disturb func(p *Project, operation string, step int) bool) {
	for name, operation := range operations {
		t.Run(name, func(t *testing.T) {
			p := NewProject(t, army(operation.followers))
			old := state(p)
			Check(t, operation.run(p.Session))
			whole := state(p)
			p = NewProject(t, army(operation.followers))
			step := 1
			for ; disturb(p, name, step); step++ {
				switch got := state(p); got {
				case old:
				case whole:
					p = NewProject(t, army(operation.followers))
				default:
					t.Fatalf("after step %d the project is neither old nor new:\n%.1000s", step, got)
				}
			}
			Equal(t, state(p), whole)
			Equal(t, step > 4 && step > 5*(operation.followers-3), true)
		})
	}
}

func TestKillingTheProcessAtAnyStepLeavesAllOldOrAllNew(t *testing.T) { atEveryStep(t, crash) }

func TestAFullDiskAtAnyStepLeavesAllOldOrAllNew(t *testing.T) {
	for _, staysFull := range []bool{false, true} {
		atEveryStep(t, func(p *Project, operation string, step int) bool {
			before := p.Snapshot()
			s, err := resource.Open(p.Dir)
			Check(p.T, err)
			defer func() { Check(p.T, s.Close()) }()
			var steps atomic.Int64
			defer vfs.BeforeEachStep(func() error {
				if n := int(steps.Add(1)); n == step || n > step && staysFull {
					return syscall.ENOSPC
				}
				return nil
			})()
			err = operations[operation].run(s)
			Equal(p.T, err == nil || errors.Is(err, syscall.ENOSPC), true)
			if err != nil && !staysFull && operation != "save" {
				Equal(p.T, p.Snapshot(), before)
			}
			return int(steps.Load()) >= step
		})
	}
}

const midMove = 400 // some files are rewritten, and others are not

func TestRecoveryCanItselfBeKilled(t *testing.T) {
	p := NewProject(t, army(99))
	old := p.Snapshot()
	Equal(t, crash(p, "move", midMove), true)
	Equal(t, strings.Contains(p.Read("army/0.resource"), "chief"), true)
	kills := 0
	for crash(p, "open", 2+kills/4) {
		kills++
	}
	Equal(t, kills > 5, true)
	Equal(t, p.Snapshot(), old)
}

func TestRecoveryKeepsAnEditMadeAfterTheCrash(t *testing.T) {
	p := NewProject(t, army(99))
	Equal(t, crash(p, "move", midMove), true)
	p.Write("army/0.resource", "# mine")
	Equal(t, strings.Contains(state(p), "chief"), false)
	Equal(t, p.Read("army/0.resource"), "# mine")
}
