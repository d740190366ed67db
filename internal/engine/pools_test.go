package engine_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/yaml"

	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/engine"
	"github.com/willrun/willrun/internal/machines"
)

// nodePool returns a NodePool with a node class of its own.
func nodePool(name, spec, template string) string {
	return fmt.Sprintf(`---
{apiVersion: karpenter.k8s.aws/v1, kind: EC2NodeClass, metadata: {name: %[1]s}, spec: {amiFamily: AL2023}}
---
{apiVersion: karpenter.sh/v1, kind: NodePool, metadata: {name: %[1]s}, spec: {%[2]s template: {spec: {%[3]s
  nodeClassRef: {group: karpenter.k8s.aws, kind: EC2NodeClass, name: %[1]s}}}}}
`, name, spec, template)
}

func gangOf(t testing.TB, pods int, limits, spec string) *batchv1.Job {
	t.Helper()
	job := &batchv1.Job{}
	text := fmt.Sprintf(`{metadata: {name: train, annotations: {willrun.dev/gang: "true"}}, spec: {parallelism: %d,
  template: {spec: {%s restartPolicy: Never,
  containers: [{name: main, image: "train:1", resources: {limits: {%s}}}]}}}}`,
		pods, spec, limits)
	if err := yaml.UnmarshalStrict([]byte(text), job); err != nil {
		t.Fatal(err)
	}
	return job
}

// mostPods tries every mix of some types within limits on GPUs and vCPUs.
func mostPods(types []*machines.Type, gpusEach, gpuLimit, cpuLimit int64) (most int64) {
	for i, t := range types {
		if gpus := t.Devices["nvidia.com/gpu"]; gpus >= gpusEach && gpus <= gpuLimit && t.CPUs <= cpuLimit {
			most = max(most, gpus/gpusEach+mostPods(types[i:], gpusEach, gpuLimit-gpus, cpuLimit-t.CPUs))
		}
	}
	return most
}

func TestAGangWaitsOrNeverStartsAsEveryMixOfMachinesShows(t *testing.T) {
	random := rand.New(rand.NewPCG(14, 1))
	withGPUs := slices.DeleteFunc(slices.Clone(machines.AWS.Types()), func(t *machines.Type) bool {
		return t.Devices["nvidia.com/gpu"] == 0
	})
	verdicts := map[diag.Verdict]int{}
	const rounds = 400
	for range rounds {
		var types []*machines.Type
		var names []string
		for _, i := range random.Perm(len(withGPUs))[:1+random.IntN(4)] {
			types, names = append(types, withGPUs[i]), append(names, withGPUs[i].Name)
		}
		pods, gpusEach := 1+random.IntN(6), int64(1)<<random.IntN(3)
		gpuLimit, cpuLimit := random.Int64N(20), 8*random.Int64N(60)
		pool := nodePool("gpu", fmt.Sprintf("limits: {nvidia.com/gpu: %d, cpu: %d},", gpuLimit, cpuLimit),
			"requirements: [{key: node.kubernetes.io/instance-type, operator: In, values: ["+strings.Join(names, ", ")+"]}],")
		job := gangOf(t, pods, fmt.Sprint("nvidia.com/gpu: ", gpusEach), "")
		got := engine.Engine{Cluster: viewOf(t, pool)}.Check(engine.Request{Object: job}).Verdict
		want := diag.Never
		if mostPods(types, gpusEach, gpuLimit, cpuLimit) >= int64(pods) {
			want = diag.Waits
		}
		if verdicts[got]++; got != want && got != diag.Unknown {
			t.Errorf("%d pods of %d GPUs: %s, want %s, on\n%s", pods, gpusEach, got, want, pool)
		}
	}
	if verdicts[diag.Waits] < rounds/5 || verdicts[diag.Never] < rounds/5 || verdicts[diag.Unknown] > rounds/20 {
		t.Errorf("too few of the verdicts are decided either way: %v", verdicts)
	}
}

// BenchmarkPools judges a pod, and a gang, against 20 pools that each allow every type of AWS.
func BenchmarkPools(b *testing.B) {
	var pools strings.Builder
	for i := range 20 {
		pools.WriteString(nodePool(fmt.Sprint("pool-", i), "limits: {cpu: 1M},", ""))
	}
	e := engine.Engine{Cluster: viewOf(b, pools.String())}
	for _, c := range []struct {
		name string
		job  *batchv1.Job
		want diag.Verdict
	}{
		{"cpu", gangOf(b, 1, "cpu: 2, memory: 8Gi", ""), diag.Waits},
		{"gpus", gangOf(b, 1, "nvidia.com/gpu: 8, cpu: 64, memory: 1Ti", ""), diag.Waits},
		{"gang-of-1024", gangOf(b, 1024, "nvidia.com/gpu: 8", ""), diag.Waits},
		{"too-large", gangOf(b, 1, "nvidia.com/gpu: 16", ""), diag.Never},
		{"unknown-label", gangOf(b, 1, "cpu: 2", "nodeSelector: {rack: a},"), diag.Never},
	} {
		b.Run(c.name, func(b *testing.B) {
			e.Check(engine.Request{Object: c.job})
			for b.Loop() {
				if got := e.Check(engine.Request{Object: c.job}).Verdict; got != c.want {
					b.Fatalf("got %s, want %s", got, c.want)
				}
			}
		})
	}
}

func TestHugeJobsAndSelectorsGetAnAnswerFromAPool(t *testing.T) {
	pool := nodePool("gpu", "limits: {nvidia.com/gpu: 64},", "")
	zones := make([]string, 100_000)
	for i := range zones {
		zones[i] = fmt.Sprint("zone-", i)
	}
	contradiction := gangOf(t, 1, "cpu: 1", "")
	contradiction.Spec.Template.Spec.Affinity = &corev1.Affinity{NodeAffinity: &corev1.NodeAffinity{
		RequiredDuringSchedulingIgnoredDuringExecution: &corev1.NodeSelector{NodeSelectorTerms: []corev1.NodeSelectorTerm{{
			MatchExpressions: []corev1.NodeSelectorRequirement{
				{Key: corev1.LabelTopologyZone, Operator: corev1.NodeSelectorOpIn, Values: zones},
				{Key: corev1.LabelTopologyZone, Operator: corev1.NodeSelectorOpNotIn, Values: zones},
			},
		}}},
	}}
	e := engine.Engine{Cluster: viewOf(t, pool)}
	for want, jobs := range map[diag.Verdict][]*batchv1.Job{
		diag.Unknown: {contradiction, gangOf(t, math.MaxInt32, "cpu: 1", "")},
		diag.Never:   {gangOf(t, math.MaxInt32, "nvidia.com/gpu: 1", "")},
	} {
		for i, job := range jobs {
			if result := e.Check(engine.Request{Object: job}); result.Verdict != want || result.Fault() != nil {
				t.Errorf("job %d is %s, want %s: %v", i, result.Verdict, want, result.Fault())
			}
		}
	}
}
