//go:build integration

package manager_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	kueue "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/willrun/willrun/admission"
	"github.com/willrun/willrun/internal/manager/admissioncheck"
	"github.com/willrun/willrun/internal/testing/testbed"
)

// runParallel runs tests that share a policy side by side.
func runParallel(t *testing.T, tests map[string]func(*testing.T)) {
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(t)
		})
	}
}

// addForeignCheck makes an active check that nobody answers.
func addForeignCheck(t testing.TB, name, controller string) {
	apply(t, `{apiVersion: kueue.x-k8s.io/v1beta2, kind: AdmissionCheck, metadata: {name: %s},
   spec: {controllerName: %s},
 status: {conditions: [{type: Active, status: "True", reason: Active, message: "",
   lastTransitionTime: "2026-01-01T00:00:00Z"}]}}`, name, controller)
}

func TestCheckAnswers(t *testing.T) {
	reset(t, `admissionCheck: {graceSeconds: 2, retryDelaySeconds: 1, maxRetries: 2},
  pools: [{name: elastic, maximum: 2, labels: {pool: elastic},
   allocatable: {nvidia.com/gpu: 8, cpu: 64, memory: 512Gi}}]`)
	runParallel(t, map[string]func(*testing.T){
		"fits now": func(t *testing.T) {
			f := newFixture(t, "fits", 8, 8)
			job := f.submit(f.gang("train", 2, 8))
			w := f.awaitEntry(job, "Ready: 2 pods fit now")
			f.awaitPods(job, 2)
			awaitEvent(t, job, "Normal PreflightReady: 2 pods fit now")
			if !slices.ContainsFunc(w.ManagedFields, func(m metav1.ManagedFieldsEntry) bool {
				return m.Manager == admissioncheck.FieldManager && m.Operation == metav1.ManagedFieldsOperationApply &&
					m.Subresource == "status"
			}) {
				t.Errorf("the entry was not written by server-side apply: %v", w.ManagedFields)
			}
		},
		"fits by preemption": func(t *testing.T) {
			f := newFixture(t, "preempts", 8)
			f.occupy("preempts-0", 8)
			apply(t, "{apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: high}, value: 100}")
			job := f.job("train", 1, 8)
			job.Spec.Template.Spec.PriorityClassName = "high"
			f.awaitVerdict(job, "runs")
			f.awaitEntry(f.submit(job), "Ready: .*by preempting preempts/on-preempts-0")
		},
		"fits once a pool grows": func(t *testing.T) {
			f := newFixture(t, "elastic")
			f.awaitEntry(f.submit(f.gang("train", 2, 8)), "Ready: .*will start 2 nodes in pool elastic")
		},
		"unknown": func(t *testing.T) {
			f := newFixture(t, "unknown", 8)
			f.occupy("unknown-0", 8)
			job := f.job("train", 1, 8)
			job.Spec.Template.Spec.SchedulerName = "other"
			f.awaitEntry(f.submit(job), "Ready: .*scheduler other decides")
		},
		"a provisioning check decides": func(t *testing.T) {
			f := newFixture(t, "provisioned")
			addForeignCheck(t, "provision", kueue.ProvisioningRequestControllerName)
			f.setQueue([]string{checkName, "provision"}, f.name)
			w := f.awaitEntry(f.submit(f.job("train", 1, 8)), "Ready: the admission check provision decides")
			other := admission.FindCheck(w, "provision")
			if other.State != kueue.CheckStatePending || other.Message != "" {
				t.Errorf("the other check's entry was changed: %v", other)
			}
		},
		"its pods will be refused": func(t *testing.T) {
			f := newFixture(t, "repairable", 8)
			job := f.job("train", 1, 8)
			job.Spec.Template.Spec.ServiceAccountName = "absent"
			f.awaitEntry(f.submit(job), "Ready: let through, though its pods will be refused.*absent")
			awaitEvent(t, job, "Warning PreflightReady: .*absent")
		},
		"fragmented, then free": func(t *testing.T) {
			f := newFixture(t, "busy", 8, 8)
			first := f.occupy("busy-0", 4)
			f.occupy("busy-1", 4)
			job := f.submit(f.job("train", 1, 8))
			held := f.awaitEntry(job, "Pending: waits for room.*has more than 4 free now")
			awaitEvent(t, job, "Normal PreflightPending: waits for room")

			// A later Workload's answer shows that the first has been looked at again.
			f.awaitPods(f.submit(f.job("small", 1, 0)), 1)
			writes := strings.Count(logOf(t, manager.Replicas()[0]), `"Answered","workload":{"name":"`+held.Name)
			if writes != 1 {
				t.Errorf("written %d times, although nothing changed", writes)
			}
			must(t, bed.Remove(t.Context(), first))
			f.awaitPods(job, 1)
		},
		"a node is down, then back": func(t *testing.T) {
			f := newFixture(t, "down", 8)
			node := testbed.Node("down-0", 8, nil)
			must(t, patch(node, `{"spec":{"unschedulable":true}}`)(t.Context(), bed.Client))
			job := f.job("train", 1, 8)
			f.awaitVerdict(job, "waits")
			f.awaitEntry(f.submit(job), "Pending: waits for room.*out of service")
			must(t, patch(node, `{"spec":{"unschedulable":false}}`)(t.Context(), bed.Client))
			f.awaitPods(job, 1)
		},
		"a device plugin restarts": func(t *testing.T) {
			f := newFixture(t, "plugin", 8)
			offer := func(gpus int) {
				apply(t, `{apiVersion: v1, kind: Node, metadata: {name: plugin-0},
 status: {allocatable: {nvidia.com/gpu: %d}}}`, gpus)
			}
			offer(0)
			job := f.job("train", 1, 8)
			f.awaitVerdict(job, "(never|waits)")
			f.awaitEntry(f.submit(job), "Pending: waits for room")
			offer(8)
			f.awaitPods(job, 1)
		},
		"another flavor could hold it": func(t *testing.T) {
			f := newFixture(t, "small", 4)
			f.addPool("large", 8)
			f.setQueue([]string{checkName}, "small", "large")
			job := f.submit(f.job("train", 1, 8))
			awaitEvent(t, job, "Warning PreflightRetry: on the flavor small, .*node selector pool=large")
			w := f.awaitEntry(job, "Ready: let through after 3 tries")
			if evictions := w.Status.SchedulingStats.Evictions; len(evictions) != 1 || evictions[0].Count != 2 {
				t.Errorf("want 2 evictions, have %v", evictions)
			}

			pinned := f.job("pinned", 1, 8)
			pinned.Spec.Template.Spec.NodeSelector = map[string]string{"pool": "large"}
			f.awaitPods(f.submit(pinned), 1)
		},
		"never": func(t *testing.T) {
			f := newFixture(t, "never", 8)
			job := f.submit(f.job("train", 1, 16))
			f.awaitRejection(job, "asks for 16 nvidia.com/gpu.*submit it again")
			awaitEvent(t, job, "Normal PreflightPending: it would never start, and is rejected if that lasts 2s")
			awaitEvent(t, job, "Warning PreflightRejected: it would never start")
			f.awaitPods(f.submit(f.job("next", 1, 8)), 1)
			w, err := f.workloadOf(job)
			must(t, err)
			if admission.FindCheck(w, checkName).State != kueue.CheckStatePending {
				t.Errorf("an inactive Workload was answered again: %v", w.Status.AdmissionChecks)
			}
		},
		"an admitted Workload is left alone": func(t *testing.T) {
			f := newFixture(t, "admitted", 8)
			job := f.submit(f.job("train", 1, 8))
			f.awaitPods(job, 1)
			before := admission.FindCheck(f.awaitEntry(job, "Ready"), checkName)
			must(t, bed.Remove(t.Context(), testbed.Node("admitted-0", 0, nil)))
			f.awaitRejection(f.submit(f.job("next", 1, 8)), "never start")
			w := f.awaitEntry(job, "Ready")
			after := admission.FindCheck(w, checkName)
			if after.Message != before.Message || !after.LastTransitionTime.Equal(&before.LastTransitionTime) ||
				!meta.IsStatusConditionTrue(w.Status.Conditions, kueue.WorkloadAdmitted) {
				t.Errorf("it was %v, and is %v", before, w.Status)
			}
		},
	})
}

func TestNodesThatJoinDuringTheGraceTimeSaveAWorkload(t *testing.T) {
	reset(t, "admissionCheck: {graceSeconds: 3600}")
	f := newFixture(t, "joining")
	job := f.submit(f.job("train", 1, 8))
	first := admission.FindCheck(f.awaitEntry(job, "Pending: it would never start"), checkName)

	node := testbed.Node("joining-0", 8, map[string]string{"pool": f.name})
	node.Spec.Taints = []corev1.Taint{{Key: corev1.TaintNodeNotReady, Effect: corev1.TaintEffectNoSchedule}}
	must(t, bed.Client.Create(t.Context(), node))
	second := admission.FindCheck(f.awaitEntry(job, "Pending: waits for room"), checkName)
	if !second.LastTransitionTime.Equal(&first.LastTransitionTime) {
		t.Errorf("the time moved though the state did not: %v, then %v", first, second)
	}
	must(t, patch(node, `{"spec":{"taints":null}}`)(t.Context(), bed.Client))
	f.awaitPods(job, 1)
}

func TestTheCheckRejectsWhatThePolicyImposes(t *testing.T) {
	// In audit mode the webhook lets the Job in.
	reset(t, "rules: {missing-service-account: error}, webhook: {mode: Audit}, admissionCheck: {graceSeconds: 3600}")
	f := newFixture(t, "imposed", 8)
	job := f.job("train", 1, 8)
	job.Spec.Template.Spec.ServiceAccountName = "absent"
	f.awaitRejection(f.submit(job), "the policy refuses it.*missing-service-account")
}

func TestAJobThatPassesAProfileAlsoDoesAsAWorkload(t *testing.T) {
	reset(t, "profiles: [batch, core]")
	f := newFixture(t, "profiled", 8)
	apply(t, `
apiVersion: kueue.x-k8s.io/v1beta2
kind: ClusterQueue
metadata: {name: profiled}
spec:
  namespaceSelector: {}
  admissionChecksStrategy: {admissionChecks: [{name: willrun}]}
  resourceGroups:
  - coveredResources: [nvidia.com/gpu, cpu, memory]
    flavors:
    - name: profiled
      resources:
      - {name: nvidia.com/gpu, nominalQuota: 8}
      - {name: cpu, nominalQuota: 8}
      - {name: memory, nominalQuota: 8Gi}`)
	job := f.job("train", 1, 8)
	send(t.Context(), bed.Credentials, create(job)).expect(t, denied, "the profile batch")
	resources := &job.Spec.Template.Spec.Containers[0].Resources
	resources.Limits[corev1.ResourceCPU] = resource.MustParse("1")
	resources.Limits[corev1.ResourceMemory] = resource.MustParse("1Gi")
	resources.Requests = resources.Limits
	f.awaitPods(f.submit(job), 1)
}

func TestTheWaitIsBounded(t *testing.T) {
	reset(t, "admissionCheck: {maxWaitSeconds: 2, retryAfterWait: true, maxRetries: 1}")
	f := newFixture(t, "bounded", 8)
	f.occupy("bounded-0", 8)
	job := f.submit(f.job("train", 1, 8))
	awaitEvent(t, job, "Warning PreflightRetry: back to the queue after 2s")
	if w := f.awaitEntry(job, "Ready: let through after 2s"); w.Status.SchedulingStats.Evictions[0].Count != 1 {
		t.Errorf("want 1 eviction, have %v", w.Status.SchedulingStats)
	}
}

func TestTheBreakerIsPerNamespaceAndCause(t *testing.T) {
	// Earlier tests' rejections must have left the window.
	reset(t, "admissionCheck: {rejectionWindowSeconds: 1}")
	until(t, "earlier rejections are forgotten",
		func() error { return leaderMetric("willrun_check_recent_rejections 0") })
	setPolicy(t, "admissionCheck: {graceSeconds: 0, maxRejections: 2, rejectionWindowSeconds: 3600}")
	f, other := newFixture(t, "burst", 8), newFixture(t, "bystander", 8)
	f.awaitRejection(f.submit(f.job("one", 1, 16)), "never start")
	f.awaitRejection(f.submit(f.job("two", 1, 16)), "never start")
	f.awaitEntry(f.submit(f.job("three", 1, 16)), "Ready: let through, as 2 or more rejections")
	until(t, "the metric shows it", func() error { return leaderMetric("willrun_check_breaker_open 1") })

	restart(t)
	f.awaitEntry(f.submit(f.job("four", 1, 16)), "Ready: let through, as 2 or more rejections")
	other.awaitRejection(other.submit(other.job("large", 1, 16)), "no-node-large-enough")
	selective := f.job("selective", 1, 1)
	selective.Spec.Template.Spec.NodeSelector = map[string]string{"disk": "ssd"}
	f.awaitRejection(f.submit(selective), "no-node-matches")
}

func leaderMetric(line string) error {
	text, err := testbed.Fetch("http://" + manager.Replicas()[0].Metrics + "/metrics")
	if err == nil && matches("\n"+line+"\n", text) != nil {
		return errors.New("the metrics lack " + line)
	}
	return err
}

// restart leaves one new replica, which remembers nothing.
func restart(t testing.TB) {
	t.Helper()
	for _, replica := range manager.Replicas() {
		replica.Terminate()
	}
	_, err := manager.StartReplica(t.Context())
	must(t, err)
}

func TestObserveModeOnlyReports(t *testing.T) {
	reset(t, "admissionCheck: {observe: true, graceSeconds: 0}")
	f := newFixture(t, "observed", 8)
	job := f.submit(f.job("train", 1, 16))
	f.awaitEntry(job, "Ready: observing only; the answer would be Rejected.*16 nvidia.com/gpu")
	awaitEvent(t, job, "Warning PreflightReady: observing only")
}

func TestABadPolicyKeepsTheLastGoodOne(t *testing.T) {
	reset(t, "admissionCheck: {observe: true}")
	f := newFixture(t, "edited", 8)
	active := setPolicy(t, "rules: {no-node-larg-enough: warning}")
	if active.Status != metav1.ConditionFalse {
		t.Errorf("the mistake was not reported: %v", active)
	}
	must(t, matches("spec.rules.*no-node-large-enough", active.Message))
	f.awaitEntry(f.submit(f.job("before", 1, 16)), "Ready: observing only")

	restart(t)
	f.awaitEntry(f.submit(f.job("after", 1, 16)), "Ready: observing only")
	var check kueue.AdmissionCheck
	must(t, bed.Client.Get(t.Context(), client.ObjectKey{Name: checkName}, &check))
	if !meta.IsStatusConditionTrue(check.Status.Conditions, kueue.AdmissionCheckActive) {
		t.Errorf("the check is not active: %v", check.Status)
	}
}
