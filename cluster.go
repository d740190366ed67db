package willrun

import (
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/willrun/willrun/api/v1alpha1"
	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/cluster/snapshot"
	"github.com/willrun/willrun/internal/engine"
	"github.com/willrun/willrun/internal/kinds"
	"github.com/willrun/willrun/internal/policy"
)

// Cluster is an immutable view of a cluster's nodes, pods, quotas and queues.
type Cluster struct {
	view *cluster.View
	// policy is the one that the cluster's manager follows, or nil.
	policy *v1alpha1.PolicySpec
}

func clusterOf(view *cluster.View) *Cluster {
	spec, _ := policy.OfCluster(view, engine.RuleNames())
	return &Cluster{view, spec}
}

// ReadCluster reads a file or a folder, as the command's --cluster flag does. Each overlay, such as the node pools
// that a cloud's tool has printed, is laid over what is before it.
func ReadCluster(path string, overlays ...string) (*Cluster, error) {
	view, err := snapshot.Read(append([]string{path}, overlays...)...)
	if err != nil {
		return nil, err
	}
	return clusterOf(view), nil
}

// NewCluster makes a view of objects, such as those of an informer cache. Give all objects of a kind or none:
// a kind with no object is not known, and rules that need it stay silent. The objects must not change afterwards.
func NewCluster(objects ...runtime.Object) (*Cluster, error) {
	store := cluster.NewStore()
	for _, object := range objects {
		source, err := read(object)
		if err != nil {
			return nil, err
		}
		if source.Value != nil {
			store.Put(source.Value)
			store.Cover(kinds.Of(source.Value), cluster.Coverage{All: true})
		}
	}
	return clusterOf(store.View()), nil
}
