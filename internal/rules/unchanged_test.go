package rules_test

import (
	"path/filepath"
	"reflect"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/willrun/willrun/api/v1alpha1"
	"github.com/willrun/willrun/internal/apis/armada"
	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/engine"
	"github.com/willrun/willrun/internal/engine/admit"
	"github.com/willrun/willrun/internal/manifest"
	"github.com/willrun/willrun/internal/rules"
	"github.com/willrun/willrun/internal/workload"
)

// Objects are shared between goroutines, so even the text that a Quantity caches would be a race.
func TestRulesChangeNothing(t *testing.T) {
	files, err := filepath.Glob("../../testdata/cases/*/*/input.yaml")
	if err != nil || len(files) == 0 {
		t.Fatalf("no cases: %v", err)
	}
	checked, untouched := passes(t, files), passes(t, files)
	for i, p := range checked {
		runEachRule(t, p)
		want := untouched[i]
		if diff := cmp.Diff(want.Object, p.Object, exactly...); diff != "" {
			t.Fatalf("a rule changes the %s %s: %s", p.Kind.Kind, p.Object.GetName(), diff)
		}
		if diff := cmp.Diff(want.Workload, p.Workload, exactly...); diff != "" {
			t.Fatalf("a rule changes the workload of the %s %s: %s", p.Kind.Kind, p.Object.GetName(), diff)
		}
	}
}

var exactly = []cmp.Option{
	cmp.Exporter(func(reflect.Type) bool { return true }),
	cmp.Comparer(func(a, b resource.Quantity) bool { return reflect.DeepEqual(a, b) }),
	// A workload caches the commands that it has parsed. Functions cannot be compared.
	cmpopts.IgnoreUnexported(workload.Workload{}, workload.PodSet{}),
	cmpopts.IgnoreFields(workload.Workload{}, "Owns"),
	cmpopts.IgnoreFields(workload.CreatedClaim{}, "Name"),
	cmpopts.IgnoreFields(armada.Job{}, "All", "Gang"),
	cmpopts.SortSlices(func(a, b workload.Origin) bool { return a.InPod < b.InPod }),
}

// runEachRule also checks that a rule leaves the earlier findings alone.
func runEachRule(t *testing.T, p *rules.Pass) {
	for _, name := range engine.RuleNames() {
		before := p.Findings()
		p.Run([]*rules.Rule{engine.Rule(name)})
		after := p.Findings()
		if len(before) > 0 && (len(after) < len(before) || !reflect.DeepEqual(before, after[:len(before)])) {
			t.Errorf("%s changes another rule's finding about the %s %s", name, p.Kind.Kind, p.Object.GetName())
		}

	}
}

func passes(t *testing.T, files []string) (list []*rules.Pass) {
	set, err := manifest.Open(files, nil, manifest.Options{})
	if err != nil {
		t.Fatal(err)
	}
	ctx := workload.Context{Namespace: "default", Cluster: cluster.None(), Policy: &v1alpha1.PolicySpec{}}
	ctx.Policy.Profiles = []v1alpha1.Profile{v1alpha1.ProfileBatch}
	identity := func(object *manifest.Object) *manifest.Object { return object }
	err = manifest.Each(set, identity, func(object *manifest.Object) {
		if object.Value == nil {
			return
		}
		p := &rules.Pass{Context: ctx, Kind: object.Type, Object: object.Value, JSON: object.JSON}
		p.Workload = admit.Pods(p.Object, ctx)

		list = append(list, p)
	})
	if err != nil {
		t.Fatal(err)
	}
	return list
}
