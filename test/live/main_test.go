//go:build integration

// Package live_test runs check --live, snapshot, why and capacity against a real control plane.
package live_test

import (
	"bytes"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	kueue "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/willrun/willrun/internal/cli"
	"github.com/willrun/willrun/internal/testing/testbed"
)

var bed *testbed.Bed

func TestMain(m *testing.M) {
	testbed.Main(m, &bed, testbed.Options{Scheduler: true, Controllers: true, Kueue: true})
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// eventually stands in for the kubelets until check passes.
func eventually(t *testing.T, what string, check func() error) {
	t.Helper()
	must(t, bed.Until(t.Context(), what, func() error {
		if err := bed.SyncPods(t.Context()); err != nil {
			return err
		}
		return check()
	}))
}

func apply(t testing.TB, manifests ...string) {
	t.Helper()
	must(t, bed.Apply(t.Context(), strings.Join(manifests, "\n---\n")))
}

// job returns a Job of some pods with some GPUs each. With a queue, Kueue manages it.
func job(namespace, name, queue string, pods, gpus int) string {
	labels := "{}"
	if queue != "" {
		labels = "{kueue.x-k8s.io/queue-name: " + queue + "}"
	}
	return fmt.Sprintf(`
apiVersion: batch/v1
kind: Job
metadata: {namespace: %s, name: %s, labels: %s, annotations: {note: hunter2}}
spec:
  parallelism: %d
  template:
    metadata: {annotations: {note: hunter2}}
    spec:
      restartPolicy: Never
      containers:
      - name: main
        image: example.com/train:1
        command: [train, --token=hunter2]
        env: [{name: TOKEN, value: hunter2}]
        livenessProbe: {httpGet: {port: 80, httpHeaders: [{name: Authorization, value: hunter2}]}}
        lifecycle: {preStop: {exec: {command: [logout, hunter2]}}}
        resources: {limits: {nvidia.com/gpu: %d}}
`, namespace, name, labels, pods, gpus)
}

// setUp gives a test the cluster of testdata/cluster.yaml, in which another team's Job holds 16 of the 24 GPUs.
func setUp(t *testing.T) {
	must(t, bed.Wipe(t.Context()))
	for _, name := range []string{"gpu-1", "gpu-2", "gpu-3"} {
		must(t, bed.AddNode(t.Context(), name, 8, map[string]string{"pool": "h100"}))
	}
	cluster, err := os.ReadFile("testdata/cluster.yaml")
	must(t, err)
	apply(t, string(cluster), job("other", "moonshot", "gpus", 2, 8))
	awaitRunning(t, "other", 2)
}

func awaitRunning(t *testing.T, namespace string, want int) {
	t.Helper()
	eventually(t, "the pods run", func() error {
		var pods corev1.PodList
		running := client.MatchingFields{"status.phase": "Running"}
		must(t, bed.Client.List(t.Context(), &pods, client.InNamespace(namespace), running))
		if len(pods.Items) != want {
			return fmt.Errorf("%d of %d run", len(pods.Items), want)
		}
		return nil
	})
}

// workloadOf waits until the Workload of a Job in ml is as wanted.
func workloadOf(t *testing.T, name string, wanted func(*kueue.Workload) bool) (found *kueue.Workload) {
	t.Helper()
	eventually(t, "the Workload of "+name+" is as wanted", func() error {
		var list kueue.WorkloadList
		must(t, bed.Client.List(t.Context(), &list, client.InNamespace("ml")))
		for _, w := range list.Items {
			if w.OwnerReferences[0].Name == name && wanted(&w) {
				found = &w
				return nil
			}
		}
		return fmt.Errorf("the Workloads are %v", list.Items)
	})
	return found
}

// result is what a command has printed.
type result struct {
	status   int
	out, err string
}

func willrun(stdin string, args ...string) result {
	var out, errs bytes.Buffer
	streams := cli.Streams{In: strings.NewReader(stdin), Out: &out, Err: &errs}
	status := cli.Run(append([]string{"willrun"}, args...), streams)
	return result{status, out.String(), errs.String()}
}

// as runs a command with a user's kubeconfig.
func as(user testbed.Credentials, stdin string, args ...string) result {
	return willrun(stdin, append(args, "--kubeconfig", user.Kubeconfig)...)
}

// lacks returns an error unless the command has printed each of the texts.
func (r result) lacks(texts ...string) error {
	for _, text := range texts {
		if !strings.Contains(r.out+r.err, text) {
			return fmt.Errorf("no %q in the output, of exit status %d:\n%s%s", text, r.status, r.out, r.err)
		}
	}
	return nil
}

// verdicts formats the JSON of check or why as "name verdict, name verdict".
func (r result) verdicts(t testing.TB) string {
	t.Helper()
	var report struct {
		Objects []struct {
			Name    string `json:"name"`
			Verdict string `json:"verdict"`
		} `json:"objects"`
	}
	if err := json.Unmarshal([]byte(r.out), &report); err != nil {
		t.Fatalf("exit status %d and no report: %v\n%s", r.status, err, r.err)
	}
	var verdicts []string
	for _, object := range report.Objects {
		verdicts = append(verdicts, object.Name+" "+object.Verdict)
	}
	return strings.Join(verdicts, ", ")
}

// member returns a user who may view the namespace ml, its Jobs and its queues, and nothing else.
func member(t *testing.T) testbed.Credentials {
	user, err := bed.User("member")
	must(t, err)
	return user
}
