package placement

import (
	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/diag"
)

// assumeVirtualNodesTake doubts a device on a virtual kubelet. Its allocatable is a quota, and its provider starts a
// machine for each pod, in sizes that the cluster does not show.
func (p *problem) assumeVirtualNodesTake(assignments []Assignment) {
	for _, assignment := range assignments {
		if assignment.Node.Label("type") == "virtual-kubelet" && assignment.Set.Requests.Any(cluster.IsExtended) {
			p.assume(diag.Starts, "the provider of the virtual node "+assignment.Node.Name()+
				" decides which devices one pod can have")
			return
		}
	}
}
