package why

import (
	"slices"
	"strings"
	"time"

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
	"github.com/willrun/willrun/internal/workload/adapters"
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
	// unchecked marks a list of what was not checked.
	unchecked bool
}

type examiner struct {
	view   *cluster.View
	policy *v1alpha1.PolicySpec
	batch  *engine.Batch
	// eventsRead is when the view's events were read.
	eventsRead time.Time
}

func newExaminer(q Question) *examiner {
	// What the policy says of the cluster counts. Its choice of rules keeps no stored workload from running.
	policy := ptr.Deref(q.Policy, v1alpha1.PolicySpec{})
	policy.Profiles, policy.Rules = nil, nil
	batch := engine.Engine{Cluster: q.Cluster, Policy: &policy, ReadJobs: q.ReadJobs}.NewBatch(false)
	return &examiner{q.Cluster, &policy, batch, whenEventsWereRead(q)}
}

func (e *examiner) examine(n *node) Answer {
	a := Answer{Kind: n.kind, Namespace: n.namespace, Name: n.name, State: Pending}
	family, workloads := n.family(), n.workloads()
	a.Pods, a.Events = e.groupPods(family), latestEvents(n, slices.Concat(family, workloads))
	for _, w := range currentOf(workloads) {
		a.Workloads = append(a.Workloads, e.admissionOf(w))
	}
	a.Created, a.Failures = n.created(), e.failures(family, a.Workloads)

	missing := e.missingPods(n)
	unadmitted := slices.ContainsFunc(
		a.Workloads,
		func(w Admission) bool { return w.State != admission.Admitted && w.Finished == "" },
	)
	stuck := slices.ContainsFunc(a.Pods, func(p Pods) bool { return p.State != podsRunning && p.State != podsTerminating })
	switch end := endOf(n); {
	case end != "":
		a.end(end)
	case missing == 0 && !unadmitted && !stuck && len(a.Pods) == 0:
		a.State, a.Reason = Running, "it has no pods, and asks for none now"
		if !cluster.Known[corev1.Pod](e.view, n.namespace) {
			a.Reason = "nothing shows that it waits, but its pods are not known"
		}
	case missing == 0 && !unadmitted && !stuck:
		a.State, a.Reason = Running, "all its pods run"
	default:
		e.explain(&a, family, missing)
	}
	return a
}

// end words the answer for a workload that has ended.
func (a *Answer) end(as string) {
	a.State, a.Reason, a.Failed = Finished, "it has ended as "+as, strings.EqualFold(as, string(corev1.PodFailed))
	if !a.Failed {
		a.Failures = nil
	} else if len(a.Failures) > 0 {
		a.Reason = a.Failures[0].Message
	}
}

// endOf says how a workload has ended, or returns "". Of an owner that is not known, its Workloads tell.
func endOf(n *node) string {
	if n.failed != nil {
		return string(corev1.PodFailed)
	} else if n.object != nil {
		return workload.StatusOf(n.object).End()
	}
	// A pod that has failed says nothing of its owner, which may make another.
	children := slices.DeleteFunc(slices.Clone(n.children), func(child *node) bool { return child.failed != nil })
	if n.pod == nil && len(children) > 0 &&
		!slices.ContainsFunc(children, func(child *node) bool { return child.object == nil || endOf(child) == "" }) {
		return endOf(children[0])
	}
	return ""
}

// convert returns the pods that a node's object asks for, or nil.
func (e *examiner) convert(n *node) *workload.Workload {
	return adapters.Convert(n.object, workload.Context{Namespace: n.namespace, Cluster: e.view, Policy: e.policy})
}

// missingPods counts the pods that should exist and do not.
func (e *examiner) missingPods(n *node) (missing int) {
	if n.anyPod() != nil || !cluster.Known[corev1.Pod](e.view, n.namespace) {
		return 0
	}
	family := n.family()
	if !slices.ContainsFunc(family, func(member *node) bool { return member.pod != nil }) && n.object != nil &&
		!n.isSchedule() {
		w := e.convert(n)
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
