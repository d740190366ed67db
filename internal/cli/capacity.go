package cli

import (
	"github.com/spf13/cobra"

	"github.com/willrun/willrun/api/v1alpha1"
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
what comes free in the next hours, and what autoscalers could add.
It reads the current kubeconfig context, or the file of --cluster, and changes nothing.`,
		Example: `  willrun capacity
  willrun capacity -n ml
  willrun capacity --cluster cluster.json -o json`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			policy, err := loadPolicy(policyPath)
			if err != nil {
				return err
			}
			view, namespace, err := flags.view(cmd, func(namespace string) (live.Scope, error) {
				return live.Scope{Namespaces: []string{namespace}}, nil
			})
			if err != nil {
				return err
			}
			spec := v1alpha1.ReviewSpec{Command: v1alpha1.ReviewCapacity, Output: string(output), Policy: policy}
			if answered, err := flags.manager.relay(spec, view, streams.Out); answered {
				return err
			}
			answer := capacity.Ask(capacity.Question{
				Cluster: view, Policy: choosePolicy(cmd, policy, view),
				Namespace: flags.namespace, ReadJobs: flags.jobReader(cmd, namespace),
			})
			return printAs(output, streams.Out, &answer, answer.Text)
		},
	}
	flags.bind(cmd)
	flags.bindAsk(cmd)
	output.bind(cmd)
	bindPolicy(cmd, &policyPath)
	cmd.Flags().Lookup("namespace").Usage = "show the queues that this namespace's jobs can name, with their GPU types"
	return cmd
}
