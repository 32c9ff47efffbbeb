package resource

import (
	"context"
	"slices"
)

// Preload loads files on all cores, and returns their resources in the order of
// the paths. Hold on to them, because the cache does not. A file that fails
// leaves a nil and its faults in the error. If ctx ends, Preload stops after the
// files under way and returns its error.
func (s *Session) Preload(ctx context.Context, paths []string, progress ...Progress) ([]Resource, error) {
	loaded, faults := make([]Resource, len(paths)), make([]Errors, len(paths))
	err := inParallel(ctx, len(paths), progressOf(progress), func(i int) {
		var err error
		loaded[i], err = Load[Resource](s, paths[i])
		faults[i] = faultsOf(err)
	})
	if err != nil {
		return loaded, err
	}
	return loaded, slices.Concat(faults...).sorted()
}
