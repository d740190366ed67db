package admission_test

import (
	"fmt"
	"testing"

	"github.com/google/go-cmp/cmp"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"
	kueue "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/willrun/willrun/admission"
)

func with(w *kueue.Workload, condition string, holds bool, reason string) *kueue.Workload {
	status := metav1.ConditionFalse
	if holds {
		status = metav1.ConditionTrue
	}
	meta.SetStatusCondition(&w.Status.Conditions, metav1.Condition{
		Type: condition, Status: status, Reason: reason, LastTransitionTime: earlier,
	})
	return w
}

func reserved(w *kueue.Workload) *kueue.Workload {
	return with(w, kueue.WorkloadQuotaReserved, true, "")
}

func delayed(w *kueue.Workload, assignment *kueue.TopologyAssignment) *kueue.Workload {
	w.Status.Admission = &kueue.Admission{PodSetAssignments: []kueue.PodSetAssignment{
		{DelayedTopologyRequest: new(kueue.DelayedTopologyRequestStatePending), TopologyAssignment: assignment},
	}}
	return w
}

var outcomes = []struct {
	workload *kueue.Workload
	state    admission.State
}{
	{reserved(withChecks()), admission.Admitted},
	{reserved(withChecks(ready, ready)), admission.Admitted},
	{reserved(withChecks(ready, pending)), admission.UnsatisfiedChecks},
	{reserved(withChecks(rejected)), admission.UnsatisfiedChecks},
	{withChecks(), admission.NoReservation},
	{with(withChecks(ready), kueue.WorkloadQuotaReserved, false, "Pending"), admission.NoReservation},
	{withChecks(retry, ready), admission.NoReservationUnsatisfiedChecks},
	{delayed(reserved(withChecks(ready)), nil), admission.PendingTopology},
	{delayed(reserved(withChecks(ready)), &kueue.TopologyAssignment{}), admission.Admitted},
}

// Each outcome is reached from each condition that a Workload can have had.
func TestSyncAdmitted(t *testing.T) {
	befores := []admission.State{
		"", admission.Admitted, admission.NoReservation, admission.UnsatisfiedChecks,
		admission.NoReservationUnsatisfiedChecks, "NoChecks",
	}
	for i, outcome := range outcomes {
		for _, before := range befores {
			t.Run(fmt.Sprintf("%d from %q to %s", i, before, outcome.state), func(t *testing.T) {
				testSyncAdmitted(t, outcome.workload.DeepCopy(), before, outcome.state)
			})
		}
	}
}

func testSyncAdmitted(t *testing.T, w *kueue.Workload, before, after admission.State) {
	w.Generation = 7
	w.Status.AccumulatedPastExecutionTimeSeconds = new(int32(10))
	was, is := before == admission.Admitted, after == admission.Admitted
	if before != "" {
		with(w, kueue.WorkloadAdmitted, was, string(before))
	}
	if got := admission.StateOf(w); got != after {
		t.Fatalf("StateOf = %s", got)
	}

	untouched := w.DeepCopy()
	changed := admission.SyncAdmitted(w, later.Time)
	if before == after || before == "" && !is {
		if diff := cmp.Diff(untouched, w); changed || diff != "" {
			t.Errorf("changed = %t, want no change\n%s", changed, diff)
		}
		return
	}

	want := metav1.Condition{
		Type: kueue.WorkloadAdmitted, Status: metav1.ConditionFalse, Reason: string(after),
		Message: after.Message(), ObservedGeneration: 7, LastTransitionTime: earlier,
	}
	wantSeconds := int32(10)
	if is {
		want.Status = metav1.ConditionTrue
		want.LastTransitionTime = later
	} else if was {
		want.LastTransitionTime = later
		wantSeconds = 100
	}
	got := meta.FindStatusCondition(w.Status.Conditions, kueue.WorkloadAdmitted)
	if diff := cmp.Diff(&want, got); !changed || diff != "" {
		t.Errorf("changed = %t\n%s", changed, diff)
	}
	if got := ptr.Deref(w.Status.AccumulatedPastExecutionTimeSeconds, 0); got != wantSeconds {
		t.Errorf("past execution time = %d s, want %d s", got, wantSeconds)
	}
	if admission.SyncAdmitted(w, later.Time) {
		t.Error("a second call changed it again")
	}
}

func TestAwaitsChecks(t *testing.T) {
	inactive := reserved(withChecks(pending))
	inactive.Spec.Active = new(false)
	for name, test := range map[string]struct {
		workload *kueue.Workload
		want     bool
	}{
		"reserved":           {reserved(withChecks(pending)), true},
		"reserved once more": {with(reserved(withChecks(pending)), kueue.WorkloadEvicted, false, ""), true},
		"not reserved":       {withChecks(pending), false},
		"evicted":            {with(reserved(withChecks(pending)), kueue.WorkloadEvicted, true, ""), false},
		"finished":           {with(reserved(withChecks(pending)), kueue.WorkloadFinished, true, ""), false},
		"inactive":           {inactive, false},
	} {
		if got := admission.AwaitsChecks(test.workload); got != test.want {
			t.Errorf("%s: got %t", name, got)
		}
	}
}

func TestResetFrom(t *testing.T) {
	const reset = "Reset to Pending after eviction. Previously: "
	for _, test := range []struct {
		check check
		want  kueue.CheckState
	}{
		{check{State: pending, Message: reset + "Rejected"}, rejected},
		{check{State: pending, Message: reset + "Retry"}, retry},
		{check{State: pending, Message: "waiting for nodes"}, ""},
		{check{State: ready, Message: reset + "Retry"}, ""},
	} {
		if got, ok := admission.ResetFrom(test.check); got != test.want || ok != (test.want != "") {
			t.Errorf("%v: got %q, %t", test.check, got, ok)
		}
	}
}

func TestCheckEviction(t *testing.T) {
	for reason, want := range map[string]bool{
		"AdmissionCheck":                 true,
		"DeactivatedDueToAdmissionCheck": true,
		"Deactivated":                    false,
		"Preempted":                      false,
	} {
		if got := admission.CheckEviction(with(withChecks(), kueue.WorkloadEvicted, true, reason)); (got != nil) != want {
			t.Errorf("%s: got %v", reason, got)
		}
		if got := admission.CheckEviction(with(withChecks(), kueue.WorkloadEvicted, false, reason)); got != nil {
			t.Errorf("%s, but no longer evicted: got %v", reason, got)
		}
	}
}
