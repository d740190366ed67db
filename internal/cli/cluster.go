package cli

import (
	"github.com/spf13/cobra"

	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/snapshot"
)

// clusterFlags choose the cluster and the namespace that a command looks at.
type clusterFlags struct {
	path      string
	namespace string
}

func (f *clusterFlags) bind(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.path, "cluster", "", "file or folder that describes the cluster: a snapshot, or the output of kubectl get -o yaml")
	cmd.Flags().StringVarP(&f.namespace, "namespace", "n", "", "namespace of objects that name none")
}

// view returns the cluster, in which nothing is known when none was chosen.
func (f *clusterFlags) view() (*cluster.View, error) {
	if f.path == "" {
		return cluster.None(), nil
	}
	return snapshot.Read(f.path)
}
