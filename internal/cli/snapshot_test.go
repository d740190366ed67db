package cli_test

import (
	"bytes"
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/willrun/willrun/internal/cluster/snapshot"
	"github.com/willrun/willrun/internal/kinds"
	"github.com/willrun/willrun/internal/manifest"
)

func eachObject(t *testing.T, path string, visit func(*manifest.Object)) {
	t.Helper()
	set, err := manifest.Open([]string{path}, nil, manifest.Options{})
	if err == nil {
		err = manifest.Each(set, func(o *manifest.Object) *manifest.Object { return o }, visit)
	}
	if err != nil {
		t.Fatal(err)
	}
}

// snapshotOf saves a cluster file as the snapshot command would save that cluster.
func snapshotOf(t *testing.T, path, team, name string) string {
	t.Helper()
	view, err := snapshot.Read(path)
	if err != nil {
		t.Fatal(err)
	}
	writer := snapshot.NewWriter(view.Now(), team)
	for _, kind := range kinds.All() {
		if kind.Stored() == kind {
			writer.Cover(kind, view.Coverage(kind))
		}
	}
	eachObject(t, path, func(o *manifest.Object) {
		if o.Type != nil && o.Type.Is(kinds.Listed|kinds.Workload|kinds.RetainedFromFile) {
			if !o.Type.Is(kinds.ClusterScoped) {
				o.Value.SetNamespace(cmp.Or(o.Namespace, "default"))
			}
			writer.Put(o.Value)
		}
	})
	var saved bytes.Buffer
	if err := writer.Encode(&saved, strings.HasSuffix(name, ".json")); err != nil {
		t.Fatal(err)
	}
	return saveAs(t, name, saved.String())
}

func saveAs(t *testing.T, name, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// needStrippedFields lists, by case, the objects whose findings rest on what a snapshot leaves out.
var needStrippedFields = map[string][]string{
	"rules-kubernetes/update-job":      {"new-image"}, // An env value.
	"rules-dynamo/updates":             {"alpha"},     // Free-form settings.
	"rules-gpu/secrets-and-configmaps": {"key"},       // The keys of a Secret.
}

// gist is an answer without its wording, which names other teams' pods.
func gist(name string, objects []reportedObject) (lines []string) {
	for _, object := range objects {
		if slices.Contains(needStrippedFields[name], object.Name) {
			continue
		}
		lines = append(lines, object.Name+" "+object.Verdict)
		for _, finding := range object.Findings {
			lines = append(lines, finding.Rule+" "+finding.Path)
		}
	}
	return lines
}

// Each case's cluster is one more test of what a snapshot must keep.
func TestASnapshotGivesTheAnswersOfItsCluster(t *testing.T) {
	for _, name := range caseDirs(t) {
		args := caseArgs(name)
		at := slices.Index(args, "--cluster") + 1
		if at == 0 {
			continue
		}
		t.Run(name, func(t *testing.T) {
			var namespaces []string
			eachObject(t, args[1], func(o *manifest.Object) {
				if o.Type == nil || !o.Type.Is(kinds.ClusterScoped) {
					namespaces = append(namespaces, cmp.Or(o.Namespace, "default"))
				}
			})
			snapshots := []string{snapshotOf(t, args[at], "", "all.json")}
			if namespaces = slices.Compact(namespaces); len(namespaces) == 1 {
				snapshots = append(snapshots, snapshotOf(t, args[at], namespaces[0], "team.yaml"))
			}
			want := gist(name, checkJSON(t, "", args...))
			for _, args[at] = range snapshots {
				if got := gist(name, checkJSON(t, "", args...)); !slices.Equal(got, want) {
					t.Errorf("%s gives %q, want %q", filepath.Base(args[at]), got, want)
				}
			}
		})
	}
}

const rivals = `
{apiVersion: v1, kind: Node, metadata: {name: a, labels: {kubernetes.io/hostname: a}}, status: {allocatable: {cpu: 8}}}
---
apiVersion: v1
kind: Pod
metadata:
  name: moonshot-0
  namespace: other
  labels: {app: moonshot}
  ownerReferences: [{apiVersion: apps/v1, kind: StatefulSet, name: moonshot, uid: "1", controller: true}]
spec:
  nodeName: a
  containers: [{name: moonshot, image: moonshot, ports: [{name: moonshot, containerPort: 80, hostPort: 80}]}]
  volumes: [{name: moonshot, persistentVolumeClaim: {claimName: data-moonshot-0}}]
  affinity:
    podAntiAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
      - topologyKey: kubernetes.io/hostname
        namespaceSelector: {}
        labelSelector: {matchExpressions: [{key: app, operator: In, values: [moonshot-noisy]}]}
---
{apiVersion: apps/v1, kind: StatefulSet, metadata: {name: moonshot, namespace: other}}
---
{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: data-moonshot-0, namespace: other}}
---
{apiVersion: v1, kind: PersistentVolume, metadata: {name: moonshot}, spec: {claimRef: {namespace: other, name: data-moonshot-0}, hostPath: {path: /moonshot}}}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: Workload
metadata: {name: statefulset-moonshot-1, namespace: other, ownerReferences: [{apiVersion: apps/v1, kind: StatefulSet, name: moonshot, uid: "1"}]}
spec: {podSets: [{name: moonshot, count: 1, template: {metadata: {labels: {app: moonshot}}, spec: {containers: [{name: moonshot}]}}}]}
status:
  admission: {clusterQueue: all, podSetAssignments: [{name: moonshot}]}
  admissionChecks: [{name: budget, state: Ready, message: moonshot is paid for, lastTransitionTime: "2026-01-01T00:00:00Z"}]
`

func TestATeamsSnapshotHidesNamesAndKeepsAffinity(t *testing.T) {
	whole := saveAs(t, "cluster.yaml", strings.Replace(rivals, "\n", "---\n", 1))
	team := snapshotOf(t, whole, "ml", "team.yaml")
	if text, _ := os.ReadFile(team); bytes.Contains(text, []byte("moonshot")) {
		t.Errorf("the snapshot names another team's workload:\n%s", text)
	}
	pod := func(app, kind, selector string) string {
		return "apiVersion: v1\nkind: Pod\nmetadata: {name: p, labels: {app: " + app + "}}\nspec:\n  containers: [{name: c, image: i}]\n" +
			"  affinity: {" + kind + ": {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: kubernetes.io/hostname, namespaces: [other], labelSelector: " + selector + "}]}}"
	}
	for manifest, want := range map[string]string{
		pod("mine", "podAffinity", "{matchLabels: {app: moonshot}}"):                                            "runs",
		pod("mine", "podAntiAffinity", "{matchLabels: {app: moonshot}}"):                                        "waits",
		pod("mine", "podAntiAffinity", "{matchLabels: {app: another}}"):                                         "runs",
		pod("mine", "podAntiAffinity", "{matchExpressions: [{key: app, operator: NotIn, values: [moonshot]}]}"): "runs",
		pod("mine", "podAntiAffinity", "{matchExpressions: [{key: app, operator: Exists}]}"):                    "waits",
		pod("moonshot-noisy", "podAntiAffinity", "{matchLabels: {app: another}}"):                               "waits",
	} {
		for _, cluster := range []string{whole, team} {
			if got := checkJSON(t, manifest, "check", "-", "-n", "ml", "--cluster", cluster)[0]; got.Verdict != want {
				t.Errorf("against %s it %s, want %s: %v\n%s", filepath.Base(cluster), got.Verdict, want, got.Findings, manifest)
			}
		}
	}
}

// The stored snapshots were written by earlier releases. Never edit one: add another when the format changes.
func TestStoredSnapshotsStillOpen(t *testing.T) {
	stored, _ := filepath.Glob("../../testdata/snapshots/*.yaml")
	if len(stored) == 0 {
		t.Fatal("no stored snapshot")
	}
	for _, path := range stored {
		status, out, errs := run("", "why", "-n", "ml", "--cluster", path)
		if status != 1 || !strings.Contains(out, "Job ml/too-large: never") || !strings.Contains(out, "Job ml/queued: waits") || !strings.Contains(errs, " old, from 20") {
			t.Errorf("%s: exit status %d\n%s%s", path, status, out, errs)
		}
	}
}

func TestABrokenSnapshotIsRefused(t *testing.T) {
	good, err := os.ReadFile(snapshotOf(t, "../../examples/cluster.yaml", "", "good.yaml"))
	if err != nil {
		t.Fatal(err)
	}
	text := string(good)
	for want, broken := range map[string]string{
		"of format 3, and this willrun reads up to 2": strings.NewReplacer(
			"format: 2", "format: 3", "objects: ", "objects: many").Replace(text),
		"header is damaged":  strings.Replace(text, "format: 2", "format: one", 1),
		"is cut short":       text[:strings.LastIndex(text, "---")],
		"are both snapshots": text + "---\n" + text,
	} {
		if status, _, errs := run("", "capacity", "--cluster", saveAs(t, "broken.yaml", broken)); status != 2 || !strings.Contains(errs, want) {
			t.Errorf("exit status %d and %q, want 2 and %q", status, errs, want)
		}
	}
	year := time.Now().UTC().Format("2006")
	if _, _, errs := run("", "capacity", "--cluster", saveAs(t, "old.yaml", strings.Replace(text, `taken: "`+year, `taken: "2001`, 1))); !strings.Contains(errs, "y old, from 2001") {
		t.Errorf("the age is not told: %q", errs)
	}
}
