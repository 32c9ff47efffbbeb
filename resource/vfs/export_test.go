package vfs

// BeforeEachStep makes hook run before every change to the disk, until restore.
func BeforeEachStep(hook func() error) (restore func()) {
	old := beforeStep
	beforeStep = hook
	return func() { beforeStep = old }
}
