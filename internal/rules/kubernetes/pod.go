package kubernetes

import (
	"math"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/rules"
)

var invalidPodField = &rules.Rule{
	Name: "invalid-pod-field", Severity: diag.Error,
	Doc: "The pod's deadline or gates are malformed, or it refers to a class, " +
		"account or node by a name that none can have.",
	Example:   "priorityClassName: High_Priority\nactiveDeadlineSeconds: 0",
	CheckPods: onPods(checkPodFields),
}

// Mirrors parts of ValidatePodSpec, with validateReadinessGates and validateSchedulingGates.
func checkPodFields(at fieldRef, pod *corev1.PodSpec) {
	if pod.ServiceAccountName != "" {
		at.child("serviceAccountName").named(dnsName, pod.ServiceAccountName)
	} else if at.pass.Old == nil {
		at.child("serviceAccount").optional(dnsName, pod.DeprecatedServiceAccount)
	}
	at.child("nodeName").optional(dnsName, pod.NodeName)
	at.child("priorityClassName").optional(dnsName, pod.PriorityClassName)
	at.child("runtimeClassName").namedIfSet(dnsName, pod.RuntimeClassName)
	checkPreemptionPolicy(at, pod.PreemptionPolicy)
	between(at.child("activeDeadlineSeconds"), pod.ActiveDeadlineSeconds, 1, math.MaxInt32)
	for i, gate := range pod.ReadinessGates {
		at.item("readinessGates", i).child("conditionType").named(labelKey, string(gate.ConditionType))
	}
	if len(pod.SchedulingGates) == 0 {
		return
	}
	atMostOne(at, option{"schedulingGates", true}, option{"nodeName", pod.NodeName != ""})
	names := sets.Set[string]{}
	for i, gate := range pod.SchedulingGates {
		at := at.item("schedulingGates", i).child("name")
		at.named(labelKey, gate.Name)
		unique(at, names, gate.Name)
	}
}

func checkPreemptionPolicy(at fieldRef, policy *corev1.PreemptionPolicy) {
	nilOr(at.child("preemptionPolicy"), policy, "PreemptLowerPriority", "Never")
}
