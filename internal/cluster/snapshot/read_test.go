package snapshot

import (
	"encoding/json"
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	corev1 "k8s.io/api/core/v1"
	resourcev1 "k8s.io/api/resource/v1"
	"sigs.k8s.io/randfill"

	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/manifest"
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
	node, quota := named("Node", ""), named("ResourceQuota", "ml")
	quotas, maps, classes := cluster.Known[corev1.ResourceQuota], cluster.Known[corev1.ConfigMap], cluster.Known[resourcev1.DeviceClass]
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
		{"by hand: another version", []string{node, "{apiVersion: resource.k8s.io/v1alpha3, kind: DeviceClass}"}, classes, false, false},
		{"dump: no object", []string{storedNode}, quotas, false, false},
		{"dump: one namespace", []string{listOf(storedNode, quota, named("Pod", "ml"))}, quotas, true, false},
		{"dump: all namespaces", []string{listOf(storedNode, quota, named("Pod", "web"))}, quotas, true, true},
		{"dump: two commands", []string{listOf(storedNode, named("Pod", "ml"), named("Pod", "web")), listOf(quota)}, quotas, true, false},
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
		fmt.Sprintf(pod, "a", "priorityClassName: high"), fmt.Sprintf(pod, "b", "priorityClassName: high, priority: 7"), fmt.Sprintf(pod, "c", "future: 1"),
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
	view := viewOf(t, "{apiVersion: v1, kind: Secret, metadata: {name: a, annotations: {copy: hunter2}}, data: {b: aGk=}, stringData: {c: hunter2}}")
	secret, _ := cluster.Get[corev1.Secret](view, "default", "a")
	if diff := cmp.Diff(map[string][]byte{"b": {}, "c": {}}, secret.Data); diff != "" || strings.Contains(secret.String(), "hunter2") {
		t.Errorf("kept %v", secret)
	}
}

func TestErrorsNameTheLine(t *testing.T) {
	const node = "apiVersion: v1\nkind: Node\nmetadata: {name: a}\n"
	for text, want := range map[string]string{
		node + "status:\n  allocatable: {memory: 64GB}": "cluster.yaml:5: allocatable[memory]",
		node + node:                            "cluster.yaml:4: a second object",
		node + "---\na: [":                     "cluster.yaml:5: the YAML",
		strings.Replace(node, "ode", "od", 1):  "cluster.yaml:2: v1 has no kind",
		strings.Replace(node, "name", "na", 1): "cluster.yaml:1: this Node has no metadata.name",
		"# nothing":                            "no object",
		`{"apiVersion":"v1","kind":"Node",` + "\n" + `"status":{"capacity":{"cpu":"1e-999999999"}}}`: "cluster.yaml:2: capacity[cpu]",
	} {
		if _, err := ReadSet(manifest.FromBytes("cluster.yaml", []byte(text))); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
}

// A field that the view starts to read must be added to the slim types, or this fails.
func TestSlimDecodingLosesNothing(t *testing.T) {
	filler := randfill.NewWithSeed(1).NilChance(0.3).NumElements(1, 2).SkipFieldsWithPattern(regexp.MustCompile("ManagedFields")).
		Funcs(func(info *corev1.NodeSystemInfo, _ randfill.Continue) { info.KubeletVersion = "v1.35.2" })
	everything := cmp.Options{
		cmp.Exporter(func(reflect.Type) bool { return true }),
		cmp.Transformer("sorted", func(labels cluster.Labels) []string { return slices.Sorted(slices.Values(labels)) }),
	}
	for range 100 {
		var pod, wholePod corev1.Pod
		var node, wholeNode corev1.Node
		podJSON, nodeJSON := filled(t, filler, &pod, &wholePod), filled(t, filler, &node, &wholeNode)
		if slim := new(reader).boundPod(podJSON); slim != nil || wholePod.Spec.NodeName != "" {
			if diff := cmp.Diff(cluster.NewPod(&wholePod), cluster.NewPod(slim), everything); diff != "" {
				t.Fatal(diff)
			}
		}
		if diff := cmp.Diff(cluster.NewNode(&wholeNode), cluster.NewNode(decodeNode(nodeJSON).(*corev1.Node)), everything); diff != "" {
			t.Fatal(diff)
		}
	}
}

// filled returns the JSON of a random object, and decodes all of it into whole.
func filled[T any](t *testing.T, filler *randfill.Filler, random, whole *T) []byte {
	filler.Fill(random)
	data, err := json.Marshal(random)
	if err != nil || !manifest.Unmarshal(data, whole) {
		t.Fatalf("%v: %s", err, data)
	}
	return data
}
