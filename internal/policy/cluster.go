package policy

import (
	"github.com/willrun/willrun/api/v1alpha1"
	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/kinds"
)

// ClusterName is the name of the one Policy in a cluster that is followed.
const ClusterName = "default"

// OfCluster returns the spec that a cluster's manager follows, or nil. While the Policy has a mistake, that is the
// last good one in its status. The result is shared: do not change it.
func OfCluster(view *cluster.View, ruleNames []string) (spec *v1alpha1.PolicySpec, hasMistakes bool) {
	stored, ok := view.Stored(kinds.For[v1alpha1.Policy](), "", ClusterName).(*v1alpha1.Policy)
	if !ok {
		return nil, false
	}
	if len(Validate(&stored.Spec, ruleNames)) > 0 {
		return stored.Status.LastGood, true
	}
	return &stored.Spec, false
}
