package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"tendon": main}) }

// hasDisplay answers the scripts' only condition of their own, [display].
func hasDisplay(string) (bool, error) { return os.Getenv("DISPLAY") != "", nil }

func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{Dir: "testdata", Condition: hasDisplay, Setup: func(env *testscript.Env) error {
		checkout, err := filepath.Abs("../..")
		if err != nil {
			return err
		}
		env.Setenv("CHECKOUT", checkout)
		for _, name := range []string{"DISPLAY", "XAUTHORITY"} {
			env.Setenv(name, os.Getenv(name))
		}
		names := []string{"GOCACHE", "GOMODCACHE", "GOFLAGS", "GOPROXY"} // scripts that build a game use the caller's
		values, err := exec.Command("go", append([]string{"env"}, names...)...).Output()
		for i, value := range strings.SplitN(string(values), "\n", len(names)) {
			env.Setenv(names[i], strings.TrimSpace(value))
		}
		env.Setenv("HOME", filepath.Join(env.WorkDir, ".home"))
		return err
	}})
}
