//go:build integration

package live_test

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

const (
	barePod = `
apiVersion: v1
kind: Pod
metadata: {namespace: ml, name: notebook}
spec:
  containers: [{name: main, image: example.com/notebook:1, args: [hunter2], resources: {limits: {nvidia.com/gpu: 1}}}]
`
	widgets = `
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.example.com}
spec:
  group: example.com
  names: {kind: Widget, plural: widgets}
  scope: Namespaced
  versions:
  - name: v1
    served: true
    storage: true
    schema:
      openAPIV3Schema:
        type: object
        description: some long prose
        properties: {description: {type: integer}}
`
)

// submissions returns manifests and their verdicts, once notebook and stored run on 2 of the 8 free GPUs.
func submissions(t *testing.T) (manifests, verdicts string) {
	setUp(t)
	apply(t, barePod, job("ml", "stored", "", 1, 1))
	awaitRunning(t, "ml", 2)
	return strings.Join([]string{
			job("ml", "fits", "gpus", 2, 2),
			job("ml", "above-free-quota", "gpus", 1, 6),
			job("ml", "above-free-gpus", "", 1, 7),
			job("ml", "above-all-quota", "gpus", 3, 8),
			job("ml", "above-any-node", "", 1, 9),
			job("ml", "above-limit-range", "", 1, 17),
			job("ml", "no-queue", "gpsu", 1, 1),
			job("ml", "stored", "", 1, 1),
			strings.Replace(job("ml", "stored", "", 1, 1), "train:1", "train:2", 1),
			barePod,
			strings.Replace(barePod, "gpu: 1", "gpu: 2", 1),
		}, "---"), "fits runs, above-free-quota waits, above-free-gpus waits, above-all-quota never, above-any-node never, " +
			"above-limit-range invalid, no-queue never, stored runs, stored invalid, notebook runs, notebook invalid"
}

// hiddenUpdate is the note, first or last of an object's findings, that only a snapshot gives cause for.
var hiddenUpdate = regexp.MustCompile(`,\{"rule":"not-checked"[^}]*a stored Job[^}]*\}|` +
	`\{"rule":"not-checked"[^}]*a stored Job[^}]*\},`)

var (
	clock  = regexp.MustCompile(`"now":"[^"]*"`)
	holder = regexp.MustCompile(`"kind":"\w+","namespace":"[^"]*","name":"(moonshot|workload-\d+)"`)
)

// withoutClock leaves out the time of an answer, and with the flags of a team's snapshot the names that it hides.
func withoutClock(report string, flags []string) string {
	if flags != nil {
		report = holder.ReplaceAllString(report, "")
	}
	return clock.ReplaceAllString(report, "")
}

func TestLiveAndSnapshotsAgree(t *testing.T) {
	manifests, want := submissions(t)
	apply(t, widgets)
	for _, size := range []string{"1", "large"} {
		manifests += "---\napiVersion: example.com/v1\nkind: Widget\n" +
			"metadata: {namespace: ml, name: widget}\ndescription: " + size + "\n"
	}
	want += ", widget valid, widget invalid"
	live := as(bed.Credentials, manifests, "check", "-", "--live", "-o", "json")
	if got := live.verdicts(t); got != want || live.err != "" || strings.Contains(live.out, "not-checked") {
		t.Fatalf("live: got %s\nwant %s\n%s%s", got, want, live.out, live.err)
	}

	for name, flags := range map[string][]string{"all.yaml": nil, "all.json": nil, "team.yaml": {"-n", "ml"}} {
		path := filepath.Join(t.TempDir(), name)
		if saved := as(bed.Credentials, "", append([]string{"snapshot", path}, flags...)...); saved != (result{}) {
			t.Fatalf("%s: %+v", name, saved)
		}
		got := willrun(manifests, "check", "-", "--cluster", path, "-o", "json")
		if withoutClock(hiddenUpdate.ReplaceAllString(got.out, ""), flags) != withoutClock(live.out, flags) ||
			!strings.Contains(got.err, "s old") {
			t.Errorf("%s gives\n%s%s\nand the cluster\n%s", name, got.out, got.err, live.out)
		}
		text, err := os.ReadFile(path)
		must(t, err)
		for word, wanted := range map[string]bool{
			"hunter2": false, "aHVudGVyMg": false, "managedFields": false, "long prose": false,
			"password": true, "integer": true, "moonshot": flags == nil,
		} {
			if strings.Contains(string(text), word) != wanted {
				t.Errorf("%s has %q: %t", name, word, !wanted)
			}
		}
	}
}

func TestAUserWithFewRightsGetsNoFalseProof(t *testing.T) {
	manifests, _ := submissions(t)
	const want = "fits unknown, above-free-quota unknown, above-free-gpus unknown, " +
		"above-all-quota unknown, above-any-node unknown, " +
		"above-limit-range invalid, no-queue never, stored unknown, stored invalid, notebook unknown, notebook invalid"
	refusals := []string{
		"no permission to list nodes of the cluster",
		"no permission to list clusterqueues.kueue.x-k8s.io",
		"no permission to list pods in all namespaces",
	}

	path := filepath.Join(t.TempDir(), "cluster.yaml")
	said := as(member(t), "", "snapshot", "-n", "ml", path).err
	for _, refusal := range []string{
		`of the cluster: .*\bnodes\b`, `of the cluster: .*clusterqueues.kueue.x-k8s.io`, `in all namespaces: .*\bpods\b`,
	} {
		if !regexp.MustCompile("no permission to list these kinds " + refusal).MatchString(said) {
			t.Errorf("the snapshot does not say %q:\n%s", refusal, said)
		}
	}
	for how, got := range map[string]result{
		"own kubeconfig": as(member(t), manifests, "check", "-", "--live", "-o", "json"),
		"impersonated":   as(bed.Credentials, manifests, "check", "-", "--live", "--as", "member", "-o", "json"),
		"own snapshot":   willrun(manifests, "check", "-", "--cluster", path, "-o", "json"),
	} {
		if verdicts := got.verdicts(t); verdicts != want {
			t.Errorf("%s: got %s\nwant %s", how, verdicts, want)
		}
		// The server would say "forbidden" of these too, but it does not have them.
		if err := got.lacks(refusals...); err != nil || strings.Contains(got.out, "karpenter") {
			t.Errorf("%s: %v\n%s", how, err, got.out)
		}
	}
	elsewhere := as(member(t), job("other", "a", "", 1, 1), "check", "-", "--live")
	must(t, elsewhere.lacks("no permission to get jobs.batch in namespace other, so they are judged as new"))
}

func TestTheContextGivesTheNamespace(t *testing.T) {
	setUp(t)
	account, err := bed.ServiceAccount(t.Context(), "ml", "default")
	must(t, err)
	manifest := job(`""`, "train", "", 1, 1)
	must(t, as(account, manifest, "check", "-", "--live").lacks("Job ml/train"))
	must(t, as(account, manifest, "check", "-", "--live", "-n", "other").lacks("Job other/train"))
}

func TestAFailedSnapshotLeavesTheOldOne(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "cluster.yaml")
	must(t, os.WriteFile(path, []byte("old"), 0o600))
	must(t, as(member(t), "", "snapshot", path, "--as", "admin").lacks("cannot impersonate"))
	must(t, as(bed.Credentials, "", "snapshot", dir).lacks("not a regular file"))
	must(t, as(bed.Credentials, "", "snapshot", filepath.Join(dir, "missing", "cluster.yaml")).lacks("cannot write"))
	text, err := os.ReadFile(path)
	must(t, err)
	if files, _ := os.ReadDir(dir); len(files) != 1 || string(text) != "old" {
		t.Errorf("the folder has %v, and the file %q", files, text)
	}
}
