package admission

import (
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"
	kueue "sigs.k8s.io/kueue/apis/kueue/v1beta2"
)

// State is how far a Workload's admission has come. Its value is the reason
// that Kueue 0.19 gives the Admitted condition. Other releases word that
// differently, so ask [StateOf] instead of reading the condition.
type State string

// The four outcomes of reservation and checks.
const (
	// Admitted means that quota is reserved and every check is Ready.
	Admitted State = "Admitted"
	// NoReservation means that quota is not reserved, and no check is outstanding.
	NoReservation State = "NoReservation"
	// UnsatisfiedChecks means that quota is reserved, and some check is not Ready.
	UnsatisfiedChecks State = "UnsatisfiedChecks"
	// NoReservationUnsatisfiedChecks means that both are missing.
	NoReservationUnsatisfiedChecks State = "NoReservationUnsatisfiedChecks"
)

// PendingTopology takes the place of [Admitted] while Kueue has yet to choose
// topology domains among the nodes that a check has provisioned.
const PendingTopology State = kueue.WorkloadAdmittedReasonPendingDelayedTopologyRequests

// Message says in words what the state is.
func (s State) Message() string {
	switch s {
	case Admitted:
		return "quota is reserved and every admission check is Ready"
	case NoReservation:
		return "no quota is reserved"
	case UnsatisfiedChecks:
		return "quota is reserved, but not every admission check is Ready"
	case NoReservationUnsatisfiedChecks:
		return "no quota is reserved, and not every admission check is Ready"
	case PendingTopology:
		return "quota is reserved and every admission check is Ready, but no topology is assigned yet"
	}
	return string(s)
}

// StateOf derives the state from the reservation and the checks, whatever the Admitted condition says.
func StateOf(w *kueue.Workload) State {
	switch reserved, ready := HasReservation(w), AllChecksReady(w); {
	case !reserved && !ready:
		return NoReservationUnsatisfiedChecks
	case !reserved:
		return NoReservation
	case !ready:
		return UnsatisfiedChecks
	case awaitsTopology(w):
		return PendingTopology
	}
	return Admitted
}

// Mirrors HasTopologyAssignmentsPending, sigs.k8s.io/kueue@v0.19.2 pkg/workload/workload.go.
func awaitsTopology(w *kueue.Workload) bool {
	pending := func(set kueue.PodSetAssignment) bool {
		request := ptr.Deref(set.DelayedTopologyRequest, "")
		return set.TopologyAssignment == nil && request == kueue.DelayedTopologyRequestStatePending
	}
	return w.Status.Admission != nil && slices.ContainsFunc(w.Status.Admission.PodSetAssignments, pending)
}

// SyncAdmitted brings the Admitted condition in line with [StateOf], and
// reports whether the Workload changed. The condition's transition time becomes
// now only when its status flips.
//
// As in Kueue, the condition stays absent until the first admission, and an
// admission that ends is added to the Workload's past execution time.
//
// Mirrors SyncAdmittedCondition, sigs.k8s.io/kueue@v0.19.2 pkg/workload/admissionchecks.go.
func SyncAdmitted(w *kueue.Workload, now time.Time) bool {
	state := StateOf(w)
	old := meta.FindStatusCondition(w.Status.Conditions, kueue.WorkloadAdmitted)
	status := metav1.ConditionFalse
	if state == Admitted {
		status = metav1.ConditionTrue
	}
	switch {
	case old == nil && state != Admitted:
		return false
	case old != nil && old.Status == status && old.Reason == string(state):
		// Rewording Kueue's own message would be a write that tells nothing new.
		return false
	case old != nil && old.Status == metav1.ConditionTrue && state != Admitted && !old.LastTransitionTime.IsZero():
		ran := int32(max(0, now.Sub(old.LastTransitionTime.Time)/time.Second))
		w.Status.AccumulatedPastExecutionTimeSeconds = new(ptr.Deref(w.Status.AccumulatedPastExecutionTimeSeconds, 0) + ran)
	}
	return meta.SetStatusCondition(&w.Status.Conditions, metav1.Condition{
		Type: kueue.WorkloadAdmitted, Status: status, Reason: string(state), Message: state.Message(),
		ObservedGeneration: w.Generation, LastTransitionTime: metav1.NewTime(now),
	})
}

// HasReservation reports whether Kueue has reserved quota for the Workload.
func HasReservation(w *kueue.Workload) bool {
	return meta.IsStatusConditionTrue(w.Status.Conditions, kueue.WorkloadQuotaReserved)
}

// IsFinished reports whether the Workload's job has ended, well or badly.
func IsFinished(w *kueue.Workload) bool {
	return meta.IsStatusConditionTrue(w.Status.Conditions, kueue.WorkloadFinished)
}

// IsEvicted reports whether the Workload was evicted and has had no quota reserved since.
func IsEvicted(w *kueue.Workload) bool {
	return meta.IsStatusConditionTrue(w.Status.Conditions, kueue.WorkloadEvicted)
}

// IsActive reports whether Kueue considers the Workload at all. A Rejected check deactivates it.
func IsActive(w *kueue.Workload) bool { return ptr.Deref(w.Spec.Active, true) }

// AwaitsChecks reports whether it is time for controllers to answer. An entry
// alone does not say so: Kueue adds entries before it reserves quota, and resets
// them when it evicts.
func AwaitsChecks(w *kueue.Workload) bool {
	return HasReservation(w) && IsActive(w) && !IsFinished(w) && !IsEvicted(w)
}

// ResetFrom returns the state that an entry had before Kueue reset it to
// Pending on an eviction. It reports false for an entry that is as its
// controller wrote it.
//
// It reads the message of resetChecksOnEviction, sigs.k8s.io/kueue@v0.19.2 pkg/workload/evict/evict.go.
func ResetFrom(check kueue.AdmissionCheckState) (kueue.CheckState, bool) {
	_, previous, found := strings.Cut(check.Message, "after eviction. Previously: ")
	if !found || check.State != kueue.CheckStatePending {
		return "", false
	}
	return kueue.CheckState(previous), true
}

// CheckEviction returns the Evicted condition if a Retry or Rejected check
// caused it, or else nil. Its message keeps the controller's message after
// Kueue has reset the entry.
func CheckEviction(w *kueue.Workload) *metav1.Condition {
	evicted := meta.FindStatusCondition(w.Status.Conditions, kueue.WorkloadEvicted)
	// The reason is "AdmissionCheck" for Retry, and "DeactivatedDueToAdmissionCheck" for Rejected.
	if evicted == nil || evicted.Status != metav1.ConditionTrue ||
		!strings.HasSuffix(evicted.Reason, kueue.WorkloadEvictedByAdmissionCheck) {
		return nil
	}
	return evicted
}
