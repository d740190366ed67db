package kubernetes

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"sigs.k8s.io/yaml"

	"github.com/willrun/willrun/api/v1alpha1"
	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/engine/admit"
	"github.com/willrun/willrun/internal/kinds"
	"github.com/willrun/willrun/internal/rules"
	"github.com/willrun/willrun/internal/workload"
)

const ordinaryJob = `
metadata:
  name: train
  labels: {team: vision, kueue.x-k8s.io/queue-name: gpus}
spec:
  parallelism: 2
  template:
    metadata: {labels: {app: train}}
    spec:
      restartPolicy: Never
      nodeSelector: {nvidia.com/gpu.product: NVIDIA-H100-80GB-HBM3}
      tolerations: [{key: nvidia.com/gpu, operator: Exists, effect: NoSchedule}]
      volumes: [{name: shm, emptyDir: {medium: Memory}}, {name: data, persistentVolumeClaim: {claimName: datasets}}]
      containers:
      - name: main
        image: trainer:1.4
        command: [python, train.py]
        ports: [{name: metrics, containerPort: 9090}]
        env: [{name: EPOCHS, value: "3"}, {name: HF_TOKEN, valueFrom: {secretKeyRef: {name: hub, key: token}}}]
        volumeMounts: [{name: shm, mountPath: /dev/shm}, {name: data, mountPath: /data}]
        resources:
          requests: {cpu: 8, memory: 64Gi}
          limits: {memory: 64Gi, nvidia.com/gpu: 2}
`

// jobPass returns a pass over ordinaryJob, with each pair of texts replaced.
func jobPass(t testing.TB, replace ...string) *rules.Pass {
	kind := kinds.Find("batch/v1", "Job")
	p := &rules.Pass{
		Kind: kind, Object: kind.New(), Context: workload.Context{Cluster: cluster.None(), Policy: &v1alpha1.PolicySpec{}},
	}
	if err := yaml.UnmarshalStrict([]byte(strings.NewReplacer(replace...).Replace(ordinaryJob)), p.Object); err != nil {
		t.Fatal(err)
	}
	p.Workload = admit.Pods(p.Object, p.Context)
	return p
}

func TestRepairs(t *testing.T) {
	const pod = "spec.template.spec."
	for _, test := range []struct {
		old, new string
		want     diag.Edit
	}{
		{"cpu: 8", "amd.com/gpu: 8", diag.Edit{Path: pod + "containers[0].resources.limits[amd.com/gpu]", JSON: "8"}},
		{
			"cpu: 8", "hugepages-2Mi: 4Mi",
			diag.Edit{Path: pod + "containers[0].resources.limits[hugepages-2Mi]", JSON: `"4Mi"`},
		},
		{"Never", "never", diag.Edit{Path: pod + "restartPolicy", JSON: `"Never"`}},
		{"trainer:1.4", `" trainer:1.4"`, diag.Edit{Path: pod + "containers[0].image", JSON: `"trainer:1.4"`}},
		{
			"emptyDir: {medium: Memory}", "configMap: {name: a, defaultMode: 755}",
			diag.Edit{Path: pod + "volumes[0].configMap.defaultMode", JSON: "493"},
		},
		{"{app: train}", "{controller-uid: other}", diag.Edit{Path: "spec.template.metadata.labels[controller-uid]"}},
	} {
		p := jobPass(t, test.old, test.new)
		p.Run(Rules)
		if len(p.Findings()) != 1 {
			t.Errorf("%s: %d findings, want 1", test.new, len(p.Findings()))
		} else if diff := cmp.Diff([]diag.Edit{test.want}, p.Findings()[0].Fix); diff != "" {
			t.Errorf("%s: %s", test.new, diff)
		}
	}
}

func TestUpdateNeitherQuotesNorMissesStrippedValues(t *testing.T) {
	p := jobPass(t, `"3"`, "hunter2", "train.py", "hunter3")
	p.Old = jobPass(t).Object
	p.Run(Rules)
	if len(p.Findings()) != 2 {
		t.Fatalf("%d findings, want those for env and command", len(p.Findings()))
	}
	for _, finding := range p.Findings() {
		if strings.Contains(fmt.Sprint(finding), "hunter") {
			t.Errorf("a value is quoted: %v", finding)
		}
	}

	store := cluster.NewStore()
	store.MarkSnapshot(time.Now(), "")
	p = &rules.Pass{Context: p.Context, Kind: p.Kind, Object: p.Object, Old: p.Old, Workload: p.Workload}
	p.Cluster = store.View()
	p.Old = jobPass(t, `, value: "3"`, "", "command: [python, train.py]", "").Object
	p.Run(Rules)
	if len(p.Findings()) > 0 {
		t.Errorf("what a snapshot strips is taken for a change: %v", p.Findings()[0])
	}
}

// A validating webhook sees a Job after the server has given it a UID, a selector and labels.
func TestJobAsTheServerCompletedIt(t *testing.T) {
	completed := []string{
		"parallelism: 2", `selector: {matchLabels: {batch.kubernetes.io/controller-uid: "12"}}`,
		"{app: train}", `{job-name: train, controller-uid: "12", batch.kubernetes.io/controller-uid: "12"}`,
	}
	p := jobPass(t, append(completed, "  name: train\n", "  name: train\n  uid: \"12\"\n")...)
	p.Run(Rules)
	if len(p.Findings()) > 0 {
		t.Errorf("with its own UID: %v", p.Findings()[0])
	}
	p = jobPass(t, completed...)
	p.Run(Rules)
	if findings := p.Findings(); len(findings) == 0 || findings[0].Verdict != diag.Invalid {
		t.Errorf("a copy without the UID gets %v", findings)
	}
}

func BenchmarkOrdinaryJob(b *testing.B) {
	p := jobPass(b)
	b.ReportAllocs()
	for b.Loop() {
		p.Run(Rules)
		if len(p.Findings()) > 0 {
			b.Fatal(p.Findings()[0])
		}
	}
}
