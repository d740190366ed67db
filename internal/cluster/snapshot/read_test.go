package snapshot

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	corev1 "k8s.io/api/core/v1"
	resourcev1 "k8s.io/api/resource/v1"

	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/kinds"
	"github.com/willrun/willrun/internal/manifest"
	"github.com/willrun/willrun/internal/testing/synthetic"
)

func viewOf(t *testing.T, documents ...string) *cluster.View {
	t.Helper()
	view, err := ReadSet(manifest.FromBytes("cluster.yaml", []byte(strings.Join(documents, "\n---\n"))))
	if err != nil {
		t.Fatal(err)
	}
	return view
}

func named(kind, namespace string) string {
	return fmt.Sprintf("{apiVersion: v1, kind: %s, metadata: {name: a, namespace: %q}}", kind, namespace)
}

func listOf(items ...string) string {
	return "apiVersion: v1\nkind: List\nitems: [" + strings.Join(items, ", ") + "]"
}

func TestWhatFilesProve(t *testing.T) {
	const storedNode = "{apiVersion: v1, kind: Node, metadata: {name: a, resourceVersion: '1'}}"
	const nodeWithUID = "{apiVersion: v1, kind: Node, metadata: {name: a, uid: b}}"
	const bootedNode = "{apiVersion: v1, kind: Node, metadata: {name: a}, status: {nodeInfo: {bootID: b}}}"
	const alphaClass = "{apiVersion: resource.k8s.io/v1alpha3, kind: DeviceClass}"
	const priority = "{apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: a}}"
	node, quota := named("Node", ""), named("ResourceQuota", "ml")
	mlPod, webPod := named("Pod", "ml"), named("Pod", "web")
	quotas, maps := cluster.Known[corev1.ResourceQuota], cluster.Known[corev1.ConfigMap]
	classes, nodes := cluster.Known[resourcev1.DeviceClass], cluster.Known[corev1.Node]
	tests := []struct {
		name      string
		documents []string
		known     func(*cluster.View, string) bool
		inML, all bool
	}{
		{"by hand: none", []string{node}, quotas, true, true},
		{"by hand: ConfigMaps are left out", []string{node}, maps, false, false},
		{"by hand: some ConfigMaps", []string{node, named("ConfigMap", "web")}, maps, true, true},
		{"by hand: the system's ConfigMap", []string{node, named("ConfigMap", "kube-system")}, maps, false, false},
		{"by hand: another version", []string{node, alphaClass}, classes, false, false},
		{"by hand: a uid", []string{nodeWithUID}, quotas, true, true},
		{"by hand: a List", []string{listOf(node)}, quotas, true, true},
		{"by hand: no node", []string{priority}, nodes, false, false},
		{"cleaned dump: a uid in a List", []string{listOf(nodeWithUID)}, quotas, false, false},
		{"cleaned dump: the kubelet's report", []string{bootedNode}, quotas, false, false},
		{"dump: no object", []string{storedNode}, quotas, false, false},
		{"dump: one namespace", []string{listOf(storedNode, quota, mlPod)}, quotas, true, false},
		{"dump: all namespaces", []string{listOf(storedNode, quota, webPod)}, quotas, true, true},
		{"dump: two commands", []string{listOf(storedNode, mlPod, webPod), listOf(quota)}, quotas, true, false},
	}
	for _, test := range tests {
		view := viewOf(t, test.documents...)
		if inML, all := test.known(view, "ml"), test.known(view, ""); inML != test.inML || all != test.all {
			t.Errorf("%s: known in ml %v, everywhere %v", test.name, inML, all)
		}
	}
}

func TestPriorityOfPodsWrittenByHand(t *testing.T) {
	const pod = "{apiVersion: v1, kind: Pod, metadata: {name: %s}, spec: {nodeName: a, %s}}"
	const class = "{apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: %s}, %s}"
	view := viewOf(t, named("Node", ""),
		fmt.Sprintf(pod, "a", "priorityClassName: high"),
		fmt.Sprintf(pod, "b", "priorityClassName: high, priority: 7"),
		fmt.Sprintf(pod, "c", "future: 1"),
		fmt.Sprintf(class, "high", "value: 100"), fmt.Sprintf(class, "usual", "value: 5, globalDefault: true"))
	var got []int32
	for pod := range view.Pods() {
		got = append(got, pod.Priority)
	}
	if diff := cmp.Diff([]int32{100, 7, 5}, got); diff != "" {
		t.Error(diff)
	}
}

func TestSecretValuesAreNotKept(t *testing.T) {
	view := viewOf(t, named("Node", ""), `{apiVersion: v1, kind: Secret,
		metadata: {name: a, annotations: {copy: hunter2}}, data: {b: aGk=}, stringData: {c: hunter2}}`)
	secret, _ := cluster.Get[corev1.Secret](view, "default", "a")
	if !cmp.Equal(map[string][]byte{"b": {}, "c": {}}, secret.Data) || strings.Contains(secret.String(), "hunter2") {
		t.Errorf("kept %v", secret)
	}
}

func TestErrorsNameTheLine(t *testing.T) {
	const node = "apiVersion: v1\nkind: Node\nmetadata: {name: a}\n"
	const hugeNumber = `{"apiVersion":"v1","kind":"Node",` + "\n" + `"status":{"capacity":{"cpu":"1e-999999999"}}}`
	const hugeClaim = `{apiVersion: v1, kind: Pod, metadata: {name: p}, spec: {nodeName: a, volumes: [
  {name: v, ephemeral: {volumeClaimTemplate: {spec: {resources: {requests: {storage: "1e-999999999"}}}}}}]}}`
	const forbidden = "{apiVersion: v1, kind: Status, status: Failure, code: 403}"
	for text, want := range map[string]string{
		node + "status:\n  allocatable: {memory: 64GB}": "cluster.yaml:5: allocatable[memory]",
		node + node:                            "cluster.yaml:4: a second object",
		node + "---\na: [":                     "cluster.yaml:5: the YAML",
		strings.Replace(node, "ode", "od", 1):  "cluster.yaml:2: v1 has no kind",
		strings.Replace(node, "name", "na", 1): "cluster.yaml:1: this Node has no metadata.name",
		"# nothing":                            "no object",
		hugeNumber:                             "cluster.yaml:2: capacity[cpu]",
		node + "---\n" + hugeClaim:             "cluster.yaml:6: requests[storage]",
		node + "---\n" + forbidden:             "cluster.yaml:5: this is the API server's answer to a request that failed",
		named("Pod", "ml"):                     "does not describe a cluster",
		listOf(named("Namespace", ""), named("Service", "a")): "does not describe a cluster",
	} {
		_, err := ReadSet(manifest.FromBytes("cluster.yaml", []byte(text)))
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
}

func TestOnlyAFileWrittenByHandLeavesAKindUnstated(t *testing.T) {
	const storedNode = "{apiVersion: v1, kind: Node, metadata: {name: a, resourceVersion: '1'}}"
	for node, want := range map[string]bool{named("Node", ""): true, storedNode: false} {
		if got := viewOf(t, node).Coverage(kinds.For[corev1.Namespace]()); got.Unstated != want || got.All {
			t.Errorf("%s gives %+v", node, got)
		}
	}
}

// A long list is cut into its items before it is parsed, and so takes another path than a short one.
func TestOnePageOfAListIsNotKnown(t *testing.T) {
	const item = `{"metadata": {"name": "a", "resourceVersion": "1"}}`
	for _, count := range []int{1, 6000} {
		for _, token := range []string{"abc", ""} {
			for _, text := range []string{
				fmt.Sprintf(`{"apiVersion": "v1", "kind": "NodeList", "items": [%s], "metadata": {"continue": %q}}`,
					strings.Repeat(item+",", count)+item, token),
				fmt.Sprintf("apiVersion: v1\nitems:\n%skind: NodeList\nmetadata:\n  continue: %q\n",
					strings.Repeat("- "+item+"\n", count), token),
			} {
				got := viewOf(t, text).Coverage(kinds.For[corev1.Node]())
				if isPage := token != ""; got.All == isPage || strings.Contains(got.ListError, "one page") != isPage {
					t.Errorf("%d items and the token %q give %+v: %.20s", count, token, got, text)
				}
			}
		}
	}
}

func TestFilesAreLaidOverEachOther(t *testing.T) {
	const node = "{apiVersion: v1, kind: Node, metadata: {name: a, labels: {pool: %s}, resourceVersion: '1'}}"
	folder := t.TempDir()
	first, second := filepath.Join(folder, "1.yaml"), filepath.Join(folder, "2.yaml")
	byHand := filepath.Join(folder, "3.yaml")
	for path, text := range map[string]string{
		first: fmt.Sprintf(node, "first"), second: fmt.Sprintf(node, "second"), byHand: named("ResourceQuota", "ml"),
	} {
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	view, err := Read(second, first, byHand)
	if err != nil || view.Nodes[0].Label("pool") != "first" || len(view.Remarks) > 0 {
		t.Fatalf("the later path must count, with no remark: %v, %v", view.Remarks, err)
	}
	_, quota := cluster.Get[corev1.ResourceQuota](view, "ml", "a")
	if quota != cluster.Present || cluster.Known[corev1.ResourceQuota](view, "ml") {
		t.Error("an object that is laid over a dump exists, and proves nothing about the others of its kind")
	}
	view, err = Read(folder)
	want := []string{"the cluster has Node a twice: " + second + ":1 replaces " + first + ":1"}
	if err != nil || !cmp.Equal(view.Remarks, want) {
		t.Errorf("got %v and %v, want %v", view.Remarks, err, want)
	}
}

func BenchmarkRead(b *testing.B) {
	var file bytes.Buffer
	if err := synthetic.New(1).Cluster(&file, 500, 10_000, true); err != nil {
		b.Fatal(err)
	}
	for b.Loop() {
		if _, err := ReadSet(manifest.FromBytes("cluster.json", file.Bytes())); err != nil {
			b.Fatal(err)
		}
	}
}
