package cli_test

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

const policyHeader = "apiVersion: willrun.dev/v1alpha1\nkind: Policy\n"

// inFolderWith makes a new folder with these files the working one.
func inFolderWith(t *testing.T, files map[string]string) string {
	t.Helper()
	folder := t.TempDir()
	t.Chdir(folder)
	for name, text := range files {
		if err := os.MkdirAll(filepath.Dir(name), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	return folder
}

func podIn(namespace, name string) string {
	return "apiVersion: v1\nkind: Pod\nmetadata: {name: " + name + ", namespace: \"" + namespace + "\"}\n" +
		"spec:\n  containers: [{name: main, image: \"train:1\"}]\n"
}

func TestAMistakeInThePolicyStopsTheCheck(t *testing.T) {
	for name, test := range map[string]struct{ policy, want string }{
		"unknown field": {policyHeader + "spec:\n  profile: [core]\n", `\.willrun.yaml:4:3: .*did you mean "profiles"`},
		"unknown rule": {policyHeader + "spec:\n  rules:\n    armada-no-limit: note\n",
			`:5:\d+: .*did you mean "armada-no-limits"`},
		"level on": {policyHeader + "spec:\n  rules:\n    armada-no-limits: on\n",
			`:5:\d+: .*error, warning, note or off`},
		"level left out": {policyHeader + "spec:\n  rules:\n    armada-no-limits:\n", `:5:\d+: .*error, warning, note`},
		"two mistakes": {policyHeader + "spec:\n  profiles: [cor]\n  poolsComplete: 1\n",
			`(?s):4:\d+: .*"core".*:5:\d+: .*true or false`},
		"repeated key": {policyHeader + "spec:\n  profiles: [core]\n  profiles: [batch]\n", `:[45]:3: .*profiles`},
		"bad duration": {policyHeader + "spec:\n  armada:\n    submission: {maxTerminationGracePeriod: 300}\n",
			`:5:\d+: .*duration`},
		"in a list": {policyHeader + "spec:\n  armada:\n    submission:\n" +
			"      defaultJobTolerationsByResourceRequest:\n        - cpu: [{kye: a}]\n",
			`:[67]:\d+: .*kye`},
		"no header":     {"spec:\n  profiles: [core]\n", `:1:1: .*kind: Policy`},
		"other version": {"apiVersion: willrun.dev/v1\nkind: Policy\n", `:1:\d+: .*willrun.dev/v1alpha1`},
		"another kind":  {podIn("ml", "a"), `:1:1: .*not a Policy`},
		"two policies":  {policyHeader + "---\n" + policyHeader, `:4:1: .*second`},
		"empty":         {"# later\n", `holds no Policy`},
		"not YAML":      {policyHeader + "spec:\n\tprofiles: [core]\n", `:4:\d+: .*tab`},
	} {
		t.Run(name, func(t *testing.T) {
			inFolderWith(t, map[string]string{".willrun.yaml": test.policy})
			status, stdout, stderr := run(podIn("ml", "a"), "check", "-")
			if status != 2 || stdout != "" || !regexp.MustCompile(test.want).MatchString(stderr) {
				t.Errorf("exit status %d, output %q and message %q, want 2, none and %s", status, stdout, stderr, test.want)
			}
		})
	}
}

func TestWhichPolicyApplies(t *testing.T) {
	// As an editor on Windows saves it.
	saved := "\xef\xbb\xbf" + strings.ReplaceAll(policyHeader+"spec:\n  profiles: [batch]\n", "\n", "\r\n")
	inFolderWith(t, map[string]string{".willrun.yaml": saved, "lax.yaml": policyHeader})
	for flags, want := range map[string]int{"": 1, "--policy lax.yaml": 0, "--policy missing.yaml": 2} {
		status, _, stderr := run(podIn("ml", "a"), strings.Fields("check - "+flags)...)
		if status != want {
			t.Errorf("with %q the exit status is %d, want %d: %s", flags, status, want, stderr)
		}
	}
}

func TestExclude(t *testing.T) {
	folder := inFolderWith(t, map[string]string{
		".willrun.yaml": policyHeader + "spec:\n  exclude:\n" +
			"    paths: [.willrun.yaml, vendor/, '*.draft.yaml', /top.yaml, 'jobs/**/old']\n" +
			"    namespaces: [kube-system, scratch]\n",

		"top.yaml": podIn("ml", "top"), "jobs/top.yaml": podIn("ml", "kept"), "jobs/a.draft.yaml": podIn("ml", "draft"),
		"jobs/vendor/deep/a.yaml": podIn("ml", "vendored"), "jobs/a/old/a.yaml": podIn("ml", "old"),
		"old/a.yaml":  podIn("ml", "old-elsewhere"),
		"system.yaml": podIn("kube-system", "system"), "unnamed.yaml": podIn("", "unnamed"),
	})
	for args, want := range map[string][]string{
		".":                          {"kept", "old-elsewhere", "unnamed"},
		folder:                       {"kept", "old-elsewhere", "unnamed"},
		". -n scratch --exclude old": {"kept"},
		"./jobs/../top.yaml":         nil,
		"jobs/vendor/deep/a.yaml":    nil,
	} {
		var names []string
		for _, object := range checkJSON(t, "", append([]string{"check"}, strings.Fields(args)...)...) {
			names = append(names, object.Name)
		}
		if !slices.Equal(names, want) {
			t.Errorf("check %s judged %v, want %v", args, names, want)
		}
	}
	status, _, stderr := run("", "check", ".", "--exclude", "[a")
	if status != 2 || !strings.Contains(stderr, "not a valid pattern") {
		t.Errorf("a bad pattern gave the exit status %d: %s", status, stderr)
	}
}

func TestTheClustersPolicyAppliesWhereNoFileGivesOne(t *testing.T) {
	const node = "apiVersion: v1\nkind: Node\nmetadata: {name: a}\n" +
		"status: {allocatable: {cpu: 8, nvidia.com/gpu: 8}}\n---\n"
	const pod = `apiVersion: v1
kind: Pod
metadata: {name: a}
spec: {containers: [{name: main, image: "train:1", resources: {limits: {nvidia.com/gpu: 2}}}]}`
	const strict, mistaken = "{rules: {small-shared-memory: error}}", "{rules: {no-such-rule: error}}"
	stored := func(name, rest string) string {
		return node + policyHeader + "metadata: {name: " + name + "}\nspec: " + rest + "\n"
	}
	inFolderWith(t, map[string]string{
		"strict.yaml":    stored("default", strict),
		"ignored.yaml":   stored("other", strict),
		"mistaken.yaml":  stored("default", mistaken),
		"last-good.yaml": stored("default", mistaken+"\nstatus: {lastGood: "+strict+"}"),
		"empty.yaml":     policyHeader,
	})
	for flags, want := range map[string]string{
		"--cluster strict.yaml":                              "invalid",
		"--cluster last-good.yaml":                           "invalid",
		"--cluster ignored.yaml":                             "runs",
		"--cluster mistaken.yaml":                            "runs",
		"--cluster strict.yaml --policy empty.yaml":          "runs",
		"--cluster strict.yaml --ignore small-shared-memory": "runs",
	} {
		if got := checkJSON(t, pod, strings.Fields("check - "+flags)...)[0]; got.Verdict != want {
			t.Errorf("with %s it %s, want %s: %v", flags, got.Verdict, want, got.Findings)
		}
	}
}
