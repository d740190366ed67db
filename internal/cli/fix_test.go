package cli_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"
)

const toRepair = `# café
apiVersion: batch/v1
kind: Job
metadata:
  name: train
  annotations:
    kueue.x-k8s.io/queue-name: research
spec:
  template:
    spec:
      restartPolicy: Never
      containers:
        - name: main
          image: trainer:1
          env:
            - {name: PORT, value: 8080}  # of the metrics
          resources:
            requests:
              nvidia.com/gpu: 1
              memory: 16GB
`

var repaired = strings.NewReplacer("annotations:", "labels:", "8080", `"8080"`,
	"16GB\n", "16G\n            limits:\n              nvidia.com/gpu: 1\n").Replace(toRepair)

func TestFixKeepsTheFilesForm(t *testing.T) {
	for name, save := range map[string]func(string) string{
		"plain":   func(text string) string { return text },
		"BOM":     func(text string) string { return "\ufeff" + text },
		"CRLF":    strings.NewReplacer("\n", "\r\n").Replace,
		"Latin-1": strings.NewReplacer("é", "\xe9").Replace,
		"UTF-16": func(text string) string {
			wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
			return wide
		},
		"List": func(text string) string {
			item := "- " + strings.ReplaceAll(strings.TrimSpace(text), "\n", "\n  ") + "\n"
			return "apiVersion: v1\nkind: List\nitems:\n" + item + strings.Replace(item, "name: train", "name: tune", 1)
		},
	} {
		path := filepath.Join(t.TempDir(), "job.yaml")
		if err := os.WriteFile(path, []byte(save(toRepair)), 0o640); err != nil {
			t.Fatal(err)
		}
		for _, step := range []struct {
			args []string
			diff bool
			want string
		}{{nil, true, toRepair}, {[]string{"--write"}, true, repaired}, {[]string{"--write"}, false, repaired}} {
			status, stdout, stderr := run("", append([]string{"fix", path}, step.args...)...)
			got, _ := os.ReadFile(path)
			diff := cmp.Diff(save(step.want), string(got))
			if status != 0 || diff != "" || strings.Contains(stdout, "memory: 16G") != step.diff {
				t.Errorf("%s %v: status %d\n%s%s%s", name, step.args, status, stdout, stderr, diff)
			}
		}
	}
}

func TestFixShowsNoSecret(t *testing.T) {
	input := "apiVersion: v1\nkind: Secret\nmetadata: {name: pin}\nstringData:\n  pin: 271828\n---\n" + toRepair
	for _, args := range [][]string{{"fix", "-"}, {"check", "-", "-o", "sarif"}} {
		_, stdout, stderr := run(input, args...)
		if strings.Contains(stdout+stderr, "271828") || !strings.Contains(stdout, "16G") {
			t.Errorf("%v printed\n%s%s", args, stdout, stderr)
		}
	}
	if _, stdout, _ := run(input, "fix", "-", "--write"); !strings.Contains(stdout, `pin: "271828"`) {
		t.Errorf("the repaired text is\n%s", stdout)
	}
}

// podWith returns a pod with more fields in its container, and then in its spec.
func podWith(container, spec string) string {
	return "apiVersion: v1\nkind: Pod\nmetadata: {name: p}\nspec:\n" + spec +
		"  containers:\n  - name: c\n    image: i\n    " + container + "\n"
}

const (
	twoGPUs    = "resources: {limits: {nvidia.com/gpu: 2}}"
	deployment = `{apiVersion: apps/v1, kind: Deployment, metadata: {name: d}, spec: {selector: {matchLabels: {a: b}},
  template: {metadata: {labels: {a: b}}, spec: {restartPolicy: Never, containers: [{name: c, image: i}]}}}}`
	pyTorchJob = `{apiVersion: kubeflow.org/v1, kind: PyTorchJob, metadata: {name: p}, spec: {pytorchReplicaSpecs: {
  Master: {replicas: 1, template: {spec: {containers: [{name: trainer, image: i}]}}}}}}`
	twoQueues = `{apiVersion: batch/v1, kind: Job, metadata: {name: j, annotations: {kueue.x-k8s.io/queue-name: a}},
  spec: {template: {metadata: {annotations: {kueue.x-k8s.io/queue-name: b}},
    spec: {restartPolicy: Never, containers: [{name: c, image: i}]}}}}`
)

func TestFixMakesOnlyRepairsWithOneAnswer(t *testing.T) {
	limits := func(amount string) string { return podWith("resources: {limits: {"+amount+"}}", "") }
	mode := func(mode string) string {
		return podWith("", "  volumes: [{name: v, secret: {secretName: s, defaultMode: "+mode+"}}]\n")
	}
	env := func(first, second string) string {
		return podWith("env: [{name: A, value: "+first+"}, {name: B, value: "+second+"}]", "")
	}
	args := func(arg string, more string) string {
		return podWith("args: ["+strings.Repeat(arg+", ", 250)+"x]", more)
	}
	var unknownFields string
	for i := range 250 {
		unknownFields += fmt.Sprintf("  field%d: a\n", i)
	}
	// An empty want is for an input that has a finding and must stay as it is.
	for _, test := range []struct{ input, want string }{
		{limits("memory: 16 GB"), limits("memory: 16G")},
		{limits("ephemeral-storage: 16gi"), limits("ephemeral-storage: 16Gi")},
		{limits("memory: 16g"), ""},
		{limits("memory: 500 m"), ""},
		{limits("cpu: 500 M"), ""},
		{limits("cpu: 500mb"), ""},
		{limits("volcano.sh/vgpu-memory: 16GB"), ""},
		{limits("memory: 1.5"), ""},
		{limits("memory: 512m"), ""},
		{podWith(twoGPUs, ""), podWith(twoGPUs+"\n    volumeMounts:\n    - name: dshm\n      mountPath: /dev/shm", "") +
			"  volumes:\n  - name: dshm\n    emptyDir:\n      medium: Memory\n"},
		{podWith(twoGPUs, "  volumes: [{name: vault, emptyDir: {medium: Memory}}]\n"), ""},
		{podWith(twoGPUs+"\n  - {name: client, image: i}", ""), ""},
		{podWith("livenessProbe: {tcpSocket: {port: 1}, successThreshold: 3}", ""), ""},
		{deployment, ""},
		{pyTorchJob, ""},
		{twoQueues, ""},
		{mode(`"400"`), ""},
		{mode("755"), mode("493")},
		{env("&port 8080", "*port"), env(`&port "8080"`, "*port")},
		{podWith("env: [{name: A, value: *port}]", "  priority: &port 80\n"), ""},
		{args("1", ""), args(`"1"`, "")},
		{args("1", unknownFields), args(`"1"`, unknownFields)},
		{strings.ReplaceAll(toRepair, "\n", "\r"), strings.ReplaceAll(repaired, "\n", "\r")},
	} {
		if findings := checkJSON(t, test.input, "check", "-")[0].Findings; len(findings) == 0 {
			t.Errorf("nothing is wrong with\n%s", test.input)
		}
		if test.want == "" {
			test.want = test.input
		}
		if _, got, stderr := run(test.input, "fix", "-", "--write"); got != test.want {
			t.Errorf("%s%s", cmp.Diff(test.want, got), stderr)
		}
	}
}

func TestFixSaysWhyItSkips(t *testing.T) {
	for input, want := range map[string]string{
		podWith("env: [{name: A, value: *port}]", "  priority: &port 80\n"): "anchor",
		podWith("imagePullPolicy: 1", ""):                                   "add an error",
		podWith("imagePullPolicy: >- # why\n      always", ""):              "other text",
	} {
		if _, _, stderr := run(input, "fix", "-"); !strings.Contains(stderr, want) || !strings.Contains(stderr, "by hand") {
			t.Errorf("want %q in\n%s", want, stderr)
		}
	}
}

func TestTheDiffAppliesOrSaysThatItCannot(t *testing.T) {
	const warning = "patch cannot apply"
	if _, _, stderr := run(toRepair, "fix", "-"); !strings.Contains(stderr, warning) {
		t.Errorf("no warning of hidden values in\n%s", stderr)
	}
	const invisible = "{apiVersion: v1, kind: ResourceQuota, metadata: {name: q}, spec: {hard: {memory: 1GB}}} # \u200b"
	if _, diff, stderr := run(invisible, "fix", "-"); !strings.Contains(stderr, warning) || strings.Contains(diff, "*") {
		t.Errorf("no warning of an escaped character in\n%s%s", diff, stderr)
	}
	t.Chdir(t.TempDir())
	for name, end := range map[string]string{"job.yaml": "", "my job.yaml": "\n"} {
		save := func(text string) string {
			return strings.TrimSpace(strings.NewReplacer(`"8080"`, "token", "8080", "token").Replace(text)) + end
		}
		if err := os.WriteFile(name, []byte(save(toRepair)), 0o600); err != nil {
			t.Fatal(err)
		}
		_, diff, stderr := run("", "fix", name)
		patch := exec.Command("git", "apply", "-p0", "--unidiff-zero")
		patch.Stdin = strings.NewReader(diff)
		out, err := patch.CombinedOutput()
		got, _ := os.ReadFile(name)
		if err != nil || string(got) != save(repaired) || strings.Contains(stderr, warning) {
			t.Errorf("%v: %s\n%s%s\ngave\n%s", err, out, diff, stderr, got)
		}
	}
}

// Every repair that a rule offers in a case can be made, makes nothing invalid, and leaves nothing for a second run.
func TestFixOnEveryCase(t *testing.T) {
	for _, name := range caseDirs(t) {
		args := caseArgs(name)
		input, err := os.ReadFile(args[1])
		if err != nil {
			t.Fatal(err)
		}
		fix := slices.Concat([]string{"fix", "-", "--write"}, args[2:])
		fix = slices.DeleteFunc(fix, func(arg string) bool { return arg == "--each" })
		check := slices.Concat([]string{"check", "-"}, args[2:])
		status, once, stderr := run(string(input), fix...)
		if status != 0 || strings.Contains(stderr, "by hand") {
			t.Errorf("%s: status %d\n%s", name, status, stderr)
		}
		if once == string(input) {
			continue
		}
		if _, twice, _ := run(once, fix...); twice != once {
			t.Errorf("%s: a second run changed %s", name, cmp.Diff(once, twice))
		}
		before := checkJSON(t, string(input), check...)
		for i, after := range checkJSON(t, once, check...) {
			if after.blocked() && !before[i].blocked() {
				t.Errorf("%s: the repair made %s %s", name, after.Name, after.Verdict)
			}
		}
	}
}
