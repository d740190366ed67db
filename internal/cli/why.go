package cli

import (
	"errors"
	"strings"

	"github.com/spf13/cobra"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/willrun/willrun/api/v1alpha1"
	"github.com/willrun/willrun/internal/cli/why"
	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/cluster/live"
	"github.com/willrun/willrun/internal/kinds"
)

type whyFlags struct {
	clusterFlags
	everywhere bool
	policy     string
	output     textOrJSON
}

func newWhy(streams Streams) *cobra.Command {
	flags := whyFlags{clusterFlags: clusterFlags{needed: true}}
	cmd := &cobra.Command{
		Use:   "why [KIND/NAME]",
		Short: "Say why a workload in the cluster does not run, or why it died",
		Long: `Why follows a job through its Kueue Workload to its pods, and says what holds it back
and whether that will pass, or what has killed it.
With no name, it lists all that is pending in the namespace, the hopeless first.

It reads the current kubeconfig context, or the file of --cluster, and changes nothing.
The exit status is 1 when a workload has failed or will not start unless someone acts, and 2 when there is no answer.`,
		Example: `  willrun why job/train -n ml
  willrun why -A
  willrun why rayjob/tune --cluster cluster.json -o json`,
		Args: cobra.MaximumNArgs(2), ValidArgsFunction: completeWorkloads,
		RunE: func(cmd *cobra.Command, args []string) error { return flags.run(cmd, args, streams) },
	}
	flags.bind(cmd)
	flags.bindAsk(cmd)
	flags.output.bind(cmd)
	cmd.Flags().Lookup("namespace").Usage = `namespace to look in (default the context's, or "default")`
	cmd.Flags().BoolVarP(&flags.everywhere, "all-namespaces", "A", false, "look in every namespace")
	bindPolicy(cmd, &flags.policy)
	return cmd
}

func (f *whyFlags) run(cmd *cobra.Command, args []string, streams Streams) (err error) {
	var q why.Question
	if len(args) > 0 {
		q.Target, err = why.ParseTarget(args)
		if err != nil {
			return err
		}
	}
	q.Policy, err = loadPolicy(f.policy)
	if err != nil {
		return err
	}
	f.ask = f.ask && !f.everywhere
	q.Cluster, q.Namespace, err = f.view(cmd, func(namespace string) (live.Scope, error) {
		scope := live.Scope{Also: append(why.Kinds(), kinds.For[corev1.Event]()), FailedPods: true}
		if !f.everywhere {
			// Lists leave out the pods that have succeeded.
			scope.Namespaces, scope.Stored = []string{namespace}, []live.Ref{{Kind: kinds.For[corev1.Pod](),
				Namespace: namespace, Name: q.Target.Name}}
		}
		return scope, nil
	})
	if err != nil {
		return err
	}
	if answered, err := f.manager.relay(v1alpha1.ReviewSpec{
		Command: v1alpha1.ReviewWhy, Target: strings.Join(args, "/"), Output: string(f.output), Policy: q.Policy,
	}, q.Cluster, streams.Out); answered {
		return err
	}
	q.Live, q.Policy = f.client != nil || reviewOf(cmd) != nil, choosePolicy(cmd, q.Policy, q.Cluster)
	if view := q.Cluster; !q.Live && view.CloudPools.Provider != "" && len(view.Nodes)+len(view.Unbound) == 0 &&
		!cluster.Known[batchv1.Job](view, q.Namespace) {
		return errors.New("node pools alone show no workload: add --live, or a snapshot with another --cluster")
	}
	if f.everywhere {
		q.Namespace = ""
	} else {
		q.ReadJobs = f.jobReader(cmd, q.Namespace)
	}
	answer, err := why.Ask(q)
	if err != nil {
		return err
	}
	text := func() string { return answer.Text(q.Target.Name == "") }
	if err := printAs(f.output, streams.Out, &answer, text); err != nil || !answer.Hopeless() {
		return err
	}
	return errFailed
}
