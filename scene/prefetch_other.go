//go:build !amd64 && !arm64

package scene

func prefetch(*Node) {}
