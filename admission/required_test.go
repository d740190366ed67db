package admission_test

import (
	"slices"
	"testing"

	corev1 "k8s.io/api/core/v1"
	kueue "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/willrun/willrun/admission"
)

type flavors = []kueue.ResourceFlavorReference

func reservedIn(given flavors) *kueue.Workload {
	w := &kueue.Workload{Status: kueue.WorkloadStatus{Admission: &kueue.Admission{}}}
	for _, flavor := range given {
		w.Status.Admission.PodSetAssignments = append(w.Status.Admission.PodSetAssignments,
			kueue.PodSetAssignment{
				Flavors: map[corev1.ResourceName]kueue.ResourceFlavorReference{"cpu": flavor, "memory": flavor},
			})
	}
	return w
}

func TestRequiredChecks(t *testing.T) {
	queue := &kueue.ClusterQueue{Spec: kueue.ClusterQueueSpec{
		ResourceGroups: []kueue.ResourceGroup{{Flavors: []kueue.FlavorQuotas{{Name: "spot"}, {Name: "reserved"}}}},
		AdmissionChecksStrategy: &kueue.AdmissionChecksStrategy{AdmissionChecks: []kueue.AdmissionCheckStrategyRule{
			{Name: "provision", OnFlavors: flavors{"spot"}},
			{Name: "always"},
			{Name: "both", OnFlavors: flavors{"reserved", "spot"}},
		}},
	}}
	for name, test := range map[string]struct {
		workload *kueue.Workload
		want     names
	}{
		"before a reservation": {&kueue.Workload{}, names{"always", "both"}},
		"on the named flavor":  {reservedIn(flavors{"spot"}), names{"always", "both", "provision"}},
		"on the other flavor":  {reservedIn(flavors{"reserved"}), names{"always", "both"}},
		"one set on each":      {reservedIn(flavors{"reserved", "spot"}), names{"always", "both", "provision"}},
		"on no flavor":         {reservedIn(nil), nil},
	} {
		if got := admission.RequiredChecks(queue, test.workload); !slices.Equal(got, test.want) {
			t.Errorf("%s: got %v, want %v", name, got, test.want)
		}
		if got := admission.RequiredChecks(&kueue.ClusterQueue{}, test.workload); got != nil {
			t.Errorf("%s: a queue without checks demands %v", name, got)
		}
	}
}

func TestFlavorsAreSortedAndNamedOnce(t *testing.T) {
	if got := admission.Flavors(reservedIn(flavors{"b", "a", "b"})); !slices.Equal(got, flavors{"a", "b"}) {
		t.Errorf("got %v", got)
	}
	if got := admission.Flavors(&kueue.Workload{}); got != nil {
		t.Errorf("without a reservation: got %v", got)
	}
}
