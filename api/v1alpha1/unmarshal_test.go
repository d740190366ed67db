package v1alpha1_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/willrun/willrun/api/v1alpha1"
)

func TestTolerationsByResourceHasTwoForms(t *testing.T) {
	want := v1alpha1.TolerationsByResource{"cpu": {{Key: "a"}}, "nvidia.com/gpu": {{Key: "b", Value: "c"}}}
	for _, text := range []string{
		`{"cpu": [{"key": "a"}], "nvidia.com/gpu": [{"key": "b", "value": "c"}]}`,
		`[{"cpu": [{"key": "old"}]}, {"cpu": [{"key": "a"}]}, {"nvidia.com/gpu": [{"key": "b", "value": "c"}]}]`,
	} {
		var got v1alpha1.TolerationsByResource
		if err := got.UnmarshalJSON([]byte(text)); err != nil || !cmp.Equal(got, want) {
			t.Errorf("%s: got %v, %v", text, got, err)
		}
	}
}

func TestTolerationsByResourceNamesWhatIsWrong(t *testing.T) {
	for text, want := range map[string]string{
		`{"cpu": [{"kye": "a"}]}`:   `"kye" does not fit`,
		`{"cpu": [{"Key": "a"}]}`:   `"Key" does not fit`,
		`{"cpu": [{"a.b/c": "a"}]}`: `"a.b/c" does not fit`,
		`{"cpu": [{"value": 1}]}`:   `"value" does not fit`,
		`{"cpu": {"key": "a"}}`:     `"cpu" does not fit`,
		`{"cpu": ["a"]}`:            `"cpu" does not fit`,
		`["cpu"]`:                   "it must be a map",
	} {
		err := new(v1alpha1.TolerationsByResource).UnmarshalJSON([]byte(text))
		if !strings.HasPrefix(fmt.Sprint(err), want) {
			t.Errorf("%s: got %v, want %s", text, err, want)
		}
	}
}

func TestLevelTakesFalseAsOff(t *testing.T) {
	for text, want := range map[string]v1alpha1.Level{`false`: "off", `"off"`: "off", `"error"`: "error", `true`: ""} {
		var got v1alpha1.Level
		if err := got.UnmarshalJSON([]byte(text)); got != want || (err != nil) != (want == "") {
			t.Errorf("%s: got %q, %v", text, got, err)
		}
	}
}
