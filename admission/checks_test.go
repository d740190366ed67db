package admission_test

import (
	"slices"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	kueue "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/willrun/willrun/admission"
)

type (
	check  = kueue.AdmissionCheckState
	names  = []kueue.AdmissionCheckReference
	states = []kueue.CheckState
)

const (
	pending  = kueue.CheckStatePending
	ready    = kueue.CheckStateReady
	retry    = kueue.CheckStateRetry
	rejected = kueue.CheckStateRejected
)

var (
	earlier = metav1.Date(2026, 3, 1, 12, 0, 0, 0, time.UTC)
	later   = metav1.NewTime(earlier.Add(90 * time.Second))
)

// withChecks returns a Workload whose checks are named a, b, c and so on.
func withChecks(in ...kueue.CheckState) *kueue.Workload {
	w := &kueue.Workload{}
	for i, state := range in {
		w.Status.AdmissionChecks = append(w.Status.AdmissionChecks, check{
			Name: kueue.AdmissionCheckReference(rune('a' + i)), State: state,
		})
	}
	return w
}

func updates(zone string) []kueue.PodSetUpdate {
	return []kueue.PodSetUpdate{{Name: "main", NodeSelector: map[string]string{"zone": zone}}}
}

func TestFindCheck(t *testing.T) {
	w := withChecks(pending, ready)
	if got := admission.FindCheck(w, "b"); got != &w.Status.AdmissionChecks[1] {
		t.Errorf("b: got %v, want the Workload's own entry", got)
	}
	if got := admission.FindCheck(w, "c"); got != nil {
		t.Errorf("c: got %v, want nil", got)
	}
}

func TestSetCheck(t *testing.T) {
	other := check{Name: "other", State: ready, LastTransitionTime: earlier}
	old := check{
		Name:               "a",
		State:              pending,
		Message:            "old",
		LastTransitionTime: earlier,
		PodSetUpdates:      updates("old"),
		RetryCount:         new(int32(2)),
	}
	edited := func(edit func(*check)) check {
		c := *old.DeepCopy()
		edit(&c)
		return c
	}
	for name, test := range map[string]struct {
		set     check
		want    []check
		changed bool
	}{
		"a new check is appended": {
			check{Name: "b", State: retry, Message: "new", LastTransitionTime: later},
			[]check{old, other, {Name: "b", State: retry, Message: "new", LastTransitionTime: later}}, true,
		},
		"the same answer, later, changes nothing": {
			edited(func(c *check) { c.LastTransitionTime, c.RetryCount = later, nil }), []check{old, other}, false,
		},
		"a new message leaves the time": {
			edited(func(c *check) { c.Message, c.LastTransitionTime = "new", later }),
			[]check{edited(func(c *check) { c.Message = "new" }), other}, true,
		},
		"new updates leave the time": {
			edited(func(c *check) { c.PodSetUpdates, c.LastTransitionTime = updates("new"), later }),
			[]check{edited(func(c *check) { c.PodSetUpdates = updates("new") }), other}, true,
		},
		"a new state moves the time, clears what is left out and keeps Kueue's count": {
			check{Name: "a", State: retry, LastTransitionTime: later, RequeueAfterSeconds: new(int32(5))},
			[]check{
				{
					Name: "a", State: retry, LastTransitionTime: later,
					RequeueAfterSeconds: new(int32(5)), RetryCount: old.RetryCount,
				},
				other,
			}, true,
		},
	} {
		t.Run(name, func(t *testing.T) {
			w := &kueue.Workload{Status: kueue.WorkloadStatus{AdmissionChecks: []check{*old.DeepCopy(), other}}}
			if changed := admission.SetCheck(w, test.set); changed != test.changed {
				t.Errorf("changed = %t", changed)
			}
			if diff := cmp.Diff(test.want, w.Status.AdmissionChecks); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func TestSetCheckTakesNowUnlessGivenATime(t *testing.T) {
	for _, name := range (names{"a", "new"}) {
		w := withChecks(pending)
		before := time.Now()
		admission.SetCheck(w, check{Name: name, State: ready})
		if got := admission.FindCheck(w, name).LastTransitionTime; got.Time.Before(before) || got.After(time.Now()) {
			t.Errorf("%s: the transition time is %v, want now", name, got)
		}
	}
}

func TestSetCheckCopies(t *testing.T) {
	w := withChecks()
	answer := check{Name: "a", State: ready, PodSetUpdates: updates("east")}
	admission.SetCheck(w, answer)
	answer.PodSetUpdates[0].NodeSelector["zone"] = "west"
	if !admission.SetCheck(w, answer) {
		t.Error("the caller's edit reached the Workload without SetCheck")
	}
}

func TestQuestionsAboutChecks(t *testing.T) {
	for _, test := range []struct {
		states           states
		allReady, barred bool
		rejected         names
	}{
		{nil, true, false, nil},
		{states{ready, ready}, true, false, nil},
		{states{ready, pending}, false, false, nil},
		{states{ready, retry}, false, true, nil},
		{states{rejected, retry, rejected}, false, true, names{"a", "c"}},
		{states{rejected}, false, true, names{"a"}},
		{states{""}, false, false, nil},
	} {
		w := withChecks(test.states...)
		if got := admission.AllChecksReady(w); got != test.allReady {
			t.Errorf("%v: AllChecksReady = %t", test.states, got)
		}
		if got := admission.HasRetryOrRejectedChecks(w); got != test.barred {
			t.Errorf("%v: HasRetryOrRejectedChecks = %t", test.states, got)
		}
		var got names
		for _, c := range admission.RejectedChecks(w) {
			got = append(got, c.Name)
		}
		if !slices.Equal(got, test.rejected) {
			t.Errorf("%v: RejectedChecks = %v", test.states, got)
		}
	}
}

func TestMissingChecks(t *testing.T) {
	w := withChecks(pending, rejected)
	for _, test := range []struct{ required, missing names }{
		{nil, nil},
		{names{"b"}, nil},
		{names{"b", "a", "a"}, nil},
		{names{"x", "a", "y"}, names{"x", "y"}},
	} {
		if got := admission.MissingChecks(w, test.required); !slices.Equal(got, test.missing) {
			t.Errorf("%v: MissingChecks = %v", test.required, got)
		}
		if got := admission.HasAllChecks(w, test.required); got != (test.missing == nil) {
			t.Errorf("%v: HasAllChecks = %t", test.required, got)
		}
	}
}
