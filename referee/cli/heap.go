package cli

import "runtime"

// padHeap makes the collector run as if 32 MiB more were live, until release is
// called. Games make garbage fast on a small heap, which would otherwise be
// collected hundreds of times a second. The padding itself is never touched.
func padHeap() (release func()) {
	padding := make([]byte, 32<<20)
	return func() { runtime.KeepAlive(padding) }
}
