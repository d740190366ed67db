package celeval

import (
	"reflect"
	"slices"
	"testing"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/applyconfigurations"
	"k8s.io/client-go/kubernetes/scheme"
	"sigs.k8s.io/structured-merge-diff/v6/schema"
	"sigs.k8s.io/yaml"
)

func TestAnAnswerThatDependsOnWhatIsNotKnownIsUnknown(t *testing.T) {
	var object map[string]any
	const text = `{name: x, labels: {a: b}, open: [1, 2], shut: [{id: x, size: 1}], loose: {inner: {}}}`
	if err := yaml.Unmarshal([]byte(text), &object); err != nil {
		t.Fatal(err)
	}
	mask := NewMask("name", "missing", "labels +example.com/", "open +", "shut * id", "loose ?")
	for expression, want := range map[string]Outcome{
		`object.name == 'x'`:                          Unknown,
		`object.name == 'x' || true`:                  True,
		`object.name == 'x' && false`:                 False,
		`has(object.missing)`:                         Unknown,
		`object.?missing.orValue(1) == 1`:             Unknown,
		`has(object.other)`:                           False,
		`object.other == 1`:                           Failed,
		`'team' in object.labels`:                     False,
		`'example.com/team' in object.labels`:         Unknown,
		`object.labels.all(k, k == 'a')`:              Unknown,
		`object.labels.all(k, v, v == 'b')`:           Unknown,
		`{'a': 'b'} == object.labels`:                 Unknown,
		`object.open.all(n, n < 2)`:                   False,
		`object.open.all(n, n < 3)`:                   Unknown,
		`object.open.filter(n, n > 5) == []`:          Unknown,
		`size(object.open) == 2`:                      Unknown,
		`3 in object.open`:                            Unknown,
		`size(object.shut) == 1`:                      True,
		`object.shut.all(s, s.size == 1)`:             True,
		`(object.shut + []).all(s, s.id == 'x')`:      Unknown,
		`([{}] + object.shut)[1].id == 'x'`:           Unknown,
		`has(object.loose.inner.field)`:               Unknown,
		`variables.name == 'x'`:                       Unknown,
		`authorizer.path('/').check('get').allowed()`: Unknown,
		`object.shut.newFunction()`:                   Unknown,
	} {
		program := Compile(Source{
			Variables:   []admissionv1.Variable{{Name: "name", Expression: "object.name"}},
			Validations: []admissionv1.Validation{{Expression: expression}},
		})
		if got := program.On(&Input{Object: Value{object, mask}}, Value{}).Validate(0); got.Outcome != want {
			t.Errorf("%s gives %v, want %v", expression, got, want)
		}
	}
}

func TestEqualSourcesAreCompiledOnce(t *testing.T) {
	compile := func(text string) *Program {
		return Compile(Source{Validations: []admissionv1.Validation{{Expression: text}}})
	}
	if first := compile("true"); first != compile("true") || first == compile("false") {
		t.Error("a program is not kept by its text")
	}
}

func TestTheMergeSchemaIsTheGeneratedOne(t *testing.T) {
	generated := applyconfigurations.NewTypeConverter(scheme.Scheme)
	for _, object := range []runtime.Object{
		&corev1.Pod{}, &batchv1.Job{}, &batchv1.CronJob{},
		&appsv1.Deployment{}, &appsv1.ReplicaSet{}, &appsv1.StatefulSet{}, &appsv1.DaemonSet{},
	} {
		names, _, _ := scheme.Scheme.ObjectKinds(object)
		object.GetObjectKind().SetGroupVersionKind(names[0])
		want, err := generated.ObjectToTyped(object)
		if err != nil {
			t.Fatal(err)
		}
		compareTypes(t, names[0].Kind, converterFor(reflect.TypeOf(object).Elem()).TypeRef, want.TypeRef(), want.Schema())
	}
}

func compareTypes(t *testing.T, path string, ours, theirs schema.TypeRef, in *schema.Schema) {
	got := ours.Inlined
	want, _ := in.Resolve(theirs)
	switch {
	case got.Scalar != nil:
	case got.List != nil:
		sorted := func(keys []string) []string { return slices.Sorted(slices.Values(keys)) }
		if got.List.ElementRelationship != want.List.ElementRelationship ||
			!slices.Equal(sorted(got.Keys), sorted(want.Keys)) {
			t.Errorf("%s is %s by %v, want %s by %v", path, got.List.ElementRelationship, got.Keys,
				want.List.ElementRelationship, want.Keys)
		}
		// Nothing within an atomic list is merged.
		if want.List.ElementRelationship != schema.Atomic {
			compareTypes(t, path, got.List.ElementType, want.List.ElementType, in)
		}
	case (got.Map.ElementRelationship == schema.Atomic) != (want.Map.ElementRelationship == schema.Atomic):
		t.Errorf("%s is %q, want %q", path, got.Map.ElementRelationship, want.Map.ElementRelationship)
	default:
		for _, field := range got.Fields {
			if other, ok := want.FindField(field.Name); ok && field.Name != "status" {
				compareTypes(t, path+"."+field.Name, field.Type, other.Type, in)
			}
		}
	}
}
