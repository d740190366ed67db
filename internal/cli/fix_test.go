package cli_test

import (
	"os"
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
			if diff := cmp.Diff(save(step.want), string(got)); status != 0 || diff != "" || strings.Contains(stdout, "memory: 16G") != step.diff {
				t.Errorf("%s %v: status %d\n%s%s%s", name, step.args, status, stdout, stderr, diff)
			}
		}
	}
}

func TestFixShowsNoSecret(t *testing.T) {
	input := "apiVersion: v1\nkind: Secret\nmetadata: {name: pin}\nstringData:\n  pin: 271828\n---\n" + toRepair
	for _, args := range [][]string{{"fix", "-"}, {"check", "-", "-o", "sarif"}} {
		if _, stdout, stderr := run(input, args...); strings.Contains(stdout+stderr, "271828") || !strings.Contains(stdout, "16G") {
			t.Errorf("%v printed\n%s%s", args, stdout, stderr)
		}
	}
	if _, stdout, _ := run(input, "fix", "-", "--write"); !strings.Contains(stdout, `pin: "271828"`) {
		t.Errorf("the repaired text is\n%s", stdout)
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
		fix, check := slices.Concat([]string{"fix", "-", "--write"}, args[2:]), slices.Concat([]string{"check", "-"}, args[2:])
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
