package celeval

import (
	"context"
	"reflect"
	"slices"
	"strings"

	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"
	"github.com/google/cel-go/common/types/traits"
	admissionapi "k8s.io/api/admission/v1"
	admissionv1 "k8s.io/api/admissionregistration/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apiserver/pkg/admission"
	plugincel "k8s.io/apiserver/pkg/admission/plugin/cel"
	"k8s.io/apiserver/pkg/admission/plugin/policy/mutating/patch"
	"k8s.io/apiserver/pkg/cel/mutation"
)

// Mutate returns the object after one of the mutations. goType is the struct whose tags say how the object's lists
// merge. Where it is nil, an apply configuration can be followed only within the metadata.
func (e *Evaluation) Mutate(index int, goType reflect.Type) (map[string]any, Result) {
	value, result := e.run(e.mutations[index])
	if result.Outcome != True {
		return nil, result
	}
	object := &unstructured.Unstructured{Object: e.input.Object.Data}
	request := patch.Request{
		ObjectInterfaces: admission.NewObjectInterfacesFromScheme(runtime.NewScheme()),
		VersionedAttributes: &admission.VersionedAttributes{
			Attributes: admission.NewAttributesRecord(object, nil, object.GroupVersionKind(), "", "",
				schema.GroupVersionResource{}, "", admission.Create, nil, false, nil),
			VersionedObject: admission.NewLazyObject(object),
		},
	}
	patcher := patch.NewJSONPatcher(evaluated{value})
	isApply := e.patchTypes[index] == admissionv1.PatchTypeApplyConfiguration
	if isApply {
		if fields, _ := value.Value().(map[string]any); goType == nil && (len(fields) > 1 || fields["metadata"] == nil) {
			return nil, Result{Outcome: Unknown, Reason: "its apply configuration needs the schema of this kind"}
		} else if goType == nil {
			goType = reflect.TypeFor[metav1.PartialObjectMetadata]()
		}
		patcher, request.TypeConverter = patch.NewApplyConfigurationPatcher(evaluated{value}), converterFor(goType)
	}
	patched, err := patcher.Patch(context.Background(), request, 0)
	switch {
	case e.input.reads.tainted,
		err != nil && !isApply && slices.ContainsFunc(pointersOf(value), e.input.Object.Unknown.touches):
		return nil, Result{Outcome: Unknown, Reason: readsUnknown}
	case err == nil:
		return patched.(*unstructured.Unstructured).Object, Result{}
	case isApply && !strings.Contains(err.Error(), "may not mutate atomic"):
		return nil, Result{Outcome: Unknown, Reason: "its apply configuration does not fit the schema that willrun has"}
	}
	return nil, Result{Outcome: Failed, Reason: err.Error(), Patched: fieldsAt(pointersOf(value))}
}

// pointersOf returns the paths that a JSON patch names, or nil for an apply configuration.
func pointersOf(operations ref.Val) (pointers []string) {
	list, ok := operations.(traits.Lister)
	if !ok {
		return nil
	}
	for items := list.Iterator(); items.HasNext() == types.True; {
		native, _ := items.Next().ConvertToNative(reflect.TypeFor[*mutation.JSONPatchVal]())
		if operation, ok := native.(*mutation.JSONPatchVal); ok {
			pointers = append(pointers, operation.Path)
			if operation.From != "" {
				pointers = append(pointers, operation.From)
			}
		}
	}
	return pointers
}

// fieldsAt returns patterns for the fields of metadata or spec that pointers lead into. Items below those may shift.
func fieldsAt(pointers []string) (patterns []string) {
	for _, pointer := range pointers {
		steps := strings.Split(strings.TrimPrefix(pointer, "/"), "/")
		patterns = append(patterns, strings.Join(steps[:min(len(steps), 2)], " "))
	}
	return patterns
}

// evaluated hands upstream's patchers the value of an expression that has run already.
type evaluated struct{ value ref.Val }

func (e evaluated) ForInput(
	context.Context, *admission.VersionedAttributes, *admissionapi.AdmissionRequest,
	plugincel.OptionalVariableBindings, *corev1.Namespace, int64,
) (plugincel.EvaluationResult, int64, error) {
	return plugincel.EvaluationResult{EvalResult: e.value}, 0, nil
}

func (evaluated) CompilationErrors() []error { return nil }
