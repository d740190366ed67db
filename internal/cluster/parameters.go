package cluster

import (
	admissionv1 "k8s.io/api/admissionregistration/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/willrun/willrun/internal/kinds"
)

// ParameterAnnotation marks a ConfigMap that an admission policy takes as its parameters, and whose values are kept.
const ParameterAnnotation = "willrun.dev/parameter"

// Parameters finds the ConfigMaps that admission policies read. Its zero value has seen no policy.
type Parameters struct {
	// policies take a ConfigMap. Both they and the keys of refs are the kind of policy and its name.
	policies []string
	refs     map[string][]*admissionv1.ParamRef
}

// Add looks at an object, which matters only if it is a policy or a binding.
func (p *Parameters) Add(object kinds.Object) {
	switch object := object.(type) {
	case *admissionv1.ValidatingAdmissionPolicy:
		p.addPolicy("validating/"+object.Name, object.Spec.ParamKind)
	case *admissionv1.MutatingAdmissionPolicy:
		p.addPolicy("mutating/"+object.Name, object.Spec.ParamKind)
	case *admissionv1.ValidatingAdmissionPolicyBinding:
		p.addRef("validating/"+object.Spec.PolicyName, object.Spec.ParamRef)
	case *admissionv1.MutatingAdmissionPolicyBinding:
		p.addRef("mutating/"+object.Spec.PolicyName, object.Spec.ParamRef)
	}
}

func (p *Parameters) addPolicy(key string, kind *admissionv1.ParamKind) {
	if kind != nil && kind.APIVersion == "v1" && kind.Kind == "ConfigMap" {
		p.policies = append(p.policies, key)
	}
}

func (p *Parameters) addRef(key string, ref *admissionv1.ParamRef) {
	if p.refs == nil {
		p.refs = map[string][]*admissionv1.ParamRef{}
	}
	if ref != nil {
		p.refs[key] = append(p.refs[key], ref.DeepCopy())
	}
}

// Refs returns the references to ConfigMaps.
func (p *Parameters) Refs() (refs []*admissionv1.ParamRef) {
	for _, key := range p.policies {
		refs = append(refs, p.refs[key]...)
	}
	return refs
}

// Mark annotates a ConfigMap that some policy reads, and reports whether it is one.
func (p *Parameters) Mark(configMap *corev1.ConfigMap) bool {
	for _, ref := range p.Refs() {
		selector, err := metav1.LabelSelectorAsSelector(ref.Selector)
		if (ref.Namespace == "" || ref.Namespace == configMap.Namespace) &&
			(ref.Name == configMap.Name || err == nil && selector.Matches(labels.Set(configMap.Labels))) {
			Annotate(configMap, ParameterAnnotation, "true")
			return true
		}
	}
	return false
}
