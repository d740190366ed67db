package why

import (
	"cmp"
	"fmt"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"github.com/willrun/willrun/admission"
	"github.com/willrun/willrun/api/v1alpha1"
	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/engine"
	"github.com/willrun/willrun/internal/kinds"
	"github.com/willrun/willrun/internal/workload"
)

// Finding is one of the engine's. Its path is within Object.
type Finding struct {
	Object   string        `json:"object"`
	Rule     string        `json:"rule"`
	Severity diag.Severity `json:"severity"`
	Path     string        `json:"path,omitempty"`
	Message  string        `json:"message"`
	Notes    []string      `json:"notes,omitempty"`
	Help     string        `json:"help,omitempty"`
}

type examiner struct {
	view   *cluster.View
	policy *v1alpha1.PolicySpec
}

func newExaminer(q Question) *examiner {
	// What the policy says of the cluster counts. Its taste in rules keeps no stored workload from running.
	policy := ptr.Deref(q.Policy, v1alpha1.PolicySpec{})
	policy.Profiles, policy.Rules = nil, nil
	return &examiner{q.Cluster, &policy}
}

func (e *examiner) examine(n *node) Answer {
	a := Answer{Kind: n.kind, Namespace: n.namespace, Name: n.name, State: Pending}
	family, workloads := n.family(), n.workloads()
	a.Pods, a.Events = e.groupPods(family), latestEvents(n, slices.Concat(family, workloads))
	for _, w := range currentOf(workloads) {
		a.Workloads = append(a.Workloads, e.admissionOf(w))
	}
	if n.object != nil {
		a.Created = n.object.GetCreationTimestamp().UTC()
	}

	missing := e.missingPods(n)
	unadmitted := slices.ContainsFunc(a.Workloads, func(w Admission) bool { return w.State != admission.Admitted && w.Finished == "" })
	stuck := slices.ContainsFunc(a.Pods, func(p Pods) bool { return p.State != podsRunning && p.State != podsTerminating })
	switch end := endOf(n); {
	case end != "":
		a.State, a.Reason = Finished, "it has ended as "+end
	case missing == 0 && !unadmitted && !stuck && len(a.Pods) == 0:
		a.State, a.Reason = Running, "it has no pods, and asks for none now"
		if !cluster.Known[corev1.Pod](e.view, n.namespace) {
			a.Reason = "nothing shows that it waits, but its pods are not known"
		}
	case missing == 0 && !unadmitted && !stuck:
		a.State, a.Reason = Running, "all its pods run"
	default:
		e.predict(&a, family)
		a.weigh(missing)
	}
	return a
}

// endOf says how a workload has ended, or returns "". Of an owner that is not known, its Workloads tell.
func endOf(n *node) string {
	if n.object != nil {
		return workload.StatusOf(n.object).End()
	}
	if n.pod == nil && len(n.children) > 0 &&
		!slices.ContainsFunc(n.children, func(child *node) bool { return child.object == nil || endOf(child) == "" }) {
		return endOf(n.children[0])
	}
	return ""
}

// missingPods counts the pods that should exist and do not.
func (e *examiner) missingPods(n *node) (missing int) {
	if n.pod != nil || !cluster.Known[corev1.Pod](e.view, n.namespace) {
		return 0
	}
	family := n.family()
	if !slices.ContainsFunc(family, func(member *node) bool { return member.pod != nil }) && n.object != nil && !n.isSchedule() {
		w := workload.From(n.object, workload.Context{Namespace: n.namespace, Cluster: e.view, Policy: e.policy})
		if w == nil || w.EveryNode {
			return int(wanted(n.object))
		}
		for _, set := range w.Sets {
			missing += int(set.Count)
		}
		return missing
	}
	for _, member := range family {
		pods := 0
		for _, child := range member.children {
			if child.pod != nil {
				pods++
			}
		}
		missing += max(0, int(wanted(member.object))-pods)
	}
	return missing
}

// wanted returns how many pods one of Kubernetes' own controllers should have now. Most operators work through these.
func wanted(object kinds.Object) int32 {
	switch object := object.(type) {
	case *appsv1.ReplicaSet:
		return ptr.Deref(object.Spec.Replicas, 1)
	case *appsv1.StatefulSet:
		return ptr.Deref(object.Spec.Replicas, 1)
	case *appsv1.DaemonSet:
		return object.Status.DesiredNumberScheduled
	case *batchv1.Job:
		parallelism := ptr.Deref(object.Spec.Parallelism, 1)
		switch {
		case workload.StatusOf(object).End() != "", object.Spec.Completions == nil && object.Status.Succeeded > 0:
			return 0
		case object.Spec.Completions != nil:
			return min(parallelism, *object.Spec.Completions-object.Status.Succeeded)
		}
		return parallelism
	}
	return 0
}

// predict asks the engine about the first object that is known, and about a part of it that waits for quota or for a node:
// a server counts as running with one pod, and a pod has what webhooks and operators have added. The worst answer stands.
func (e *examiner) predict(a *Answer, family []*node) {
	top := slices.IndexFunc(family, func(n *node) bool { return n.object != nil })
	queued := slices.IndexFunc(family, func(n *node) bool {
		w := n.workload()
		return w != nil && n.parent != family[0] && !admission.HasReservation(w) && !admission.IsFinished(w)
	})
	pod := slices.IndexFunc(family, func(n *node) bool { return n.pod != nil && stateOf(n.pod) == podsUnscheduled })
	if family[0].workload() != nil {
		// A pod group starts whole, and its Workload has all its pods.
		pod = top
	}
	for _, i := range slices.Compact([]int{top, queued, pod}) {
		if i < 0 || a.Verdict.Blocks() {
			continue
		}
		n := family[i]
		// A template can still be wrong, but that shows only in a whole object, as a server returns it.
		accepted := n.pod != nil || e.view.Stripped || n.object.GetResourceVersion() == ""
		result := engine.Check(engine.Input{Kind: kinds.Of(n.object), Object: n.object,
			Old: n.object, Accepted: accepted, Cluster: e.view, Policy: e.policy})
		if result.Verdict <= a.Verdict {
			continue
		}
		a.Verdict, a.Reason, a.Findings = result.Verdict, "", nil
		for _, f := range result.Findings {
			a.Findings = append(a.Findings, Finding{n.kind + "/" + n.name, f.Rule, f.Severity, f.Path, f.Message, f.Notes, f.Help})
			if f.Verdict == a.Verdict {
				a.Reason = cmp.Or(a.Reason, f.Message)
			}
		}
	}
}

// weigh sets what the cluster reports against the prediction. A hopeless prediction stands: it has proof, and says what to change.
func (a *Answer) weigh(missingPods int) {
	if a.Verdict.Blocks() {
		return
	}
	observed := func(verdict diag.Verdict, reason string) {
		a.Verdict, a.Reason = verdict, reason
		a.Findings = slices.DeleteFunc(a.Findings, func(f Finding) bool { return engine.Rule(f.Rule).Verdict == diag.Runs })
	}
	for _, w := range a.Workloads {
		if verdict, reason := w.obstacle(); reason != "" {
			observed(verdict, reason)
			return
		}
	}
	stalled := slices.IndexFunc(a.Pods, func(p Pods) bool { return p.State == podsStalled })
	refused := slices.IndexFunc(a.Events, func(e Event) bool { return e.Reason == "FailedCreate" })
	admitted := !slices.ContainsFunc(a.Workloads, func(w Admission) bool { return w.State != admission.Admitted })
	// The pods are sorted by state, so the first have come least far.
	var laggards Pods
	if len(a.Pods) > 0 {
		laggards = a.Pods[0]
	}
	switch {
	case stalled >= 0:
		pods := a.Pods[stalled]
		observed(diag.Unknown, fmt.Sprintf("%s placed, and the kubelet reports %s", diag.Count(pods.Count, "pod"), pods.Reason))
	case laggards.State == podsStarting && admitted && missingPods == 0:
		observed(diag.Runs, "its pods have nodes, and are starting")
	case a.Verdict > diag.Runs:
	case laggards.State == podsGated && admitted:
		observed(diag.Unknown, "its pods wait until a controller lifts the scheduling gate "+laggards.Reason)
	case missingPods > 0 && refused >= 0:
		observed(diag.Unknown, "its controller could not create a pod: "+a.Events[refused].Message)
	case missingPods > 0 && len(a.Pods) > 0:
		observed(diag.Waits, fmt.Sprintf("its controller has yet to create %s", diag.Count(missingPods, "more pod")))
	case a.Verdict == diag.Runs:
		a.Reason = "nothing that willrun models holds it back: " + a.Reason
	default:
		observed(diag.Unknown, "the cluster shows too little of it to tell")
	}
}
