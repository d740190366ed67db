package admission_test

import (
	"fmt"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	kueue "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/willrun/willrun/admission"
)

// A Workload has quota and waits for one check, whose controller then answers.
func Example() {
	w := &kueue.Workload{Status: kueue.WorkloadStatus{
		Conditions:      []metav1.Condition{{Type: kueue.WorkloadQuotaReserved, Status: metav1.ConditionTrue}},
		AdmissionChecks: []kueue.AdmissionCheckState{{Name: "budget", State: kueue.CheckStatePending}},
	}}
	fmt.Println(admission.StateOf(w).Message())

	if admission.AwaitsChecks(w) {
		admission.SetCheck(w, kueue.AdmissionCheckState{
			Name: "budget", State: kueue.CheckStateReady, Message: "within budget",
		})
	}
	fmt.Println(admission.StateOf(w).Message())
	fmt.Println("changed:", admission.SyncAdmitted(w, time.Now()))
	fmt.Println("changed again:", admission.SyncAdmitted(w, time.Now()))
	// Output:
	// quota is reserved, but not every admission check is Ready
	// quota is reserved and every admission check is Ready
	// changed: true
	// changed again: false
}
