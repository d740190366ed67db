package autoscaler

import (
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/kinds"
)

// clusterAutoscaler looks for signs of a cluster-autoscaler. Its node groups are not read.
type clusterAutoscaler struct{}

func (clusterAutoscaler) Growth(view *cluster.View) cluster.Growth {
	// Gardener runs the cluster-autoscaler itself, and for its own pools alone.
	if len(view.Domains(cluster.GardenerPoolLabel).Values) > 0 {
		return cluster.Growth{}
	}
	return cluster.Growth{Assumptions: signsOfClusterAutoscaler(view)}
}

func signsOfClusterAutoscaler(view *cluster.View) []diag.Assumption {
	statuses, presence := view.ConfigMapsNamed(cluster.AutoscalerStatus)
	if len(statuses) > 0 {
		return unknownPools("the ConfigMap %s/%s shows a cluster autoscaler", statuses[0].Namespace, statuses[0].Name)
	}
	for pod := range view.Pods() {
		// It can be told to write no status.
		if strings.Contains(pod.Name, "cluster-autoscaler") && !strings.Contains(pod.Name, "operator") {
			return unknownPools("a running pod shows a cluster autoscaler")
		}
	}
	switch {
	case view.Provider != "" && (presence == cluster.NotKnown || !karpenterKnown(view)):
		return unknownPools("the nodes show %s, whose node pools may scale up", view.Provider)
	case presence == cluster.NotKnown && view.Hidden(kinds.For[corev1.ConfigMap](), ""):
		return unknownPools("the ConfigMap %s, which would show a cluster autoscaler, could not be read in every namespace",
			cluster.AutoscalerStatus)
	}
	return nil
}
