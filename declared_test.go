package willrun_test

import (
	"testing"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/willrun/willrun"
	"github.com/willrun/willrun/api/v1alpha1"
)

func TestADeclaredKindIsJudgedAsCreateAndUpdate(t *testing.T) {
	var widget unstructured.Unstructured
	if err := widget.UnmarshalJSON([]byte(`{"apiVersion": "example.com/v1", "kind": "Widget", "metadata": {"name": "a"},
		"spec": {"pod": {"containers": [{"name": "main"}]}}}`)); err != nil {
		t.Fatal(err)
	}
	for path, want := range map[string]willrun.Verdict{"spec.pod": willrun.Invalid, "spec..pod": willrun.Unknown} {
		checker := willrun.Checker{Policy: &v1alpha1.PolicySpec{Kinds: []v1alpha1.DeclaredKind{
			{APIVersion: "example.com/v1", Kind: "Widget", PodSets: []v1alpha1.DeclaredPodSet{{PodSpec: path}}},
		}}}
		if got, err := checker.CheckCreate(&widget); err != nil || got.Verdict != want {
			t.Errorf("%s: a create gives %v, %v", path, got, err)
		}
		if got, err := checker.CheckUpdate(&widget, &widget); err != nil || got.Verdict != want {
			t.Errorf("%s: an update gives %v, %v", path, got, err)
		}
	}
}
