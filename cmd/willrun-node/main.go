//go:build linux && cgo

// Command willrun-node tests and watches the NVIDIA GPUs of the machine that it runs on.
package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"

	"github.com/willrun/willrun/internal/gpu"
	"github.com/willrun/willrun/internal/nodecli"
	"github.com/willrun/willrun/internal/nodevalidate"
)

func main() {
	ctx, _ := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	os.Exit(nodecli.Run(ctx, os.Args, nodecli.System{
		Out: os.Stdout, Err: os.Stderr, LookupEnv: os.LookupEnv,
		Root: "/", Machine: gpu.Local, Exec: nodevalidate.Exec,
	}))
}
