//go:build integration

package live_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/util/retry"
	"sigs.k8s.io/controller-runtime/pkg/client"
	kueue "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/willrun/willrun/admission"
)

// says waits until "why" prints the texts, as Kueue and the controllers write at their own pace.
func says(t *testing.T, target string, texts ...string) {
	t.Helper()
	eventually(t, "why explains "+target, func() error {
		return as(bed.Credentials, "", "why", target, "-n", "ml").lacks(texts...)
	})
}

const unhealthyNode = `
apiVersion: v1
kind: Node
metadata: {name: gpu-4, labels: {pool: h100}}
spec: {unschedulable: true}
status:
  allocatable: {cpu: 64, memory: 512Gi, pods: 110, nvidia.com/gpu: 8}
  conditions: [{type: GPUHealthy, status: "False", reason: RowRemapFailed, message: GPU 3 has a failed row remap}]
`

func TestWhyFollowsAJobToItsPods(t *testing.T) {
	setUp(t)
	apply(t, unhealthyNode, job("ml", "fine", "", 1, 1), job("ml", "queued", "gpus", 1, 6),
		job("ml", "too-large", "", 1, 9), job("ml", "refused", "", 1, 17))
	says(t, "job/fine", "Job ml/fine: running", "1 pod running", "gpu-4: RowRemapFailed")
	says(t, "job/queued", "Job ml/queued: waits", "not admitted: no quota is reserved",
		"Kueue says: couldn't assign flavors", "ClusterQueue research")
	says(t, "job/too-large", "Job ml/too-large: never", "the largest node has 8",
		"1 pod unscheduled: Unschedulable: 0/4 nodes", "SuccessfulCreate")
	says(t, "job/refused", "Job ml/refused: invalid", "LimitRange", "FailedCreate")
	says(t, "workload/"+workloadOf(t, "queued", func(*kueue.Workload) bool { return true }).Name, "Job ml/queued: waits")

	const pending = "refused invalid, too-large never, queued waits"
	path := filepath.Join(t.TempDir(), "team.yaml")
	as(bed.Credentials, "", "snapshot", "-n", "ml", path)
	for how, got := range map[string]result{
		"in the namespace": as(bed.Credentials, "", "why", "-n", "ml", "-o", "json"),
		"everywhere":       as(bed.Credentials, "", "why", "-A", "-o", "json"),
		"in a snapshot":    willrun("", "why", "-A", "--cluster", path, "-o", "json"),
	} {
		if verdicts := got.verdicts(t); verdicts != pending || got.status != 1 {
			t.Errorf("%s: exit status %d and %s, want 1 and %s", how, got.status, verdicts, pending)
		}
	}

	must(t, as(member(t), "", "why", "job/queued", "-n", "ml").
		lacks("Job ml/queued: unknown", "Kueue says: couldn't assign flavors", "no permission to list clusterqueues"))
	must(t, as(member(t), "", "why", "job/moonshot", "-n", "other").
		lacks("no permission to list jobs.batch in namespace other"))
	must(t, as(bed.Credentials, "", "why", "job/queud", "-n", "ml").lacks(`did you mean "queued"`))

	capacity := as(bed.Credentials, "", "capacity", "-o", "json")
	must(t, capacity.lacks(`"nodes":4,"used":17,"free":7,"unavailable":8`, `"nominal":20,"used":16,"free":4`,
		`"largestPod":{"gpus":4`, "RowRemapFailed"))
	must(t, as(member(t), "", "capacity").lacks("no permission to list nodes"))
}

const checkedQueue = `
apiVersion: kueue.x-k8s.io/v1beta2
kind: AdmissionCheck
metadata: {name: budget}
spec: {controllerName: example.com/budget}
status:
  conditions: [{type: Active, status: "True", reason: Active, message: "", lastTransitionTime: "2026-01-01T00:00:00Z"}]
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ClusterQueue
metadata: {name: checked}
spec:
  namespaceSelector: {}
  admissionChecksStrategy: {admissionChecks: [{name: budget}]}
  resourceGroups:
  - coveredResources: [nvidia.com/gpu]
    flavors: [{name: h100, resources: [{name: nvidia.com/gpu, nominalQuota: 3}]}]
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: LocalQueue
metadata: {namespace: ml, name: checked}
spec: {clusterQueue: checked}
`

// answer stands in for the controller of the check.
func answer(t *testing.T, name string, check kueue.AdmissionCheckState) {
	check.Name = "budget"
	must(t, retry.RetryOnConflict(retry.DefaultBackoff, func() error {
		w := workloadOf(t, name, admission.AwaitsChecks)
		admission.SetCheck(w, check)
		return bed.Client.Status().Update(t.Context(), w)
	}))
}

func TestWhyShowsAdmissionChecks(t *testing.T) {
	setUp(t)
	apply(t, checkedQueue)
	for _, name := range []string{"ready", "rejected", "retried"} {
		apply(t, job("ml", name, "checked", 1, 1))
		answer(t, name, kueue.AdmissionCheckState{State: kueue.CheckStatePending, Message: "asking finance"})
	}
	apply(t, job("ml", "behind", "checked", 1, 3))
	says(t, "job/behind", "no quota is reserved, and not every admission check is Ready", "check budget is Pending")
	says(t, "job/ready", "waits", "quota is reserved, but not every admission check is Ready",
		"check budget is Pending for ", "s: asking finance")

	answer(t, "ready", kueue.AdmissionCheckState{State: kueue.CheckStateReady})
	says(t, "job/ready", "Job ml/ready: running", "is admitted", "check budget is Ready")
	if w := workloadOf(t, "ready", admission.HasReservation); admission.SyncAdmitted(w, w.CreationTimestamp.Time) {
		t.Error("SyncAdmitted would change the condition that Kueue has written")
	}

	answer(t, "retried", kueue.AdmissionCheckState{
		State:               kueue.CheckStateRetry,
		Message:             "finance is closed",
		RequeueAfterSeconds: new(int32(3600)),
	})
	says(t, "job/retried", "Job ml/retried: waits", "finance is closed", "queued again in")

	answer(t, "rejected", kueue.AdmissionCheckState{State: kueue.CheckStateRejected, Message: "over budget"})
	afterReset := []string{"Job ml/rejected: never", "submitted again", "over budget", "was Rejected until Kueue reset it"}
	says(t, "job/rejected", append(afterReset, "AdmissionCheckRejected")...)
	path := filepath.Join(t.TempDir(), "cluster.json")
	as(bed.Credentials, "", "snapshot", path)
	must(t, willrun("", "why", "job/rejected", "-n", "ml", "--cluster", path).lacks(afterReset...))
}

func TestWhyFollowsADeployment(t *testing.T) {
	setUp(t)
	const deployment = `
apiVersion: apps/v1
kind: Deployment
metadata: {namespace: ml, name: %s, labels: %s}
spec:
  replicas: 2
  selector: {matchLabels: {app: %[1]s}}
  template:
    metadata: {labels: {app: %[1]s}}
    spec: {containers: [{name: main, image: example.com/serve:1, resources: {limits: {nvidia.com/gpu: 3}}}]}
`
	apply(t, fmt.Sprintf(deployment, "queued", "{kueue.x-k8s.io/queue-name: gpus}"))
	awaitRunning(t, "ml", 1)
	says(t, "deploy/queued", "Deployment ml/queued: waits", "1 pod gated: kueue.x-k8s.io/admission",
		"1 pod running", "no quota is reserved")
	apply(t, fmt.Sprintf(deployment, "plain", "{}"))
	says(t, "deploy/plain", "Deployment ml/plain: waits", "has more than 2 free now",
		"1 pod unscheduled", "1 pod running")

	var pods corev1.PodList
	must(t, bed.Client.List(t.Context(), &pods, client.InNamespace("other")))
	pod := &pods.Items[0]
	pod.Status.ContainerStatuses = []corev1.ContainerStatus{{Name: "main", State: corev1.ContainerState{
		Waiting: &corev1.ContainerStateWaiting{Reason: "ImagePullBackOff", Message: "manifest \x1b[2Junknown"},
	}}}
	must(t, bed.Client.Status().Update(t.Context(), pod))
	got := as(bed.Credentials, "", "why", "moonshot", "-n", "other")
	err := got.lacks("cannot be pulled", `manifest \x1b[2Junknown`)
	if err != nil || strings.Contains(got.out, "\x1b") {
		t.Errorf("%v\n%q", err, got.out)
	}
}
