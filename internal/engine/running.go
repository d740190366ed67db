package engine

import (
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/engine/placement"
)

// runningPods returns those of a workload's own pods that have a node.
func (c *check) runningPods() (running []*cluster.Pod) {
	own := placement.OwnPods(&c.pass)
	if own == nil || c.request.NoBoundPods {
		return nil
	}
	for pod := range c.pass.Cluster.Unrecorded().Pods() {
		if !pod.Terminating && own(pod.Pod) {
			running = append(running, pod.Pod)
		}
	}
	return running
}

// keep leaves on their nodes the running pods that are as the plan would make them, and places only the rest.
// An update is judged with all its pods placed anew, but it moves none of those. It returns the other running pods.
func (plan *Plan) keep(running []*cluster.Pod) (others []*cluster.Pod) {
	if len(running) == 0 {
		return nil
	}
	plan.Pods, others = slices.Clone(plan.Pods), slices.Clone(running)
	for _, set := range plan.pass.Workload.Sets {
		at := slices.IndexFunc(plan.Pods, func(a placement.Assignment) bool { return a.Set.Name == set.Name })
		if at < 0 {
			continue
		}
		first, placed := plan.Pods[at], plan.placed(set.Name)
		var alike, unlike []*cluster.Pod
		isAlike := plan.isLike(first)
		for _, pod := range others {
			if len(alike) < placed && isAlike(pod) {
				alike = append(alike, pod)
			} else {
				unlike = append(unlike, pod)
			}
		}
		// A new pod may have been given the very device of a running one, and a later replica's is released already.
		takesDevices := first.Devices != nil || first.Shares != nil
		if takesDevices && (len(alike) < placed || plan.pass.Workload.Owns == nil) {
			continue
		}
		plan.replace(set.Name, alike)
		others = unlike
	}
	if len(plan.kept) > 0 {
		plan.Pods = slices.DeleteFunc(plan.Pods, func(a placement.Assignment) bool { return a.Count == 0 })
		if len(plan.Pods) == 0 {
			plan.Victims, plan.NewNodes = nil, nil
		}
	}
	return others
}

// isLike returns the test for a running pod that an assignment stands for.
func (plan *Plan) isLike(assignment placement.Assignment) func(*cluster.Pod) bool {
	view, w, selector := plan.pass.Cluster, plan.pass.Workload, cluster.SelectorOf(&assignment.Pod.Spec)
	// A job's template cannot change, so other requests are what a webhook has added.
	unchanged := w.Finishes && len(w.Sets) == 1
	return func(pod *cluster.Pod) bool {
		node, _ := view.Position(pod.NodeName)
		return (unchanged || slices.Equal(pod.Requests, assignment.Set.Requests)) && selector.Matches(view.Nodes[node])
	}
}

// replace takes one pod out of a set's assignments for each running one. It takes it from that pod's own node
// where it can, so that no node gets more pods than it has now, or than were placed on it.
func (plan *Plan) replace(set string, running []*cluster.Pod) {
	onNode, left := map[string]int{}, len(running)
	for _, pod := range running {
		onNode[pod.NodeName]++
		plan.kept = append(plan.kept, keptPod{pod, set})
	}
	for _, anywhere := range []bool{false, true} {
		for i := range plan.Pods {
			a := &plan.Pods[i]
			if a.Set.Name != set {
				continue
			}
			taken := min(a.Count, left)
			if !anywhere {
				taken = min(taken, onNode[a.Node.Name()])
				onNode[a.Node.Name()] -= taken
			}
			if a.Count, left = a.Count-taken, left-taken; a.Volumes != nil {
				a.Volumes = a.Volumes[taken:]
			}
		}
	}
}

// keptPod is a running pod that stands for one of a set.
type keptPod struct {
	*cluster.Pod
	set string
}

// keptPods returns the running pods as the plan's own, so that a later plan's preemption of them is followed.
func (plan *Plan) keptPods() (pods []*cluster.Pod) {
	_, isPod := plan.pass.Object.(*corev1.Pod)
	for _, kept := range plan.kept {
		pod := *kept.Pod
		if pod.Planned = true; !isPod {
			pod.OwnerKind, pod.OwnerName = plan.pass.Kind.Kind, plan.name
		}
		if plan.Quota != nil && plan.Quota.Adopt != nil {
			plan.Quota.Adopt(&pod)
		}
		pods = append(pods, &pod)
	}
	return pods
}
