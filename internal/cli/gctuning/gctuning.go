// Package gctuning sets the garbage collector for the command, unless GOGC does.
// It is a package of its own so that it starts before the libraries, whose start alone would cause a collection.
package gctuning

import (
	"os"
	"runtime"
	"runtime/debug"
)

// ballast is never written or read, so it takes no memory, but the collector counts it as live.
var ballast []byte

func init() {
	if os.Getenv("GOGC") != "" {
		return
	}
	// The first collection then comes at 16 MB, which a check of a few files never reaches.
	debug.SetGCPercent(400)
	// After it, garbage may grow to 16 MB plus half of what is live:
	// few collections while the heap is small, and little waste once it holds a large cluster.
	runtime.AddCleanup(new(*int), func(struct{}) {
		ballast = make([]byte, 32<<20)
		runtime.KeepAlive(ballast)
		debug.SetGCPercent(50)
	}, struct{}{})
}
