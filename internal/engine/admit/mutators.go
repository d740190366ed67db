package admit

import (
	"slices"

	admissionregistrationv1 "k8s.io/api/admissionregistration/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/kinds"
)

// mutators finds the mutating webhooks and policies that an object or its pods would pass. None is run,
// so each is an assumption about what it may change.
type mutators struct{}

func (mutators) Admit(r Request) (assumptions []diag.Assumption) {
	sets := r.podSets()
	if !r.Cluster.HasCluster() && r.Kind.Is(kinds.Builtin) || r.Workload != nil && sets == nil {
		return nil
	}
	all := cluster.Derived(r.Cluster, listMutators)
	if len(all) == 0 {
		return nil
	}
	object := target{kind: r.Kind, labels: r.Object.GetLabels(), operation: admissionregistrationv1.Create}
	if r.Old != nil {
		object.operation = admissionregistrationv1.Update
	}
	namespace := r.namespace()
	for i := range all {
		m := &all[i]
		if !r.Kind.Is(kinds.ClusterScoped) && !mayMatchNamespace(m.namespaces, r.Namespace, namespace) {
			continue
		}
		var weakens diag.Premise
		// A stored object has been through them, and only its pods have yet to be.
		// What a harmless webhook does to a kind that we have a type for, its adapter and rules restate.
		if r.Old != r.Object && (m.changes != 0 || r.Kind.Is(kinds.Partial)) && m.matches(object) {
			weakens = m.changes | diag.ObjectAsWritten
		}
		if m.changes != 0 && slices.ContainsFunc(sets, m.matchesPod) {
			weakens |= m.changes
		}
		if weakens != 0 {
			assumptions = append(assumptions, diag.Assumption{Reason: m.reason, Weakens: weakens})
		}
	}
	return assumptions
}

// mutator is a webhook, or a policy with one of its bindings.
type mutator struct {
	reason string
	// changes are the premises about a pod that it may overturn.
	changes diag.Premise
	// Each list of rules, and each selector, must match.
	rules               [][]admissionregistrationv1.RuleWithOperations
	namespaces, objects []labels.Selector
}

func listMutators(view *cluster.View) (all []mutator) {
	// Most clusters have something that adds a toleration, so a missing one is no proof unless these are known.
	cluster.RequireKnown[admissionregistrationv1.MutatingWebhookConfiguration](view, "")
	cluster.RequireKnown[admissionregistrationv1.MutatingAdmissionPolicy](view, "")
	for configuration := range cluster.List[admissionregistrationv1.MutatingWebhookConfiguration](view, "") {
		for i := range configuration.Webhooks {
			hook := &configuration.Webhooks[i]
			all = append(all, mutator{
				reason:     "the mutating webhook " + hook.Name + " may change it",
				changes:    changesOf(configuration.Name, hook),
				rules:      [][]admissionregistrationv1.RuleWithOperations{hook.Rules},
				namespaces: compile(hook.NamespaceSelector), objects: compile(hook.ObjectSelector),
			})
		}
	}
	for policy := range cluster.List[admissionregistrationv1.MutatingAdmissionPolicy](view, "") {
		all = append(all, bindingsOf(view, policy)...)
	}
	return all
}

// bindingsOf returns a mutator for each binding of a policy. With no binding, a policy does nothing.
func bindingsOf(view *cluster.View, policy *admissionregistrationv1.MutatingAdmissionPolicy) (bound []mutator) {
	unbound := mutator{reason: "the MutatingAdmissionPolicy " + policy.Name + " may change it", changes: diag.PodAsWritten}
	unbound = unbound.narrowedTo(policy.Spec.MatchConstraints)
	if !cluster.Known[admissionregistrationv1.MutatingAdmissionPolicyBinding](view, "") {
		return []mutator{unbound}
	}
	for binding := range cluster.List[admissionregistrationv1.MutatingAdmissionPolicyBinding](view, "") {
		if binding.Spec.PolicyName == policy.Name {
			bound = append(bound, unbound.narrowedTo(binding.Spec.MatchResources))
		}
	}
	return bound
}

// narrowedTo leaves out exclusions and resource names, so it can only match too much.
func (m mutator) narrowedTo(match *admissionregistrationv1.MatchResources) mutator {
	if match == nil {
		return m
	}
	m.namespaces = slices.Concat(m.namespaces, compile(match.NamespaceSelector))
	m.objects = slices.Concat(m.objects, compile(match.ObjectSelector))
	var rules []admissionregistrationv1.RuleWithOperations
	for _, rule := range match.ResourceRules {
		rules = append(rules, rule.RuleWithOperations)
	}
	if len(rules) > 0 {
		m.rules = append(slices.Clip(m.rules), rules)
	}
	return m
}
