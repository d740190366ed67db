package kubernetes

import (
	corev1 "k8s.io/api/core/v1"

	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/rules"
)

var invalidNodeSelection = &rules.Rule{
	Name: "invalid-node-selection", Severity: diag.Error,
	Doc: "The node selector or node affinity has a label that cannot exist, " +
		"or an operator with the wrong number of values.",
	Example:   "nodeSelector:\n  nvidia.com/gpu.product: NVIDIA H100",
	CheckPods: onPods(checkNodeSelection),
}

const (
	requiredTerms  = "requiredDuringSchedulingIgnoredDuringExecution"
	preferredTerms = "preferredDuringSchedulingIgnoredDuringExecution"
)

// Mirrors validateNodeAffinity.
func checkNodeSelection(at fieldRef, pod *corev1.PodSpec) {
	checkLabels(at.child("nodeSelector"), pod.NodeSelector)
	if pod.Affinity == nil || pod.Affinity.NodeAffinity == nil {
		return
	}
	affinity := pod.Affinity.NodeAffinity
	at = at.child("affinity.nodeAffinity")
	if required := affinity.RequiredDuringSchedulingIgnoredDuringExecution; required != nil {
		at := at.child(requiredTerms)
		if len(required.NodeSelectorTerms) == 0 {
			at.child("nodeSelectorTerms").report("a required node affinity needs at least one of nodeSelectorTerms")
		}
		for i, term := range required.NodeSelectorTerms {
			checkNodeTerm(at.item("nodeSelectorTerms", i), term, true)
		}
	}
	for i, preferred := range affinity.PreferredDuringSchedulingIgnoredDuringExecution {
		at := at.item(preferredTerms, i)
		between(at.child("weight"), &preferred.Weight, 1, 100)
		checkNodeTerm(at.child("preference"), preferred.Preference, false)
	}
}

// Mirrors ValidateNodeSelectorTerm.
func checkNodeTerm(at fieldRef, term corev1.NodeSelectorTerm, required bool) {
	for i, expression := range term.MatchExpressions {
		at := at.item("matchExpressions", i)
		at.child("key").named(labelKey, expression.Key)
		if oneOf(at.child("operator"), expression.Operator, "In", "NotIn", "Exists", "DoesNotExist", "Gt", "Lt") {
			checkValueCount(at, string(expression.Operator), len(expression.Values))
		}
		// The server does not look at the values of a preference.
		if required {
			checkLabelValues(at, expression.Values)
		}
	}
	for i, expression := range term.MatchFields {
		at := at.item("matchFields", i)
		oneOf(at.child("key"), expression.Key, "metadata.name")
		oneOf(at.child("operator"), expression.Operator, "In", "NotIn")
		if len(expression.Values) != 1 {
			at.child("values").refuse("must hold exactly one node name")
		} else {
			at.item("values", 0).named(dnsName, expression.Values[0])
		}
	}
}
