package cli_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
)

// queueOf returns the ClusterQueue h100 with another quota.
func queueOf(gpus string) string {
	return `{apiVersion: kueue.x-k8s.io/v1beta2, kind: ClusterQueue, metadata: {name: h100}, spec: {namespaceSelector: {},
  resourceGroups: [{coveredResources: [nvidia.com/gpu],
    flavors: [{name: h100, resources: [{name: nvidia.com/gpu, nominalQuota: ` + gpus + `}]}]}]}}`
}

func TestImpact(t *testing.T) {
	const flavor = `{apiVersion: kueue.x-k8s.io/v1beta2, kind: ResourceFlavor, metadata: {name: h100},
  spec: {nodeLabels: {pool: %s}}}`
	const taint = `{apiVersion: v1, kind: Node, metadata: {name: h100-1}, spec: {taints: [{key: k, effect: NoSchedule}]}}`
	const pools = `{apiVersion: willrun.dev/v1alpha1, kind: Policy, metadata: {name: default},
  spec: {pools: [{name: large, labels: {pool: h100},
    allocatable: {cpu: 8, memory: 8Gi, nvidia.com/gpu: 16}, maximum: 2}]}}`
	flags := clusterWith(t, runningJob("running", 6, "", ""), gpuJob("queued", inQueue, 8, "", ""),
		gpuJob("huge", "", 16, "", ""))
	for name, test := range map[string]struct {
		objects string
		args    []string
		status  int
		want    string
	}{
		"a quota is cut":            {queueOf("4"), nil, 1, "queued waits>never"},
		"a quota is raised":         {queueOf("16"), nil, 0, ""},
		"a flavor has a typo":       {fmt.Sprintf(flavor, "h10"), nil, 1, "queued waits>never"},
		"a flavor moves":            {fmt.Sprintf(flavor, "a100"), nil, 0, "queued waits>runs"},
		"a node gets a taint":       {taint, nil, 1, "queued waits>never running runs>never"},
		"a policy adds a pool":      {pools, nil, 0, "huge never>waits"},
		"a drained node comes back": {"", []string{"--drain", "h100-1"}, 0, "running runs>waits"},
		"a removed one does not": {
			"", []string{"--remove-nodes", "pool in (h100)"}, 1, "queued waits>never running runs>never",
		},
		"another pool is of no account": {"", []string{"--remove-nodes", "a100"}, 0, ""},
		"a node is added":               {"", []string{"--add-nodes", "pool=h100=1"}, 0, "queued waits>runs"},
		"a node is replaced": {
			"", []string{"--remove-nodes", "h100-1", "--add-nodes", "h100=1"}, 0, "running runs>runs",
		},
	} {
		t.Run(name, func(t *testing.T) {
			if status, got := impactOf(t, test.objects, append(test.args, flags...)); status != test.status || got != test.want {
				t.Errorf("status %d and %q, want %d and %q", status, got, test.status, test.want)
			}
		})
	}
	for want, test := range map[string][]string{
		`did you mean "ClusterQueue"`: {strings.Replace(queueOf("4"), "ClusterQueue", "Clusterqueue", 1), "-"},
		"nothing changes":             {""},
		`did you mean "h100-1"`:       {"", "--drain", "h100-11"},
		"takes NODES=COUNT":           {"", "--add-nodes", "h100"},
		"at most 10000":               {"", "--add-nodes", "h100=1000000"},
		"the change would be refused": {queueOf("lots"), "-"},
	} {
		status, _, stderr := run(test[0], append(append([]string{"impact"}, flags...), test[1:]...)...)
		if status != 2 || !strings.Contains(stderr, want) {
			t.Errorf("%q: status %d and %q, want %q", test, status, stderr, want)
		}
	}
}

func impactOf(t *testing.T, objects string, args []string) (status int, changes string) {
	if args = append([]string{"impact", "-o", "json"}, args...); objects != "" {
		args = append(args, "-")
	}
	status, stdout, stderr := run(objects, args...)
	var report struct {
		Objects []struct{ Name, Before, After string }
	}
	if err := json.Unmarshal([]byte(stdout), &report); err != nil {
		t.Fatal(err, stderr)
	}
	for _, o := range report.Objects {
		changes += " " + o.Name + " " + o.Before + ">" + o.After
	}
	return status, strings.TrimSpace(changes)
}

func TestImpactOnWhatRuns(t *testing.T) {
	// Kueue has put the selector of the flavor h100 into the Job, and its Workload has none.
	const admitted = `{apiVersion: kueue.x-k8s.io/v1beta2, kind: Workload, metadata: {name: w, namespace: ml,
  ownerReferences: [{apiVersion: batch/v1, kind: Job, name: j, uid: u, controller: true}]},
  spec: {queueName: h100, podSets: [{name: main, count: 1,
    template: {spec: {containers: [{name: c, image: i, resources: {limits: {nvidia.com/gpu: 8}}}]}}}]},
  status: {conditions: [{type: QuotaReserved, status: "True"}, {type: Admitted, status: "True"}], admission: {
    clusterQueue: h100,
    podSetAssignments: [{name: main, flavors: {nvidia.com/gpu: h100}, resourceUsage: {nvidia.com/gpu: 8}}]}}}`
	const fullQuota = `{apiVersion: v1, kind: ResourceQuota, metadata: {name: q, namespace: ml},
  spec: {hard: {requests.nvidia.com/gpu: 8}}, status: {used: {requests.nvidia.com/gpu: 8}}}`
	const taint = `{apiVersion: v1, kind: Node, metadata: {name: h100-1}, spec: {taints: [{key: k, effect: NoExecute}]}}`
	job, once := runningJob("j", 8, "", ""), runningJob("j", 8, "backoffLimit: 0,", "")
	const high = `{apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: high}, value: 1000}`
	urgent := strings.NewReplacer("nodeSelector: {pool: h100}", "priorityClassName: high",
		"nodeName: h100-1", "priority: 1000, nodeName: a100-1").Replace(runningJob("urgent", 8, "", ""))
	queued := []string{strings.Replace(job, "namespace: ml, ", "namespace: ml, "+inQueue, 1), admitted}
	replace := []string{"--drain", "h100-1", "--add-nodes", "h100=1"}
	for name, test := range map[string]struct {
		stored  []string
		objects string
		args    []string
		want    string
	}{
		"the quota moves":  {queued, strings.Replace(queueOf("8"), "[{name: h100", "[{name: a100", 1), nil, ""},
		"the quota is cut": {queued, queueOf("4"), nil, "j runs>never"},
		"the queue drains": {
			queued, strings.Replace(queueOf("8"), "spec: {", "spec: {stopPolicy: HoldAndDrain, ", 1), nil, "j runs>waits",
		},
		"an evicted pod frees its ResourceQuota": {[]string{job, fullQuota}, "", replace, "j runs>runs"},
		"a Job that may not fail":                {[]string{once}, "", replace, "j runs>never"},
		"a Job that waits for its pod to exit": {
			[]string{runningJob("j", 8, "backoffLimit: 0, podReplacementPolicy: Failed,", "")}, "", replace, "j runs>unknown",
		},
		"its replacement preempts another": {
			[]string{once, urgent, high}, "", []string{"--drain", "a100"}, "j runs>never urgent runs>runs",
		},
		"a taint evicts it too": {[]string{once}, taint, []string{"--add-nodes", "a100=1"}, "j runs>never"},
	} {
		if _, got := impactOf(t, test.objects, append(test.args, clusterWith(t, test.stored...)...)); got != test.want {
			t.Errorf("%s: got %q, want %q", name, got, test.want)
		}
	}
}
