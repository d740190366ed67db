package admit

import (
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime"
	utiljson "k8s.io/apimachinery/pkg/util/json"
	"k8s.io/apiserver/pkg/admission"
	plugincel "k8s.io/apiserver/pkg/admission/plugin/cel"

	"github.com/willrun/willrun/internal/engine/admit/celeval"
	"github.com/willrun/willrun/internal/engine/admit/defaults"
	"github.com/willrun/willrun/internal/kinds"
)

// objectView returns an object that is no Pod as admission gets it.
func (s *subject) objectView(unknown celeval.Mask) (data map[string]any, _ celeval.Mask) {
	r := s.request
	var fields []string
	object, typed := r.Object.(runtime.Object)
	if typed && s.isBuiltinWorkload() {
		object = object.DeepCopyObject()
		typed = defaults.Apply(object)
	}
	switch {
	case typed && s.isBuiltinWorkload():
		data = toJSONForm(object)
		fields = s.lateDefaults(object)
	case s.kind.HasProtobuf() && s.kind.Upgrade == nil:
		data, fields = toJSONForm(r.Object), undefaultedFields[s.kind.Kind]
		if fields == nil {
			fields = []string{"spec ?", "subjects ?", "roleRef ?", "webhooks ?"}
		}
	case utiljson.Unmarshal(r.JSON, &data) == nil && data != nil:
		s.doubt("its CRD or its operator may give it defaults", "spec ?")
	default:
		data, fields = toJSONForm(r.Object), []string{"spec ?"}
	}
	view := unstructured.Unstructured{Object: data}
	view.SetGroupVersionKind(s.kind.GroupVersionKind)
	view.SetNamespace(r.Namespace)
	if s.name == "" {
		fields = append(fields, "metadata name")
	}
	s.doubt("the tool that applies it may add its own marks", "metadata annotations +kubectl.kubernetes.io/",
		"metadata annotations +helm.sh/", "metadata annotations +argoproj.io/")
	return data, slices.Concat(unknown, celeval.NewMask(fields...))
}

// undefaultedFields are the kinds whose defaults are elsewhere than below spec.
var undefaultedFields = map[string][]string{
	"Secret":    {"type ?", "data", "stringData"},
	"Namespace": {"spec", "metadata labels +" + corev1.LabelMetadataName},
}

// lateDefaults returns what a built-in workload gets between its mutation and its validation, or on some servers only.
func (s *subject) lateDefaults(object runtime.Object) []string {
	switch object := object.(type) {
	case *batchv1.Job:
		if !*object.Spec.ManualSelector {
			s.doubt("the API server adds labels to a Job", "spec template metadata labels +controller-uid",
				"spec template metadata labels +job-name", "metadata labels +controller-uid", "metadata labels +job-name")
			return []string{"spec selector"}
		}
	case *appsv1.StatefulSet:
		s.doubt("newer servers have a default for it", "spec updateStrategy rollingUpdate +maxUnavailable")
	}
	return nil
}

func (s *subject) oldValue() celeval.Value {
	if s.old == nil {
		return celeval.Value{}
	}
	old := celeval.Value{Data: toJSONForm(s.old)}
	// Our type may hold only a part of a custom resource.
	if s.request.Cluster.Stripped || !s.kind.HasProtobuf() || !s.kind.Is(kinds.Workload) {
		old.Unknown = celeval.NewMask("?", "metadata annotations +", "data *", "binaryData *")
	}
	return old
}

func (s *subject) namespaceValue() celeval.Value {
	switch {
	case s.request.Namespace == "":
		return celeval.Value{}
	case s.namespace == nil:
		return celeval.Value{
			Data:    map[string]any{"metadata": map[string]any{"name": s.request.Namespace}},
			Unknown: celeval.NewMask("?"),
		}
	}
	namespace := plugincel.CreateNamespaceObject(s.namespace)
	namespace.Labels = labels.Merge(namespace.Labels, labels.Set{corev1.LabelMetadataName: namespace.Name})
	value := celeval.Value{Data: toJSONForm(namespace), Unknown: slices.Concat(serverFields(), celeval.NewMask("spec"))}
	if s.request.Cluster.Stripped {
		value.Unknown = append(value.Unknown, celeval.NewMask("metadata annotations +")...)
	}
	return value
}

func (s *subject) requestValue() celeval.Value {
	resource := s.kind.GroupVersion().WithResource(s.kind.Resource)
	attributes := admission.NewAttributesRecord(nil, nil, s.kind.GroupVersionKind, s.request.Namespace, s.name,
		resource, "", admission.Operation(s.operation()), nil, false, nil)
	request := plugincel.CreateAdmissionRequest(attributes,
		metav1.GroupVersionResource(resource), metav1.GroupVersionKind(s.kind.GroupVersionKind))
	unknown := celeval.NewMask("userInfo", "options", "uid")
	if s.name == "" {
		unknown = append(unknown, []string{"name"})
	}
	return celeval.Value{Data: toJSONForm(request), Unknown: unknown}
}
