//go:build linux

// Package node is the willrun-node command. A file holds one subcommand.
package node

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promhttp"
	"github.com/spf13/cobra"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/tools/clientcmd"

	"github.com/willrun/willrun/internal/buildinfo"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/node/driver"
	"github.com/willrun/willrun/internal/node/validate"
	"github.com/willrun/willrun/validator"
)

// System is all that the command reaches beyond itself.
type System struct {
	Out, Err  io.Writer
	LookupEnv func(string) (string, bool)
	// Root is the folder that holds /sys, /proc and /dev.
	Root    string
	Machine func(driver.Host) driver.Machine
	Exec    func(context.Context, validate.Command) (string, error)
}

// The exit statuses.
const (
	exitFailed    = 1
	exitWrongCall = 2
	exitUntested  = 3
)

// exit ends the command with a status. Any other error is a wrong call.
type exit struct {
	status int
	// cause is nil when it has been printed.
	cause error
}

func (e *exit) Error() string { return fmt.Sprint(e.cause) }

// failure returns the exit for an error that came after the call was understood.
func failure(err error) error {
	if err == nil {
		return nil
	}
	return &exit{exitFailed, err}
}

// Run runs a command line, whose first word is the program, and returns the exit status.
// Under the name nvidia-validator, the program is "willrun-node validate".
func Run(ctx context.Context, args []string, system System) int {
	root := &cobra.Command{
		Use: "willrun-node", Short: "Test and watch the NVIDIA GPUs of this machine",
		Version:       buildinfo.Version(),
		SilenceErrors: true, SilenceUsage: true, CompletionOptions: cobra.CompletionOptions{HiddenDefaultCmd: true},
	}
	root.AddCommand(newCheck(system), newMonitor(system), newRead(system), newValidate(system))
	root.SetOut(system.Out)
	root.SetErr(system.Err)
	if filepath.Base(args[0]) == validator.Program && !slices.Contains(args, "--version") {
		args = slices.Insert(slices.Clone(args), 1, "validate")
	}
	root.SetArgs(args[1:])

	cmd, err := root.ExecuteContextC(ctx)
	if err == nil {
		return 0
	}
	ending, understood := errors.AsType[*exit](err)
	if !understood {
		ending = &exit{exitWrongCall, fmt.Errorf("%w (see %s --help)", err, cmd.CommandPath())}
	}
	if ending.cause != nil {
		fmt.Fprintln(system.Err, "willrun-node:", diag.Printable(ending.cause.Error()))
	}
	return ending.status
}

func (s System) log() *slog.Logger { return slog.New(slog.NewTextHandler(s.Err, nil)) }

// writeTerminationMessage writes for the kubelet the line that kubectl describe shows.
// Outside a pod there is no such file.
func writeTerminationMessage(path, message string) {
	if file, err := os.OpenFile(path, os.O_WRONLY|os.O_TRUNC, 0); err == nil {
		fmt.Fprintf(file, "%.1000s\n", message)
		file.Close()
	}
}

// connect returns a client for a kubeconfig file or, with none, for the pod's own account. A timeout cuts
// watches short too.
func connect(kubeconfig string, timeout time.Duration) (kubernetes.Interface, error) {
	rules := &clientcmd.ClientConfigLoadingRules{Precedence: filepath.SplitList(kubeconfig)}
	config, err := clientcmd.NewNonInteractiveDeferredLoadingClientConfig(rules, &clientcmd.ConfigOverrides{}).
		ClientConfig()
	if err != nil {
		return nil, fmt.Errorf("reaching the API server needs a pod's account or --kubeconfig: %w", err)
	}
	config.Timeout = timeout
	return kubernetes.NewForConfig(config)
}

// serveMetrics serves a new registry beside the routes, until the context ends.
func serveMetrics(ctx context.Context, address string, routes *http.ServeMux) (*prometheus.Registry, error) {
	listener, err := net.Listen("tcp", address)
	if err != nil {
		return nil, err
	}
	registry := prometheus.NewRegistry()
	routes.Handle("GET /metrics", promhttp.HandlerFor(registry, promhttp.HandlerOpts{}))
	server := &http.Server{Handler: routes, ReadHeaderTimeout: 10 * time.Second}
	go func() { _ = server.Serve(listener) }()
	context.AfterFunc(ctx, func() { server.Close() })
	return registry, nil
}
