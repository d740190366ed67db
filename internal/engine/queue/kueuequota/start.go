package kueuequota

import (
	"fmt"
	"maps"
	"slices"
	"sort"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/utils/ptr"
	api "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/willrun/willrun/admission"
	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/engine/placement"
	kueuerules "github.com/willrun/willrun/internal/rules/kueue"
	"github.com/willrun/willrun/internal/workload"
)

// reportAdmitted says on what terms Kueue would admit the workload now, and what the nodes make of that.
func (j *judgement) reportAdmitted(now *assignment, onNodes placement.Result) {
	what, how := "it", ""
	for i, set := range j.sets {
		if now.counts[i] < set.Queued {
			what = fmt.Sprintf("%d of its %s", now.counts[i], diag.Count(set.Queued, set.role()+"pod"))
		}
	}
	if now.height > 0 {
		how += ", borrowing from cohort " + string(j.queue.Spec.CohortName)
	}
	if len(now.victims) > 0 {
		how += ", by preempting " + j.workloadNames(now.victims)
	}
	j.report(admitted, "ClusterQueue %s admits %s now%s%s", j.queue.Name, what, onFlavors(now), how)

	checks := j.checksOn(now)
	if len(checks.others) > 0 {
		j.report(undecided, "it also needs the consent of the admission check %s", diag.List(checks.others))
	}
	j.reportNodesOrCheck(now, onNodes, checks)
	if onNodes.Outcome == placement.Fits && !checks.addNodes() && len(j.own) == 0 {
		j.reportFewerReplicas()
	}
}

func (j *judgement) reportNodesOrCheck(now *assignment, onNodes placement.Result, checks checks) {
	switch {
	case checks.multiKueue != "":
		j.report(undecided, "the MultiKueue check %s sends it to another cluster, whose queues and nodes decide", checks.multiKueue)
	case len(checks.unread) > 0:
		j.report(undecided, "it needs the admission check %s, and the cluster's AdmissionChecks are not known", diag.List(checks.unread))
	case checks.provisioning != "" && onNodes.Outcome != placement.Fits:
		j.report(held, "no node has room for it now, and the admission check %s asks the autoscaler for new ones", checks.provisioning)
	default:
		j.reportOnNodes(now, onNodes)
	}
}

// reportFewerReplicas warns of a server whose pods are queued one by one, when only some of them would start.
func (j *judgement) reportFewerReplicas() {
	if len(j.sets) != 1 || j.sets[0].Queued != 1 || j.sets[0].Count <= 1 || j.sets[0].CountPath == nil {
		return
	}
	set, b, started := j.sets[0], j.booksNow(), 0
	// Each round fills one choice of flavors.
	for left, rounds := set.Count, len(j.flavors)+1; left > 0 && rounds > 0; rounds-- {
		var batch *assignment
		sort.Search(int(left), func(n int) bool {
			result := j.assign(b, []int32{int32(n) + 1}, nil)
			if result.mode > taken {
				batch = result
			}
			return result.mode <= taken
		})
		if batch == nil {
			break
		} else if batch.mode != fits {
			return // How far preemption would go, pod by pod, is not followed.
		}
		b.charge(j.queue.node, batch.usage, 1)
		demand := j.demandOn(0, batch)
		demand.TopologyKey = ""
		started, left = started+placement.MaxPlaceable(j.Context, j.request([]placement.Demand{demand}, nil), false)[0], left-batch.counts[0]
	}
	if started < int(set.Count) {
		j.pass.ReportAs(fewerAdmitted, set.CountPath, "only %d of the %s get both quota and a node now", started, diag.Count(set.Count, "pod"))
	}
}

// workloadNames names Workloads by their jobs, or only counts those that the reader may not see.
func (j *judgement) workloadNames(holders []*holder) string {
	var names []string
	for _, h := range holders {
		if !j.pass.Private || h.Namespace == j.Namespace {
			names = append(names, jobName(h.Workload))
		}
	}
	return diag.ListVisible(names, len(holders), "workload")
}

func jobName(w *api.Workload) string {
	if len(w.OwnerReferences) == 1 {
		return w.OwnerReferences[0].Kind + " " + w.Namespace + "/" + w.OwnerReferences[0].Name
	}
	return "Workload " + w.Namespace + "/" + w.Name
}

// waiting returns the pending Workloads that can hold up others. Kueue sets aside those of a namespace that it does not select.
func (q *queue) waiting(view *cluster.View) []*api.Workload {
	selected := map[string]bool{}
	return slices.DeleteFunc(slices.Clone(q.pending), func(w *api.Workload) bool {
		if _, asked := selected[w.Namespace]; !asked {
			is, known := kueuerules.Selects(view, q.Spec.NamespaceSelector, w.Namespace)
			selected[w.Namespace] = is || !known
		}
		return !selected[w.Namespace]
	})
}

// ahead returns how many pending workloads Kueue takes before this one.
func (j *judgement) ahead() int {
	if !j.queue.itemised {
		return max(0, int(j.queue.status.PendingWorkloads)-len(j.own))
	}
	return len(slices.DeleteFunc(j.queue.waiting(j.Cluster), func(w *api.Workload) bool {
		order := j.compare(rankOf(w))
		// Times are kept in whole seconds. A newcomer is the last of its second, and for a stored one there is no telling.
		return order < 0 || order == 0 && len(j.own) > 0 || slices.Contains(j.own, w)
	}))
}

// reportHolds says what keeps the workload from being considered at all, and reports whether anything does.
func (j *judgement) reportHolds() bool {
	before := len(j.pass.Findings)
	if stopped(j.local.Spec.StopPolicy) {
		j.report(held, "LocalQueue %s is stopped (%s), and admits nothing until it is resumed", j.local.Name, *j.local.Spec.StopPolicy)
	}
	if stopped(j.queue.Spec.StopPolicy) {
		j.report(held, "ClusterQueue %s is stopped (%s), and admits nothing until it is resumed", j.queue.Name, *j.queue.Spec.StopPolicy)
	}
	if check := j.queue.inactiveCheck(j.Cluster); check != "" {
		j.report(held, "ClusterQueue %s admits nothing until the controller of its admission check %s is active", j.queue.Name, check)
	}
	if _, itself := j.pass.Object.(*api.Workload); !itself && len(j.own) == 1 && !admission.IsActive(j.own[0]) {
		j.report(held, "its Workload %s is deactivated, so Kueue does not queue it", j.own[0].Name).Helpf("delete the job and submit it again")
	}
	if meta, _ := workload.JobMeta(j.pass.Object); meta.GetAnnotations()[workload.GatedByAnnotation] != "" {
		j.report(held, "Kueue does not queue it until %s lifts its admission gate", meta.GetAnnotations()[workload.GatedByAnnotation])
	}
	if j.queue.Spec.QueueingStrategy == api.StrictFIFO {
		if ahead := j.ahead(); ahead > 0 {
			j.report(held, "ClusterQueue %s admits strictly in order, and has %s ahead of it", j.queue.Name, diag.Count(ahead, "workload"))
		}
	}
	return len(j.pass.Findings) > before
}

// reportWait explains why a workload that the emptied cluster would start does not start now.
func (j *judgement) reportWait(b *books, now, ever *assignment, onNodes placement.Result) {
	switch {
	case now.admitted:
		finding := j.reportOnNodes(now, onNodes)
		wrongFlavor.Classify(finding, j.Policy)
		finding.Notef("once others finish, Kueue would admit it%s instead, where it fits", onFlavors(ever))
		return
	case now.keptFor != nil:
		j.report(waitsForQuota, "the quota that it needs is kept for the first workload of ClusterQueue %s, which admits strictly in order",
			now.keptFor.Name)
		return
	case now.mode == fits:
		// There is quota, so it is the nodes of a topology that are busy.
		if onNodes = j.place(now); onNodes.Outcome == placement.Never {
			onNodes = j.place(ever)
		}
		if onNodes.Outcome == placement.WaitsForCapacity || onNodes.Outcome == placement.NeedsScaleUp {
			j.reportOnNodes(now, onNodes)
			return
		}
	}
	short := slices.DeleteFunc(slices.Clone(now.refusals), func(r refusal) bool { return r.mismatch != nil || r.asked > j.queue.node.most(r.slot) })
	if len(short) == 0 {
		j.report(waitsForQuota, "ClusterQueue %s has no flavor with room for all of its pods now", j.queue.Name)
		return
	}
	free := func(r refusal) int64 { return max(0, b.free(j.queue.node, r.slot)) }
	first := short[0]
	finding := j.report(waitsForQuota, "%s, and ClusterQueue %s has %s free of flavor %s: %s more must be released",
		j.asks(first, now), j.queue.Name, amountText(first.slot, free(first)), first.flavor.Name, amountText(first.slot, first.asked-free(first)))
	j.noteOtherFlavors(finding, now.refusals, first, func(r refusal) string { return "has free " + amountText(r.slot, free(r)) })
	if ahead := j.ahead(); ahead == 0 {
		finding.Notef("no workload is ahead of it in the queue")
	} else if j.queue.Spec.QueueingStrategy != api.StrictFIFO {
		finding.Notef("the queue has %s ahead of it", diag.Count(ahead, "workload"))
	}
}

// reportDoubts names what is not modelled, or not known, where it could change the answer: now, or when it starts.
func (j *judgement) reportDoubts(b *books, now, start *assignment) {
	policy, q := j.preemption(), j.queue
	plain := now.admitted && len(now.victims) == 0
	mayPreempt := !plain && (allows(policy.WithinClusterQueue) || allows(policy.ReclaimWithinCohort) && q.node.parent != nil)
	inOrder := q.Spec.QueueingStrategy == api.StrictFIFO && (len(q.pending) > 0 || !j.queue.itemised && j.ahead() > 0)
	switch {
	case (mayPreempt || inOrder) && !j.priorityKnown:
		j.report(undecided, "its priority decides when it starts, and the value of its class is not known")
	case (mayPreempt || inOrder && j.priority > 0) && !j.queue.itemised:
		j.report(undecided, "its priority may put it before other workloads, and the cluster's Workloads are not known")
	case inOrder && q.Spec.AdmissionScope != nil && q.Spec.AdmissionScope.AdmissionMode == api.UsageBasedAdmissionFairSharing:
		j.report(undecided, "ClusterQueue %s orders its workloads by their queues' past usage, which is not modelled", q.Name)
	case !plain && allows(policy.ReclaimWithinCohort) && ptr.Deref(j.Policy.Kueue.FairSharing, q.status.FairSharing != nil) && j.othersBorrow(b):
		j.report(undecided, "fair sharing decides whether it preempts the borrowers in its cohort, and that is not modelled")
	}
	for i, set := range j.sets {
		if doubt := set.doubt(j.Cluster, start.flavors[i], len(j.units()) < len(j.sets)); doubt != "" {
			j.report(undecided, "%s", doubt)
			return
		}
	}
}

func (j *judgement) othersBorrow(b *books) bool {
	return slices.ContainsFunc(j.queue.node.root().queues(nil), func(q *queue) bool {
		return q != j.queue && b.overdrawn(q.node, slices.Collect(maps.Keys(q.node.shares)))
	})
}

// doubt says what Kueue does with a set that is not modelled, or returns "".
func (s *podSet) doubt(view *cluster.View, flavors []*flavor, grouped bool) string {
	spec, annotations := &s.Pod.Spec, s.Template.Annotations
	mustSpread := func(c corev1.TopologySpreadConstraint) bool { return c.WhenUnsatisfiable == corev1.DoNotSchedule }
	repels := func(pod cluster.BoundPod) bool {
		return slices.ContainsFunc(pod.AntiAffinity, func(term cluster.AffinityTerm) bool {
			return view.Selects(&term, s.Pod.Namespace, labels.Set(s.Pod.Labels))
		})
	}
	switch {
	case len(spec.ResourceClaims) > 0:
		return "Kueue charges device claims by its deviceClassMappings, which are not modelled"
	case !slices.ContainsFunc(flavors, (*flavor).hasTopology):
	case annotations[api.PodSetSliceRequiredTopologyAnnotation] != "" || annotations[api.PodSetSliceRequiredTopologyConstraintsAnnotation] != "":
		return "each slice of its pods must share a topology domain, and that is not modelled"
	case grouped && annotations[api.PodSetGroupName] != "" && annotations[api.PodSetRequiredTopologyAnnotation] != "":
		return "two of its pod sets must share a topology domain, and that is not modelled"
	case len(cluster.RequiredAntiAffinity(spec)) > 0 || len(cluster.HostPorts(spec)) > 0 ||
		slices.ContainsFunc(spec.TopologySpreadConstraints, mustSpread) || slices.ContainsFunc(view.PodsWithAntiAffinity(), repels):
		return "Kueue picks its nodes with no regard to anti-affinity, spread or host ports, so the scheduler may refuse them"
	}
	return ""
}
