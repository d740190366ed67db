// Package cli is the willrun command: it gathers input, calls the engine and prints. A file holds one subcommand.
package cli

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/willrun/willrun/internal/buildinfo"
	"github.com/willrun/willrun/internal/diag"
)

// Streams are the command's standard input, output and error.
type Streams struct {
	In       io.Reader
	Out, Err io.Writer
}

// errFailed ends a command that worked, and has printed why the answer is no. The exit status is 1.
var errFailed = errors.New("failed")

// Run runs a command line, whose first word is the program, and returns the exit status.
func Run(args []string, streams Streams) int {
	root := newRoot(streams)
	if strings.HasPrefix(filepath.Base(args[0]), "kubectl-") {
		root.Annotations = map[string]string{cobra.CommandDisplayNameAnnotation: "kubectl willrun"}
	}
	root.SetArgs(args[1:])
	switch err := root.Execute(); {
	case err == nil:
		return 0
	case errors.Is(err, errFailed):
		return 1
	default:
		// An error of several lines keeps them, indented so that none can pass for a line of a report.
		for i, line := range strings.Split(errorText(err), "\n") {
			prefix := "willrun: "
			if i > 0 {
				prefix = "       | "
			}
			fmt.Fprintln(streams.Err, prefix+diag.Printable(strings.ReplaceAll(line, "\t", "  ")))
		}
		return 2
	}
}

// errorText names no system call where a path is not there.
func errorText(err error) string {
	text := strings.TrimSpace(err.Error())
	if problem, ok := errors.AsType[*fs.PathError](err); ok && problem.Op == "stat" {
		return strings.Replace(text, problem.Error(), fmt.Sprintf("cannot read %s: %v", problem.Path, problem.Err), 1)
	}
	return text
}

func newRoot(streams Streams) *cobra.Command {
	root := &cobra.Command{
		Use:   "willrun",
		Short: "Tell whether a GPU or batch workload will run on a Kubernetes cluster, before it is queued",
		Example: `  willrun check train.yaml --live                  will it run on the current cluster?
  willrun check train.yaml --cluster cluster.json  the same, against a saved cluster
  willrun check manifests/                         would the API server take these?`,
		SilenceErrors: true, SilenceUsage: true, Version: buildinfo.Version(),
	}
	root.SetIn(streams.In)
	root.SetOut(streams.Out)
	root.SetErr(streams.Err)
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w (see %s --help)", err, cmd.CommandPath())
	})
	root.AddCommand(
		newCheck(streams),
		newFix(streams),
		newWhy(streams),
		newCapacity(streams),
		newFit(streams),
		newImpact(streams),
		newSnapshot(streams),
		newRender(streams),
		newRules(streams),
		newVersion(streams),
	)
	addCompletions(root)
	return root
}
