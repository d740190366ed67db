package cli

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/willrun/willrun/internal/cli/impact"
	"github.com/willrun/willrun/internal/cli/why"
	"github.com/willrun/willrun/internal/cluster/live"
	"github.com/willrun/willrun/internal/manifest"
)

type impactFlags struct {
	clusterFlags
	files, drain, remove, add []string
	policy                    string
	output                    textOrJSON
}

func newImpact(streams Streams) *cobra.Command {
	flags := impactFlags{clusterFlags: clusterFlags{needed: true}}
	cmd := &cobra.Command{
		Use:   "impact [PATH|-]...",
		Short: "List the running and pending workloads whose verdict a change to the cluster would alter",
		Long: `Impact judges the cluster's workloads before and after a change: the objects in PATH, such as a quota,
a flavor or a Policy, and the nodes that the flags name. NODES is a node, a pool or a label selector.
It reads the current kubeconfig context, or the file of --cluster, and changes nothing.

The exit status is 1 when a workload becomes never or invalid, and 2 when there is no answer.`,
		Example: `  willrun impact queues.yaml
  willrun impact --drain gpu-7 --cluster cluster.json
  willrun impact --remove-nodes pool=a100 --add-nodes h100=4 -o json`,
		RunE: func(cmd *cobra.Command, args []string) error { return flags.run(cmd, args, streams) },
	}
	flags.bind(cmd)
	flags.output.bind(cmd)
	bindPolicy(cmd, &flags.policy)
	cmd.Flags().StringSliceVarP(&flags.files, "filename", "f", nil, "the same as PATH, as in kubectl")
	cmd.Flags().StringArrayVar(&flags.drain, "drain", nil, "cordon these `NODES` and evict their pods")
	cmd.Flags().StringArrayVar(&flags.remove, "remove-nodes", nil, "take these `NODES` away for good")
	cmd.Flags().StringArrayVar(&flags.add, "add-nodes", nil, "add nodes like the first of some, as `NODES=COUNT`")
	return cmd
}

func (f *impactFlags) run(cmd *cobra.Command, args []string, streams Streams) (err error) {
	q := impact.Question{Nodes: impact.Nodes{Drain: f.drain, Remove: f.remove, Add: map[string]int{}}}
	for _, text := range f.add {
		at := strings.LastIndex(text, "=")
		count, err := strconv.Atoi(text[at+1:])
		if at < 1 || err != nil {
			return fmt.Errorf("--add-nodes takes NODES=COUNT, as in h100=4, not %q", text)
		}
		q.Add[text[:at]] += count
	}
	if paths := slices.Concat(f.files, args); len(paths) > 0 {
		if q.Objects, err = manifest.Open(paths, streams.In, manifest.Options{}); err != nil {
			return err
		}
	}
	if q.Policy, err = loadPolicy(f.policy); err != nil {
		return err
	}
	q.Cluster, q.Namespace, err = f.view(cmd, func(string) (live.Scope, error) {
		return live.Scope{Also: why.Kinds()}, nil
	})
	if err != nil {
		return err
	}
	q.Policy = choosePolicy(cmd, q.Policy, q.Cluster)
	answer, err := impact.Ask(q)
	if err != nil {
		return err
	}
	if err := printAs(f.output, streams.Out, &answer, answer.Text); err != nil || !answer.Breaks() {
		return err
	}
	return errFailed
}
