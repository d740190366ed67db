package admissioncheck

import (
	"context"
	"fmt"
	"runtime/debug"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/klog/v2"
	kueue "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/engine"
	"github.com/willrun/willrun/internal/engine/placement"
	"github.com/willrun/willrun/internal/engine/queue/kueuequota"
	"github.com/willrun/willrun/internal/engine/resourcequota"
	"github.com/willrun/willrun/internal/kinds"
	"github.com/willrun/willrun/internal/rules"
	"github.com/willrun/willrun/internal/workload"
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
	// noRoom has a cause that passes.
	noRoom
	// wrongFlavor can never hold it, and another can.
	wrongFlavor
	never
	// refused by a rule that the policy imposes.
	refused
)

// assessment is an outcome with its evidence.
type assessment struct {
	outcome outcome
	reason  string
	// request and placed say what a Ready would promise, and steering what it would add to the pods.
	request  placement.Request
	placed   placement.Result
	steering []kueue.PodSetUpdate
}

// sliceAnnotation marks the Workload that takes over from another when an elastic job is resized.
const sliceAnnotation = "kueue.x-k8s.io/workload-slice-replacement-for"

// assess judges a Workload on its assigned flavors, beside the room that is promised to others.
func (r *room) assess(ctx context.Context, w *candidate) (found assessment) {
	found.reason = "not checked, as willrun failed; the manager's log has the cause"
	defer survive(ctx, w)
	if slices.Contains(r.state.Policy.Exclude.Namespaces, w.Namespace) {
		return assessment{reason: "not checked, as the policy excludes the namespace"}
	}
	object, kind := withoutOwnVolumes(w.Workload), kinds.For[kueue.Workload]()
	result := engine.Check(engine.Input{Kind: kind, Object: object, Cluster: r.state.View, Policy: r.state.Policy, Private: true, RulesOnly: true})
	faults := errorsOf(object, result)
	if imposed := spell(faults, func(f *diag.Finding) bool { return f.RaisedByPolicy }); imposed != "" {
		return assessment{outcome: refused, reason: imposed}
	}
	p := &rules.Pass{Context: r.contextOf(w), Kind: kind, Object: object, Workload: result.Workload, Private: true}
	reservation := kueuequota.Reserved(p.Context, object, p.Workload)
	switch {
	case reservation == nil || p.Cluster.Stored(kinds.For[kueue.ClusterQueue](), "", string(w.Status.Admission.ClusterQueue)) == nil:
		return assessment{reason: "not checked, as its queue or its flavors are not known"}
	case reservation.NodesElsewhere != "":
		return assessment{reason: "the admission check " + reservation.NodesElsewhere + " decides on its nodes"}
	case w.Annotations[sliceAnnotation] != "":
		return assessment{reason: "not checked, as it resizes a job that is running"}
	case len(faults) > 0:
		return assessment{outcome: repairable, reason: spell(faults, func(f *diag.Finding) bool { return !f.RaisedByPolicy })}
	}
	return r.place(p, w, reservation)
}

// errorsOf returns the errors that count against a Workload. That of some kinds has containers which operators and
// webhooks have added, and does not show how its pods work together. A rule that only the policy makes an error could
// then refuse a job which keeps it, so it is left to the webhook.
func errorsOf(w *kueue.Workload, result engine.Result) []diag.Finding {
	rewritten := ownedBy(w, "Pod", "LeaderWorkerSet", "RayCluster", "RayJob", "RayService", "TrainJob", "MPIJob")
	return slices.DeleteFunc(result.Findings, func(f diag.Finding) bool {
		return f.Severity != diag.Error || rewritten && engine.Rule(f.Rule).Severity != diag.Error
	})
}

// survive keeps one Workload that makes us panic from stopping the answers to all others.
func survive(ctx context.Context, w *candidate) {
	if cause := recover(); cause != nil {
		klog.FromContext(ctx).Error(fmt.Errorf("panic: %v\n%s", cause, debug.Stack()), "Cannot judge", "workload", klog.KObj(w))
	}
}

func (r *room) place(p *rules.Pass, w *candidate, reservation *kueuequota.Reservation) assessment {
	found := assessment{request: r.requestFor(w, reservation)}
	found.placed = placement.Place(p.Context, found.request)
	finding := placement.Report(p, found.placed)
	found.reason = finding.Summary()
	switch {
	case finding.RaisedByPolicy && finding.Verdict != diag.Never:
		found.outcome = refused
		return found
	case finding.Verdict == diag.Never:
		return ruledOut(p, w, reservation, found)
	case finding.Verdict == diag.Unknown:
	case found.placed.Outcome == placement.WaitsForCapacity:
		found.outcome = noRoom
		unpromised := found.request
		if unpromised.Reserved = nil; len(r.promised) > 0 && placement.Place(p.Context, unpromised).Outcome == placement.Fits {
			found.reason = "the room that it needs is promised to Workloads ahead of it, whose pods have no nodes yet"
		}
	default:
		found.outcome = fits
	}
	found.steering = steering(p.Context, w.Workload, found)
	return besideNodes(p, found)
}

// besideNodes adds what keeps pods from starting whatever the nodes: a ResourceQuota, a claim.
func besideNodes(p *rules.Pass, found assessment) assessment {
	p.Findings = nil
	resourcequota.Judge(p)
	proofs := len(p.Findings)
	// An operator may create a claim only when the job starts, so one that is missing is no proof.
	p.Run(placement.Rules)
	for i, finding := range p.Findings {
		switch {
		case finding.RaisedByPolicy && finding.Verdict != diag.Never:
			return assessment{outcome: refused, reason: finding.Summary()}
		case finding.Verdict == diag.Never && i < proofs:
			return assessment{outcome: never, reason: finding.Summary()}
		case (finding.Verdict == diag.Never || finding.Verdict == diag.Waits) && found.outcome == fits:
			found = assessment{outcome: noRoom, reason: finding.Summary(), steering: found.steering}
		}
	}
	return found
}

// ruledOut follows up the proof that the assigned flavors can never hold all pods.
func ruledOut(p *rules.Pass, w *candidate, reservation *kueuequota.Reservation, found assessment) assessment {
	if startsInPart(p.Context, w.Workload, found.request) {
		return assessment{reason: "it may start with part of its pods, though " + found.reason}
	}
	reason := fmt.Sprintf("on the flavor %s, %s", diag.List(reservation.Flavors), found.reason)
	other := reservation.Alternative()
	switch {
	case other == nil:
		return assessment{outcome: never, reason: reason}
	case other.Selector == nil:
		reason += fmt.Sprintf("; the flavor %s could hold it, but no node selector tells the two apart", other.Flavor)
	default:
		reason += fmt.Sprintf("; the flavor %s could hold it: pin it with the node selector %s", other.Flavor, labels.Set(other.Selector))
	}
	return assessment{outcome: wrongFlavor, reason: diag.Printable(reason)}
}

// startsInPart reports whether a Workload may get by without all pods at once: it has a minimum that can fit,
// or it is a JobSet, whose pod sets may run in turn without the Workload showing it.
func startsInPart(ctx workload.Context, w *kueue.Workload, request placement.Request) bool {
	least := slices.Clone(request.Demands)
	for i := range least {
		at := slices.IndexFunc(w.Spec.PodSets, func(set kueue.PodSet) bool { return string(set.Name) == least[i].Set.Name })
		if at >= 0 && w.Spec.PodSets[at].MinCount != nil {
			least[i].Count = min(least[i].Count, int(*w.Spec.PodSets[at].MinCount))
		}
	}
	groups := [][]placement.Demand{least}
	if ownedBy(w, "JobSet", "TrainJob") {
		groups = slices.Collect(slices.Chunk(least, 1))
	}
	return !slices.ContainsFunc(groups, func(group []placement.Demand) bool {
		request.Demands = group
		return placement.Place(ctx, request).Outcome == placement.Never
	})
}

func ownedBy(w *kueue.Workload, kinds ...string) bool {
	return len(w.OwnerReferences) > 0 && slices.Contains(kinds, w.OwnerReferences[0].Kind)
}

// withoutOwnVolumes drops claims from the templates of a pod group. Kueue copies each from one pod, and its
// fellows, as in a StatefulSet, have claims of their own.
func withoutOwnVolumes(w *kueue.Workload) *kueue.Workload {
	if !ownedBy(w, "Pod", "StatefulSet", "LeaderWorkerSet") {
		return w
	}
	w = w.DeepCopy()
	for _, set := range w.Spec.PodSets {
		for i, volume := range set.Template.Spec.Volumes {
			if set.Count > 1 && volume.PersistentVolumeClaim != nil {
				set.Template.Spec.Volumes[i].VolumeSource = corev1.VolumeSource{EmptyDir: &corev1.EmptyDirVolumeSource{}}
			}
		}
	}
	return w
}

// spell leaves out the paths, which are those in the Workload and not in what the user wrote.
func spell(findings []diag.Finding, wanted func(*diag.Finding) bool) string {
	var lines []string
	for i := range findings {
		if wanted(&findings[i]) {
			lines = append(lines, findings[i].Summary())
		}
	}
	return strings.Join(lines, "; ")
}
