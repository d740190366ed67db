//go:build integration

package manager_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	batchv1 "k8s.io/api/batch/v1"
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

// together runs tests that share a policy side by side.
func together(t *testing.T, tests map[string]func(*testing.T)) {
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(t)
		})
	}
}

// addForeignCheck makes an active check that nobody answers.
func addForeignCheck(t testing.TB, name, controller string) {
	apply(t, `{apiVersion: kueue.x-k8s.io/v1beta2, kind: AdmissionCheck, metadata: {name: %s}, spec: {controllerName: %s},
 status: {conditions: [{type: Active, status: "True", reason: Active, message: "", lastTransitionTime: "2026-01-01T00:00:00Z"}]}}`, name, controller)
}

func TestCheckAnswers(t *testing.T) {
	begin(t, `admissionCheck: {graceSeconds: 2, retryDelaySeconds: 1, maxRetries: 2},
  pools: [{name: elastic, maximum: 2, labels: {pool: elastic}, allocatable: {nvidia.com/gpu: 8, cpu: 64, memory: 512Gi}}]`)
	together(t, map[string]func(*testing.T){
		"fits now": func(t *testing.T) {
			a := newArena(t, "fits", 8, 8)
			job := a.submit(a.job("train", 2, 8))
			w := a.awaitEntry(job, "Ready: 2 pods fit now")
			a.awaitPods(job, 2)
			awaitEvent(t, job, "Normal PreflightReady: 2 pods fit now")
			if !slices.ContainsFunc(w.ManagedFields, func(m metav1.ManagedFieldsEntry) bool {
				return m.Manager == admissioncheck.FieldManager && m.Operation == metav1.ManagedFieldsOperationApply && m.Subresource == "status"
			}) {
				t.Errorf("the entry was not written by server-side apply: %v", w.ManagedFields)
			}
		},
		"fits by preemption": func(t *testing.T) {
			a := newArena(t, "preempts", 8)
			a.occupy("preempts-0", 8)
			apply(t, "{apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: high}, value: 100}")
			job := a.job("train", 1, 8)
			job.Spec.Template.Spec.PriorityClassName = "high"
			a.awaitVerdict(job, "runs")
			a.awaitEntry(a.submit(job), "Ready: .*by preempting preempts/on-preempts-0")
		},
		"fits once a pool grows": func(t *testing.T) {
			a := newArena(t, "elastic")
			a.awaitEntry(a.submit(a.job("train", 2, 8)), "Ready: .*once pool elastic scales up")
		},
		"unknown": func(t *testing.T) {
			a := newArena(t, "unknown", 8)
			a.occupy("unknown-0", 8)
			job := a.job("train", 1, 8)
			job.Spec.Template.Spec.SchedulerName = "other"
			a.awaitEntry(a.submit(job), "Ready: .*scheduler other decides")
		},
		"a provisioning check decides": func(t *testing.T) {
			a := newArena(t, "provisioned")
			addForeignCheck(t, "provision", kueue.ProvisioningRequestControllerName)
			a.setQueue([]string{checkName, "provision"}, a.name)
			w := a.awaitEntry(a.submit(a.job("train", 1, 8)), "Ready: the admission check provision decides")
			if other := admission.FindCheck(w, "provision"); other.State != kueue.CheckStatePending || other.Message != "" {
				t.Errorf("the other check's entry was changed: %v", other)
			}
		},
		"a pod webhook might repair it": func(t *testing.T) {
			a := newArena(t, "repairable", 8)
			job := a.job("train", 1, 8)
			job.Spec.Template.Spec.ServiceAccountName = "absent"
			a.awaitEntry(a.submit(job), "Ready: let through, though its pods will be refused.*absent")
			awaitEvent(t, job, "Warning PreflightReady: .*absent")
		},
		"fragmented, then free": func(t *testing.T) {
			a := newArena(t, "busy", 8, 8)
			first := a.occupy("busy-0", 4)
			a.occupy("busy-1", 4)
			job := a.submit(a.job("train", 1, 8))
			held := a.awaitEntry(job, "Pending: waits for room.*the most that a node has free now is 4")
			awaitEvent(t, job, "Normal PreflightPending: waits for room")

			// A later Workload's answer shows that the first has been looked at again.
			a.awaitPods(a.submit(a.job("small", 1, 0)), 1)
			if writes := strings.Count(logOf(t, manager.Replicas()[0]), `"Answered","workload":{"name":"`+held.Name); writes != 1 {
				t.Errorf("written %d times, although nothing changed", writes)
			}
			must(t, bed.Remove(t.Context(), first))
			a.awaitPods(job, 1)
		},
		"a node is down, then back": func(t *testing.T) {
			a := newArena(t, "down", 8)
			node := testbed.Node("down-0", 8, nil)
			must(t, patch(node, `{"spec":{"unschedulable":true}}`)(t.Context(), bed.Client))
			job := a.job("train", 1, 8)
			a.awaitVerdict(job, "waits")
			a.awaitEntry(a.submit(job), "Pending: waits for room.*out of service")
			must(t, patch(node, `{"spec":{"unschedulable":false}}`)(t.Context(), bed.Client))
			a.awaitPods(job, 1)
		},
		"a device plugin restarts": func(t *testing.T) {
			a := newArena(t, "plugin", 8)
			offer := func(gpus int) {
				apply(t, "{apiVersion: v1, kind: Node, metadata: {name: plugin-0}, status: {allocatable: {nvidia.com/gpu: %d}}}", gpus)
			}
			offer(0)
			job := a.job("train", 1, 8)
			a.awaitVerdict(job, "(never|waits)")
			a.awaitEntry(a.submit(job), "Pending: waits for room")
			offer(8)
			a.awaitPods(job, 1)
		},
		"another flavor could hold it": func(t *testing.T) {
			a := newArena(t, "small", 4)
			a.addPool("large", 8)
			a.setQueue([]string{checkName}, "small", "large")
			job := a.submit(a.job("train", 1, 8))
			awaitEvent(t, job, "Warning PreflightRetry: on the flavor small, .*node selector pool=large")
			w := a.awaitEntry(job, "Ready: let through after 3 tries")
			if evictions := w.Status.SchedulingStats.Evictions; len(evictions) != 1 || evictions[0].Count != 2 {
				t.Errorf("want 2 evictions, have %v", evictions)
			}

			pinned := a.job("pinned", 1, 8)
			pinned.Spec.Template.Spec.NodeSelector = map[string]string{"pool": "large"}
			a.awaitPods(a.submit(pinned), 1)
		},
		"never": func(t *testing.T) {
			a := newArena(t, "never", 8)
			job := a.submit(a.job("train", 1, 16))
			a.awaitRejection(job, "asks for 16 nvidia.com/gpu.*submit it again")
			awaitEvent(t, job, "Normal PreflightPending: it would never start, and is rejected if that lasts 2s")
			awaitEvent(t, job, "Warning PreflightRejected: it would never start")
			a.awaitPods(a.submit(a.job("next", 1, 8)), 1)
			w, err := a.workloadOf(job)
			must(t, err)
			if admission.FindCheck(w, checkName).State != kueue.CheckStatePending {
				t.Errorf("an inactive Workload was answered again: %v", w.Status.AdmissionChecks)
			}
		},
		"an admitted Workload is left alone": func(t *testing.T) {
			a := newArena(t, "admitted", 8)
			job := a.submit(a.job("train", 1, 8))
			a.awaitPods(job, 1)
			before := admission.FindCheck(a.awaitEntry(job, "Ready"), checkName)
			must(t, bed.Remove(t.Context(), testbed.Node("admitted-0", 0, nil)))
			a.awaitRejection(a.submit(a.job("next", 1, 8)), "never start")
			w := a.awaitEntry(job, "Ready")
			if after := admission.FindCheck(w, checkName); after.Message != before.Message || !after.LastTransitionTime.Equal(&before.LastTransitionTime) ||
				!meta.IsStatusConditionTrue(w.Status.Conditions, kueue.WorkloadAdmitted) {
				t.Errorf("it was %v, and is %v", before, w.Status)
			}
		},
	})
}

func TestNodesThatJoinDuringTheGraceTimeSaveAWorkload(t *testing.T) {
	begin(t, "admissionCheck: {graceSeconds: 3600}")
	a := newArena(t, "joining")
	job := a.submit(a.job("train", 1, 8))
	first := admission.FindCheck(a.awaitEntry(job, "Pending: it would never start"), checkName)

	node := testbed.Node("joining-0", 8, map[string]string{"pool": a.name})
	node.Spec.Taints = []corev1.Taint{{Key: corev1.TaintNodeNotReady, Effect: corev1.TaintEffectNoSchedule}}
	must(t, bed.Client.Create(t.Context(), node))
	if second := admission.FindCheck(a.awaitEntry(job, "Pending: waits for room"), checkName); !second.LastTransitionTime.Equal(&first.LastTransitionTime) {
		t.Errorf("the time moved though the state did not: %v, then %v", first, second)
	}
	must(t, patch(node, `{"spec":{"taints":null}}`)(t.Context(), bed.Client))
	a.awaitPods(job, 1)
}

func TestTheCheckRejectsWhatThePolicyImposes(t *testing.T) {
	// In audit mode the webhook lets the Job in.
	begin(t, "rules: {missing-service-account: error}, webhook: {mode: Audit}, admissionCheck: {graceSeconds: 3600}")
	a := newArena(t, "imposed", 8)
	job := a.job("train", 1, 8)
	job.Spec.Template.Spec.ServiceAccountName = "absent"
	a.awaitRejection(a.submit(job), "the policy refuses it.*missing-service-account")
}

func TestAJobThatPassesAProfileAlsoDoesAsAWorkload(t *testing.T) {
	begin(t, "profiles: [batch, core]")
	a := newArena(t, "profiled", 8)
	apply(t, `{apiVersion: kueue.x-k8s.io/v1beta2, kind: ClusterQueue, metadata: {name: profiled}, spec: {namespaceSelector: {},
 admissionChecksStrategy: {admissionChecks: [{name: willrun}]}, resourceGroups: [{coveredResources: [nvidia.com/gpu, cpu, memory], flavors: [{name: profiled,
 resources: [{name: nvidia.com/gpu, nominalQuota: 8}, {name: cpu, nominalQuota: 8}, {name: memory, nominalQuota: 8Gi}]}]}]}}`)
	job := a.job("train", 1, 8)
	send(t.Context(), bed.Credentials, create(job)).expect(t, denied, "the profile batch")
	resources := &job.Spec.Template.Spec.Containers[0].Resources
	resources.Limits[corev1.ResourceCPU], resources.Limits[corev1.ResourceMemory] = resource.MustParse("1"), resource.MustParse("1Gi")
	resources.Requests = resources.Limits
	a.awaitPods(a.submit(job), 1)
}

func TestTheWaitIsBounded(t *testing.T) {
	begin(t, "admissionCheck: {maxWaitSeconds: 2, retryAfterWait: true, maxRetries: 1}")
	a := newArena(t, "bounded", 8)
	a.occupy("bounded-0", 8)
	job := a.submit(a.job("train", 1, 8))
	awaitEvent(t, job, "Warning PreflightRetry: back to the queue after 2s")
	if w := a.awaitEntry(job, "Ready: let through after 2s"); w.Status.SchedulingStats.Evictions[0].Count != 1 {
		t.Errorf("want 1 eviction, have %v", w.Status.SchedulingStats)
	}
}

func TestABurstOfRejectionsTripsTheBreaker(t *testing.T) {
	// Earlier tests' rejections must have left the window.
	begin(t, "admissionCheck: {rejectionWindowSeconds: 1}")
	until(t, "earlier rejections are forgotten", func() error { return leaderMetric("willrun_check_recent_rejections 0") })
	setPolicy(t, "admissionCheck: {graceSeconds: 0, maxRejections: 2, rejectionWindowSeconds: 3600}")
	a := newArena(t, "burst", 8)
	a.awaitRejection(a.submit(a.job("one", 1, 16)), "never start")
	a.awaitRejection(a.submit(a.job("two", 1, 16)), "never start")
	a.awaitEntry(a.submit(a.job("three", 1, 16)), "Ready: let through, as 2 or more rejections")
	until(t, "the metric shows it", func() error { return leaderMetric("willrun_check_breaker_open 1") })

	restart(t)
	a.awaitEntry(a.submit(a.job("four", 1, 16)), "Ready: let through, as 2 or more rejections")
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
	begin(t, "admissionCheck: {observe: true, graceSeconds: 0}")
	a := newArena(t, "observed", 8)
	job := a.submit(a.job("train", 1, 16))
	a.awaitEntry(job, "Ready: observing only; the answer would be Rejected.*16 nvidia.com/gpu")
	awaitEvent(t, job, "Warning PreflightReady: observing only")
}

func TestRoomIsPromisedOnce(t *testing.T) {
	begin(t, "")
	a := newArena(t, "promised", 8, 8)
	// The second check keeps the pods from being made, so that only the promise holds their room.
	addForeignCheck(t, "slow", "example.com/slow")
	a.setQueue([]string{checkName, "slow"}, a.name)
	first := a.submit(a.job("first", 2, 6))
	a.awaitEntry(first, "Ready: 2 pods fit")
	second := a.submit(a.job("second", 1, 4))
	a.awaitEntry(second, "Pending: .*promised")

	restart(t)
	a.awaitEntry(a.submit(a.job("small", 1, 2)), "Ready: 1 pod fits")
	a.awaitEntry(second, "Pending")

	w, err := a.workloadOf(first)
	must(t, errors.Join(err, bed.Remove(t.Context(), first)))
	must(t, bed.Remove(t.Context(), w))
	a.awaitEntry(second, "Ready: 1 pod fits")
}

// Small jobs keep coming, and each ends only when a later one has been submitted, so both nodes are never empty by chance.
func TestAGangStartsAgainstAStreamOfSmallJobs(t *testing.T) {
	begin(t, "admissionCheck: {maxWaitSeconds: 6}")
	a := newArena(t, "stream", 8, 8)
	var stream []*batchv1.Job
	next := func() *batchv1.Job {
		job := a.submit(a.job(fmt.Sprintf("small-%d", len(stream)), 1, 1))
		stream = append(stream, job)
		return job
	}
	for range 3 {
		a.awaitPods(next(), 1)
	}
	gang := a.submit(a.job("gang", 2, 8))
	a.awaitEntry(gang, "Pending: waits for room")

	finished := 0
	until(t, "the gang has both nodes", func() error {
		if bound, err := a.boundPods(gang); err != nil || len(bound) == 2 {
			return err
		}
		if w, err := a.workloadOf(gang); err == nil && admission.AllChecksReady(w) {
			// On a slow machine, the small jobs' own wait must not run out while the nodes empty.
			setPolicy(t, "admissionCheck: {maxWaitSeconds: 3600}")
		}
		// The newcomer starts at once if it is let in.
		w := a.awaitEntry(next(), "(Ready|Pending): .")
		if admission.AllChecksReady(w) {
			a.awaitPods(stream[len(stream)-1], 1)
		}
		if pods, _ := a.boundPods(stream[finished]); len(pods) > 0 {
			must(t, bed.SetPhase(t.Context(), &pods[0], corev1.PodSucceeded))
			finished++
		}
		return fmt.Errorf("it has not, after %d small jobs", len(stream))
	})
	awaitEvent(t, gang, "Warning PreflightReady: let through after 6s")
	if finished <= 3 {
		t.Errorf("no small job passed the gang while it waited: %d finished", finished)
	}
}

func TestABadPolicyKeepsTheLastGoodOne(t *testing.T) {
	begin(t, "admissionCheck: {observe: true}")
	a := newArena(t, "edited", 8)
	active := setPolicy(t, "rules: {no-node-larg-enough: warning}")
	if active.Status != metav1.ConditionFalse {
		t.Errorf("the mistake was not reported: %v", active)
	}
	must(t, matches("spec.rules.*no-node-large-enough", active.Message))
	a.awaitEntry(a.submit(a.job("before", 1, 16)), "Ready: observing only")

	restart(t)
	a.awaitEntry(a.submit(a.job("after", 1, 16)), "Ready: observing only")
	var check kueue.AdmissionCheck
	must(t, bed.Client.Get(t.Context(), client.ObjectKey{Name: checkName}, &check))
	if !meta.IsStatusConditionTrue(check.Status.Conditions, kueue.AdmissionCheckActive) {
		t.Errorf("the check is not active: %v", check.Status)
	}
}
