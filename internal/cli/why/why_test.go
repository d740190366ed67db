package why_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/willrun/willrun/internal/cli/why"
	"github.com/willrun/willrun/internal/cluster/snapshot"
	"github.com/willrun/willrun/internal/manifest"
)

// What Kueue and the controllers really write is tested in test/live. These are the shapes that are hard to bring about
// there.

const (
	fields = `restartPolicy: Never, containers: [{name: c, image: i, resources: {limits: {nvidia.com/gpu: 4}}}]`
	spec   = "{" + fields + "}"
	bound  = "{nodeName: a, " + fields + "}"
	base   = `---
{apiVersion: v1, kind: Node, metadata: {name: a}, status: {allocatable: {nvidia.com/gpu: 8}}}
---
{apiVersion: kueue.x-k8s.io/v1beta2, kind: ResourceFlavor, metadata: {name: f}}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: AdmissionCheck
metadata: {name: budget}
spec: {controllerName: example.com/budget}
---
{apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {name: q}, spec: {clusterQueue: q}}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ClusterQueue
metadata: {name: q}
spec:
  namespaceSelector: {}
  admissionChecksStrategy: {admissionChecks: [{name: budget}]}
  resourceGroups:
  - {coveredResources: [nvidia.com/gpu], flavors: [{name: f, resources: [{name: nvidia.com/gpu, nominalQuota: 4}]}]}`
)

func ownedBy(kind, name string) string {
	return fmt.Sprintf("ownerReferences: [{kind: %s, name: %s, controller: true}]", kind, name)
}

func pod(name, meta, spec, status string) string {
	const format = "{apiVersion: v1, kind: Pod, metadata: {name: %s, %s}, spec: %s, status: {%s}}"
	return fmt.Sprintf(format, name, meta, spec, status)
}

func job(name, meta, settings, status string) string {
	const format = "{apiVersion: batch/v1, kind: Job, metadata: {name: %s, %s}, " +
		"spec: {template: {spec: %s}, %s}, status: {%s}}"
	return fmt.Sprintf(format, name, meta, spec, settings, status)
}

func workload(meta string, pods int, status string) string {
	const format = "{apiVersion: kueue.x-k8s.io/v1beta2, kind: Workload, metadata: {name: w, %s}, " +
		"spec: {queueName: q, podSets: [{name: main, count: %d, template: {spec: %s}}]}, status: {%s}}"
	return fmt.Sprintf(format, meta, pods, spec, status)
}

// failedCreate returns an event about the Job j.
func failedCreate(uid string) string {
	const format = "{apiVersion: v1, kind: Event, metadata: {name: j.1}, involvedObject: {kind: Job, name: j, uid: %q}, " +
		"type: Warning, reason: FailedCreate, message: denied by policy}"
	return fmt.Sprintf(format, uid)
}

func ask(t *testing.T, target string, objects ...string) (why.Report, error) {
	t.Helper()
	view, err := snapshot.ReadSet(
		manifest.FromBytes("cluster.yaml", []byte(base+"\n---\n"+strings.Join(objects, "\n---\n"))),
	)
	if err != nil {
		t.Fatal(err)
	}
	q := why.Question{Cluster: view, Namespace: "default"}
	if target != "" {
		if q.Target, err = why.ParseTarget(strings.Fields(target)); err != nil {
			return why.Report{}, err
		}
	}
	return why.Ask(q)
}

func TestAsk(t *testing.T) {
	const (
		queued   = "labels: {kueue.x-k8s.io/queue-name: q}"
		reserved = `conditions: [{type: QuotaReserved, status: "True"}], ` +
			`admission: {clusterQueue: q, podSetAssignments: [{name: main, flavors: {nvidia.com/gpu: f}}]}`
		pullFails = "phase: Pending, containerStatuses: [{name: c, state: {waiting: {reason: ImagePullBackOff}}}]"
		tainted   = "{apiVersion: v1, kind: Node, metadata: {name: a}, spec: {taints: [{key: ml, effect: NoSchedule}]}, " +
			"status: {allocatable: {nvidia.com/gpu: 8}}}"
		complete = `conditions: [{type: Complete, status: "True"}]`
		cron     = "{apiVersion: batch/v1, kind: CronJob, metadata: {name: nightly}}"
	)
	for name, test := range map[string]struct {
		target  string
		objects []string
		// want are the report's lines, in order. Each may be cut short.
		want []string
	}{
		"what runs or has ended is not pending": {"", []string{
			cron, job("done", "", "", complete), job("busy", "", "", ""), pod("busy-1", ownedBy("Job", "busy"), bound, ""),
			job("last", "", "parallelism: 4, completions: 4", "succeeded: 3"), pod("last-4", ownedBy("Job", "last"), bound, ""),
		}, []string{"Nothing is pending in namespace default."}},
		"a job that has ended": {"jobs.batch done", []string{job("done", "", "", complete)},
			[]string{"Job default/done: finished", "= it has ended as Complete"}},
		"a suspended job": {"held", []string{job("held", "", "suspend: true", "")},
			[]string{"Job default/held: waits", "= it is suspended", "..."}},
		"a CronJob stands for its jobs": {"cj/nightly",
			[]string{cron, job("nightly-1", ownedBy("CronJob", "nightly"), "suspend: true", "")},
			[]string{"Job default/nightly-1: waits", "= it is suspended", "..."}},
		"pods of a kind that is not known come together": {"", []string{
			pod("a", "", bound, ""), pod("b", "", bound, ""),
			pod("step-1", ownedBy("Workflow", "etl"), spec, ""), pod("step-2", ownedBy("Workflow", "etl"), spec, ""),
		}, []string{"Workflow default/etl: waits", "= the pod asks for 4 nvidia.com/gpu", "when: number 1"}},
		"a pod group is its Workload": {"", []string{
			pod("a", "", spec, ""), pod("b", "", spec, ""),
			workload("ownerReferences: [{kind: Pod, name: a}, {kind: Pod, name: b}]", 2, ""),
		}, []string{"Workload default/w: never", "= "}},
		"a check that the Workload lacks": {"wl/w",
			[]string{job("j", queued, "", ""), workload(ownedBy("Job", "j"), 1, reserved)},
			[]string{"Job default/j: ", "...", "check budget is missing", "..."}},
		"a Retry after its reset": {"job/j", []string{job("j", queued, "", ""), workload(ownedBy("Job", "j"), 1,
			`conditions: [{type: Evicted, status: "True", reason: AdmissionCheck, message: finance is closed}], `+
				`admissionChecks: [{name: budget, state: Pending, retryCount: 2, `+
				`message: "Reset to Pending after eviction. Previously: Retry"}]`)},
			[]string{"...", "evicted (AdmissionCheck): finance is closed",
				"check budget is Pending (attempt 3), and was Retry until Kueue reset it"}},
		"a job that Kueue could not start": {"", []string{
			job("j", queued, "suspend: true", ""), workload(ownedBy("Job", "j"), 1,
				`conditions: [{type: Finished, status: "True", reason: FailedToStart, message: conflict for key zone}]`),
		}, []string{"Job default/j: never", "= Kueue could not start it, and does not try again: conflict for key zone"}},
		"a webhook refuses the pods": {"", []string{job("j", "", "", ""), failedCreate("")},
			[]string{"Job default/j: unknown", "= its controller could not create a pod: denied by policy"}},
		"an earlier namesake's event is not this job's": {"", []string{job("j", "uid: new", "", ""), failedCreate("old")},
			[]string{"Job default/j: runs", "= nothing that willrun models holds it back"}},
		"a failing init container": {"po/p", []string{pod("p", "", bound,
			"phase: Pending, containerStatuses: [{state: {waiting: {reason: PodInitializing}}}], "+
				"initContainerStatuses: [{name: init, state: {waiting: {reason: CrashLoopBackOff}}}]")},
			[]string{"Pod default/p: unknown", "= container init keeps failing", "...", "1 pod stalled"}},
		"a starting pod": {"", []string{pod("p", "", bound, "phase: Pending")},
			[]string{"Pod default/p: runs", "= its pods have nodes"}},
		"owners in a circle": {"", []string{
			job("a", ownedBy("Job", "b"), "suspend: true", ""), job("b", ownedBy("Job", "a"), "suspend: true", ""),
		}, []string{"Job default/b: waits", "= "}},
		"a bound pod refutes never": {"",
			[]string{tainted, job("j", "", "", ""), pod("j-1", ownedBy("Job", "j"), bound, pullFails)},
			[]string{"Job default/j: unknown", "= the image i cannot be pulled"}},
		"a pending pod does not": {"", []string{tainted, job("j", "", "", ""), pod("j-1", ownedBy("Job", "j"), spec, "")},
			[]string{"Job default/j: never", "= every node that could hold the pod has a taint"}},
		"the scheduler refutes runs": {"",
			[]string{pod("p", "", spec, `conditions: [{type: PodScheduled, status: "False", reason: Unschedulable}]`)},
			[]string{"Pod default/p: unknown", "= the scheduler finds no node for its pod p"}},
		"the higher priority takes the last room": {"", []string{
			pod("a", "", "{priority: 9, nodeName: a, "+fields+"}", ""),
			pod("low", "", spec, ""), pod("high", "", "{priority: 9, "+fields+"}", ""),
		}, []string{"Pod default/low: waits", "= ", "when: number 1", "Pod default/high: runs", "= "}},
	} {
		t.Run(name, func(t *testing.T) {
			report, err := ask(t, test.target, test.objects...)
			if err != nil {
				t.Fatal(err)
			}
			if text := report.Text(test.target == ""); !matches(strings.Split(strings.TrimSpace(text), "\n"), test.want) {
				t.Errorf("got\n%s\nwant %q", text, test.want)
			}
		})
	}
}

// matches compares lines with their beginnings. "..." stands for any number of lines.
func matches(lines, want []string) bool {
	switch {
	case len(want) == 0:
		return len(lines) == 0
	case want[0] == "...":
		return matches(lines, want[1:]) || len(lines) > 0 && matches(lines[1:], want)
	}
	return len(lines) > 0 && strings.HasPrefix(strings.TrimSpace(lines[0]), want[0]) && matches(lines[1:], want[1:])
}

func TestABadTargetIsExplained(t *testing.T) {
	for target, want := range map[string]string{
		"job/":        "is not KIND/NAME",
		"job/a/b":     "is not KIND/NAME",
		"jbo/train":   `did you mean "job"`,
		"service/web": "not a kind of workload",
		"job/trian":   `namespace default has no Job "trian"; did you mean "train"?`,
		"vcjob/train": `has no Job "train"`,
	} {
		if _, err := ask(t, target, job("train", "", "", "")); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", target, err, want)
		}
	}
}
