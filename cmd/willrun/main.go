// Command willrun tells whether a GPU or batch workload will run on a Kubernetes cluster, before it is queued.
package main

import (
	"os"

	"github.com/willrun/willrun/internal/cli"
	_ "github.com/willrun/willrun/internal/cli/gctuning"
)

func main() {
	os.Exit(cli.Run(os.Args, cli.Streams{In: os.Stdin, Out: os.Stdout, Err: os.Stderr}))
}
