package placement

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/engine/admit"
	"github.com/willrun/willrun/internal/kinds"
	"github.com/willrun/willrun/internal/workload"
)

// awaitsAffinityTarget reports whether the request lacks only the pods that its pod affinity selects,
// and such pods are on their way.
func (p *problem) awaitsAffinityTarget() bool {
	if !p.hasPodAffinity() {
		return false
	}
	anyMayCome := p.request.AssumeRecovery || !cluster.Known[corev1.Pod](p.Cluster, "")
	without := *p
	without.groups = nil
	for _, g := range p.groups {
		alone := *g
		if anyMayCome || slices.ContainsFunc(p.Cluster.Unbound, p.isAffinityTarget) || p.targetAmongInputs(g) {
			alone.affinityTerms = nil
		}
		without.groups = append(without.groups, &alone)
	}
	if without.fitsEver(p.Cluster) == no {
		return false
	}
	if !cluster.Known[corev1.Pod](p.Cluster, "") {
		p.assume(diag.Starts, "its pod affinity asks for other pods, and the cluster's pods are not known")
	}
	return true
}

// expectedPods are the pod sets of all checked objects.
type expectedPods []*workload.PodSet

// targetAmongInputs reports whether another pod set of the checked objects makes the pods that a group has affinity to.
func (p *problem) targetAmongInputs(g *podGroup) bool {
	selected := func(set *workload.PodSet) bool {
		return p.selectsAll(g.affinityTerms, set.Pod.Namespace, labels.Set(set.Pod.Labels))
	}
	// Pods with affinity to their own kind are already placed as the first of them.
	if len(g.affinityTerms) == 0 || selected(g.Set) {
		return false
	}
	return slices.ContainsFunc(cluster.DerivedFromSetup(p.Cluster, p.listExpectedPods), selected)
}

func (p *problem) listExpectedPods(view *cluster.View) (sets expectedPods) {
	for _, kind := range kinds.All() {
		if !kind.Is(kinds.Workload) {
			continue
		}
		for _, object := range view.Inputs(kind) {
			ctx := workload.Context{Namespace: object.GetNamespace(), Cluster: view.Unrecorded(), Policy: p.Policy}
			if w := admit.Pods(object, ctx); w != nil {
				sets = append(sets, w.Sets...)
			}
		}
	}
	return sets
}

// AffinityTargets returns the running pods of which one must stay for a set's pods to start.
// It returns none where others may do as well: pods that are on their way, or the workload's own.
func AffinityTargets(ctx workload.Context, w *workload.Workload, set *workload.PodSet) (targets []*cluster.Pod) {
	p, g := &problem{Context: ctx}, &podGroup{Demand: Demand{Set: set, Pod: set.Pod}}
	p.compilePodTerms(g)
	p.groups = []*podGroup{g}
	isOwn := func(own *workload.PodSet) bool {
		return p.selectsAll(g.affinityTerms, own.Pod.Namespace, labels.Set(own.Pod.Labels))
	}
	if !p.hasPodAffinity() || len(p.assumptions) > 0 || !cluster.Known[corev1.Pod](p.Cluster, "") ||
		slices.ContainsFunc(w.Sets, isOwn) || slices.ContainsFunc(p.Cluster.Unbound, p.isAffinityTarget) ||
		p.targetAmongInputs(g) {
		return nil
	}
	for pod := range p.Cluster.Selected(&g.affinityTerms[0]) {
		if p.isAffinityTarget(pod.Pod) {
			targets = append(targets, pod.Pod)
		}
	}
	return targets
}
