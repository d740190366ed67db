package cli

import (
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/willrun/willrun/internal/cli/safefile"
	"github.com/willrun/willrun/internal/cluster/live"
	"github.com/willrun/willrun/internal/cluster/snapshot"
)

type snapshotFlags struct {
	kubectl           live.Flags
	namespace, output string
}

func newSnapshot(streams Streams) *cobra.Command {
	var flags snapshotFlags
	cmd := &cobra.Command{
		Use:   "snapshot [FILE]",
		Short: "Save what a check needs of a cluster, without its secrets",
		Long: `Snapshot saves the nodes, pods, queues and limits of the current kubeconfig context, for --cluster.
It holds no values of Secrets or env variables, no commands, and of ConfigMaps only the settings of schedulers
and autoscalers.
FILE is replaced only once the snapshot is whole. Without one, the snapshot goes to standard output.`,
		Example: `  willrun snapshot cluster.json
  willrun snapshot -n ml for-ml.json   for that team: no names of other teams' workloads
  willrun snapshot cluster.yaml        easier to edit, and several times slower to read`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error { return flags.run(cmd, strings.Join(args, ""), streams) },
	}
	flags.kubectl.Bind(cmd.Flags())
	cmd.Flags().StringVarP(&flags.namespace, "namespace", "n", "",
		"make it for this namespace's team: the workloads of others lose their names")
	cmd.Flags().StringVarP(&flags.output, "output", "o", "",
		"`format`: yaml or json (default json for a FILE that ends in .json, else yaml)")
	completeWith(cmd, "output", "yaml", "json")
	return cmd
}

func (f *snapshotFlags) run(cmd *cobra.Command, path string, streams Streams) error {
	if f.output != "" && f.output != "yaml" && f.output != "json" {
		return fmt.Errorf("--output takes yaml or json, not %q; "+
			"a file is named without a flag, as in: willrun snapshot cluster.json", f.output)
	}
	if f.namespace == "" && cmd.Flags().Changed("namespace") {
		// A script's unset variable must not hand every name to one team.
		return errors.New("--namespace is empty: name the team's namespace, or leave the flag out")
	}
	if err := checkNamespace(f.namespace); err != nil {
		return err
	}
	client, err := live.Connect(cmd.Context(), f.kubectl)
	if err != nil {
		return err
	}
	writer := snapshot.NewWriter(time.Now(), f.namespace)
	scope := live.Scope{Whole: true}
	if f.namespace != "" {
		scope.Namespaces = []string{f.namespace}
	}
	if err := readLive(cmd, client, scope, writer); err != nil {
		return err
	}
	for _, refusal := range live.JoinRefusals(writer.Refusals()) {
		tell(streams.Err, "not in the snapshot: %s", refusal)
	}
	asJSON := f.output == "json" || f.output == "" && strings.EqualFold(filepath.Ext(path), ".json")
	encode := func(out io.Writer) error { return writer.Encode(out, asJSON) }
	if path == "" || path == "-" {
		return encode(streams.Out)
	}
	return safefile.Replace(path, 0o600, encode)
}
