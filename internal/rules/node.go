package rules

import (
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"
)

// TaintEffects are all that a taint can have.
var TaintEffects = []corev1.TaintEffect{
	corev1.TaintEffectNoSchedule,
	corev1.TaintEffectPreferNoSchedule,
	corev1.TaintEffectNoExecute,
}

// CheckLabels reports the labels of a pool that no node could have.
func (p *Pass) CheckLabels(at *field.Path, labels map[string]string) {
	for _, key := range slices.Sorted(maps.Keys(labels)) {
		p.checkKeyAndValue(key, at.Key(key), labels[key], at.Key(key))
	}
}

// CheckTaints reports the taints of a pool that no node could have.
func (p *Pass) CheckTaints(listAt *field.Path, taints []corev1.Taint) {
	seen := map[corev1.Taint]bool{}
	for i, taint := range taints {
		at := listAt.Index(i)
		p.checkKeyAndValue(taint.Key, at.Child("key"), taint.Value, at.Child("value"))
		OneOf(p, at.Child("effect"), taint.Effect, TaintEffects...)
		identity := corev1.Taint{Key: taint.Key, Effect: taint.Effect}
		if seen[identity] {
			p.Report(at, "an earlier taint has the key %q and the same effect", taint.Key)
		}
		seen[identity] = true
	}
}

func (p *Pass) checkKeyAndValue(key string, keyAt *field.Path, value string, valueAt *field.Path) {
	if len(validation.IsQualifiedName(key)) > 0 {
		p.Report(keyAt, "%q is not a valid key", key).
			Helpf("use up to 63 letters and digits, with - _ . between them, after an optional prefix such as example.com/")
	}
	if len(validation.IsValidLabelValue(value)) > 0 {
		p.Report(valueAt, "%q is not a valid value", value).Helpf("use up to 63 letters and digits, with - _ . between them")
	}
}
