package placement

import (
	"slices"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/willrun/willrun/internal/apis/dynamo"
	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/kinds"
	"github.com/willrun/willrun/internal/rules"
	"github.com/willrun/willrun/internal/workload"
)

// awaitsNeighbour reports whether the request lacks only pods to be near, and such pods are on their way.
func (p *problem) awaitsNeighbour() bool {
	if !p.needsNeighbours() {
		return false
	}
	without := *p
	without.shapes = nil
	for _, s := range p.shapes {
		alone := *s
		if p.AssumeRecovery || slices.ContainsFunc(p.Cluster.Unbound, p.isNeighbour) || p.amongInputs(s) {
			alone.needs = nil
		}
		without.shapes = append(without.shapes, &alone)
	}
	return without.fitsEver(p.Cluster) != no
}

// expectedPods are the pod sets of all checked objects.
type expectedPods []*workload.PodSet

// amongInputs reports whether another pod set of the checked objects makes the pods that a shape must be near.
func (p *problem) amongInputs(s *shape) bool {
	if len(s.needs) == 0 {
		return false
	}
	selected := func(set *workload.PodSet) bool {
		return p.selectsAll(s.needs, set.Pod.Namespace, labels.Set(set.Pod.Labels))
	}
	if selected(s.Set) {
		// Pods that need their own like are already placed as the first of them.
		return false
	}
	return slices.ContainsFunc(cluster.Derived(p.Cluster, func(view *cluster.View) (sets expectedPods) {
		for _, kind := range kinds.All() {
			if !kind.Is(kinds.Workload) {
				continue
			}
			for _, object := range view.Inputs(kind) {
				if w := workload.From(object, workload.Context{Namespace: object.GetNamespace(), Cluster: view, Policy: p.Policy}); w != nil {
					sets = append(sets, w.Sets...)
				}
			}
		}
		return sets
	}), selected)
}

// claimIsExpected reports whether a controller creates a claim: Dynamo's for the graph itself, or that of any StatefulSet.
func claimIsExpected(p *rules.Pass, name string) bool {
	if graph, ok := p.Object.(*dynamo.AlphaGraph); ok {
		if slices.ContainsFunc(graph.Spec.PVCs, func(claim dynamo.PVC) bool { return claim.Create && claim.Name == name }) {
			return true
		}
	}
	stem := strings.TrimRight(name, "0123456789")
	for set := range cluster.List[appsv1.StatefulSet](p.Cluster, p.Namespace) {
		for _, claim := range set.Spec.VolumeClaimTemplates {
			if stem == claim.Name+"-"+set.Name+"-" {
				return true
			}
		}
	}
	return false
}
