package admissioncheck

import (
	"cmp"
	"fmt"
	"maps"
	"runtime/debug"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/labels"
	kueue "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/willrun/willrun/api/v1alpha1"
	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/engine"
	"github.com/willrun/willrun/internal/engine/placement"
	"github.com/willrun/willrun/internal/engine/queue/kueuequota"
	"github.com/willrun/willrun/internal/workload"
)

// outcome is what the engine's verdict means for the check.
type outcome int

const (
	// undecided means that there is no proof, or that something else decides.
	undecided outcome = iota
	// fits means now, or once a pool grows.
	fits
	// podsRefused means that the API server would refuse the pods as they are.
	podsRefused
	// noRoom has a transient cause.
	noRoom
	// wrongFlavor means that the assigned flavor can never hold it, and another can.
	wrongFlavor
	never
	// policyRefuses means that a rule fails which the policy makes an error.
	policyRefuses
)

// assessment is an outcome with its evidence.
type assessment struct {
	outcome outcome
	// reason is for people, and rule names its first finding.
	reason, rule string
	// plan is where the pods would go. It is nil when they may never be created, so that they reserve nothing.
	plan *engine.Plan
	// waitsForNodes is set when room on nodes is all that is lacking.
	waitsForNodes bool
	// gang is set when several pods must start together.
	gang bool
	// behindReservation is set when the pods could take room that is reserved for a Workload ahead.
	behindReservation bool
	// updates are what a Ready would add to the pods.
	updates []kueue.PodSetUpdate
	// pinned is set when they select one node.
	pinned bool
	// fault is a panic in willrun.
	fault error
}

// assess asks the engine about a Workload on its assigned flavors, beside the room that is reserved for others.
func (r *reservations) assess(w *candidate) assessment {
	if slices.Contains(r.state.Policy.Exclude.Namespaces, w.Namespace) {
		return assessment{reason: "not checked, as the policy excludes the namespace"}
	}
	found := r.check(r.view(), w, w.Workload)
	if found.waitsForNodes && r.view() != r.state.View && r.check(r.state.View, w, w.Workload).startsNow() {
		found.reason = "the room that it needs is reserved for Workloads ahead of it, whose pods have no nodes yet"
	}
	if found.plan == nil || found.plan.Quota == nil || found.outcome != fits && found.outcome != noRoom {
		return found
	}
	found = r.avoidReservedNodes(w, found)
	if !found.pinned {
		found.updates = r.steerToHealthyNodes(w, found)
	}
	return found
}

func (a assessment) startsNow() bool {
	return a.outcome == fits && a.plan != nil && len(a.plan.NewNodes) == 0
}

// recovering runs the work on one Workload, so that a panic does not stop the answers to all others.
func recovering(work func() assessment) (found assessment) {
	defer func() {
		if cause := recover(); cause != nil {
			found = failed(fmt.Errorf("panic: %v\n%s", cause, debug.Stack()))
		}
	}()
	return work()
}

func failed(fault error) assessment {
	return assessment{reason: "not checked, as willrun failed; the manager's log has the cause", fault: fault}
}

// check asks the engine about a candidate, or about a changed copy of its Workload.
func (r *reservations) check(view *cluster.View, w *candidate, object *kueue.Workload) assessment {
	if w.jobIsGang {
		annotated := *object
		annotated.Annotations = labels.Merge(object.Annotations, labels.Set{workload.GangAnnotation: "true"})
		object = &annotated
	}
	judge := engine.Engine{Cluster: view, Policy: policyFor(object, r.state.Policy), Private: true}
	// The pods of a waiting Workload are those of an earlier admission, and will go. A Ready one's pods stay.
	keepOwnPods := !w.waiting || len(w.bound) == 0
	return classify(judge.Check(engine.Request{
		Object: object, Operation: engine.QuotaReserved, KeepOwnPods: keepOwnPods,
	}))
}

// rewrittenKinds are the owners whose Workload has containers that operators and webhooks have added.
var rewrittenKinds = []string{"Pod", "LeaderWorkerSet", "RayCluster", "RayJob", "RayService", "TrainJob", "MPIJob"}

// policyFor leaves the rules that only the policy makes errors to the webhook, for the rewrittenKinds.
// Those rules could refuse a job that keeps them.
func policyFor(w *kueue.Workload, policy *v1alpha1.PolicySpec) *v1alpha1.PolicySpec {
	if len(w.OwnerReferences) == 0 || !slices.Contains(rewrittenKinds, w.OwnerReferences[0].Kind) {
		return policy
	}
	lenient := *policy
	lenient.Profiles = nil
	lenient.Rules = maps.Clone(policy.Rules)
	maps.DeleteFunc(lenient.Rules, func(name string, level v1alpha1.Level) bool {
		return level == v1alpha1.LevelError && engine.Rule(name).Severity != diag.Error
	})
	return &lenient
}

// classify says what the check should make of the engine's result.
func classify(result engine.Result) assessment {
	// A stage that stopped may have had an assumption to add, so the rest is no proof.
	if fault := result.Fault(); fault != nil {
		return failed(fault)
	}
	found := summarize(result, func(f *diag.Finding) bool { return f.RaisedByPolicy && f.Verdict != diag.Never })
	if found.reason != "" {
		found.outcome = policyRefuses
		return found
	}
	has := func(test func(diag.Finding) bool) bool { return slices.ContainsFunc(result.Findings, test) }
	only := func(test func(diag.Finding) bool) bool {
		return !has(func(f diag.Finding) bool { return f.Verdict == result.Verdict && !test(f) })
	}
	found = summarize(result, func(f *diag.Finding) bool { return f.Verdict == result.Verdict })
	found.plan = result.Plan
	found.gang = result.Workload != nil && result.Workload.Gang && result.Workload.Pods() > 1
	switch {
	case result.Verdict == diag.Invalid:
		found.outcome = podsRefused
	case result.Verdict == diag.Never && only(placement.LacksClaim):
		// An operator may create a claim, or its volume, only when the job starts.
		found.outcome = noRoom
	case result.Verdict == diag.Never:
		found.outcome = never
	case result.Verdict == diag.Runs, result.Verdict == diag.Waits && only(placement.PredictsScaleUp):
		found.outcome = fits
	case result.Verdict == diag.Waits &&
		has(func(f diag.Finding) bool { return f.Rule == kueuequota.WrongFlavor.Name }):
		found.outcome = wrongFlavor
	case result.Verdict == diag.Waits:
		found.outcome = noRoom
		found.waitsForNodes = only(placement.WaitsForNodes)
	case has(isUnprovedError):
		found.plan = nil
	}
	return found
}

// isUnprovedError reports whether a finding would be an invalid or a never but for an assumption.
func isUnprovedError(f diag.Finding) bool {
	return f.Severity == diag.Warning && f.Verdict == diag.Unknown
}

// summarize returns the reason and the rule. It leaves out paths, which are the Workload's and not the author's.
func summarize(result engine.Result, wanted func(*diag.Finding) bool) (found assessment) {
	var lines []string
	for i := range result.Findings {
		if finding := &result.Findings[i]; wanted(finding) {
			lines = append(lines, finding.Summary())
			if isUnprovedError(*finding) && len(finding.Notes) > 0 {
				// The engine's last note names the assumption.
				lines = append(lines, diag.Printable(finding.Notes[len(finding.Notes)-1]))
			}
			found.rule = cmp.Or(found.rule, finding.Rule)
		}
	}
	found.reason = strings.Join(lines, "; ")
	return found
}
