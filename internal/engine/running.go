package engine

import (
	"reflect"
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
		// A new pod may have been given the very device of a running one.
		if len(alike) < placed && (first.Devices != nil || first.Shares != nil) {
			continue
		}
		plan.replace(set.Name, alike)
		others = unlike
	}
	if len(plan.kept) > 0 {
		plan.dropUnusedNodes()
	}
	return others
}

// dropUnusedNodes takes back what the plan would do to nodes on which it no longer places a pod.
func (plan *Plan) dropUnusedNodes() {
	plan.Pods = slices.DeleteFunc(plan.Pods, func(a placement.Assignment) bool { return a.Count == 0 })
	used := map[string]bool{}
	for _, assignment := range plan.Pods {
		used[assignment.Node.Name()] = true
	}
	plan.NewNodes = slices.DeleteFunc(slices.Clone(plan.NewNodes), func(n *cluster.Node) bool { return !used[n.Name()] })
	// Another scheduler also evicts for quota, and whole gangs.
	if plan.pass.Workload.Scheduler == "" || len(plan.Pods) == 0 {
		plan.Victims = slices.DeleteFunc(slices.Clone(plan.Victims), func(p *cluster.Pod) bool { return !used[p.NodeName] })
	}
}

// isLike returns the test for a running pod that an assignment stands for.
func (plan *Plan) isLike(assignment placement.Assignment) func(*cluster.Pod) bool {
	view, w, selector := plan.pass.Cluster, plan.pass.Workload, cluster.SelectorOf(&assignment.Pod.Spec)
	made := cluster.NewPod(assignment.Pod)
	if assignment.Shares != nil {
		made.PodExtras = new(*made.PodExtras)
		made.GPUShares = assignment.Shares[0]
	}
	isAlike := func(pod *cluster.Pod) bool {
		if _, isPod := plan.pass.Object.(*corev1.Pod); isPod || w.Finishes {
			// A job's template cannot change, so other requests are what a webhook has added.
			return len(w.Sets) == 1 || slices.Equal(pod.Requests, made.Requests)
		}
		// A pod does not show how many devices its claims ask for.
		return assignment.Devices == nil && takesTheSame(pod, made)
	}
	return func(pod *cluster.Pod) bool {
		node, _ := view.Position(pod.NodeName)
		return isAlike(pod) && selector.Matches(view.Nodes[node])
	}
}

// takesTheSame reports whether two pods leave the same to other pods of their node.
func takesTheSame(a, b *cluster.Pod) bool {
	sameSize := func(a, b cluster.GPUShare) bool { return a.ShareSize == b.ShareSize }
	return slices.Equal(a.Requests, b.Requests) && a.Priority == b.Priority && slices.Equal(a.HostPorts, b.HostPorts) &&
		slices.EqualFunc(a.GPUShares, b.GPUShares, sameSize) && reflect.DeepEqual(a.AntiAffinity, b.AntiAffinity)
}

// replace takes one pod out of a set's assignments for each running one. It takes it from that pod's own node
// where it can, so that no node gets more pods than it has now, or than were placed on it.
// Next come the nodes that cost a victim or are yet to be added.
func (plan *Plan) replace(set string, running []*cluster.Pod) {
	onNode, left := map[string]int{}, len(running)
	for _, pod := range running {
		onNode[pod.NodeName]++
		plan.kept = append(plan.kept, keptPod{pod, set})
	}
	costly := map[string]int{}
	for _, victim := range plan.Victims {
		costly[victim.NodeName] = left
	}
	for _, node := range plan.NewNodes {
		costly[node.Name()] = left
	}
	for _, limits := range []map[string]int{onNode, costly, nil} {
		for i := range plan.Pods {
			a := &plan.Pods[i]
			if a.Set.Name != set {
				continue
			}
			taken := min(a.Count, left)
			if limits != nil {
				taken = min(taken, limits[a.Node.Name()])
				limits[a.Node.Name()] -= taken
			}
			if a.Count, left = a.Count-taken, left-taken; a.Volumes != nil {
				a.Volumes = a.Volumes[taken:]
			}
		}
	}
}

// restate corrects a result's note on where the pods go, if a plan keeps any of the cluster's own. It may be nil.
func (plan *Plan) restate(result *Result) {
	if plan != nil && slices.ContainsFunc(plan.kept, func(pod keptPod) bool { return !pod.Planned }) {
		rest := placement.Result{Assignments: plan.Pods, Victims: plan.Victims}
		placement.RestateFit(plan.pass, result.Findings, len(plan.kept), rest)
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
		plan.adopt(&pod)
		pods = append(pods, &pod)
	}
	return pods
}
