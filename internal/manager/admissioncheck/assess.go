package admissioncheck

import (
	"maps"
	"slices"
	"strings"

	kueue "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/willrun/willrun/api/v1alpha1"
	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/engine"
	"github.com/willrun/willrun/internal/engine/queue/kueuequota"
)

// outcome is what the cluster, as it is, means for a Workload.
type outcome int

const (
	// undecided is for want of proof, or because something else decides.
	undecided outcome = iota
	// fits now, or once a pool grows.
	fits
	// repairable pods would be refused as they are, but pod webhooks have yet to see them.
	repairable
	// noRoom has a transient cause.
	noRoom
	// wrongFlavor can never hold it, and another can.
	wrongFlavor
	never
	// refused by a rule that the policy makes an error.
	refused
)

// assessment is an outcome with its evidence.
type assessment struct {
	outcome outcome
	reason  string
	// plan is what a Ready would reserve, and steering what it would add to the pods.
	plan     *engine.Plan
	steering []kueue.PodSetUpdate
}

// assess asks the engine about a Workload on its assigned flavors, beside the room that is reserved for others.
func (r *reservations) assess(w *candidate) assessment {
	if slices.Contains(r.state.Policy.Exclude.Namespaces, w.Namespace) {
		return assessment{reason: "not checked, as the policy excludes the namespace"}
	}
	r.honorStarved(w.priority())
	found := classify(r.check(r.view, w, w.Workload))
	if found.outcome == noRoom && r.view != r.state.View && r.check(r.state.View, w, w.Workload).Verdict == diag.Runs {
		found.reason = "the room that it needs is promised to Workloads ahead of it, whose pods have no nodes yet"
	}
	if found.outcome == fits || found.outcome == noRoom {
		found.steering = r.steering(w, found)
	}
	return found
}

// check asks the engine about a candidate, or about a changed copy of its Workload.
func (r *reservations) check(view *cluster.View, w *candidate, object *kueue.Workload) engine.Result {
	judge := engine.Engine{Cluster: view, Policy: policyFor(object, r.state.Policy), Private: true}
	return judge.Check(engine.Request{Object: object, Operation: engine.QuotaReserved, KeepOwnPods: len(r.bound[w]) == 0})
}

// policyFor leaves the rules that only the policy makes errors to the webhook, for owners whose Workload has
// containers that operators and webhooks have added. Those rules could refuse a job that keeps them.
func policyFor(w *kueue.Workload, policy *v1alpha1.PolicySpec) *v1alpha1.PolicySpec {
	rewritten := []string{"Pod", "LeaderWorkerSet", "RayCluster", "RayJob", "RayService", "TrainJob", "MPIJob"}
	if len(w.OwnerReferences) == 0 || !slices.Contains(rewritten, w.OwnerReferences[0].Kind) {
		return policy
	}
	lenient := *policy
	lenient.Profiles, lenient.Rules = nil, maps.Clone(policy.Rules)
	maps.DeleteFunc(lenient.Rules, func(name string, level v1alpha1.Level) bool {
		return level == v1alpha1.LevelError && engine.Rule(name).Severity != diag.Error
	})
	return &lenient
}

// classify says what the check should make of the engine's verdict.
func classify(result engine.Result) assessment {
	byPolicy := summarize(result, func(f *diag.Finding) bool { return f.RaisedByPolicy && f.Verdict != diag.Never })
	if byPolicy != "" {
		return assessment{outcome: refused, reason: byPolicy}
	}
	only := func(rule string) bool {
		return !slices.ContainsFunc(result.Findings, func(f diag.Finding) bool { return f.Verdict == result.Verdict && f.Rule != rule })
	}
	found := assessment{
		plan: result.Plan, reason: summarize(result, func(f *diag.Finding) bool { return f.Verdict == result.Verdict }),
	}
	switch result.Verdict {
	case diag.Invalid:
		found.outcome = repairable
	case diag.Never:
		found.outcome = never
		if only("missing-volume-claim") {
			// An operator may create a claim only when the job starts.
			found.outcome = noRoom
		}
	case diag.Waits:
		found.outcome = noRoom
		if only("waits-for-pool") {
			found.outcome = fits
		} else if slices.ContainsFunc(result.Findings, func(f diag.Finding) bool { return f.Rule == kueuequota.WrongFlavor.Name }) {
			found.outcome = wrongFlavor
		}
	case diag.Runs:
		found.outcome = fits
	case diag.Valid, diag.Unknown:
	}
	return found
}

// summarize leaves out the paths, which are those in the Workload and not in what the user wrote.
func summarize(result engine.Result, wanted func(*diag.Finding) bool) string {
	var lines []string
	for i := range result.Findings {
		if finding := &result.Findings[i]; wanted(finding) {
			lines = append(lines, finding.Summary())
		}
	}
	return strings.Join(lines, "; ")
}
