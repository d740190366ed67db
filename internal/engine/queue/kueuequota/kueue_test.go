package kueuequota_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	corev1 "k8s.io/api/core/v1"
	api "sigs.k8s.io/kueue/apis/kueue/v1beta2"
	"sigs.k8s.io/yaml"

	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/engine"
	"github.com/willrun/willrun/internal/engine/queue/kueuequota"
	"github.com/willrun/willrun/internal/kinds"
)

// decode makes an object of a kind from the fields that follow its metadata.
func decode[T any](t testing.TB, name, format string, args ...any) kinds.Object {
	t.Helper()
	kind := kinds.For[T]()
	object := kind.New()
	if err := yaml.UnmarshalStrict(fmt.Appendf(nil, "{"+format+"}", args...), object); err != nil {
		t.Fatal(err)
	}
	if object.SetName(name); !kind.Is(kinds.ClusterScoped) {
		object.SetNamespace("default")
	}
	return object
}

func viewOf(objects ...kinds.Object) *cluster.View {
	store := cluster.NewStore()
	for _, kind := range kinds.All() {
		store.Cover(kind, cluster.Coverage{All: kind.Kind != "CustomResourceDefinition"})
	}
	for _, object := range objects {
		store.Put(object)
	}
	return store.View()
}

func node(t testing.TB, name, pool string, gpus int) kinds.Object {
	return decode[corev1.Node](t, name,
		"metadata: {labels: {pool: %s}}, status: {allocatable: {nvidia.com/gpu: %d}}", pool, gpus)
}

func flavor(t testing.TB, pool string) kinds.Object {
	return decode[api.ResourceFlavor](t, pool, "spec: {nodeLabels: {pool: %s}}", pool)
}

// queue returns a ClusterQueue and its LocalQueue. Each quota is a flavor, a space, and the fields of its GPU quota.
func queue(t testing.TB, name, fields string, quotas ...string) []kinds.Object {
	var flavors []string
	for _, quota := range quotas {
		flavor, amounts, _ := strings.Cut(quota, " ")
		flavors = append(flavors,
			fmt.Sprintf("{name: %s, resources: [{name: nvidia.com/gpu, nominalQuota: %s}]}", flavor, amounts))
	}
	return []kinds.Object{
		decode[api.ClusterQueue](t, name,
			"spec: {namespaceSelector: {}, resourceGroups: [{coveredResources: [nvidia.com/gpu], flavors: [%s]}], %s}",
			strings.Join(flavors, ", "), fields),
		decode[api.LocalQueue](t, name, "spec: {clusterQueue: %s}", name),
	}
}

// newWorkload returns a Workload, which holds quota if it is given a flavor.
func newWorkload(t testing.TB, name, queue, flavor string, pods, gpus, priority int) *api.Workload {
	status := ""
	if flavor != "" {
		status = fmt.Sprintf(`admission: {clusterQueue: %s, podSetAssignments: [{
			name: main, flavors: {nvidia.com/gpu: %s}, resourceUsage: {nvidia.com/gpu: %d}}]}`, queue, flavor, pods*gpus)
	}
	return decode[api.Workload](t, name, `spec: {queueName: %s, priority: %d, podSets: [{
		name: main, count: %d, template: {spec: {
		containers: [{name: main, image: trainer, resources: {limits: {nvidia.com/gpu: %d}}}]}}}]}, status: {%s}`,
		queue, priority, pods, gpus, status).(*api.Workload)
}

func check(view *cluster.View, object kinds.Object) engine.Result {
	return engine.Engine{Cluster: view}.Check(engine.Request{Object: object})
}

// Partial admission is left out: with more quota Kueue admits more pods, which the nodes may not hold.
func TestMoreQuotaNeverTurnsAVerdictIntoNever(t *testing.T) {
	changed := 0
	for seed := range uint64(300) {
		verdictWith := func(raised, more int) diag.Verdict {
			random := rand.New(rand.NewPCG(seed, 0))
			objects := []kinds.Object{flavor(t, "a"), node(t, "a1", "a", 8), node(t, "a2", "a", 1+random.IntN(8))}
			objects = append(objects, decode[api.Cohort](t, "left", "spec: {parentName: root}"))
			for i, name := range []string{"ours", "second", "third"} {
				nominal := random.IntN(8)
				limit := []string{
					"", fmt.Sprint(", borrowingLimit: ", random.IntN(4)), fmt.Sprint(", lendingLimit: ", random.IntN(nominal+1)),
				}[random.IntN(3)]
				if i == raised {
					nominal += more
				}
				fields := "preemption: {withinClusterQueue: LowerPriority, reclaimWithinCohort: Any}, cohortName: " +
					[]string{"root", "left"}[random.IntN(2)]
				objects = append(objects, queue(t, name, fields, fmt.Sprint("a ", nominal, limit))...)
				objects = append(objects, newWorkload(t, name, name, "a", 1, random.IntN(5), random.IntN(3)))
			}
			return check(viewOf(objects...), newWorkload(t, "train", "ours", "", 1+random.IntN(4), 1+random.IntN(6), 1)).Verdict
		}
		before, after := verdictWith(0, 0), verdictWith(int(seed%3), 1+int(seed%7))
		if after > before && after != diag.Waits {
			t.Errorf("seed %d: more quota turned %s into %s", seed, before, after)
		}
		if after != before {
			changed++
		}
	}
	if changed < 30 {
		t.Errorf("more quota changed only %d verdicts, so the clusters are not near the boundary", changed)
	}
}

func TestHugeAmountsDoNotWrapAround(t *testing.T) {
	view := viewOf(append(queue(t, "ours", "", "a 8"), flavor(t, "a"), node(t, "a1", "a", 8))...)
	if result := check(view, newWorkload(t, "train", "ours", "", math.MaxInt32, 1<<34, 0)); result.Verdict != diag.Never {
		t.Errorf("got %s: %+v", result.Verdict, result.Findings)
	}
}

func TestPrivateAnswersDoNotNameOtherNamespaces(t *testing.T) {
	victim := newWorkload(t, "secret", "ours", "a", 1, 8, 0)
	victim.Namespace = "speech"
	view := viewOf(append(queue(t, "ours", "preemption: {withinClusterQueue: LowerPriority}", "a 8"),
		flavor(t, "a"), node(t, "a1", "a", 8), victim)...)
	train := newWorkload(t, "train", "ours", "", 1, 8, 1)
	for _, private := range []bool{false, true} {
		result := engine.Engine{Cluster: view, Private: private}.Check(engine.Request{Object: train})
		named := strings.Contains(fmt.Sprint(result.Findings), "speech/secret")
		if result.Verdict != diag.Runs || named == private {
			t.Errorf("private %v: got %s, %+v", private, result.Verdict, result.Findings)
		}
	}
}

func TestUsages(t *testing.T) {
	view := viewOf(slices.Concat(
		queue(t, "ours", "cohortName: lab", "a 4, borrowingLimit: 5"),
		queue(t, "theirs", "cohortName: lab", "a 8, lendingLimit: 6"),
		[]kinds.Object{
			newWorkload(t, "running", "ours", "a", 3, 2, 0),
			newWorkload(t, "pending", "ours", "", 1, 8, 0),
			newWorkload(t, "other", "theirs", "a", 1, 4, 0),
		},
	)...)
	want := []kueuequota.Usage{
		{Reserving: 1, Pending: 1, Quotas: []kueuequota.Quota{
			{Flavor: "a", Resource: "nvidia.com/gpu", Nominal: 4, Used: 6, Free: 2, Max: 9},
		}},
		{Reserving: 1, Quotas: []kueuequota.Quota{
			{Flavor: "a", Resource: "nvidia.com/gpu", Nominal: 8, Used: 4, Free: 2, Max: 12},
		}},
	}
	if diff := cmp.Diff(want, kueuequota.Usages(view), cmpopts.IgnoreFields(kueuequota.Usage{}, "Queue")); diff != "" {
		t.Error(diff)
	}
}

func TestAStatusThatLagsBehindTheWorkloadsDoesNotCount(t *testing.T) {
	for resourceVersion, want := range map[string]int64{"": 6, "17": 0} {
		const status = "}, status: {flavorsReservation: [{name: a, resources: [{name: nvidia.com/gpu, total: 6}]}]"
		objects := queue(t, "ours", status, "a 8")
		objects[0].SetResourceVersion(resourceVersion)
		if used := kueuequota.Usages(viewOf(objects...))[0].Quotas[0].Used; used != want {
			t.Errorf("resource version %q: %d are used, want %d", resourceVersion, used, want)
		}
	}
}

func TestAReservationIsJudgedOnItsOwnFlavor(t *testing.T) {
	for _, test := range []struct {
		flavor string
		gpus   int
		want   diag.Verdict
		says   string
	}{
		{"", 8, diag.Unknown, "not checked"},
		{"large", 8, diag.Runs, "on l"},
		{"small", 8, diag.Waits, "pin it with the node selector pool=large"},
		{"small", 9, diag.Never, "on the flavor small"},
	} {
		w := newWorkload(t, "train", "ours", test.flavor, 1, test.gpus, 0)
		view := viewOf(append(queue(t, "ours", "", "small 16", "large 16"),
			flavor(t, "small"), flavor(t, "large"), node(t, "s", "small", 4), node(t, "l", "large", 8), w)...)
		result := engine.Engine{Cluster: view}.Check(engine.Request{Object: w, Operation: engine.QuotaReserved})
		if result.Verdict != test.want || !strings.Contains(fmt.Sprint(result.Findings), test.says) {
			t.Errorf("%d GPUs on %q: got %s, %+v", test.gpus, test.flavor, result.Verdict, result.Findings)
		}
	}
}

// A busy cluster: 50 queues in a cohort, with 5,000 Workloads, of which a newcomer must preempt some.
func BenchmarkJudge(b *testing.B) {
	objects := []kinds.Object{flavor(b, "a")}
	for i := range 1000 {
		objects = append(objects, node(b, fmt.Sprint("node", i), "a", 8))
	}
	for i := range 50 {
		name := fmt.Sprint("queue", i)
		const fields = "cohortName: lab, preemption: {withinClusterQueue: LowerPriority, reclaimWithinCohort: Any}"
		objects = append(objects, queue(b, name, fields, "a 101")...)
		for j := range 100 {
			objects = append(objects, newWorkload(b, fmt.Sprint(name, "-", j), name, "a", 1, 1, 0))
		}
	}
	view := viewOf(objects...)
	for name, train := range map[string]*api.Workload{
		"fits":     newWorkload(b, "train", "queue0", "", 4, 8, 1),
		"preempts": newWorkload(b, "train", "queue0", "", 12, 8, 1),
	} {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				if result := check(view, train); result.Verdict != diag.Runs {
					b.Fatalf("%+v", result.Findings)
				}
			}
		})
	}
}
