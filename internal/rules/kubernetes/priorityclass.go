package kubernetes

import (
	"strings"

	schedulingv1 "k8s.io/api/scheduling/v1"

	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/rules"
	"github.com/willrun/willrun/internal/workload"
)

var invalidPriorityClass = &rules.Rule{
	Name: "invalid-priority-class", Severity: diag.Error,
	Doc:     "A PriorityClass takes a name or a value that Kubernetes keeps for itself.",
	Example: "kind: PriorityClass\nvalue: 2000000000",
	Check:   on(checkPriorityClass),
}

// Mirrors ValidatePriorityClass, pkg/apis/scheduling/validation.
func checkPriorityClass(at fieldRef, class *schedulingv1.PriorityClass) {
	const highest = 1_000_000_000
	checkPreemptionPolicy(at, class.PreemptionPolicy)
	switch value, isSystem := workload.SystemPriorities[class.Name]; {
	case isSystem && value == class.Value && !class.GlobalDefault:
	case strings.HasPrefix(class.Name, "system-"):
		nameField(at).report("names that start with system- are kept for Kubernetes' own priority classes")
	case class.Value > highest:
		at.child("value").refuse("is %d, and may be at most %d", class.Value, highest)
	}
}
