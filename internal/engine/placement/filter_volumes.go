package placement

import (
	corev1 "k8s.io/api/core/v1"
	"k8s.io/component-helpers/scheduling/corev1/nodeaffinity"

	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/rules"
	"github.com/willrun/willrun/internal/workload"
)

// volumeBinding mirrors checkBoundClaims, k8s.io/kubernetes@v1.36.3 pkg/scheduler/framework/plugins/volumebinding.
type volumeBinding struct{ sameInBestCase }

// boundVolume is a claim whose PersistentVolume only some nodes can reach.
type boundVolume struct {
	index    int
	claim    string
	written  *corev1.NodeSelector
	affinity *nodeaffinity.LazyErrorNodeSelector
}

func boundVolumes(ctx workload.Context, spec *corev1.PodSpec) (volumes []boundVolume) {
	for i := range spec.Volumes {
		source := spec.Volumes[i].PersistentVolumeClaim
		if source == nil {
			continue
		}
		claim, _ := cluster.Get[corev1.PersistentVolumeClaim](ctx.Cluster, ctx.Namespace, source.ClaimName)
		if claim == nil || claim.Spec.VolumeName == "" {
			continue
		}
		bound, _ := cluster.Get[corev1.PersistentVolume](ctx.Cluster, "", claim.Spec.VolumeName)
		if bound != nil && bound.Spec.NodeAffinity != nil && bound.Spec.NodeAffinity.Required != nil {
			selector := bound.Spec.NodeAffinity.Required
			volumes = append(volumes, boundVolume{i, claim.Name, selector, nodeaffinity.NewLazyErrorNodeSelector(selector)})
		}
	}
	return volumes
}

// unreachableVolume returns a volume that cannot be reached from a node, or nil.
func (g *podGroup) unreachableVolume(node *cluster.Node) *boundVolume {
	for i := range g.volumes {
		if reachable, _ := g.volumes[i].affinity.Match(node.Object); !reachable {
			return &g.volumes[i]
		}
	}
	return nil
}

func (volumeBinding) applies(_ *attempt, g *groupState) bool { return len(g.volumes) > 0 }

func (volumeBinding) capacity(a *attempt, g *groupState, node int32) (pods, unmet int) {
	return allOrNone(g.unreachableVolume(a.view.Nodes[node]) == nil)
}

func (volumeBinding) passed(*diagnosis, *step) string { return "can reach the volumes" }

func (volumeBinding) explainNever(p *rules.PodPass, d *diagnosis, s *step) *diag.Finding {
	volume := d.group.unreachableVolume(d.node(s.before[0]))
	return p.ReportAs(volumeOutOfReach, claimPath(volume.index),
		"the volume of claim %q is only on nodes with %s, and none of those can hold %s",
		volume.claim, selectorText(volume.written), d.subject()).
		Helpf("copy the data to a volume that the right nodes can reach")
}
