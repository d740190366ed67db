// Package admission reads and writes the admission state of a Kueue Workload.
//
// Kueue admits in two steps. It reserves quota, and then waits until every
// admission check of the Workload is Ready. A controller that serves a check
// answers with [SetCheck]; [StateOf] tells which step a Workload is at, and
// [SyncAdmitted] writes that into its Admitted condition.
//
// The functions work on objects in memory and call no API server.
package admission

import (
	"slices"

	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	kueue "sigs.k8s.io/kueue/apis/kueue/v1beta2"
)

// FindCheck returns the Workload's entry for a check, or nil. It points into the Workload.
func FindCheck(w *kueue.Workload, name kueue.AdmissionCheckReference) *kueue.AdmissionCheckState {
	for i := range w.Status.AdmissionChecks {
		if check := &w.Status.AdmissionChecks[i]; check.Name == name {
			return check
		}
	}
	return nil
}

// SetCheck adds the entry for a check, or updates the one of the same name, and
// reports whether the Workload changed.
//
// Message, PodSetUpdates and RequeueAfterSeconds are always replaced.
// LastTransitionTime moves only when the state does: to the time given, or else
// to now. An existing entry keeps its RetryCount, which is Kueue's to count.
// The Workload shares no memory with check afterwards.
//
// Mirrors SetAdmissionCheckState, sigs.k8s.io/kueue@v0.19.2 pkg/workload/patching/patching.go.
func SetCheck(w *kueue.Workload, check kueue.AdmissionCheckState) bool {
	check = *check.DeepCopy()
	if check.LastTransitionTime.IsZero() {
		check.LastTransitionTime = metav1.Now()
	}
	old := FindCheck(w, check.Name)
	if old == nil {
		w.Status.AdmissionChecks = append(w.Status.AdmissionChecks, check)
		return true
	}
	if check.State == old.State {
		check.LastTransitionTime = old.LastTransitionTime
	}
	check.RetryCount = old.RetryCount
	if equality.Semantic.DeepEqual(old, &check) {
		return false
	}
	*old = check
	return true
}

// ChecksIn returns the Workload's entries that are in one of the states, in the Workload's order.
func ChecksIn(w *kueue.Workload, states ...kueue.CheckState) []kueue.AdmissionCheckState {
	var found []kueue.AdmissionCheckState
	for _, check := range w.Status.AdmissionChecks {
		if slices.Contains(states, check.State) {
			found = append(found, check)
		}
	}
	return found
}

// RejectedChecks returns the entries that are Rejected. Kueue resets them once
// it has evicted the Workload; [ResetFrom] and [CheckEviction] tell of them then.
//
// Mirrors RejectedChecks, sigs.k8s.io/kueue@v0.19.2 pkg/workload/admissionchecks.go.
func RejectedChecks(w *kueue.Workload) []kueue.AdmissionCheckState {
	return ChecksIn(w, kueue.CheckStateRejected)
}

// HasRetryOrRejectedChecks reports whether a check bars the Workload: Kueue
// then evicts it, and reserves no quota for it.
//
// Mirrors HasRetryChecks and HasRejectedChecks, sigs.k8s.io/kueue@v0.19.2 pkg/workload/admissionchecks.go.
func HasRetryOrRejectedChecks(w *kueue.Workload) bool {
	return len(ChecksIn(w, kueue.CheckStateRetry, kueue.CheckStateRejected)) > 0
}

// AllChecksReady reports whether every entry is Ready, as it is when there is none.
//
// Mirrors HasAllChecksReady, sigs.k8s.io/kueue@v0.19.2 pkg/workload/admissionchecks.go.
func AllChecksReady(w *kueue.Workload) bool {
	return !slices.ContainsFunc(w.Status.AdmissionChecks, func(check kueue.AdmissionCheckState) bool {
		return check.State != kueue.CheckStateReady
	})
}

// MissingChecks returns those of the required checks for which the Workload has no entry.
func MissingChecks(w *kueue.Workload, required []kueue.AdmissionCheckReference) []kueue.AdmissionCheckReference {
	var missing []kueue.AdmissionCheckReference
	for _, name := range required {
		if FindCheck(w, name) == nil {
			missing = append(missing, name)
		}
	}
	return missing
}

// HasAllChecks reports whether the Workload has an entry, in any state, for each required check.
func HasAllChecks(w *kueue.Workload, required []kueue.AdmissionCheckReference) bool {
	return len(MissingChecks(w, required)) == 0
}
