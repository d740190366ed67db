// Command demo runs a local control plane with Kueue, sample GPU nodes and willrun-manager, until it is interrupted.
package main

import (
	"context"
	_ "embed"
	"fmt"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/willrun/willrun/internal/testing/testbed"
)

//go:embed cluster.yaml
var cluster string

const tour = `
The cluster is up: two nodes of 8 H100s, one of 4 L4s, and a queue with more quota than that.
Pods get nodes, but run nothing.
In another terminal:

  export KUBECONFIG=%s

  # Ask whether a job would run.
  kubectl create --dry-run=server -f hack/demo/fits.yaml

  # This one takes both H100 nodes. A second is within quota, and is held until the first has gone.
  kubectl create -f hack/demo/fits.yaml
  kubectl create -f hack/demo/fits.yaml

  # No node can hold this one. kubectl warns, and the check rejects it after 10 seconds.
  kubectl create -f hack/demo/too-large.yaml

  kubectl get workloads
  kubectl events --for job/too-large
  go run ./cmd/willrun why job/too-large

The logs are in %s. Ctrl-C ends it all.
`

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := run(ctx)
	interrupted := ctx.Err() != nil
	stop()
	if err != nil && !interrupted {
		fmt.Fprintln(os.Stderr, "demo:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context) error {
	fmt.Println("Starting Kubernetes, Kueue and willrun-manager.")
	bed, err := testbed.Start(ctx, testbed.Options{Scheduler: true, Controllers: true, Kueue: true})
	if err != nil {
		return err
	}
	defer bed.Stop()
	manager, err := bed.InstallManager(ctx)
	if err != nil {
		return err
	}
	defer manager.Stop()
	for name, gpus := range map[string]int64{"h100-a": 8, "h100-b": 8, "l4-a": 4} {
		if err := bed.AddNode(ctx, name, gpus, map[string]string{"pool": name[:len(name)-2]}); err != nil {
			return err
		}
	}
	if err := bed.Apply(ctx, cluster); err != nil {
		return err
	}
	if _, err := manager.StartReplica(ctx); err != nil {
		return err
	}
	fmt.Printf(tour, bed.Kubeconfig, bed.Dir)
	for {
		select {
		case <-ctx.Done():
			return nil
		case <-time.After(time.Second):
			if err := bed.SyncPods(ctx); err != nil && ctx.Err() == nil {
				fmt.Fprintln(os.Stderr, "demo: standing in for the kubelets:", err)
			}
		}
	}
}
