package kueuequota

import (
	"fmt"
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/component-helpers/scheduling/corev1/nodeaffinity"
	api "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/workload"
)

// flavor is a ResourceFlavor with the levels of its Topology, if it has one.
type flavor struct {
	*api.ResourceFlavor
	levels []string
	// covers are the resources of its group in the workload's queue.
	covers []corev1.ResourceName
}

// flavorOf returns nil when the flavor or its Topology cannot be found.
func flavorOf(view *cluster.View, name api.ResourceFlavorReference) *flavor {
	object, _ := cluster.Get[api.ResourceFlavor](view, "", string(name))
	if object == nil {
		return nil
	}
	f := &flavor{ResourceFlavor: object}
	if name := object.Spec.TopologyName; name != nil {
		topology, _ := cluster.Get[api.Topology](view, "", string(*name))
		if topology == nil {
			return nil
		}
		for _, level := range topology.Spec.Levels {
			f.levels = append(f.levels, level.NodeLabel)
		}
	}
	return f
}

func (f *flavor) reference() api.ResourceFlavorReference { return api.ResourceFlavorReference(f.Name) }

// mismatch is why a flavor does not suit a pod set, whatever its quota.
type mismatch struct {
	// inPod is the part of the pod that is at odds with the flavor, and restsOn the premise that it stays so.
	inPod   string
	restsOn diag.Premise
	// why is formatted only when it is shown.
	why func() string
}

// mismatch returns nil when a flavor of the queue suits the set.
// Mirrors checkFlavorForPodSets, sigs.k8s.io/kueue@v0.19.2 pkg/scheduler/flavorassigner.
func (w *pendingWorkload) mismatch(f *flavor, set *podSet) *mismatch {
	// A flavor that only counts the pods needs no topology.
	requested := set.each.Any(func(name corev1.ResourceName) bool { return slices.Contains(f.covers, name) })
	if m := f.topologyMismatch(set, w.onlyTopology); m != nil && (requested || f.hasTopology()) {
		return m
	}
	tolerations := slices.Concat(set.spec.Tolerations, f.Spec.Tolerations)
	if taint := cluster.Untolerated(f.Spec.NodeTaints, tolerations); taint != nil {
		return &mismatch{"spec.tolerations", diag.Tolerations, func() string {
			return "has the taint " + taint.ToString() + ", which the pods do not tolerate"
		}}
	}
	for _, key := range slices.Sorted(maps.Keys(set.spec.NodeSelector)) {
		if has, ok := f.Spec.NodeLabels[key]; ok && has != set.spec.NodeSelector[key] {
			return &mismatch{"spec.nodeSelector[" + key + "]", diag.NodeSelectors, func() string {
				return fmt.Sprintf("is for nodes with %s=%s, and the pods select %s", key, has, set.spec.NodeSelector[key])
			}}
		}
	}
	if !f.meets(cluster.RequiredNodeAffinity(set.spec)) {
		return &mismatch{"spec.affinity.nodeAffinity", diag.NodeSelectors, func() string {
			return fmt.Sprintf("is for nodes with %s, which the pods' node affinity rules out", labels.Set(f.Spec.NodeLabels))
		}}
	}
	return nil
}

func (f *flavor) hasTopology() bool { return len(f.levels) > 0 }

// topologyMismatch takes every set to ask for a topology in a queue whose flavors all have one.
func (f *flavor) topologyMismatch(set *podSet, onlyTopology bool) *mismatch {
	mode := set.topologyMode()
	switch {
	case mode == "" && f.hasTopology() && !onlyTopology:
		return &mismatch{inPod: "metadata", why: func() string { return "has a topology, and the pods ask for none" }}
	case mode == "":
		return nil
	case !f.hasTopology():
		return &mismatch{inPod: workload.AnnotationPath(mode).String(), why: func() string {
			return "has no topology, and the pods ask for one"
		}}
	}
	return f.levelMismatch(set)
}

// meets tests a node affinity as Kueue's flavorSelector does: on those keys alone that the flavor has.
func (f *flavor) meets(affinity *corev1.NodeSelector) bool {
	if affinity == nil || len(affinity.NodeSelectorTerms) == 0 {
		return true
	}
	var narrowed corev1.NodeSelector
	for _, term := range affinity.NodeSelectorTerms {
		expressions := slices.DeleteFunc(slices.Clone(term.MatchExpressions), func(e corev1.NodeSelectorRequirement) bool {
			_, has := f.Spec.NodeLabels[e.Key]
			return !has
		})
		if len(expressions) == 0 {
			return true
		}
		onFlavorKeys := corev1.NodeSelectorTerm{MatchExpressions: expressions}
		narrowed.NodeSelectorTerms = append(narrowed.NodeSelectorTerms, onFlavorKeys)
	}
	node := &corev1.Node{ObjectMeta: metav1.ObjectMeta{Labels: f.Spec.NodeLabels}}
	matches, _ := nodeaffinity.NewLazyErrorNodeSelector(&narrowed).Match(node)
	return matches
}
