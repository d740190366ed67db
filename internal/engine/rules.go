package engine

import (
	"slices"
	"sync"

	"github.com/willrun/willrun/internal/engine/placement"
	"github.com/willrun/willrun/internal/engine/queue/kueuequota"
	"github.com/willrun/willrun/internal/engine/resourcequota"
	"github.com/willrun/willrun/internal/policy"
	"github.com/willrun/willrun/internal/rules"
	"github.com/willrun/willrun/internal/rules/armada"
	"github.com/willrun/willrun/internal/rules/crd"
	"github.com/willrun/willrun/internal/rules/dynamo"
	"github.com/willrun/willrun/internal/rules/enum"
	"github.com/willrun/willrun/internal/rules/gardener"
	"github.com/willrun/willrun/internal/rules/gpu"
	"github.com/willrun/willrun/internal/rules/gpuoperator"
	"github.com/willrun/willrun/internal/rules/input"
	"github.com/willrun/willrun/internal/rules/kubernetes"
	"github.com/willrun/willrun/internal/rules/kueue"
	"github.com/willrun/willrun/internal/rules/namespace"
	"github.com/willrun/willrun/internal/rules/operators"
)

// Group is the rules of one system.
type Group struct {
	Title string
	Rules []*rules.Rule
	// predicts marks rules that predict runs, on a valid workload with a cluster. All others run on every object.
	predicts bool
}

// Groups is the one list of rules.
func Groups() []Group {
	return []Group{
		{Title: "Reading files", Rules: input.Rules},
		{Title: "The API server", Rules: kubernetes.Rules},
		{Title: "Custom resources", Rules: slices.Concat(crd.Rules, enum.Rules)},
		{Title: "Admission in a namespace", Rules: namespace.Rules},
		{Title: "Operators", Rules: operators.Rules},
		{Title: "GPU and distributed workloads", Rules: gpu.Rules},
		{Title: "Kueue's objects and labels", Rules: kueue.Rules},
		{Title: "Armada", Rules: armada.Rules},
		{Title: "The profile batch", Rules: armada.BatchRules},
		{Title: "Gardener", Rules: gardener.Rules},
		{Title: "Dynamo", Rules: dynamo.Rules},
		{Title: "The policy", Rules: []*rules.Rule{&policy.Invalid}},
		{Title: "The GPU Operator", Rules: gpuoperator.Rules},

		{Title: "ResourceQuota", Rules: resourcequota.Rules, predicts: true},
		{Title: "Kueue's quota", Rules: kueuequota.Rules, predicts: true},
		{Title: "Placement", Rules: placement.Rules, predicts: true},
		{Title: "What willrun cannot tell", Rules: ownRules()},
	}
}

// objectRules are the rules with a check to run on every object.
var objectRules = sync.OnceValue(func() (list []*rules.Rule) {
	for _, group := range Groups() {
		for _, rule := range group.Rules {
			if !group.predicts && (rule.Check != nil || rule.CheckPods != nil) {
				list = append(list, rule)
			}
		}
	}
	return list
})

// Rule returns the rule of that name, or nil.
func Rule(name string) *rules.Rule {
	for _, group := range Groups() {
		if at := slices.IndexFunc(group.Rules, func(rule *rules.Rule) bool { return rule.Name == name }); at >= 0 {
			return group.Rules[at]
		}
	}
	return nil
}

// RuleNames returns the names of all rules.
func RuleNames() (names []string) {
	for _, group := range Groups() {
		for _, rule := range group.Rules {
			names = append(names, rule.Name)
		}
	}
	return names
}
