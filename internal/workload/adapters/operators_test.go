package adapters_test

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/yaml"

	"github.com/willrun/willrun/api/v1alpha1"
	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/engine/admit"
	"github.com/willrun/willrun/internal/kinds"
	"github.com/willrun/willrun/internal/workload"
)

// convert decodes a spec, in which POD stands for a small template.
// It checks that making its pods leaves it as it was.
func convert(t *testing.T, apiVersion, kind, spec string) *workload.Workload {
	t.Helper()
	const pod = "{spec: {containers: [{name: main, image: main}]}}"
	text := "metadata: {name: a}\nspec: " + strings.ReplaceAll(spec, "POD", pod)
	object, untouched := kinds.Find(apiVersion, kind).New(), kinds.Find(apiVersion, kind).New()
	for _, target := range []kinds.Object{object, untouched} {
		if err := yaml.UnmarshalStrict([]byte(text), target); err != nil {
			t.Fatal(err)
		}
	}
	w := admit.Pods(object, workload.Context{Cluster: cluster.None(), Policy: &v1alpha1.PolicySpec{}})
	if !reflect.DeepEqual(object, untouched) {
		t.Errorf("the %s was changed", kind)
	}
	return w
}

func TestOperatorsCounts(t *testing.T) {
	// Each set is written name:count/needed/queued@stage.
	for _, test := range []struct{ apiVersion, kind, spec, want string }{
		{"jobset.x-k8s.io/v1alpha2", "JobSet", `{replicatedJobs: [
			{name: fetch, template: {spec: {template: POD}}},
			{name: train, replicas: 2, dependsOn: [{name: fetch, status: Complete}],
				template: {spec: {parallelism: 4, completions: 3, template: POD}}},
			{name: watch, dependsOn: [{name: train, status: Ready}], template: {spec: {template: POD}}}]}`,
			"fetch:1/1/1@0 train:6/1/6@1 watch:1/1/1@1"},
		{"kubeflow.org/v1", "PyTorchJob",
			`{elasticPolicy: {minReplicas: 3},
				pytorchReplicaSpecs: {Worker: {replicas: 4, template: POD}, Master: {template: POD}}}`,
			"master:1/1/1@0 worker:4/2/4@0"},
		{"kubeflow.org/v1", "TFJob",
			`{tfReplicaSpecs: {Evaluator: {template: POD}, Worker: {template: POD}, ps: {template: POD}}}`,
			"ps:1/1/1@0 worker:1/1/1@0 evaluator:1/1/1@0"},
		{"kubeflow.org/v1", "MPIJob",
			`{mpiReplicaSpecs: {Launcher: {template: POD}, Worker: {template: POD}}}`,
			"launcher:1/1/1@0 worker:0/0/1@0"},
		{"leaderworkerset.x-k8s.io/v1", "LeaderWorkerSet",
			`{replicas: 3, leaderWorkerTemplate: {size: 4, workerTemplate: POD}}`, "main:12/4/4@0"},
		{"leaderworkerset.x-k8s.io/v1", "LeaderWorkerSet",
			`{replicas: 3, leaderWorkerTemplate: {size: 4, leaderTemplate: POD, workerTemplate: POD}}`,
			"leader:3/1/1@0 worker:9/3/3@0"},
		{"ray.io/v1", "RayCluster",
			`{headGroupSpec: {template: POD},
				workerGroupSpecs: [{groupName: gpu, replicas: 1, minReplicas: 2, numOfHosts: 2, template: POD}]}`,
			"head:1/1/1@0 gpu:4/2/2@0"},
		{"ray.io/v1", "RayJob",
			`{rayClusterSpec: {headGroupSpec: {template: POD},
				workerGroupSpecs: [{groupName: gpu, replicas: 2, template: POD}]}}`,
			"head:1/1/1@0 gpu:2/2/2@0 submitter:1/1/1@0"},
		{"ray.io/v1", "RayJob",
			`{submissionMode: SidecarMode, rayClusterSpec: {enableInTreeAutoscaling: true, headGroupSpec: {template: POD}}}`,
			"head:1/1/1@0"},
		{"batch.volcano.sh/v1alpha1", "Job",
			`{minAvailable: 4, tasks: [{replicas: 1, template: POD}, {name: worker, replicas: 4, template: POD}]}`,
			"default0:1/0/1@0 worker:4/3/4@0"},
		{"batch.volcano.sh/v1alpha1", "Job",
			`{tasks: [{name: ps, replicas: 1, template: POD}, {name: worker, replicas: 4, minAvailable: 2, template: POD}]}`,
			"ps:1/1/1@0 worker:4/2/4@0"},
	} {
		var sets []string
		for _, set := range convert(t, test.apiVersion, test.kind, strings.ReplaceAll(test.spec, "\t", " ")).Sets {
			sets = append(sets, fmt.Sprintf("%s:%d/%d/%d@%d", set.Name, set.Count, set.Needed, set.Queued, set.Stage))
		}
		if got := strings.Join(sets, " "); got != test.want {
			t.Errorf("%s: got %s, want %s", test.kind, got, test.want)
		}
	}
}

func TestKueueCountsRaysSidecarsAndNotItsInitContainer(t *testing.T) {
	w := convert(t, "ray.io/v1", "RayJob", `{submissionMode: SidecarMode, rayClusterSpec: {enableInTreeAutoscaling: true,
      headGroupSpec: {template: POD}, workerGroupSpecs: [{groupName: gpu, template: POD}]}}`)
	for name, want := range map[string][2]int64{"head": {1000, 1000}, "gpu": {200, 0}} {
		queued := cluster.Requests(w.Set(name).QueuedPod())
		if got := [2]int64{w.Set(name).Requests.Of(corev1.ResourceCPU), queued.Of(corev1.ResourceCPU)}; got != want {
			t.Errorf("%s: the scheduler and Kueue count %v thousandths of a CPU, want %v", name, got, want)
		}
	}
}
