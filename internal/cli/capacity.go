package cli

import (
	"github.com/spf13/cobra"

	"github.com/willrun/willrun/internal/cli/capacity"
	"github.com/willrun/willrun/internal/cluster/live"
)

func newCapacity(streams Streams) *cobra.Command {
	flags := clusterFlags{needed: true}
	var output textOrJSON
	var policyPath string
	cmd := &cobra.Command{
		Use:   "capacity",
		Short: "Show the free GPUs of each pool and queue, and the largest pod and gang that would start now",
		Long: `Capacity shows what is used, free and unavailable in each pool of GPU nodes and in each Kueue ClusterQueue,
and what autoscalers could add.
It reads the current kubeconfig context, or the file of --cluster, and changes nothing.`,
		Example: `  willrun capacity
  willrun capacity --cluster snapshot.yaml -o json`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			policy, err := loadPolicy(policyPath)
			if err != nil {
				return err
			}
			view, _, err := flags.view(cmd, func(namespace string) (live.Scope, error) {
				return live.Scope{Namespaces: []string{namespace}}, nil
			})
			if err != nil {
				return err
			}
			answer := capacity.Of(view, choosePolicy(cmd, policy, view))
			return printAs(output, streams.Out, &answer, answer.Text)
		},
	}
	flags.bind(cmd)
	output.bind(cmd)
	bindPolicy(cmd, &policyPath)
	// Nodes and ClusterQueues have none. It is still taken, as people's aliases for kubectl add it.
	cobra.CheckErr(cmd.Flags().MarkHidden("namespace"))
	return cmd
}
