//go:build integration

package scenario

import (
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

var forceAdmission = flag.Bool("admission", false, "give every scenario admission policies")

// probeLabel marks a pod that only the last policy of each kind matches.
const probeLabel = "policy-probe"

// policyGenerator draws from a stream of its own, so that the rest of a scenario stays as its seed has it.
type policyGenerator struct{ *generator }

func (g *generator) addAdmissionPolicies(seed uint64) {
	own := policyGenerator{&generator{Rand: rand.New(rand.NewPCG(seed, 0xad)), scenario: scenario{name: g.name}}}
	own.pools = g.pools
	if !own.chance(g.often(15)) && !*forceAdmission {
		return
	}
	mutates := own.chance(65)
	if mutates {
		own.addMutation()
	}
	if !mutates || own.chance(40) {
		own.addValidation()
	}
	own.mutating("probe", own.match("pods", probeLabel), "Object{metadata: Object.metadata{labels: {'probed': 'yes'}}}")
	own.validating("probe", own.match("pods", probeLabel), "!('probed' in object.metadata.labels)")
	g.policies = own.policies
}

// match selects what the scenario submits, or its probes. The pods of earlier jobs pass untouched.
func (g policyGenerator) match(resource, label string) *admissionv1.MatchResources {
	rule := admissionv1.NamedRuleWithOperations{}
	rule.Operations = []admissionv1.OperationType{admissionv1.Create}
	rule.Rule = admissionv1.Rule{APIGroups: []string{"*"}, APIVersions: []string{"v1"}, Resources: []string{resource}}
	match := &admissionv1.MatchResources{
		ResourceRules:     []admissionv1.NamedRuleWithOperations{rule},
		NamespaceSelector: &metav1.LabelSelector{MatchLabels: map[string]string{scenarioLabel: g.name}},
	}
	if resource == "pods" {
		match.ObjectSelector = &metav1.LabelSelector{MatchExpressions: []metav1.LabelSelectorRequirement{{
			Key: label, Operator: metav1.LabelSelectorOpIn,
			Values: []string{g.name + "-" + submittedNow, g.name + "-" + submittedLater, g.name + "-" + submittedBeside},
		}}}
	}
	return match
}

func (g policyGenerator) addMutation() {
	pool, cpus := pick(g.generator, append(slices.Clone(g.pools), "none")...), pick(g.generator, 1, 4, 8)
	sidecar := "{name: 'agent', image: 'agent:1', " +
		fmt.Sprintf("resources: Object.spec.%%s.resources{requests: {'cpu': '%d'}}", cpus)
	expression := pick(g.generator,
		fmt.Sprintf("[JSONPatch{op: 'add', path: '/spec/nodeSelector/pool', value: '%s'}]", pool),
		"[JSONPatch{op: 'remove', path: '/spec/nodeSelector/pool'}]",
		"[JSONPatch{op: 'add', path: '/spec/tolerations/-', value: {'key': 'dedicated', 'operator': 'Exists'}}]",
		"[JSONPatch{op: 'add', path: '/spec/containers/0/resources/limits/memory', value: '20Gi'}]",
		"[JSONPatch{op: 'add', path: '/spec/containers/0/resources/limits/cpu', value: '3'}]",
		"Object{spec: Object.spec{containers: [Object.spec.containers"+fmt.Sprintf(sidecar, "containers")+"}]}}",
		"Object{spec: Object.spec{initContainers: [Object.spec.initContainers"+fmt.Sprintf(sidecar, "initContainers")+
			", restartPolicy: 'Always'}]}}",
		"Object{spec: Object.spec{tolerations: [Object.spec.tolerations{operator: 'Exists'}]}}",
		"Object{spec: Object.spec{runtimeClassName: 'sandbox'}}",
		"Object{spec: Object.spec{priorityClassName: 'high'}}",
		"Object{spec: Object.spec{priorityClassName: 'low', priority: -10}}",
		"Object{metadata: Object.metadata{labels: {'team': 'ml'}}}",
	)
	match := g.match("pods", submissionLabel)
	if strings.Contains(expression, "path: '/spec/nodeSelector") && g.chance(40) {
		match, expression = g.match("jobs", ""), strings.Replace(expression, "/spec/", "/spec/template/spec/", 1)
	}
	g.mutating("site", match, expression).Spec.FailurePolicy = new(pick(g.generator, admissionv1.Fail, admissionv1.Ignore))
}

func (g policyGenerator) addValidation() {
	match := g.match("pods", submissionLabel)
	expression := pick(g.generator,
		fmt.Sprintf("object.spec.containers.all(c, int(c.resources.?limits[?'%s'].orValue('0')) <= %d)",
			gpu, pick(g.generator, 1, 2, 4)),
		"object.spec.containers.all(c, has(c.resources.requests) && 'cpu' in c.resources.requests)",
		"object.spec.containers.all(c, c.imagePullPolicy == 'IfNotPresent') && object.spec.serviceAccountName == 'default'",
		"object.spec.priority <= 0",
		"size(object.spec.containers) == 1",
		"object.spec.runtimeClassName == 'sandbox'",
		"'team' in object.metadata.labels",
		"namespaceObject.metadata.labels.scenario == object.spec.nodeSelector.scenario",
	)
	if g.chance(20) {
		match, expression = g.match("jobs", ""), "object.spec.parallelism <= 2 && object.spec.completionMode != ''"
	}
	policy := g.validating("site", match, expression)
	policy.Spec.FailurePolicy = new(pick(g.generator, admissionv1.Fail, admissionv1.Fail, admissionv1.Ignore))
	if g.chance(25) {
		policy.Spec.MatchConditions = []admissionv1.MatchCondition{
			{Name: "classless", Expression: "!has(object.spec.priorityClassName)"},
		}
	}
}

func (g policyGenerator) mutating(
	name string, match *admissionv1.MatchResources, expression string,
) *admissionv1.MutatingAdmissionPolicy {
	mutation := admissionv1.Mutation{
		PatchType:          admissionv1.PatchTypeApplyConfiguration,
		ApplyConfiguration: &admissionv1.ApplyConfiguration{Expression: expression},
	}
	if expression[0] == '[' {
		mutation = admissionv1.Mutation{
			PatchType: admissionv1.PatchTypeJSONPatch, JSONPatch: &admissionv1.JSONPatch{Expression: expression},
		}
	}
	policy := &admissionv1.MutatingAdmissionPolicy{ObjectMeta: g.meta(name), Spec: admissionv1.MutatingAdmissionPolicySpec{
		MatchConstraints: match, Mutations: []admissionv1.Mutation{mutation},
		ReinvocationPolicy: admissionv1.NeverReinvocationPolicy,
	}}
	g.policies = append(g.policies, policy, &admissionv1.MutatingAdmissionPolicyBinding{
		ObjectMeta: g.meta(name), Spec: admissionv1.MutatingAdmissionPolicyBindingSpec{PolicyName: policy.Name},
	})
	return policy
}

func (g policyGenerator) validating(
	name string, match *admissionv1.MatchResources, expression string,
) *admissionv1.ValidatingAdmissionPolicy {
	policy := &admissionv1.ValidatingAdmissionPolicy{ObjectMeta: g.meta(name)}
	policy.Spec.MatchConstraints, policy.Spec.Validations = match, []admissionv1.Validation{{Expression: expression}}
	g.policies = append(g.policies, policy, &admissionv1.ValidatingAdmissionPolicyBinding{
		ObjectMeta: g.meta(name),
		Spec: admissionv1.ValidatingAdmissionPolicyBindingSpec{
			PolicyName: policy.Name, ValidationActions: []admissionv1.ValidationAction{admissionv1.Deny},
		},
	})
	return policy
}

// createPolicies returns once they apply. The probe is refused only when the last policy of both kinds does.
func (s *fixture) createPolicies() error {
	if len(s.policies) == 0 {
		return nil
	}
	return errors.Join(createAll(s, s.policies), s.until("the admission policies apply", func() bool {
		err := s.create(&corev1.Pod{
			ObjectMeta: metav1.ObjectMeta{
				Namespace: s.name, Name: "probe", Labels: map[string]string{probeLabel: s.name + "-" + submittedNow},
			},
			Spec: corev1.PodSpec{Containers: []corev1.Container{{Name: "main", Image: "probe"}}},
		}, client.DryRunAll)
		return err != nil && strings.Contains(err.Error(), "ValidatingAdmissionPolicy")
	}))
}
