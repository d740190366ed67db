package kueuequota

import (
	"fmt"
	"sort"

	api "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/engine/placement"
)

// reportAdmitted says on what terms Kueue would admit the workload now, and what the nodes make of that.
func (p *prediction) reportAdmitted(now *assignment, onNodes placement.Result) {
	what, how := "it", ""
	for i, set := range p.sets {
		if now.counts[i] < set.Queued {
			what = fmt.Sprintf("%d of its %s", now.counts[i], diag.Count(set.Queued, set.role()+"pod"))
		}
	}
	if now.height > 0 {
		how += ", borrowing from cohort " + string(p.queue.Spec.CohortName)
	}
	if len(now.victims) > 0 {
		how += ", by preempting " + p.workloadNames(now.victims)
	}
	finding := p.report(admitted, "ClusterQueue %s admits %s now%s%s", p.queue.Name, what, onFlavors(now), how)
	finding.Preempts = len(now.victims) > 0
	p.noteAssumedResources(finding)
	p.noteAssumedStrategies(finding, now)
	checks := p.checksOn(now)
	if len(checks.others) > 0 {
		p.assume(diag.Starts, "it must also pass the admission check %s", diag.List(checks.others))
	}
	p.reportNodesOrCheck(now, onNodes, checks)
	if onNodes.Outcome == placement.Fits && !checks.mayAddNodes() && len(p.own) == 0 {
		p.reportFewerReplicas()
	} else if len(now.victims) > 0 && onNodes.Outcome == placement.WaitsForCapacity {
		p.report(placement.PreemptsAndWaits, "Kueue would preempt %s for its quota, and its pods would then wait for nodes",
			p.workloadNames(now.victims))
	}
}

func (p *prediction) reportNodesOrCheck(now *assignment, onNodes placement.Result, checks admissionChecks) {
	p.assumeConfigKnown(checks.request)
	switch {
	case checks.multiKueue != "":
		p.assume(diag.Starts, "the MultiKueue check %s sends it to another cluster, whose queues and nodes decide",
			checks.multiKueue)
	case len(checks.unknown) > 0:
		p.assume(diag.Starts, "it needs the admission check %s, and the cluster's AdmissionChecks are not known",
			diag.List(checks.unknown))
	case !p.nodesDecide(checks, onNodes) &&
		(onNodes.Outcome != placement.Fits || checks.request.startsNewNodes(now)):
		p.reportProvisioning(checks.request, onNodes)
	default:
		p.reportOnNodes(now, onNodes)
	}
}

// reportFewerReplicas warns of a server whose pods are queued one by one, when only some of them would start.
func (p *prediction) reportFewerReplicas() {
	if len(p.sets) != 1 || p.sets[0].Queued != 1 || p.sets[0].Count <= 1 || p.sets[0].CountPath == nil {
		return
	}
	set, usage := p.sets[0], p.currentUsage()
	started, left := 0, set.Count
	// Each round fills one choice of flavors.
	for range len(p.flavors) + 1 {
		batch := p.largestBatch(usage, left)
		if batch == nil {
			break
		}
		if batch.mode != fits {
			return // How far preemption would go, pod by pod, is not followed.
		}
		usage.Add(p.queue.node, batch.usage, 1)
		demand := p.demandOn(0, batch)
		demand.TopologyKey, demand.ParentKeys = "", nil
		started += placement.MaxPlaceable(p.Context, p.request([]placement.Demand{demand}, nil), false)[0]
		left -= batch.counts[0]
	}
	if started < int(set.Count) {
		p.pass.ReportAs(fewerAdmitted, set.CountPath, "only %d of the %s get both quota and a node now",
			started, diag.Count(set.Count, "pod"))
	}
}

// largestBatch returns the assignment of the most pods, up to limit, that get quota in one choice of flavors, or nil.
func (p *prediction) largestBatch(usage *usageOverlay, limit int32) (batch *assignment) {
	sort.Search(int(limit), func(n int) bool {
		result := p.assignFlavors(usage, []int32{int32(n) + 1}, nil)
		if result.mode > inUse {
			batch = result
		}
		return result.mode <= inUse
	})
	return batch
}

// workloadNames names Workloads by their jobs, or only counts those that the reader may not see.
func (p *prediction) workloadNames(workloads []*admittedWorkload) string {
	var names []string
	for _, w := range workloads {
		if !p.pass.Private || w.Namespace == p.Namespace {
			names = append(names, jobName(w.Workload))
		}
	}
	text := diag.ListVisible(names, len(workloads), "workload")
	if len(names) > 0 && len(workloads) > 1 {
		text += fmt.Sprintf(" (%d workloads)", len(workloads))
	}
	return text
}

func jobName(w *api.Workload) string {
	if len(w.OwnerReferences) == 1 {
		return w.OwnerReferences[0].Kind + " " + w.Namespace + "/" + w.OwnerReferences[0].Name
	}
	return "Workload " + w.Namespace + "/" + w.Name
}
