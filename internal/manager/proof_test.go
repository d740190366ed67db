//go:build integration

package manager_test

import (
	"fmt"
	"testing"

	admissionregistrationv1 "k8s.io/api/admissionregistration/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/willrun/willrun/internal/testing/testbed"
)

// With no grace time, a wrong verdict is a rejection at once.
const noGrace = "admissionCheck: {graceSeconds: 0}"

func TestAParallelJobIsAGangOnlyIfItSaysSo(t *testing.T) {
	reset(t, noGrace)
	f := newFixture(t, "sweep", 8)
	f.awaitRejection(f.submit(f.gang("gang", 12, 1)), "12 pods .* must start together")

	job := f.job("work-queue", 12, 1)
	job.Spec.Completions = new(int32(24))
	f.awaitEntry(f.submit(job), "Ready: 8 pods fit now")
	until(t, "the Job is complete", func() error {
		f.finish(job)
		var stored batchv1.Job
		must(t, bed.Client.Get(t.Context(), client.ObjectKeyFromObject(job), &stored))
		if stored.Status.CompletionTime == nil {
			return fmt.Errorf("%d pods have succeeded", stored.Status.Succeeded)
		}
		return nil
	})
}

func (f fixture) taint(node, key string) {
	f.Helper()
	taints := `{"spec":{"taints":[{"key":"` + key + `","effect":"NoSchedule"}]}}`
	must(f, patch(testbed.Node(node, 0, nil), taints)(f.Context(), bed.Client))
}

func TestAMutatingAdmissionPolicyKeepsAJobFromRejection(t *testing.T) {
	reset(t, noGrace)
	f := newFixture(t, "mutated", 8)
	f.taint("mutated-0", "dedicated")
	f.awaitVerdict(f.job("before", 1, 8), "never")
	f.awaitRejection(f.submit(f.job("before", 1, 8)), "untolerated-taint")

	apply(t, `
apiVersion: admissionregistration.k8s.io/v1
kind: MutatingAdmissionPolicy
metadata: {name: tolerate}
spec:
  matchConstraints: {resourceRules: [{apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: [pods]}]}
  reinvocationPolicy: Never
  mutations:
  - patchType: JSONPatch
    jsonPatch:
      expression: >-
        [JSONPatch{op: "add", path: "/spec/tolerations/-",
        value: Object.spec.tolerations{key: "dedicated", operator: "Exists"}}]
---
apiVersion: admissionregistration.k8s.io/v1
kind: MutatingAdmissionPolicyBinding
metadata: {name: tolerate}
spec: {policyName: tolerate}`)
	defer func() {
		named := metav1.ObjectMeta{Name: "tolerate"}
		must(t, bed.Remove(t.Context(), &admissionregistrationv1.MutatingAdmissionPolicyBinding{ObjectMeta: named}))
		must(t, bed.Remove(t.Context(), &admissionregistrationv1.MutatingAdmissionPolicy{ObjectMeta: named}))
	}()
	until(t, "the API server adds the toleration", func() error {
		pod := f.pinned("probe", 0, "")
		if err := bed.Client.Create(t.Context(), pod, client.DryRunAll); err != nil {
			return err
		}
		return matches("dedicated", fmt.Sprint(pod.Spec.Tolerations))
	})
	job := f.job("after", 1, 8)
	f.awaitVerdict(job, "runs")
	f.awaitPods(f.submit(job), 1)
	f.awaitEntry(job, "Ready: 1 pod fits now")
	// No policy that adds a toleration makes a node larger.
	f.awaitRejection(f.submit(f.job("large", 1, 16)), "never start")
}

func TestAnAutoscalerThatMayNotBeReadKeepsAJobFromRejection(t *testing.T) {
	reset(t, noGrace)
	f := newFixture(t, "scalable", 8)
	restore := revoke(t, "configmaps")
	restart(t)
	f.awaitEntry(f.submit(f.job("unread", 1, 16)), "Ready: .*autoscaler")
	restore()
	f.awaitVerdict(f.job("read", 1, 16), "never")
	f.awaitRejection(f.submit(f.job("read", 1, 16)), "never start")
}

func TestANodeThatIsNotReadyForGPUPodsIsWaitedFor(t *testing.T) {
	reset(t, noGrace)
	runParallel(t, map[string]func(*testing.T){
		"under the monitor's startup taint": func(t *testing.T) {
			f := newFixture(t, "untested", 8)
			f.taint("untested-0", "willrun.dev/gpu-untested")
			job := f.job("train", 1, 8)
			f.awaitVerdict(job, "waits")
			f.awaitEntry(f.submit(job), "Pending: waits for room.*gpu-untested")
			must(t, patch(testbed.Node("untested-0", 0, nil), `{"spec":{"taints":null}}`)(t.Context(), bed.Client))
			f.awaitPods(job, 1)
		},
		"with a capacity of 0": func(t *testing.T) {
			f := newFixture(t, "unplugged", 8)
			offer := func(gpus int) {
				apply(t, `{apiVersion: v1, kind: Node, metadata: {name: unplugged-0},
 status: {capacity: {nvidia.com/gpu: %d}, allocatable: {nvidia.com/gpu: %[1]d}}}`, gpus)
			}
			offer(0)
			job := f.job("train", 1, 8)
			job.Spec.Template.Spec.NodeSelector = map[string]string{corev1.LabelHostname: "unplugged-0"}
			f.awaitVerdict(job, "(never|waits)")
			f.awaitEntry(f.submit(job), "Pending: waits for room")
			offer(8)
			f.awaitPods(job, 1)
		},
	})
}
