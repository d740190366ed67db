package admit

import (
	"cmp"
	"errors"
	"slices"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/utils/ptr"

	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/engine/admit/celeval"
	"github.com/willrun/willrun/internal/kinds"
)

// errNoParams is a binding whose parameters are missing, and which therefore counts as failed.
var errNoParams = errors.New("its binding finds no parameters, and says parameterNotFoundAction: Deny")

// errParamsNotKnown leaves the policy unevaluated.
var errParamsNotKnown = errors.New("its parameters are not known")

// params returns the objects with each of which a policy is evaluated.
// Mirrors CollectParams, k8s.io/apiserver@v0.37.2 pkg/admission/plugin/policy/generic.
func (b *binding) params(r *request) ([]celeval.Value, error) {
	if b.paramKind == nil || b.paramRef == nil {
		return noParams, nil
	}
	kind := kinds.Find(b.paramKind.APIVersion, b.paramKind.Kind)
	// A view has these only in part, or not as objects.
	if kind == nil || !kind.Is(kinds.Listed) || !kind.HasProtobuf() || kind.Upgrade != nil ||
		slices.Contains([]string{"Secret", "Pod", "Node"}, kind.Kind) {
		return nil, errParamsNotKnown
	}
	namespace := ""
	if !kind.Is(kinds.ClusterScoped) {
		namespace = cmp.Or(b.paramRef.Namespace, r.Namespace)
	}
	selector, err := metav1.LabelSelectorAsSelector(b.paramRef.Selector)
	if err != nil || namespace == "" && !kind.Is(kinds.ClusterScoped) {
		return nil, errParamsNotKnown
	}
	var found []celeval.Value
	view := r.Cluster.Unrecorded()
	for _, object := range view.Objects(kind, namespace) {
		if object.GetName() == b.paramRef.Name || selector.Matches(labels.Set(object.GetLabels())) {
			found = append(found, paramValue(view, kind, object))
		}
	}
	coverage := view.Coverage(kind)
	switch {
	case found != nil && b.paramRef.Name != "":
	case !coverage.Covers(namespace) || coverage.ByHand && found == nil:
		return nil, errParamsNotKnown
	case found == nil && ptr.Deref(b.paramRef.ParameterNotFoundAction, "") == admissionv1.DenyAction:
		return nil, errNoParams
	}
	return found, nil
}

var noParams = []celeval.Value{{}}

func paramValue(view *cluster.View, kind *kinds.Kind, object kinds.Object) celeval.Value {
	value := celeval.Value{Data: toJSONForm(object), Unknown: celeval.NewMask("metadata annotations", "binaryData *")}
	(&unstructured.Unstructured{Object: value.Data}).SetGroupVersionKind(kind.GroupVersionKind)
	configMap, ok := object.(*corev1.ConfigMap)
	if !ok || !cluster.KeysKnown(object) {
		value.Unknown = append(value.Unknown, []string{"?"})
		return value
	}
	// A view empties the values that it does not keep.
	stored := view.Stored(kind, configMap.Namespace, configMap.Name) == object
	for key, text := range configMap.Data {
		if stored && text == "" {
			value.Unknown = append(value.Unknown, []string{"data", key})
		}
	}
	return value
}
