package cli_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"
)

// twoPools has a node of 8 GPUs in each of the pools h100 and a100, and a queue of 8 for each in the namespace ml.
const twoPools = "../../examples/sweep/cluster.yaml"

// clusterWith returns the flags for twoPools with more objects.
func clusterWith(t *testing.T, objects ...string) []string {
	path := filepath.Join(t.TempDir(), "more.yaml")
	objects = append(objects, "{apiVersion: v1, kind: Namespace, metadata: {name: ml}}")
	if err := os.WriteFile(path, []byte("---\n"+strings.Join(objects, "\n---\n")), 0o600); err != nil {
		t.Fatal(err)
	}
	return []string{"-n", "ml", "--cluster", twoPools, "--cluster", path}
}

// gpuJob is a Job on the pool h100, or in a queue if the metadata names one.
func gpuJob(name, metadata string, gpus int, spec, container string) string {
	selector := "{pool: h100}"
	if strings.Contains(metadata, "queue-name") {
		selector = "{}"
	}
	return fmt.Sprintf(`{apiVersion: batch/v1, kind: Job, metadata: {name: %s, namespace: ml, %s}, spec: {%s
  template: {spec: {restartPolicy: Never, terminationGracePeriodSeconds: 0, nodeSelector: %s,
    containers: [{name: c, image: i, %s resources: {limits: {nvidia.com/gpu: %d}}}]}}}}`,
		name, metadata, spec, selector, container, gpus)
}

const inQueue = "labels: {kueue.x-k8s.io/queue-name: h100}"

func ago(minutes int) string {
	return time.Now().Add(-time.Duration(minutes) * time.Minute).UTC().Format(time.RFC3339)
}

func withStatus(object, status string) string {
	return strings.TrimSuffix(object, "}") + ", status: {" + status + "}}"
}

// runningJob started an hour ago, and has one pod on h100-1.
func runningJob(name string, gpus int, spec, status string) string {
	return withStatus(gpuJob(name, "", gpus, spec, ""), "startTime: '"+ago(60)+"', "+status) + fmt.Sprintf(`
---
{apiVersion: v1, kind: Pod, status: {phase: Running}, metadata: {name: %[1]s-0, namespace: ml,
  ownerReferences: [{apiVersion: batch/v1, kind: Job, name: %[1]s, uid: u, controller: true}]},
  spec: {nodeName: h100-1,
    containers: [{name: c, image: i, resources: {limits: {nvidia.com/gpu: %[2]d}}}]}}`, name, gpus)
}

func finishedJob(name string, minutes int) string {
	return withStatus(gpuJob(name, "", 1, "", ""), fmt.Sprintf(
		"startTime: '%s', completionTime: '%s', conditions: [{type: Complete, status: 'True'}]", ago(900), ago(900-minutes)))
}

type outlook struct {
	Name, Verdict string
	When          *struct {
		Position        int
		Holders         []struct{ Name string }
		Bound, Estimate *struct{ Time time.Time }
		NoTime          string
	}
	Instead []struct {
		Change, Verdict string
		Edits           []struct {
			Path  string
			Value json.RawMessage
			With  string
		}
	}
}

func outlooks(t *testing.T, input string, args ...string) []outlook {
	t.Helper()
	_, stdout, stderr := run(input, append(args, "-o", "json")...)
	var report struct{ Objects []outlook }
	if err := json.Unmarshal([]byte(stdout), &report); err != nil {
		t.Fatal(err, stderr)
	}
	return report.Objects
}

// String gives times in whole minutes from now, rounded to the nearest five.
func (o outlook) String() string {
	if o.When == nil {
		return o.Verdict
	}
	text := fmt.Sprint("#", o.When.Position)
	for sign, start := range []*struct{ Time time.Time }{o.When.Estimate, o.When.Bound} {
		if start != nil {
			text += fmt.Sprintf(" %c%.0f", "~<"[sign], time.Until(start.Time).Round(5*time.Minute).Minutes())
		}
	}
	return text
}

func TestWhen(t *testing.T) {
	const hour, threeHours = "activeDeadlineSeconds: 3600,", "activeDeadlineSeconds: 10800,"
	queued := func(name string, gpus int, spec string) string { return gpuJob(name, inQueue, gpus, spec, "") }
	next := gpuJob("next", "", 8, "", "")
	for name, test := range map[string]struct {
		stored, input []string
		want          string
	}{
		"a deadline bounds it":       {[]string{runningJob("a", 8, threeHours, "")}, []string{next}, "[#1 <120]"},
		"with none there is no time": {[]string{runningJob("a", 8, "", "")}, []string{next}, "[#1]"},
		"applying it again does not restart that": {
			[]string{runningJob("a", 8, threeHours, "")}, []string{gpuJob("a", "", 8, threeHours, ""), next}, "[runs #1 <120]",
		},
		"all that it needs must end": {
			[]string{runningJob("a", 4, threeHours, ""), runningJob("b", 4, "", "")},
			[]string{next, gpuJob("small", "", 4, hour, "")}, "[#1 #2]",
		},
		"only what it needs must end": {
			[]string{runningJob("a", 4, threeHours, ""), runningJob("b", 4, "", "")},
			[]string{gpuJob("small", "", 4, "", "")}, "[#1 <120]",
		},
		"progress gives an estimate": {
			[]string{runningJob("a", 8, threeHours+"completions: 12,", "succeeded: 8")}, []string{next}, "[#1 ~30 <120]",
		},
		"so do finished runs of the same job": {
			[]string{runningJob("a-4", 8, "", ""), finishedJob("a-1", 70), finishedJob("a-2", 80), finishedJob("a-3", 200)},
			[]string{next}, "[#1 ~20]",
		},
		"but not those of another": {
			[]string{runningJob("a-4", 8, "", ""), finishedJob("b-1", 80)}, []string{next}, "[#1]",
		},
		"nor those that it has outlasted": {
			[]string{runningJob("a-4", 8, "", ""), finishedJob("a-1", 30)}, []string{next}, "[#1]",
		},
		"like jobs take turns, in any order": {
			nil, []string{
				queued("a", 4, hour), queued("b", 4, hour), queued("c", 4, hour), queued("d", 4, hour), queued("e", 4, hour),
			}, "[runs runs #1 <120 #2 <120 #3 <120]",
		},
		"a smaller job behind may pass": {
			nil, []string{queued("a", 8, hour), queued("big", 8, hour), queued("small", 1, threeHours)},
			"[runs #1 <240 #2 <120]",
		},
		"and with no deadline it may never make way": {
			nil, []string{queued("a", 8, hour), queued("big", 8, hour), queued("small", 1, "")}, "[runs #1 #2 <120]",
		},
		"its own deadline may pass first": {
			[]string{runningJob("a", 8, threeHours, "")}, []string{gpuJob("next", "", 8, hour, "")}, "[#1]",
		},
		"a long grace period counts": {
			[]string{strings.Replace(runningJob("a", 8, threeHours, ""), "{nodeName",
				"{terminationGracePeriodSeconds: 1800, nodeName", 1)},
			[]string{next}, "[#1 <150]",
		},
		"a hopeless job holds up a strict queue": {
			[]string{strings.Replace(queueOf("8"), "spec: {", "spec: {queueingStrategy: StrictFIFO, ", 1)},
			[]string{queued("a", 8, hour), queued("huge", 16, hour), queued("b", 8, hour)}, "[runs never #2]",
		},
		"the queue's own limit counts": {
			nil, []string{
				gpuJob("a", `labels: {kueue.x-k8s.io/queue-name: h100, kueue.x-k8s.io/max-exec-time-seconds: "1800"}`, 8, "", ""),
				queued("b", 8, ""),
			}, "[runs #1 <30]",
		},
	} {
		t.Run(name, func(t *testing.T) {
			args := append([]string{"check", "-"}, clusterWith(t, test.stored...)...)
			got := outlooks(t, "---\n"+strings.Join(test.input, "\n---\n"), args...)
			if fmt.Sprint(got) != test.want {
				t.Errorf("got %v, want %s", got, test.want)
			}
			for _, o := range got {
				if w := o.When; w != nil && (len(w.Holders) == 0 || (w.NoTime == "") == (w.Bound == nil && w.Estimate == nil)) {
					t.Errorf("%s has no holder, or neither a time nor a reason: %+v", o.Name, w)
				}
			}
		})
	}
}

func TestAWorkloadDoesNotWaitForItself(t *testing.T) {
	// One of its two pods gets a node at once.
	gang := gpuJob("gang", `annotations: {willrun.dev/gang: "true"}`, 4, "parallelism: 2,", "")
	got := outlooks(t, gang, append([]string{"check", "-"}, clusterWith(t, runningJob("a", 4, "", ""))...)...)
	if fmt.Sprint(got) != "[#1]" || fmt.Sprint(got[0].When.Holders) != "[{a}]" {
		t.Errorf("got %v: %+v", got, got[0].When)
	}
}

func TestWhyGivesTheSameTimeAsCheck(t *testing.T) {
	flags := clusterWith(t, runningJob("a", 8, "activeDeadlineSeconds: 10800,", ""), gpuJob("next", "", 8, "", ""))
	got := outlooks(t, "", append([]string{"why", "job/next"}, flags...)...)
	if fmt.Sprint(got) != "[#1 <120]" || got[0].When.Holders[0].Name != "a" || len(got[0].Instead) != 1 {
		t.Errorf("got %v: %+v", got, got[0].Instead)
	}
}

func TestInstead(t *testing.T) {
	const gang = `annotations: {willrun.dev/gang: "true"}`
	half := runningJob("a", 4, "", "")
	second := strings.ReplaceAll(half, "h100-1", "h100-2") + `
---
{apiVersion: v1, kind: Node, metadata: {name: h100-2, labels: {pool: h100,
  nvidia.com/gpu.product: NVIDIA-H100-80GB-HBM3,
  nvidia.com/gpu.memory: "81559"}}, status: {allocatable: {nvidia.com/gpu: 8}}}`
	second = strings.NewReplacer("name: a,", "name: b,", "name: a-0", "name: b-0").Replace(second)
	server := `{apiVersion: apps/v1, kind: Deployment, metadata: {name: s},
  spec: {selector: {matchLabels: {a: b}}, template: {
  metadata: {labels: {a: b}}, spec: {containers: [{name: c, image: i, resources: {limits: {nvidia.com/gpu: 16}}}]}}}}`
	for name, test := range map[string]struct {
		stored []string
		input  string
		// want matches the changes, and edit the edits of the last.
		want, edit string
	}{
		"another queue": {
			[]string{half}, gpuJob("j", inQueue, 8, "", ""), `^use the queue a100: runs$`, `queue-name]="a100"`,
		},
		"another GPU type": {
			[]string{half}, gpuJob("j", "", 8, "", ""),
			`^select pool: a100 \(NVIDIA-A100-SXM4-80GB, 80 GiB\): runs$`, `nodeSelector\[pool]="a100"`,
		},
		"fewer pods keep the work to be done": {
			nil, gpuJob("j", inQueue, 2, "parallelism: 6, completions: 6,", ""),
			`^use 4 pods in place of 6: runs$`, `^spec.parallelism=4$`,
		},
		"a launcher is told of fewer pods": {
			nil, gpuJob("j", gang, 4, "parallelism: 3, completions: 3,", `command: [torchrun, --nnodes, "3", t.py],`),
			`^use 2 pods in place of 3: runs$`, `command\[2]=2 spec.completions=2 spec.parallelism=2`,
		},
		"and of another shape": {
			[]string{second}, gpuJob("j", gang, 6, "parallelism: 2, completions: 2,",
				`command: [sh, -c, "torchrun --nnodes=2 --nproc_per_node=6 t.py"],`),
			`^use 3 pods of 4 GPUs: runs`, `]=--nnodes=6 \S*]=--nproc_per_node=2 spec.completions=6.*gpu]="2"`,
		},
		"a split model keeps its shape": {
			nil, gpuJob("j", gang, 4, "parallelism: 3, completions: 3,",
				`command: [torchrun, --nnodes=3, t.py, --pipeline-model-parallel-size=12],`), `^$`, ``,
		},
		"so does a program that is told its size": {
			nil, gpuJob("j", gang, 4, "parallelism: 3, completions: 3,", `env: [{name: WORLD_SIZE, value: "12"}],`), `^$`, ``,
		},
		"or its GPUs": {
			[]string{second}, gpuJob("j", gang, 6, "parallelism: 2, completions: 2,",
				`env: [{name: CUDA_VISIBLE_DEVICES, value: "0,1,2,3,4,5"}],`), `^use 1 pod in place of 2: runs$`, ``,
		},
		"or its tensor parallel size": {
			nil, gpuJob("j", gang, 4, "parallelism: 3, completions: 3,", `args: [--tp_size=6],`), `^$`, ``,
		},
		"no node of another architecture": {
			[]string{half, `{apiVersion: v1, kind: Node,
  metadata: {name: a100-1, labels: {pool: a100, kubernetes.io/arch: arm64}},
  status: {allocatable: {nvidia.com/gpu: 8}}}`}, gpuJob("j", "", 8, "", ""), `^$`, ``,
		},
		"one pod is not made several": {nil, gpuJob("j", "", 16, "", ""), `^$`, ``},
		"nor is a server":             {nil, server, `^$`, ``},
		"waiting is better than never": {
			[]string{runningJob("a", 8, "", "")}, gpuJob("j", gang, 8, "parallelism: 2, completions: 2,", ""),
			`^use 1 pod in place of 2: waits$`, `parallelism=1`,
		},
	} {
		t.Run(name, func(t *testing.T) {
			var changes, edits []string
			args := append([]string{"check", "-"}, clusterWith(t, test.stored...)...)
			for _, a := range outlooks(t, test.input, args...)[0].Instead {
				changes, edits = append(changes, a.Change+": "+a.Verdict), nil
				for _, edit := range a.Edits {
					edits = append(edits, edit.Path+"="+string(edit.Value)+edit.With)
				}
			}
			if !regexp.MustCompile(test.want).MatchString(strings.Join(changes, "; ")) ||
				!regexp.MustCompile(test.edit).MatchString(strings.Join(edits, " ")) {
				t.Errorf("got %q, the last with %q", changes, edits)
			}
		})
	}
}

func TestASweepFitsOnAScreen(t *testing.T) {
	var sweep strings.Builder
	for i := range 40 {
		sweep.WriteString("---\n" + gpuJob(fmt.Sprint("run-", i), inQueue, 1, "", "") + "\n")
	}
	args := append([]string{"check", "-"}, clusterWith(t)...)
	_, inOrder, _ := run(sweep.String(), args...)
	if strings.Count(inOrder, "\n") > 24 || !strings.Contains(inOrder, "8 start now, 32 wait") {
		t.Errorf("got\n%s", inOrder)
	}
	if _, alone, _ := run(sweep.String(), append(args, "--each")...); !strings.Contains(alone, "40 start now") {
		t.Errorf("with --each, got\n%s", alone)
	}
}

func TestCapacityShowsOwnQueuesAndTheNextHours(t *testing.T) {
	flags := clusterWith(t, runningJob("a", 6, "activeDeadlineSeconds: 14400,", ""),
		"{apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {name: theirs, namespace: other}, "+
			"spec: {clusterQueue: h100}}")
	_, stdout, _ := run("", append([]string{"capacity"}, flags...)...)
	text := strings.Join(strings.Fields(stdout), " ")
	for _, want := range []string{"h100 (NVIDIA-H100-80GB-HBM3, 80 GiB)", "gpu ▂▂▂▂▂▂██", "█ 2 2 2 8 8 8"} {
		if !strings.Contains(text, want) || strings.Contains(text, "theirs") {
			t.Errorf("no %q, or another team's queue, in\n%s", want, stdout)
		}
	}
}

func TestAnObjectThatComesTwiceTakesRoomOnce(t *testing.T) {
	for _, metadata := range []string{"", inQueue} {
		job := "---\n" + gpuJob("a", metadata, 6, "", "") + "\n"
		input := job + job + "---\n" + gpuJob("b", metadata, 2, "", "") + "\n---\n" + gpuJob("c", metadata, 1, "", "")
		got := outlooks(t, input, append([]string{"check", "-"}, clusterWith(t)...)...)
		if fmt.Sprint(got) != "[runs runs runs #1]" {
			t.Errorf("with %q: got %v", metadata, got)
		}
	}
}

func TestKueueOrdersTheWorkloadsOfOneSecondByUID(t *testing.T) {
	stored := []string{strings.Replace(queueOf("8"), "spec: {", "spec: {stopPolicy: Hold, ", 1)}
	for name, uid := range map[string]string{"a": "3", "b": "1", "c": "2"} {
		stored = append(stored, gpuJob(name, inQueue, 8, "", ""), fmt.Sprintf(`{apiVersion: kueue.x-k8s.io/v1beta2,
  kind: Workload, metadata: {name: %[1]s, namespace: ml, uid: "%[2]s", creationTimestamp: "2026-01-01T00:00:00Z",
    ownerReferences: [{apiVersion: batch/v1, kind: Job, name: %[1]s, uid: u, controller: true}]},
  spec: {queueName: h100, podSets: [{name: main, count: 1,
    template: {spec: {containers: [{name: c, image: i, resources: {limits: {nvidia.com/gpu: 8}}}]}}}]}}`, name, uid))
	}
	for name, want := range map[string]string{"a": "[#3]", "b": "[#1]", "c": "[#2]"} {
		got := outlooks(t, "", append([]string{"why", "job/" + name}, clusterWith(t, stored...)...)...)
		if fmt.Sprint(got) != want {
			t.Errorf("%s: got %v, want %s", name, got, want)
		}
	}
}
