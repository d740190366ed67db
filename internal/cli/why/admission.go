package why

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/utils/ptr"
	kueue "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/willrun/willrun/admission"
	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/diag"
)

// Admission is where one Kueue Workload stands.
type Admission struct {
	Name         string                          `json:"name"`
	LocalQueue   kueue.LocalQueueName            `json:"localQueue"`
	ClusterQueue kueue.ClusterQueueReference     `json:"clusterQueue,omitempty"`
	Flavors      []kueue.ResourceFlavorReference `json:"flavors,omitempty"`
	State        admission.State                 `json:"state"`
	// Message is what Kueue says of the quota that it has not reserved.
	Message string  `json:"message,omitempty"`
	Active  bool    `json:"active"`
	Checks  []Check `json:"checks"`
	// MissingChecks are demanded by the ClusterQueue, and the Workload has no entry for them.
	MissingChecks []kueue.AdmissionCheckReference `json:"missingChecks,omitempty"`
	// Eviction is set from an eviction until the next reservation.
	Eviction  *Eviction `json:"eviction,omitempty"`
	RequeueAt time.Time `json:"requeueAt,omitzero"`
	// Finished is the reason for which Kueue has closed the Workload.
	Finished string `json:"finished,omitempty"`
}

// Check is the entry of one admission check.
type Check struct {
	Name    kueue.AdmissionCheckReference `json:"name"`
	State   kueue.CheckState              `json:"state"`
	Message string                        `json:"message,omitempty"`
	Since   time.Time                     `json:"since,omitzero"`
	// Previously is the state from which Kueue reset the entry on an eviction.
	Previously kueue.CheckState `json:"previously,omitempty"`
	Retries    int32            `json:"retries,omitzero"`
}

// Eviction holds the words of a Retry or Rejected check after Kueue has reset its entry.
type Eviction struct {
	Reason  string    `json:"reason"`
	Message string    `json:"message,omitempty"`
	Since   time.Time `json:"since,omitzero"`
	ByCheck bool      `json:"byCheck"`
}

// currentOf leaves out finished Workloads, unless there is no other.
func currentOf(nodes []*node) (list []*kueue.Workload) {
	for _, n := range nodes {
		list = append(list, n.workload())
	}
	if open := slices.DeleteFunc(slices.Clone(list), admission.IsFinished); len(open) > 0 {
		list = open
	}
	// A Deployment has one for each pod, and those that wait matter most.
	isAdmitted := func(w *kueue.Workload) int {
		if admission.StateOf(w) == admission.Admitted {
			return 1
		}
		return 0
	}
	slices.SortStableFunc(list, func(a, b *kueue.Workload) int { return isAdmitted(a) - isAdmitted(b) })
	return list
}

func (e *examiner) admissionOf(w *kueue.Workload) Admission {
	a := Admission{Name: w.Name, LocalQueue: w.Spec.QueueName, Flavors: admission.Flavors(w),
		State: admission.StateOf(w), Active: admission.IsActive(w)}
	if w.Status.Admission != nil {
		a.ClusterQueue = w.Status.Admission.ClusterQueue
	} else if local, _ := cluster.Get[kueue.LocalQueue](e.view, w.Namespace, string(w.Spec.QueueName)); local != nil {
		a.ClusterQueue = local.Spec.ClusterQueue
	}
	queue, _ := cluster.Get[kueue.ClusterQueue](e.view, "", string(a.ClusterQueue))
	if queue != nil && !admission.IsFinished(w) {
		a.MissingChecks = admission.MissingChecks(w, admission.RequiredChecks(queue, w))
	}
	for _, check := range w.Status.AdmissionChecks {
		previously, _ := admission.ResetFrom(check)
		a.Checks = append(a.Checks, Check{check.Name, check.State, check.Message,
			check.LastTransitionTime.UTC(), previously, ptr.Deref(check.RetryCount, 0)})
	}

	conditions := w.Status.Conditions
	quota := meta.FindStatusCondition(conditions, kueue.WorkloadQuotaReserved)
	if quota != nil && !admission.HasReservation(w) {
		a.Message = quota.Message
	}
	if evicted := meta.FindStatusCondition(conditions, kueue.WorkloadEvicted); admission.IsEvicted(w) {
		a.Eviction = &Eviction{
			evicted.Reason,
			evicted.Message,
			evicted.LastTransitionTime.UTC(),
			admission.CheckEviction(w) != nil,
		}
	}
	if finished := meta.FindStatusCondition(conditions, kueue.WorkloadFinished); admission.IsFinished(w) {
		a.Finished, a.Message = cmp.Or(finished.Reason, finished.Type), finished.Message
	}
	if state := w.Status.RequeueState; state != nil && state.RequeueAt != nil && state.RequeueAt.After(e.view.Now()) {
		a.RequeueAt = state.RequeueAt.UTC()
	}
	return a
}

// failedToStart is Kueue's reason for a Workload whose job it cannot resume. The job then stays suspended.
const failedToStart = "FailedToStart"

// obstacle returns what keeps the Workload back other than quota, or no reason.
func (a Admission) obstacle() (diag.Verdict, string) {
	in := func(state kueue.CheckState) int {
		return slices.IndexFunc(a.Checks, func(check Check) bool { return check.State == state })
	}
	// describe names a check, says what it does, and quotes its message.
	describe := func(i int, format string) string {
		check := a.Checks[i]
		if check.Previously != "" || check.Message == "" {
			return fmt.Sprintf(format, check.Name)
		}
		return fmt.Sprintf(format, check.Name) + ": " + check.Message
	}
	rejected, retry, pending := in(kueue.CheckStateRejected), in(kueue.CheckStateRetry), in(kueue.CheckStatePending)
	switch {
	case a.Finished == failedToStart:
		return diag.Never, "Kueue could not start it, and does not try again: " + cmp.Or(a.Message, a.Finished)
	case a.Finished != "":
	case !a.Active && a.Eviction != nil && a.Eviction.ByCheck:
		return diag.Never, "an admission check rejected it, and it must be submitted again: " + a.Eviction.Message
	case rejected >= 0:
		return diag.Never, describe(rejected, "the admission check %s rejects it")
	case !a.Active:
		return diag.Never, "its Workload is deactivated, and Kueue does not queue it again by itself"
	case retry >= 0:
		return diag.Waits, describe(retry, "the admission check %s asks for a retry")
	case pending >= 0 && a.State == admission.UnsatisfiedChecks:
		return diag.Waits, describe(pending, "it holds quota, and waits for the admission check %s")
	case !a.RequeueAt.IsZero():
		return diag.Waits, "it was evicted, and Kueue lets it wait before it queues it again"
	case a.State == admission.PendingTopology:
		return diag.Waits, a.State.Message()
	}
	return diag.Valid, ""
}
