package kaiquota

import (
	"strings"

	corev1 "k8s.io/api/core/v1"
	schedulingv1 "k8s.io/api/scheduling/v1"

	api "github.com/willrun/willrun/internal/apis/kai"
	"github.com/willrun/willrun/internal/apis/nvidia"
	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/engine/queue/gang"
	"github.com/willrun/willrun/internal/engine/queue/quota"
	"github.com/willrun/willrun/internal/kinds"
)

// doubtSettings is for settings that exist and could not be read. Those that a file leaves out are taken as shipped.
func (j *job) doubtSettings() {
	for _, kind := range []*kinds.Kind{kinds.For[api.Config](), kinds.For[api.SchedulingShard]()} {
		if view := j.pass.Cluster; view.Hidden(kind, "") {
			j.pass.Assume(diag.Assumption{
				Reason: "KAI's " + kind.Resource + " are not known", Help: view.Coverage(kind).ListError,
				Weakens: diag.Starts | diag.KnownQuota,
			})
		}
	}
}

// doubt adds what is not modelled, where it could change the outcome of an attempt.
func (j *job) doubt(a *attempt) {
	view := j.pass.Cluster
	emptied := usage{Emptied: true}
	safeAtAnyPriority := a.verdict() == diag.Runs && a.relief == "" && j.shortageIn(&j.usage, a.need, true) == nil
	if !safeAtAnyPriority {
		cluster.RequireKnown[schedulingv1.PriorityClass](view, "")
		if j.doubtPriority != "" {
			j.assume(diag.Starts|diag.KnownQuota, "%s", j.doubtPriority)
		}
	}
	if a.shortage != nil && a.shortage.nonPreemptible && j.preemptibility == api.SemiPreemptible &&
		j.MinMember > 0 && gang.Total(a.counts) > int64(j.MinMember) {
		j.assume(diag.Starts|diag.KnownQuota, "it needs more pods than KAI's minimum, and only those count against the quota")
	}
	bounded := j.shortageOf(&emptied, resources{quota.Unlimited, quota.Unlimited, quota.Unlimited}) != nil
	if j.snapshot.unexplained && (bounded || a.verdict() != diag.Runs) {
		cluster.RequireKnown[api.PodGroup](view, "")
	}
	for _, demand := range j.Demands {
		if len(demand.Pod.Spec.ResourceClaims) > 0 && j.shortageOf(&emptied, resources{gpu: quota.Unlimited}) != nil {
			j.assume(diag.Starts, "what GPUs in device claims count in KAI's queues is not modelled")
		}
	}
	j.doubtGPUMemory(a)
	if a.verdict() == diag.Runs {
		j.doubtNodes(a)
		j.doubtEvictionInDomain(a)
	}
	if a.mayStart != "" {
		j.assume(diag.StartsLater, "%s", a.mayStart)
	}
}

// doubtNodes adds what is not modelled of the nodes that the pods get.
func (j *job) doubtNodes(a *attempt) {
	for _, assignment := range a.placed.Assignments {
		node, set := assignment.Node, assignment.Set
		if (set.Shares != nil || set.Requests.Of(nvidia.GPU) > 0) && node.Allocatable.Any(isMIG) {
			j.assume(diag.Starts, "KAI may keep node %s, which has MIG devices, for pods that ask for those", node.Name())
		}
	}
}

// doubtGPUMemory is for pods that count more on a smaller GPU. KAI takes a node for each in turn, if the queues have
// room for it there, and so the first may leave too little for the last. A single pod needs just one such node.
func (j *job) doubtGPUMemory(a *attempt) {
	most, runs := a.need, a.verdict() == diag.Runs
	for i, demand := range j.Demands {
		shares := demand.Set.Shares
		if shares == nil || shares.Requests[0].Memory == 0 {
			continue
		}
		size := smallestGPU(j.pass.Cluster, shares.Requests[0].Memory)
		if assigned := a.placed.Assignments; runs && gang.Total(a.counts) == 1 && len(assigned) > 0 {
			size = gpuOf(assigned[0].Node).Memory
		}
		most = most.plus(each(demand.Set, size).minus(each(demand.Set, largestGPU(j.pass.Cluster))), a.counts[i])
	}
	if most == a.need || !runs && a.verdict() != diag.Waits {
		return
	}
	if s := j.shortageOf(a.usage, most); s != nil && (runs || s.forGood) {
		j.assume(diag.Starts, "its GPU memory stays within the queue's bounds only on the largest GPUs")
	}
}

func isMIG(name corev1.ResourceName) bool { return strings.HasPrefix(string(name), nvidia.MIGPrefix) }
