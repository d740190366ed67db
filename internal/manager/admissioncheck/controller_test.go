package admissioncheck

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"regexp"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	kueue "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/willrun/willrun/api/v1alpha1"
)

func newController() *Controller {
	return &Controller{Client: noJobs{}, Lag: func() time.Duration { return 0 }}
}

// noJobs is a client that finds each Job without annotations.
type noJobs struct{ client.Client }

func (noJobs) Get(context.Context, client.ObjectKey, client.Object, ...client.GetOption) error {
	return nil
}

// expect makes a pass, and matches each "STATE: MESSAGE" by its Workload's name. An empty pattern is for no answer.
func (f *fixture) expect(t *testing.T, c *Controller, patterns map[string]string) {
	t.Helper()
	have := map[string]string{}
	for _, d := range c.pass(t.Context(), f.state(), ourNames, f.now) {
		have[d.Name] = fmt.Sprintf("%s: %s", d.answer.state, d.answer.message)
		for _, update := range d.answer.updates {
			have[d.Name] += fmt.Sprint(" ", update.NodeSelector)
		}
	}
	for name, pattern := range patterns {
		if !regexp.MustCompile("^"+pattern).MatchString(have[name]) || pattern == "" && have[name] != "" {
			t.Errorf("%s: %q does not match %q", name, have[name], pattern)
		}
	}
}

func (f *fixture) advance(by time.Duration) { f.now = f.now.Add(by) }

// withStarvedGang has nodes with 6, 2, 6 and 4 GPUs in use, and a gang of team a that waits for two whole nodes.
func withStarvedGang() *fixture {
	f := newFixture(4)
	for node, gpus := range []int64{6, 2, 6, 4} {
		f.occupy(node, gpus, "Job")
	}
	f.submit("a", "gang", 2, 8, f.admitted)
	f.addPods("a", "gang", 8, "", "")
	f.advance(time.Minute)
	return f
}

func TestAGangReservesOnlyTheLeastUsedNodesInItsCohort(t *testing.T) {
	const held = "Pending: .*node-1 and node-3 are reserved"
	const pinned = `Ready: 1 pod fits now, on node-0.*pins it there.*hostname:node-0\]$`
	const free = `Ready: [^;]*\[fits\]$`
	for name, c := range map[string]struct {
		team string
		pods int32
		gpus int64
		edit func(*kueue.Workload)
		want string
	}{
		"room on another node":        {"a", 1, 2, nil, pinned},
		"another queue of its cohort": {"b", 1, 2, nil, pinned},
		"no other room":               {"b", 1, 4, nil, held},
		"room on several nodes":       {"b", 2, 2, nil, held},
		"another cohort":              {"c", 1, 4, nil, free},
		"no GPU":                      {"b", 1, 0, nil, free},
		"a higher priority":           {"b", 1, 4, func(w *kueue.Workload) { w.Spec.Priority = new(int32(1)) }, free},
		"a bare pod is not pinned":    {"b", 1, 2, func(w *kueue.Workload) { w.OwnerReferences[0].Kind = "Pod" }, held},
		"it selects other nodes": {"b", 1, 2, func(w *kueue.Workload) {
			w.Spec.PodSets[0].Template.Spec.NodeSelector = map[string]string{corev1.LabelHostname: "node-2"}
		}, free},
	} {
		t.Run(name, func(t *testing.T) {
			f := withStarvedGang()
			f.submit(c.team, "new", c.pods, c.gpus, func(w *kueue.Workload) {
				if c.edit != nil {
					c.edit(w)
				}
			})
			f.expect(t, newController(), map[string]string{"new": c.want})
		})
	}
}

func TestRoomBesideReservedNodesIsGivenOnce(t *testing.T) {
	f := withStarvedGang()
	for _, name := range []string{"first", "second", "third"} {
		f.submit("b", name, 1, 2)
	}
	f.expect(t, newController(), map[string]string{
		"first": "Ready: .*hostname:node-0", "second": "Ready: .*hostname:node-2", "third": "Pending: .*reserved",
	})
}

func TestAReservationOutlastsTheWaitAndIsBounded(t *testing.T) {
	f, c := withStarvedGang(), newController()
	f.submit("b", "new", 1, 4)
	f.advance(58 * time.Minute)
	f.expect(t, c, map[string]string{"new": "Pending: waits for room, for at most 1h10m0s: .*reserved"})
	f.expect(t, newController(), map[string]string{"new": "Pending: .*reserved"})
	f.advance(2 * time.Minute)
	f.expect(t, c, map[string]string{"new": "Ready: 1 pod fits"})

	f = withStarvedGang()
	f.policy.AdmissionCheck.MaxReservationSeconds = new(int32(0))
	f.submit("b", "new", 1, 4)
	f.expect(t, newController(), map[string]string{"new": "Ready: 1 pod fits"})
}

func TestNodesThatWillNotEmptyAreNotReserved(t *testing.T) {
	for servers, want := range map[int]string{1: "Pending: .*node-1 and node-2 are reserved", 2: "Ready: 2 pods fit"} {
		f := newFixture(3)
		for node := range 3 {
			if node < servers {
				f.occupy(node, 1, "ReplicaSet")
			} else {
				f.occupy(node, 2, "Job")
			}
		}
		f.submit("a", "gang", 2, 8, f.admitted)
		f.addPods("a", "gang", 8, "", "")
		f.submit("b", "new", 2, 4)
		f.expect(t, newController(), map[string]string{"new": want})
	}
}

func TestAGangKeepsItsNodesUntilItsPodsAreBound(t *testing.T) {
	f := newFixture(3)
	f.occupy(2, 4, "Job")
	f.submit("a", "gang", 2, 8, f.admitted)
	f.addPods("a", "gang", 8, "node-0", "")
	f.submit("b", "new", 1, 2)
	f.expect(t, newController(), map[string]string{"new": "Ready: .*on node-2.*pins it there, as node-1 is reserved"})
}

func TestWhatCannotBeStarvedReservesNoNodes(t *testing.T) {
	// Both start with one pod of a set.
	for _, owner := range []string{"Job", "RayCluster"} {
		f := newFixture(2)
		f.occupy(0, 6, "Job")
		f.submit("a", "started", 3, 8, f.admitted, func(w *kueue.Workload) {
			w.Annotations = nil
			w.OwnerReferences[0].Kind = owner
		})
		f.addPods("a", "started", 8, "node-1", "", "")
		f.submit("b", "new", 1, 2)
		f.expect(t, newController(), map[string]string{"new": `Ready: [^;]*\[fits\]$`})
	}

	f := newFixture(1)
	f.occupy(0, 6, "Job")
	f.submit("a", "large", 1, 8, f.admitted)
	f.addPods("a", "large", 8, "")
	f.submit("b", "as-large", 1, 8)
	f.submit("b", "smaller", 1, 4)
	f.advance(11 * time.Minute)
	f.expect(t, newController(), map[string]string{"as-large": "Ready: let through", "smaller": "Pending: .*reserved"})
}

func TestRoomIsKeptOnlyForPodsThatCome(t *testing.T) {
	held, ready := map[string]string{"good": "Pending: .*reserved"}, map[string]string{"good": "Ready: 1 pod fits"}
	t.Run("pods that will be refused", func(t *testing.T) {
		f := newFixture(4)
		f.submit("a", "first", 4, 8,
			func(w *kueue.Workload) { w.Spec.PodSets[0].Template.Spec.ServiceAccountName = "nope" })
		f.submit("b", "good", 1, 1)
		f.expect(t, newController(), ready)
	})
	t.Run("pods that a ResourceQuota refuses", func(t *testing.T) {
		f := newFixture(4)
		quota := &corev1.ResourceQuota{ObjectMeta: metav1.ObjectMeta{Namespace: "a", Name: "pods"}}
		quota.Spec.Hard = corev1.ResourceList{"pods": resource.MustParse("4")}
		quota.Status.Used = quota.Spec.Hard
		f.store.Put(quota)
		f.submit("a", "first", 4, 8, f.admitted)
		f.submit("b", "good", 1, 1)
		f.expect(t, newController(), ready)
	})
	for name, nodes := range map[string][]string{"pods not created": nil, "pods not bound": {"", ""}} {
		t.Run(name, func(t *testing.T) {
			f, c := newFixture(2), newController()
			f.submit("a", "first", 2, 8, f.admitted)
			f.addPods("a", "first", 8, nodes...)
			f.submit("b", "good", 1, 1)
			f.expect(t, c, held)
			f.advance(bindTimeout + time.Second)
			f.expect(t, c, ready)
		})
	}
}

func TestAPinnedJobThatCannotReachItsNodeIsRequeued(t *testing.T) {
	pin := func(w *kueue.Workload) {
		w.Status.AdmissionChecks[0].PodSetUpdates = []kueue.PodSetUpdate{
			{Name: "main", NodeSelector: map[string]string{corev1.LabelHostname: "node-0"}},
		}
	}
	f, c := newFixture(1), newController()
	f.submit("a", "stranded", 1, 8, f.admitted, pin)
	f.addPods("a", "stranded", 8, "")
	f.submit("a", "running", 2, 1, f.admitted, pin)
	f.addPods("a", "running", 1, "node-0", "")
	f.submit("a", "not-pinned", 1, 8, f.admitted)
	f.addPods("a", "not-pinned", 8, "")
	f.expect(t, c, map[string]string{"stranded": ""})
	f.advance(time.Minute)
	f.expect(t, c, map[string]string{"stranded": "Retry: .*node-0.*pods$", "running": "", "not-pinned": ""})
}

func TestANodeWithSignsOfGPUsIsWaitedFor(t *testing.T) {
	const waits, rejected = "Pending: waits for room", "Pending: it would never start"
	none, some := resource.MustParse("0"), resource.MustParse("7")
	for name, c := range map[string]struct {
		offers corev1.ResourceList
		label  string
		want   string
	}{
		"a capacity of 0": {corev1.ResourceList{gpu: none}, "", waits},
		"a cloud's label": {nil, "cloud.google.com/gke-accelerator", waits},
		"no sign":         {nil, "", rejected},
		"only MIG slices": {corev1.ResourceList{gpu: none, "nvidia.com/mig-1g.10gb": some}, "", rejected},
	} {
		t.Run(name, func(t *testing.T) {
			f, node := newFixture(0), newNode("node-0")
			f.policy.PoolsComplete = true
			delete(node.Status.Capacity, gpu)
			maps.Copy(node.Status.Capacity, c.offers)
			node.Labels[cmp.Or(c.label, "other")] = "true"
			f.store.Put(node)
			f.submit("a", "train", 1, 8)
			f.expect(t, newController(), map[string]string{"train": c.want})
		})
	}
}

func TestAPanicOnOneWorkloadDoesNotStopThePass(t *testing.T) {
	f := newFixture(1)
	// The mirror lets no Policy with an unknown rule through, and policyFor relies on that.
	f.policy.Rules = map[string]v1alpha1.Level{"no-such-rule": v1alpha1.LevelError}
	isRay := func(w *kueue.Workload) { w.OwnerReferences[0].Kind = "RayCluster" }
	f.submit("a", "earlier", 1, 1, isRay, f.admitted)
	f.submit("a", "first", 1, 1, isRay)
	f.submit("a", "second", 1, 1)
	f.expect(t, newController(), map[string]string{
		"first": "Ready: not checked, as willrun failed", "second": "Ready: 1 pod",
	})
}
