package kubernetes

import (
	"strconv"

	corev1 "k8s.io/api/core/v1"

	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/rules"
)

var invalidToleration = &rules.Rule{
	Name: "invalid-toleration", Severity: diag.Error,
	Doc:       "A toleration's key, operator, value and effect do not go together.",
	Example:   "tolerations:\n- {key: nvidia.com/gpu, operator: Exists, value: present}",
	CheckPods: onPods(checkTolerations),
}

func checkTolerations(at fieldRef, pod *corev1.PodSpec) {
	for i := range pod.Tolerations {
		checkToleration(at.item("tolerations", i), &pod.Tolerations[i])
	}
}

// Mirrors ValidateTolerations.
func checkToleration(at fieldRef, toleration *corev1.Toleration) {
	at.child("key").optional(labelKey, toleration.Key)
	switch operator := toleration.Operator; operator {
	case corev1.TolerationOpExists:
		if toleration.Value != "" {
			at.child("value").refuse("cannot be set with operator Exists, which tolerates every value").
				Helpf("remove the value, or use operator Equal")
		}
	case corev1.TolerationOpEqual, "":
		at.child("value").optional(labelValue, toleration.Value)
	case corev1.TolerationOpLt, corev1.TolerationOpGt:
		if _, err := strconv.ParseInt(toleration.Value, 10, 64); err != nil {
			at.child("value").refuse("must be a whole number with operator %s", operator)
		} else {
			at.child("operator").rejectedOnlyBy("servers without the feature gate TaintTolerationComparisonOperators").
				refuse("is %s", operator)
		}
	default:
		oneOf(at.child("operator"), operator, "Equal", "Exists")
		return
	}
	if toleration.Key == "" && toleration.Operator != corev1.TolerationOpExists {
		at.child("key").refuse("is required, unless operator Exists is to tolerate every taint")
	}
	if emptyOr(at.child("effect"), toleration.Effect, "NoSchedule", "PreferNoSchedule", "NoExecute") &&
		toleration.TolerationSeconds != nil && toleration.Effect != corev1.TaintEffectNoExecute {
		at.child("tolerationSeconds").refuse("can be set only with effect NoExecute")
	}
}
