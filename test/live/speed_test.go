//go:build integration && linux

package live_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/yaml"

	"github.com/willrun/willrun/internal/testing/testbed"
)

const gang = `
apiVersion: batch/v1
kind: Job
metadata: {name: gang, labels: {kueue.x-k8s.io/queue-name: gpus}}
spec:
  parallelism: 256
  template:
    spec:
      restartPolicy: Never
      containers:
      - {name: main, image: example.com/train:1, resources: {limits: {cpu: 8, memory: 64Gi, nvidia.com/gpu: 8}}}
`

const gangQueue = `---
{apiVersion: kueue.x-k8s.io/v1beta2, kind: ResourceFlavor, metadata: {name: any}}
---
{apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {name: gpus}, spec: {clusterQueue: all}}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ClusterQueue
metadata: {name: all}
spec:
  namespaceSelector: {}
  resourceGroups:
  - coveredResources: [cpu, memory, nvidia.com/gpu]
    flavors:
    - name: any
      resources:
      - {name: cpu, nominalQuota: 64k}
      - {name: memory, nominalQuota: 500Ti}
      - {name: nvidia.com/gpu, nominalQuota: 8k}
`

const server = `
containers:
- name: main
  image: example.com/search/server:v4.17.0
  command: [python, serve.py, --batch-size=64]
  env:
  - {name: OMP_NUM_THREADS, value: "8"}
  - {name: WORKERS, value: "4"}
  - {name: POD_NAME, valueFrom: {fieldRef: {fieldPath: metadata.name}}}
  resources: {limits: {cpu: 100m, memory: 1Gi}}
  ports: [{name: http, containerPort: 8080}, {name: metrics, containerPort: 9090}]
  readinessProbe: {httpGet: {path: /healthz, port: http}}
  volumeMounts: [{name: shm, mountPath: /dev/shm}, {name: scratch, mountPath: /scratch}]
volumes: [{name: shm, emptyDir: {medium: Memory, sizeLimit: 1Gi}}, {name: scratch, emptyDir: {}}]
`

// fill gives the cluster 1,000 nodes and 10,000 pods. These are in kube-system, which Kueue leaves alone.
func fill(b *testing.B) {
	var spec corev1.PodSpec
	must(b, yaml.UnmarshalStrict([]byte(server), &spec))
	must(b, bed.AddNamespace(b.Context(), metav1.NamespaceSystem, nil))
	var group errgroup.Group
	group.SetLimit(16)
	for i := range 1000 {
		group.Go(func() error {
			labels := map[string]string{corev1.LabelTopologyZone: fmt.Sprint("zone-", i%3)}
			node := testbed.Node(fmt.Sprint("node-", i), 8, labels)
			err := bed.Client.Create(b.Context(), node)
			for j := 0; j < 10 && err == nil; j++ {
				pod := &corev1.Pod{Spec: *spec.DeepCopy(), ObjectMeta: metav1.ObjectMeta{
					Namespace: metav1.NamespaceSystem,
					Name:      fmt.Sprintf("server-%d-%d", i, j),
					Labels:    map[string]string{"app": fmt.Sprint("server-", i), "team": "search"},
				}}
				pod.Spec.NodeName = node.Name
				err = bed.Client.Create(b.Context(), pod)
			}
			return err
		})
	}
	must(b, group.Wait())
	apply(b, gangQueue)
}

// BenchmarkCheckLive times the whole command, for a gang of 256 pods, in turn with client-go's
// protobuf lists of nodes and pods alone. It reports the medians, their ratio and the command's peak memory,
// and the time of a snapshot of the same cluster.
//
//	make test TEST_PACKAGES=./test/live TEST_FLAGS='-run NONE -bench CheckLive -benchtime 9x'
func BenchmarkCheckLive(b *testing.B) {
	program := filepath.Join(b.TempDir(), "willrun")
	if out, err := exec.Command("go", "build", "-o", program, "../../cmd/willrun").CombinedOutput(); err != nil {
		b.Fatalf("%v\n%s", err, out)
	}
	fill(b)
	config := rest.CopyConfig(bed.Config)
	config.ContentType = runtime.ContentTypeProtobuf
	bare := kubernetes.NewForConfigOrDie(config).CoreV1()

	var ours, theirs, snapshots []time.Duration
	var peak float64
	for b.Loop() {
		began := time.Now()
		nodes, err := bare.Nodes().List(b.Context(), metav1.ListOptions{})
		must(b, err)
		pods, err := bare.Pods("").List(b.Context(), metav1.ListOptions{})
		must(b, err)
		theirs = append(theirs, time.Since(began))
		if len(nodes.Items) < 1000 || len(pods.Items) < 10_000 {
			b.Fatalf("the cluster has %d nodes and %d pods", len(nodes.Items), len(pods.Items))
		}

		took, megabytes := timeCheck(b, program)
		ours = append(ours, took)
		peak = max(peak, megabytes)

		began = time.Now()
		must(b, exec.Command(program, "snapshot", "--kubeconfig", bed.Kubeconfig).Run())
		snapshots = append(snapshots, time.Since(began))
	}
	median := func(times []time.Duration) float64 {
		return slices.Sorted(slices.Values(times))[len(times)/2].Seconds() * 1000
	}
	b.ReportMetric(median(ours), "check-ms")
	b.ReportMetric(median(theirs), "list-ms")
	b.ReportMetric(median(ours)/median(theirs), "ratio")
	b.ReportMetric(median(snapshots), "snapshot-ms")
	b.ReportMetric(peak, "peak-MB")
}

// timeCheck reads the peak from /proc while the command runs. What wait4 reports would start from this process's own.
func timeCheck(b *testing.B, program string) (took time.Duration, megabytes float64) {
	var out strings.Builder
	cmd := exec.Command(program, "check", "-", "--live", "-o", "json", "--kubeconfig", bed.Kubeconfig)
	cmd.Stdin, cmd.Stdout = strings.NewReader(gang), &out
	began := time.Now()
	must(b, cmd.Start())
	for {
		status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", cmd.Process.Pid))
		_, rest, running := strings.Cut(string(status), "VmHWM:")
		if !running {
			break
		}
		kibibytes, err := strconv.ParseFloat(strings.Fields(rest)[0], 64)
		must(b, err)
		megabytes = kibibytes * 1024 / 1e6
		time.Sleep(2 * time.Millisecond)
	}
	must(b, cmd.Wait())
	took = time.Since(began)
	if got := (result{out: out.String()}).verdicts(b); got != "gang runs" {
		b.Fatalf("got %s", out.String())
	}
	return took, megabytes
}
