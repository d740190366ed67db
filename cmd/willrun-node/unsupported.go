//go:build !linux || !cgo

// Command willrun-node tests and watches NVIDIA GPUs. This build of it cannot.
package main

import (
	"fmt"
	"os"
)

func main() {
	fmt.Fprintln(os.Stderr, "willrun-node: this build cannot load NVIDIA's libraries: "+
		"build it for Linux, with a C compiler and CGO_ENABLED=1")
	const couldNotTest = 3
	os.Exit(couldNotTest)
}
