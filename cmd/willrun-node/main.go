//go:build linux && cgo

// Command willrun-node tests and watches the NVIDIA GPUs of the machine that it runs on.
package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"

	"github.com/willrun/willrun/internal/node"
	"github.com/willrun/willrun/internal/node/driver"
	"github.com/willrun/willrun/internal/node/validate"
)

func main() {
	ctx, _ := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	os.Exit(node.Run(ctx, os.Args, node.System{
		Out: os.Stdout, Err: os.Stderr, LookupEnv: os.LookupEnv,
		Root: "/", Machine: driver.Local, Exec: validate.Exec,
	}))
}
