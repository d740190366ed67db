package engine

import (
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/workload"
)

// findOtherObstacles adds what would still keep a workload from starting with its first obstacle out of the way.
// A stage stops at its first, and the author would otherwise learn of one a run.
// unpredicted is c before its prediction.
func (c *check) findOtherObstacles(unpredicted *check) {
	const maxRounds = 8
	view, w, latest := c.pass.Cluster, unpredicted.pass.Workload, c
	for range maxRounds {
		w = w.Clone()
		removed := false
		for _, finding := range latest.provedNever() {
			removed = removeObstacle(w, finding.Path) || removed
		}
		if !removed {
			return
		}
		latest = unpredicted.fork(view)
		latest.pass.Workload = w
		latest.run((*check).predict)
		for _, finding := range latest.provedNever() {
			samePlace := func(f diag.Finding) bool { return f.Verdict >= diag.Unknown && f.Path == finding.Path }
			if !slices.ContainsFunc(c.pass.Findings(), samePlace) {
				// Its evidence is of a pod that the author did not write.
				finding.Notes = nil
				if w.QueueMode != unpredicted.pass.Workload.QueueMode {
					weaken(&finding, &diag.Assumption{Reason: "the queue may have other nodes added for it"}, c.pass.Policy)
				}
				c.pass.Keep(&finding)
			}
		}
	}
}

// provedNever returns the findings that are proof of a never.
func (c *check) provedNever() []diag.Finding {
	assumptions := c.assumptions()
	return slices.DeleteFunc(c.pass.Findings(), func(f diag.Finding) bool {
		return f.Verdict != diag.Never || doubtAbout(&f, assumptions) != nil
	})
}

// removeObstacle relaxes what is written at a path, and reports whether it knew how. It only ever lets more nodes suit.
func removeObstacle(w *workload.Workload, path string) (removed bool) {
	leavesQueue := w.QueuePath != nil && w.QueuePath.String() == path && w.QueueMode != workload.NotQueued
	if leavesQueue {
		w.QueueMode, removed = workload.NotQueued, true
	}
	for _, set := range w.Sets {
		removed = relaxPods(set, path, leavesQueue) || removed
		// For a gang scheduler, fewer pods are one more obstacle.
		if set.CountPath != nil && set.CountPath.String() == path && set.Count > 1 && w.Scheduler == "" {
			set.Count, set.Needed, set.Queued, set.MinQueued = 1, min(set.Needed, 1), min(set.Queued, 1), 0
			removed = true
		}
	}
	return removed
}

// relaxPods is removeObstacle for what a set's pods ask of nodes.
// Those that leave their queue tolerate all, as a queue may add tolerations.
func relaxPods(set *workload.PodSet, path string, leavesQueue bool) (removed bool) {
	relax := func(change func(*corev1.PodSpec)) {
		removed = true
		for _, pod := range []**corev1.Pod{&set.Pod, &set.Unmutated} {
			if *pod != nil {
				*pod = (*pod).DeepCopy()
				change(&(*pod).Spec)
			}
		}
		set.Requests = cluster.Requests(set.Pod)
	}
	at := func(inPod string) bool { return !set.Added(inPod) && diag.Below(path, set.Locate(inPod)) }
	for _, key := range slices.Collect(maps.Keys(set.Pod.Spec.NodeSelector)) {
		if at("spec.nodeSelector[" + key + "]") {
			relax(func(spec *corev1.PodSpec) { delete(spec.NodeSelector, key) })
		}
	}
	for _, asked := range set.Requests {
		if at(set.RequestPath(asked.Name).String()) && strings.HasSuffix(path, "["+string(asked.Name)+"]") {
			relax(func(spec *corev1.PodSpec) { lowerRequest(spec, asked) })
		}
	}
	switch spec := &set.Pod.Spec; {
	case at("spec.affinity.nodeAffinity") && cluster.RequiredNodeAffinity(spec) != nil:
		relax(func(spec *corev1.PodSpec) { spec.Affinity.NodeAffinity = nil })
	case (leavesQueue || at("spec.tolerations")) && !slices.Contains(spec.Tolerations, tolerateAll):
		relax(func(spec *corev1.PodSpec) { spec.Tolerations = append(spec.Tolerations, tolerateAll) })
	}
	return removed
}

var tolerateAll = corev1.Toleration{Operator: corev1.TolerationOpExists}

// lowerRequest takes a request away. Of several devices one stays, so that only the nodes with such devices count.
func lowerRequest(spec *corev1.PodSpec, asked cluster.Amount) {
	lists := []*corev1.ResourceRequirements{new(ptr.Deref(spec.Resources, corev1.ResourceRequirements{}))}
	for container := range workload.Containers(spec) {
		lists = append(lists, &container.Resources)
	}
	for _, resources := range lists {
		delete(resources.Requests, asked.Name)
		delete(resources.Limits, asked.Name)
	}
	if cluster.IsExtended(asked.Name) && asked.Value > 1 {
		first := &spec.Containers[0].Resources
		one := corev1.ResourceList{asked.Name: cluster.Amount{Name: asked.Name, Value: 1}.Quantity()}
		first.Requests = cluster.WithDefaults(first.Requests, one)
	}
}
