// Command willrun tells whether a GPU or batch workload will run on a Kubernetes cluster, before it is queued.
package main

import (
	"os"
	"runtime"
	"runtime/debug"
	"time"

	"github.com/willrun/willrun/internal/cli"
)

func main() {
	// Tuning stops the world, which a check of one file would notice and gain nothing from.
	if os.Getenv("GOGC") == "" {
		time.AfterFunc(10*time.Millisecond, tuneCollector)
	}
	os.Exit(cli.Run(os.Args, cli.Streams{In: os.Stdin, Out: os.Stdout, Err: os.Stderr}))
}

// ballast is never written or read, so it takes no memory, but the collector counts it as live.
var ballast []byte

// tuneCollector lets garbage grow to 24 MB plus half of what is live:
// few collections while the heap is small, and little waste once it holds a large cluster.
func tuneCollector() {
	ballast = make([]byte, 48<<20)
	runtime.KeepAlive(ballast)
	debug.SetGCPercent(50)
}
