//go:build linux

package node

import (
	"context"
	"errors"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/spf13/cobra"

	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/node/driver"
	"github.com/willrun/willrun/internal/node/monitor"
	"github.com/willrun/willrun/validator"
)

type monitorFlags struct {
	monitor.Monitor
	watcher                    monitor.Watcher
	host                       driver.Host
	kubeconfig, metricsAddress string
}

func newMonitor(system System) *cobra.Command {
	var f monitorFlags
	cmd := &cobra.Command{
		Use:   "monitor",
		Short: "Keep this Node's GPUHealthy condition, label, Events and metrics",
		Long:  "Monitor watches what the driver reports of all of the node's GPUs. It puts no load on them.",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			variables := map[string]string{"node-name": "NODE_NAME", "kubeconfig": "KUBECONFIG"}
			if err := system.fromEnv(cmd.Flags(), func(flag string) string { return variables[flag] }); err != nil {
				return err
			}
			return f.run(cmd.Context(), system)
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&f.NodeName, "node-name", "", "this Node's name (default $NODE_NAME)")
	flags.StringVar(&f.kubeconfig, "kubeconfig", "", "kubeconfig file (default $KUBECONFIG, or the pod's account)")
	flags.DurationVar(&f.Interval, "interval", 30*time.Second, "time between readings")
	flags.DurationVar(&f.watcher.DriverDeadline, "driver-deadline", 20*time.Minute,
		"how long the driver may be absent, or a validation fail, before that is a fault")
	flags.StringVar(&f.StartupTaint, "startup-taint", "", "key of a taint to remove once the GPUs are healthy")
	flags.StringVar(&f.host.Mount, "host-mount", "/", "where the host's root is mounted")
	flags.StringSliceVar(&f.host.DriverDirs, "driver-dirs",
		[]string{validator.DefaultDriverDir, "/home/kubernetes/bin/nvidia"},
		"folders of the host, beside its root, that may hold the driver")
	flags.StringVar(&f.metricsAddress, "metrics-address", "", "address on which to serve /metrics, such as :9465")
	bindTimeout(flags, &f.watcher.Timeout)
	bindJudging(flags, &f.watcher.Judge.ExpectGPUs, &f.watcher.Judge.Xids)
	return cmd
}

func (f *monitorFlags) run(ctx context.Context, system System) (err error) {
	switch {
	case f.NodeName == "":
		return errors.New("set --node-name or NODE_NAME")
	case f.Interval <= 0 || f.Interval > cluster.GPUHealthLifetime/3:
		return errors.New("--interval must be above 0 and at most 5m, or results would go stale")
	case f.watcher.Timeout <= 0 || f.watcher.DriverDeadline <= 0:
		return errors.New("--timeout and --driver-deadline must be above 0")
	}
	if f.Client, err = connect(f.kubeconfig, 0); err != nil {
		return err
	}
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	registry := prometheus.NewRegistry()
	if f.metricsAddress != "" {
		if registry, err = serveMetrics(ctx, f.metricsAddress); err != nil {
			return failure(err)
		}
	}
	f.host.Root = system.Root
	f.watcher.Machine = system.Machine(f.host)
	f.watcher.Judge.Host = f.host
	f.watcher.Judge.WholeNode = true
	f.Watcher = &f.watcher
	f.Metrics = monitor.NewMetrics(registry)
	f.Log = system.log()
	return failure(f.Run(ctx))
}
