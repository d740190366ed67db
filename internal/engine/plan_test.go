package engine_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	"sigs.k8s.io/yaml"

	"github.com/willrun/willrun/api/v1alpha1"
	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/cluster/snapshot"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/engine"
	"github.com/willrun/willrun/internal/manifest"
)

func viewOf(t testing.TB, text string) *cluster.View {
	t.Helper()
	view, err := snapshot.ReadSet(manifest.FromBytes("cluster.yaml", []byte(text)))
	if err != nil {
		t.Fatal(err)
	}
	return view
}

func gpuJob(t *testing.T, name, labels string, pods int, podFields string) *batchv1.Job {
	t.Helper()
	job := &batchv1.Job{}
	text := fmt.Sprintf(
		`{metadata: {name: %s, labels: {%s}}, spec: {parallelism: %d, template: {spec: {restartPolicy: Never,
  containers: [{name: main, image: trainer, resources: {limits: {nvidia.com/gpu: 1}}}], %s}}}}`,
		name,
		labels,
		pods,
		podFields,
	)
	if err := yaml.UnmarshalStrict([]byte(text), job); err != nil {
		t.Fatal(err)
	}
	return job
}

const (
	eightGPUs = `{apiVersion: v1, kind: Node, metadata: {name: a}, status: {allocatable: {nvidia.com/gpu: 8}}}`
	queueOf4  = `
---
{apiVersion: kueue.x-k8s.io/v1beta2, kind: ResourceFlavor, metadata: {name: f}}
---
{apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {name: q}, spec: {clusterQueue: q}}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ClusterQueue
metadata: {name: q}
spec:
  namespaceSelector: {}
  preemption: {withinClusterQueue: LowerPriority}
  resourceGroups:
  - {coveredResources: [nvidia.com/gpu], flavors: [{name: f, resources: [{name: nvidia.com/gpu, nominalQuota: 4}]}]}
`
	highPriority = "\n---\n{apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: high}, value: 100}"
	inQueue      = "kueue.x-k8s.io/queue-name: q"
)

func TestAPlanTakesRoomAndQuotaFromLaterJobs(t *testing.T) {
	const halfUsed = "status: {flavorsReservation: [{name: f, resources: [{name: nvidia.com/gpu, total: 2}]}]}"
	const quota = `
---
{apiVersion: v1, kind: ResourceQuota, metadata: {name: gpus},
  spec: {hard: {requests.nvidia.com/gpu: 6}}, status: {used: {requests.nvidia.com/gpu: 0}}}`
	for name, test := range map[string]struct {
		cluster, labels string
		starting        int
	}{
		"nodes":               {eightGPUs, "", 4},
		"ResourceQuota":       {eightGPUs + quota, "", 3},
		"queue":               {eightGPUs + queueOf4, inQueue, 2},
		"status of the queue": {eightGPUs + strings.Replace(queueOf4, "LowerPriority", "Never", 1) + halfUsed, inQueue, 1},
	} {
		first := viewOf(t, test.cluster)
		view := first
		for i := range test.starting {
			result := engine.Engine{
				Cluster: view,
			}.Check(
				engine.Request{Object: gpuJob(t, fmt.Sprint("j", i), test.labels, 2, "")},
			)
			if result.Verdict != diag.Runs {
				t.Fatalf("%s: job %d %s: %v", name, i, result.Verdict, result.Findings)
			}
			view = view.Apply(result.Plan.Changes()...)
		}
		last := engine.Request{Object: gpuJob(t, "last", test.labels, 2, "")}
		if got := (engine.Engine{Cluster: view}).Check(last).Verdict; got != diag.Waits {
			t.Errorf("%s: one more job %s", name, got)
		}
		if got := (engine.Engine{Cluster: first}).Check(last).Verdict; got != diag.Runs {
			t.Errorf("%s: the plans changed the first view: a job %s there", name, got)
		}
	}
}

func TestAPlanRemovesItsVictims(t *testing.T) {
	for _, test := range []struct {
		cluster, labels string
		pods            int
	}{{eightGPUs + highPriority, "", 8}, {eightGPUs + highPriority + queueOf4, inQueue, 4}} {
		view := viewOf(t, test.cluster)
		for _, job := range []*batchv1.Job{
			gpuJob(t, "low", test.labels, test.pods, ""), gpuJob(t, "high", test.labels, test.pods, "priorityClassName: high"),
		} {
			view = view.Apply(engine.Engine{Cluster: view}.Check(engine.Request{Object: job}).Plan.Changes()...)
		}
		pods := view.Usages[0].Pods
		if len(pods) != test.pods ||
			slices.ContainsFunc(pods, func(pod *cluster.Pod) bool { return pod.OwnerName != "high" }) {
			t.Errorf("labels %q: %d pods are left, and the first is %s", test.labels, len(pods), pods[0].Name)
		}
	}
}

func TestAPlanAddsThePoolsNodes(t *testing.T) {
	pool := v1alpha1.Pool{
		Name: "gpu", Maximum: 2, Labels: map[string]string{"pool": "gpu"},
		Allocatable: corev1.ResourceList{"nvidia.com/gpu": resource.MustParse("2")},
	}
	e := engine.Engine{
		Cluster: viewOf(t, `{apiVersion: v1, kind: Node, metadata: {name: cpu}}`),
		Policy:  &v1alpha1.PolicySpec{Pools: []v1alpha1.Pool{pool}},
	}
	var verdicts []diag.Verdict
	for i := range 5 {
		result := e.Check(engine.Request{Object: gpuJob(t, fmt.Sprint("j", i), "", 1, "")})
		verdicts = append(verdicts, result.Verdict)
		if result.Plan != nil {
			e.Cluster = e.Cluster.Apply(result.Plan.Changes()...)
		}
	}
	// The second job has room on the node that the first brings, which is still starting.
	want := slices.Repeat([]diag.Verdict{diag.Waits}, 5)
	if !slices.Equal(verdicts, want) || len(e.Cluster.Nodes) != 3 {
		t.Errorf("got %v on %d nodes, want %v on 3", verdicts, len(e.Cluster.Nodes), want)
	}
}
