package snapshot

import (
	"bytes"
	"io"
	"os"
	"regexp"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	resourcev1 "k8s.io/api/resource/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/yaml"

	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/kinds"
	"github.com/willrun/willrun/internal/manifest"
	"github.com/willrun/willrun/internal/testing/synthetic"
)

// encode returns the snapshot of a cluster that has just these objects.
func encode(t *testing.T, team string, asJSON bool, objects ...kinds.Object) string {
	t.Helper()
	writer := NewWriter(time.Now(), team)
	for _, kind := range kinds.All() {
		writer.Cover(kind, cluster.Coverage{All: true})
	}
	for _, object := range objects {
		writer.Put(object)
	}
	var text strings.Builder
	if err := writer.Encode(&text, asJSON); err != nil {
		t.Fatal(err)
	}
	return text.String()
}

// markedObjects decodes testdata/marked.yaml as the live reader would.
func markedObjects(t *testing.T) (text string, objects []kinds.Object) {
	t.Helper()
	data, err := os.ReadFile("testdata/marked.yaml")
	if err != nil {
		t.Fatal(err)
	}
	for document := range strings.SplitSeq(string(data), "\n---\n") {
		var header metav1.TypeMeta
		if err := yaml.Unmarshal([]byte(document), &header); err != nil {
			t.Fatal(err)
		}
		kind, unmarshal := kinds.Find(header.APIVersion, header.Kind), yaml.UnmarshalStrict
		object := kind.New()
		if kind.Is(kinds.Partial) {
			unmarshal = yaml.Unmarshal
		}
		if err := unmarshal([]byte(document), object); err != nil {
			t.Fatal(err)
		}
		objects = append(objects, object)
	}
	return string(data), objects
}

func TestASnapshotKeepsSettingsAndNoSecret(t *testing.T) {
	for _, team := range []string{"", "ml"} {
		source, objects := markedObjects(t)
		text := encode(t, team, false, objects...)
		for _, word := range regexp.MustCompile(`(keep|secret|other)-\w+`).FindAllString(source, -1) {
			want := strings.HasPrefix(word, "keep") || strings.HasPrefix(word, "other") && team == ""
			if strings.Contains(text, word) != want {
				t.Errorf("for the team %q, %s must be there: %t", team, word, want)
			}
		}

		view := viewOf(t, text)
		statuses, _ := view.ConfigMapsNamed(cluster.AutoscalerStatus)
		if len(statuses) != 1 || !strings.Contains(statuses[0].Data["status"], "maxSize: 4") {
			t.Errorf("the autoscaler's status is %v", statuses)
		}
		if _, presence := view.ConfigMapsNamed("scheduler-config"); presence != cluster.Absent {
			t.Errorf("a ConfigMap that was sought everywhere is %v", presence)
		}
		claim := view.Objects(kinds.For[resourcev1.ResourceClaim](), "web")[0].(*resourcev1.ResourceClaim)
		if holder := claim.Status.ReservedFor[0].Name; holder != view.Usages[0].Pods[1].Name {
			t.Errorf("the claim is held by %s, which is not its pod", holder)
		}
		if pool := view.Unbound[0].Pending.Spec.NodeSelector["pool"]; pool != view.Nodes[0].Label("pool") {
			t.Errorf("a selector that matched the node asks for %q", pool)
		}
		namespace, _ := cluster.Get[corev1.Namespace](view, "", "web")
		if cluster.IsRedacted(namespace) != (team != "") {
			t.Errorf("for the team %q, the other namespace has %v", team, namespace.Annotations)
		}
	}
}

func TestASnapshotThatIsCutAnywhereIsRefused(t *testing.T) {
	for _, asJSON := range []bool{false, true} {
		node := &corev1.Node{}
		node.Name, node.Labels = "a", map[string]string{"pool": "h100"}
		writer := NewWriter(time.Now(), "")
		writer.Put(node)
		var text strings.Builder
		if err := writer.Encode(&text, asJSON); err != nil {
			t.Fatal(err)
		}
		whole := strings.TrimSpace(text.String())
		for size := range len(whole) + 1 {
			_, err := ReadSet(manifest.FromBytes("cluster.yaml", []byte(whole[:size])))
			if (err == nil) != (size == len(whole)) {
				t.Errorf("got the error %v for:\n%s", err, whole[:size])
			}
		}
	}
}

// BenchmarkWrite is what "willrun snapshot" does with the objects of a large cluster, once it has decoded them.
func BenchmarkWrite(b *testing.B) {
	var file bytes.Buffer
	if err := synthetic.New(1).Cluster(&file, 5000, 150_000, true); err != nil {
		b.Fatal(err)
	}
	for b.Loop() {
		b.StopTimer()
		var objects []kinds.Object
		err := manifest.EachInOrder(manifest.FromBytes("cluster.json", file.Bytes()), func(o *manifest.Object) {
			o.Value.SetOwnerReferences([]metav1.OwnerReference{{APIVersion: "apps/v1", Kind: "ReplicaSet", Name: "owner"}})
			objects = append(objects, o.Value)
		})
		if err != nil {
			b.Fatal(err)
		}
		b.StartTimer()
		writer := NewWriter(time.Now(), "")
		for _, object := range objects {
			writer.Put(object)
		}
		if err := writer.Encode(io.Discard, true); err != nil {
			b.Fatal(err)
		}
	}
}
