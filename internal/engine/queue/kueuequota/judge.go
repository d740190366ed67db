// Package kueuequota predicts what Kueue would do with a workload: its queue, its flavors, whom it preempts, and then
// whether the nodes of those flavors hold it, which Kueue mostly does not look at. It restates Kueue 0.19's scheduler.
package kueuequota

import (
	"slices"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"
	api "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/willrun/willrun/admission"
	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/engine/placement"
	"github.com/willrun/willrun/internal/engine/resourcequota"
	"github.com/willrun/willrun/internal/rules"
	kueuerules "github.com/willrun/willrun/internal/rules/kueue"
	"github.com/willrun/willrun/internal/workload"
)

// Judge reports whether Kueue manages the workload. If so, it adds the findings that say whether and when it would start,
// and updates p.Workload: the pods that Kueue admits at once become those that must start together.
func Judge(p *rules.Pass) (managed bool) {
	name, managed := kueuerules.QueueOf(p)
	if !managed {
		return false
	}
	defaultCounts(p)
	j := &judgement{pass: p, at: p.Workload.QueuePath, applicant: applicant{
		Context: p.Context, workload: p.Workload,
		sets: podSetsOf(p.Context, p.Object, p.Workload), own: ownWorkloads(p),
	}}
	j.takeOver()
	if _, isPod := p.Object.(*corev1.Pod); isPod && len(j.sets) > 1 {
		j.judgeGroup(name)
	} else {
		j.judge(name)
	}
	return true
}

// judgeGroup lets each role of a pod group choose its flavors first. Kueue orders them by a hash of the stored pods.
func (j *judgement) judgeGroup(queueName string) {
	const mostRoles = 18
	earlier, roles := j.pass.Findings, min(len(j.units()), mostRoles)
	var verdicts []diag.Verdict
	for first := roles - 1; first >= 0; first-- {
		turn := *j
		turn.firstUnit, j.pass.Findings = first, nil
		turn.judge(queueName)
		verdicts = append(verdicts, j.pass.Verdict())
	}
	if slices.Min(verdicts) != slices.Max(verdicts) {
		j.pass.Findings = nil
		j.report(undecided, "the answer is %s or %s, by which of the group's pods Kueue gives a flavor first",
			slices.Min(verdicts), slices.Max(verdicts))
	}
	j.pass.Findings = append(earlier, j.pass.Findings...)
}

// judgement is an applicant whose fate is being told.
type judgement struct {
	applicant
	pass *rules.Pass
	// at is where the object names its queue.
	at            *field.Path
	local         *api.LocalQueue
	priorityKnown bool
}

func (j *judgement) report(rule *rules.Rule, format string, args ...any) *diag.Finding {
	return j.pass.ReportAs(rule, j.at, format, args...)
}

func (j *judgement) takeOver() {
	j.workload.Gang = true
	for _, set := range j.sets {
		set.Needed = set.least
	}
	// Kueue resumes a suspended job when it admits it. These two it leaves as they are.
	switch j.pass.Object.(type) {
	case *batchv1.CronJob, *api.Workload:
	default:
		j.workload.Suspended = ""
	}
}

func (j *judgement) judge(queueName string) {
	now := j.reservedNow()
	if now != nil && j.reportReserved(now) {
		return
	}
	if !j.followChain(queueName) || !j.findPriority() || !j.checkRequests() {
		return
	}
	books := j.booksNow()
	if now == nil {
		j.findHeads(books)
		now = j.admit(books)
	}
	isHeld := j.reportHolds() || j.refusedForNow()
	var onNodes placement.Result
	if now.admitted {
		if onNodes = j.place(now); !isHeld && (onNodes.Outcome != placement.Never || j.checksOn(now).addNodes()) {
			j.expect(now)
			j.reportAdmitted(now, onNodes)
			j.reportDoubts(books, now, now)
			return
		}
	}

	// It does not start now. With every other workload gone, Kueue may choose other flavors.
	ever := j.admit(emptiedBooks())
	if ever.mode == noFit && !now.admitted {
		j.reportAboveQuota(ever)
		return
	}
	if ever.mode == noFit {
		ever = now
	}
	j.expect(ever)
	if best := j.place(ever); best.Outcome >= placement.Unsure && !j.checksOn(ever).addNodes() {
		if j.reportOnNodes(ever, best); best.NoNodeNow {
			return
		}
	}
	if !now.admitted || onNodes.Outcome == placement.Never && !j.checksOn(now).addNodes() {
		j.reportWait(books, now, ever, onNodes)
	}
	j.reportDoubts(books, now, ever)
}

// refusedForNow reports whether a ResourceQuota keeps a bare Pod from being created, so that Kueue meets it only later.
func (j *judgement) refusedForNow() bool {
	if _, bare := j.pass.Object.(*corev1.Pod); !bare {
		return false
	}
	trial := *j.pass
	trial.Findings = nil
	resourcequota.Judge(&trial)
	return trial.Verdict() == diag.Waits
}

// expect records how many pods Kueue would start, which a ResourceQuota must then allow.
func (j *judgement) expect(result *assignment) {
	for i, set := range j.sets {
		set.Needed = result.counts[i]
	}
}

// reservedNow returns the quota that the object holds already, or nil.
func (j *judgement) reservedNow() *assignment {
	if len(j.own) != 1 || !reserved(j.own[0]) || admission.IsEvicted(j.own[0]) || !j.covers(j.own[0]) {
		return nil
	}
	j.queue = ledgerOf(j.Cluster).queues[j.own[0].Status.Admission.ClusterQueue]
	return j.reservation(j.own[0])
}

// reportReserved tells the fate of a workload on the flavors that it holds, unless their nodes can never hold it.
func (j *judgement) reportReserved(now *assignment) bool {
	w, onNodes, checks := j.own[0], j.place(now), j.checksOn(now)
	if onNodes.Outcome == placement.Never && !checks.addNodes() {
		return false
	}
	j.report(admitted, "it holds quota in ClusterQueue %s%s", w.Status.Admission.ClusterQueue, onFlavors(now))
	for _, check := range admission.ChecksIn(w, api.CheckStatePending, api.CheckStateRetry) {
		j.report(held, "it waits for the admission check %s, which is %s", check.Name, check.State)
	}
	j.reportNodesOrCheck(now, onNodes, checks)
	return true
}

// followChain goes from the queue's name to the ClusterQueue, and reports whether there is one to judge by.
func (j *judgement) followChain(name string) bool {
	if name == "" {
		finding := j.report(noQueue, "it names no queue, so Kueue never admits it")
		if _, ok := j.pass.Object.(*api.Workload); !ok {
			finding.Notef("the policy says that Kueue manages jobs without a queue name").Helpf("add the label %s", workload.QueueLabel)
		}
		return false
	}
	local, presence := cluster.Get[api.LocalQueue](j.Cluster, j.Namespace, name)
	if presence == cluster.Absent {
		j.reportNoLocalQueue(name)
		return false
	} else if local == nil {
		return j.reportUnread("LocalQueues")
	}
	object, presence := cluster.Get[api.ClusterQueue](j.Cluster, "", string(local.Spec.ClusterQueue))
	if presence == cluster.Absent {
		j.report(brokenQueue, "LocalQueue %s points to ClusterQueue %q, which does not exist", name, local.Spec.ClusterQueue).
			Notef("the ClusterQueues: %s", diag.List(cluster.Names[api.ClusterQueue](j.Cluster, ""))).Helpf(askAdministrator)
		return false
	} else if object == nil {
		return j.reportUnread("ClusterQueues")
	}
	if missing := kueuerules.MissingFrom(j.Cluster, object); len(missing) > 0 {
		j.report(brokenQueue, "ClusterQueue %s admits nothing, as it needs %s, which does not exist", object.Name, missing[0]).Helpf(askAdministrator)
		return false
	}
	if kueuerules.InCircle(j.Cluster, object.Spec.CohortName) {
		j.report(brokenQueue, "ClusterQueue %s admits nothing, as the parents of its cohort form a circle", object.Name).Helpf(askAdministrator)
		return false
	}
	if selected, known := kueuerules.Selects(j.Cluster, object.Spec.NamespaceSelector, j.Namespace); !known {
		j.report(undecided, "ClusterQueue %s admits only from some namespaces, and the labels of %s are not known", object.Name, j.Namespace)
	} else if !selected {
		j.reportNotSelected(object)
		return false
	}
	j.local = local
	return j.join(ledgerOf(j.Cluster).queues[local.Spec.ClusterQueue]) || j.reportUnread("ResourceFlavors or Topologies")
}

// findPriority reports whether Kueue can find it too.
func (j *judgement) findPriority() bool {
	j.since, j.priorityKnown = j.Cluster.Now(), true
	if len(j.own) == 1 {
		j.since = rankOf(j.own[0]).since
	}
	if w, ok := j.pass.Object.(*api.Workload); ok {
		j.priority = ptr.Deref(w.Spec.Priority, 0)
		return true
	}
	meta, at := workload.JobMeta(j.pass.Object)
	name := meta.GetLabels()[workload.PriorityClassLabel]
	if name == "" && len(j.sets) > 0 && workload.QueuedAsPods(j.pass.Object) {
		name, at = j.sets[0].Template.Labels[workload.PriorityClassLabel], j.sets[0].Path.Child("metadata")
	}
	if name == "" {
		// The first class that a pod names counts, and else the cluster's default.
		named := max(0, slices.IndexFunc(j.sets, func(set *podSet) bool { return set.Template.Spec.PriorityClassName != "" }))
		if len(j.sets) > 0 {
			j.priority, j.priorityKnown = ptr.Deref(j.sets[named].Pod.Spec.Priority, 0), j.sets[named].PriorityKnown
		}
		return true
	}
	class, presence := cluster.Get[api.WorkloadPriorityClass](j.Cluster, "", name)
	if presence == cluster.Absent {
		names := cluster.Names[api.WorkloadPriorityClass](j.Cluster, "")
		j.pass.ReportAs(noPriorityClass, at.Child("labels").Key(workload.PriorityClassLabel),
			"the cluster has no WorkloadPriorityClass %q, so Kueue never queues it", name).
			Notef("the WorkloadPriorityClasses: %s", diag.List(names)).Suggest(name, names)
		return false
	}
	if j.priorityKnown = class != nil; class != nil {
		j.priority = class.Value
	}
	return true
}

// checkRequests reports whether Kueue gets as far as choosing flavors.
func (j *judgement) checkRequests() bool {
	for _, set := range j.sets {
		for container := range workload.Containers(set.spec) {
			for _, request := range cluster.AmountsOf(container.Resources.Requests) {
				if limit, ok := container.Resources.Limits[request.Name]; ok && request.Value > cluster.AmountOf(request.Name, limit).Value {
					j.pass.Pods(set.PodSet).ReportAs(requestAboveLimit, container.ResourcePath("limits", request.Name),
						"Kueue gives container %s the LimitRange's default request of %s, which is above its limit of %s, and so never admits it",
						container.Name, request, &limit).Helpf("write the request for %s too", request.Name)
					return false
				}
			}
		}
	}
	if uncovered := j.uncovered(); len(uncovered) > 0 {
		j.reportUncovered(uncovered)
		return false
	}
	return true
}

// reportUnread says that the quota cannot be judged, and warns if no flavor could make the nodes hold the pods.
func (j *judgement) reportUnread(what string) bool {
	j.report(undecided, "Kueue decides when it starts, and the cluster's %s are not known", what)
	anyFlavor := &flavor{ResourceFlavor: &api.ResourceFlavor{Spec: api.ResourceFlavorSpec{Tolerations: []corev1.Toleration{{Operator: corev1.TolerationOpExists}}}}}
	least := &assignment{}
	for _, set := range j.sets {
		least.counts, least.flavors = append(least.counts, set.least), append(least.flavors, []*flavor{anyFlavor})
	}
	if result := j.place(least); result.Outcome == placement.Never {
		j.doubt(placement.Report(j.pass, result), "its queue may send it to another cluster, or have nodes provisioned")
	}
	return false
}

// doubt turns a finding of never into a warning, with the reason why it is no proof.
func (j *judgement) doubt(finding *diag.Finding, reason string) {
	unproved.Classify(finding, j.Policy)
	finding.Notef("this is no proof: %s", reason)
}
