package why

import (
	"fmt"
	"slices"

	"github.com/willrun/willrun/admission"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/engine"
	"github.com/willrun/willrun/internal/kinds"
)

// explain asks the engine about a pending workload.
func (e *examiner) explain(a *Answer, family []*node, missingPods int) {
	x := e.batch.Explain(e.requests(family), a.observations(missingPods), e.scaleUp(family, missingPods))
	a.Verdict, a.Reason, a.When, a.Instead = x.Verdict, x.Reason, x.When, x.Instead
	for _, f := range x.Findings {
		object := kinds.Of(x.Object).Kind + "/" + x.Object.GetName()
		a.Findings = append(a.Findings,
			Finding{object, f.Rule, f.Severity, f.Path, f.Message, f.Notes, f.Advice(), f.Unchecked != nil})
	}
}

// requests returns the first object that is known, and a part of it that waits for quota or for a node:
// a server counts as running with one pod, and a pod has what webhooks and operators have added.
func (e *examiner) requests(family []*node) (requests []engine.Request) {
	top := slices.IndexFunc(family, func(n *node) bool { return n.object != nil && n.failed == nil })
	queued := slices.IndexFunc(family, func(n *node) bool {
		w := n.workload()
		return w != nil && n.parent != family[0] && !admission.HasReservation(w) && !admission.IsFinished(w)
	})
	pod := slices.IndexFunc(family, func(n *node) bool { return n.pod != nil && stateOf(n.pod) == podsUnscheduled })
	if family[0].workload() != nil {
		// A pod group starts whole, and its Workload has all its pods.
		pod = top
	}
	hasPods := slices.ContainsFunc(family, func(n *node) bool { return n.pod != nil })
	isBound := func(n *node) bool { return n.pod != nil && n.pod.NodeName != "" }
	for _, i := range slices.Compact([]int{top, queued, pod}) {
		if i < 0 {
			continue
		}
		request := engine.Request{Object: family[i].object, Operation: engine.Stored, KeepOwnPods: !hasPods}
		request.NoBoundPods = !slices.ContainsFunc(family, isBound)
		// A template can still be wrong, but that shows only in a whole object, as a server returns it.
		if family[i].pod != nil || e.view.Stripped || request.Object.GetResourceVersion() == "" {
			request.Operation = engine.Stripped
		}
		requests = append(requests, request)
	}
	return requests
}

// observations returns what the Workloads, pods and events report, the most telling first.
func (a *Answer) observations(missingPods int) (list []engine.Observation) {
	observe := func(conclusive bool, verdict diag.Verdict, format string, args ...any) {
		list = append(
			list,
			engine.Observation{Verdict: verdict, Reason: fmt.Sprintf(format, args...), Conclusive: conclusive},
		)
	}
	for _, w := range a.Workloads {
		if verdict, reason := w.obstacle(); reason != "" {
			observe(true, verdict, "%s", reason)
		}
	}
	for _, failure := range a.Failures {
		if failure.holds != diag.Valid {
			observe(true, failure.holds, "%s", failure.Message)
		}
	}
	admitted := !slices.ContainsFunc(a.Workloads, func(w Admission) bool { return w.State != admission.Admitted })
	if len(a.Pods) > 0 && admitted {
		// The pods are sorted by state, so the first have come least far.
		if slowest := a.Pods[0]; slowest.State == podsStarting && missingPods == 0 {
			observe(true, diag.Runs, "its pods have nodes, and are starting")
		} else if slowest.State == podsGated {
			observe(false, diag.Unknown, "its pods wait until a controller lifts the scheduling gate %s", slowest.Reason)
		}
	}
	refused := slices.IndexFunc(a.Events, func(e Event) bool { return e.Reason == "FailedCreate" })
	if missingPods > 0 && refused >= 0 {
		observe(false, diag.Unknown, "its controller could not create a pod: %s", a.Events[refused].Message)
	}
	if repeats := slices.IndexFunc(a.Failures, Failure.mayRepeat); missingPods > 0 && repeats >= 0 {
		observe(false, diag.Unknown, "its controller tries again, but %s", a.Failures[repeats].Message)
	}
	if missingPods > 0 && len(a.Pods) > 0 {
		observe(false, diag.Waits, "its controller has yet to create %s", diag.Count(missingPods, "more pod"))
	}
	return list
}
