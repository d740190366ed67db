package fieldmask_test

import (
	"testing"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/google/go-cmp/cmp"
	corev1 "k8s.io/api/core/v1"

	"github.com/willrun/willrun/internal/cluster/fieldmask"
)

func TestFilter(t *testing.T) {
	const document = `{"a": [{"name": "x", "size": 1}, {"size": 2}], "b": {"on": true, "text": "y"}}`
	for paths, want := range map[string]string{
		"a.name":     `{"a":[{"name":"x"}]}`,
		"b.on b":     `{"b":{"on":true,"text":"y"}}`,
		"b b.on":     `{"b":{"on":true,"text":"y"}}`,
		"#":          `{"a":[{"size":1},{"size":2}],"b":{"on":true}}`,
		"a.# a.name": `{"a":[{"name":"x","size":1},{"size":2}]}`,
		"b.text.z c": `null`,
	} {
		var value any
		if err := json.Unmarshal([]byte(document), &value); err != nil {
			t.Fatal(err)
		}
		got, err := json.Marshal(fieldmask.Parse(paths).Filter(value), json.Deterministic(true))
		if err != nil || string(got) != want {
			t.Errorf("%q gives %s and %v, want %s", paths, got, err, want)
		}
	}
}

func TestUnmarshal(t *testing.T) {
	mask := fieldmask.For[corev1.PodSpec]("nodeName containers.name os.name")
	leaf := func(in *jsontext.Decoder, target any) error { return json.UnmarshalDecode(in, target) }
	const text = `{"node\u004eame": "a", "priority": "unread", "os": null, "containers": [{"name": "b", "image": "c"}]}`
	var got corev1.PodSpec
	err := mask.Unmarshal([]byte(text), &got, leaf)
	want := corev1.PodSpec{NodeName: "a", Containers: []corev1.Container{{Name: "b"}}}
	if diff := cmp.Diff(want, got); err != nil || diff != "" {
		t.Error(err, diff)
	}
	for _, wrong := range []string{`{"containers": {}}`, `{"os": []}`, `{"nodeName": 1}`, `{"containers": [`, `{`} {
		if mask.Unmarshal([]byte(wrong), &corev1.PodSpec{}, leaf) == nil {
			t.Errorf("%s is accepted", wrong)
		}
	}
}
