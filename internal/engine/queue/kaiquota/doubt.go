package kaiquota

import (
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	schedulingv1 "k8s.io/api/scheduling/v1"

	api "github.com/willrun/willrun/internal/apis/kai"
	"github.com/willrun/willrun/internal/apis/nvidia"
	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/engine/placement"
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
	var placed resources
	for _, assignment := range a.placed.Assignments {
		node, set := assignment.Node, assignment.Set
		if set.Shares != nil {
			placed = placed.plus(each(set, gpuOf(node).Memory), int32(assignment.Count))
		}
		if (set.Shares != nil || set.Requests.Of(nvidia.GPU) > 0) && node.Allocatable.Any(isMIG) {
			j.assume(diag.Starts, "KAI may keep node %s, which has MIG devices, for pods that ask for those", node.Name())
		}
	}
	if a.relief == "" && placed[gpu] > a.need[gpu] && j.asksForMemory() && j.shortageOf(&j.usage, placed) != nil {
		j.assume(diag.StartsNow, "its GPU memory stays within the queue's bounds only on the largest GPUs")
	}
}

func isMIG(name corev1.ResourceName) bool { return strings.HasPrefix(string(name), nvidia.MIGPrefix) }

func (j *job) asksForMemory() bool {
	return slices.ContainsFunc(j.Demands, func(d placement.Demand) bool {
		return d.Set.Shares != nil && d.Set.Shares.Requests[0].Memory > 0
	})
}
