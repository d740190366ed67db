package engine

import (
	"slices"
	"strconv"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/cluster/dra"
	"github.com/willrun/willrun/internal/engine/placement"
	"github.com/willrun/willrun/internal/engine/queue"
	"github.com/willrun/willrun/internal/engine/resourcequota"
	"github.com/willrun/willrun/internal/rules"
)

// Plan is what starting a workload would change in the cluster.
type Plan struct {
	// Pods is one way to place them. It is empty when they have to wait for room.
	Pods []placement.Assignment
	// Victims are the pods that the scheduler would preempt.
	Victims []*cluster.Pod
	// NewNodes are those that an autoscaler would add.
	NewNodes []*cluster.Node
	// Quota is nil unless a queue manages the workload.
	Quota *queue.Reservation

	pass *rules.Pass
	// name is that of the pods' owner.
	name string
	// unplaced is set when the pods that have no node are to count against ResourceQuotas too.
	unplaced bool
	// kept are the workload's running pods that stay where they are, and are not among Pods.
	kept []keptPod
}

func (c *check) newPlan(placed *placement.Result) *Plan {
	return &Plan{
		Pods: placed.Assignments, Victims: placed.Victims, NewNodes: placed.NewNodes, Quota: c.decision.Reservation,
		pass: &c.pass, name: c.plannedName,
	}
}

// plan returns nil unless the workload was placed, or given quota.
func (c *check) plan() *Plan {
	placed := c.decision.Placement
	if placed == nil || len(placed.Assignments) == 0 && c.decision.Reservation == nil {
		return nil
	}
	return c.newPlan(placed)
}

// Changes returns the plan as a list for View.Apply, on the view that it was made for.
func (plan *Plan) Changes() (changes []cluster.Change) {
	if plan.Quota != nil {
		changes = plan.Quota.Changes()
	}
	if len(plan.Pods)+len(plan.kept) == 0 && !plan.unplaced {
		return changes
	}
	if own := placement.OwnPods(plan.pass); own != nil {
		changes = append(changes, cluster.RemovePods(own))
	}
	quotas := resourcequota.NewCounter(plan.pass)
	for _, pod := range plan.keptPods() {
		quotas.Keep(pod)
		changes = append(changes, cluster.AddPod(pod))
	}
	for _, victim := range plan.Victims {
		changes = append(changes, cluster.RemovePod(victim))
	}
	changes = append(changes, dra.Release(plan.pass.Cluster, changes)...)
	if len(plan.NewNodes) > 0 {
		changes = append(changes, cluster.AddNodes(cluster.NotReady(plan.NewNodes)...))
	}
	pods, claims := plan.newPods(quotas)
	for _, pod := range pods {
		changes = append(changes, cluster.AddPod(pod))
	}
	if plan.unplaced && len(quotas) > 0 {
		for _, set := range plan.pass.Workload.Sets {
			quotas.Create(cluster.NewPod(set.Pod), max(int(set.Count)-plan.placed(set.Name), 0))
		}
	}
	return slices.Concat(changes, plan.openGPUs(), claims.Changes(), quotas.Changes(claims.Generated))
}

// openGPUs adds a pod for each whole GPU that the plan cuts into shares, which keeps it from pods that need it whole.
func (plan *Plan) openGPUs() (changes []cluster.Change) {
	for _, assignment := range plan.Pods {
		for _, id := range assignment.OpenedGPUs {
			changes = append(changes, cluster.AddPod(&cluster.Pod{
				Name: assignment.Node.Name() + "-" + id, NodeName: assignment.Node.Name(),
				Priority:  ptr.Deref(assignment.Pod.Spec.Priority, 0),
				Requests:  cluster.Amounts{{Name: assignment.Set.Shares.Whole, Value: 1}},
				PodExtras: &cluster.PodExtras{GPUShares: []cluster.GPUShare{{GPU: id}}},
			}))
		}
	}
	return changes
}

// adopt marks a pod as one that runs on the plan's quota, where its queue tells pods so.
func (plan *Plan) adopt(pod *cluster.Pod) {
	if plan.Quota != nil && plan.Quota.Adopt != nil {
		plan.Quota.Adopt(pod)
	}
}

// placed returns how many pods of a set have nodes.
func (plan *Plan) placed(set string) (pods int) {
	for _, assignment := range plan.Pods {
		if assignment.Set.Name == set {
			pods += assignment.Count
		}
	}
	for _, pod := range plan.kept {
		if pod.set == set {
			pods++
		}
	}
	return pods
}

// newPods returns each placed pod that the namespace's quotas admit as a view keeps it, and their claims.
func (plan *Plan) newPods(quotas resourcequota.Counter) (pods []*cluster.Pod, claims dra.Reservations) {
	p := plan.pass
	var like *cluster.Pod
	for at, assignment := range plan.Pods {
		if at == 0 || assignment.Pod != plan.Pods[at-1].Pod {
			bound := *assignment.Pod
			bound.Spec.NodeName, bound.Status = assignment.Node.Name(), corev1.PodStatus{}
			like = cluster.NewPod(&bound)
			like.Planned = true
		}
		for i := range quotas.Create(like, assignment.Count) {
			pod := *like
			if assignment.Volumes != nil {
				pod.PodExtras = new(*pod.PodExtras)
				pod.PlannedVolumes = assignment.Volumes[i]
			}
			if assignment.Shares != nil {
				pod.PodExtras = new(*pod.PodExtras)
				pod.GPUShares = assignment.Shares[i]
			}
			pod.Name, pod.NodeName = plan.name, assignment.Node.Name()
			if _, isPod := p.Object.(*corev1.Pod); !isPod || len(plan.kept)+len(pods) > 0 {
				pod.Name += "-" + strconv.Itoa(len(plan.kept)+len(pods))
				pod.OwnerKind, pod.OwnerName = p.Kind.Kind, plan.name
			}
			plan.adopt(&pod)
			pods = append(pods, &pod)
			if assignment.Devices != nil {
				claims.Reserve(&pod, assignment.Devices[i])
			}
		}
	}
	return pods, claims
}
