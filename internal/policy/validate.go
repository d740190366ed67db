package policy

import (
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/willrun/willrun/api/v1alpha1"
	"github.com/willrun/willrun/internal/apis/nvidia"
	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/rules"
)

// Invalid is the rule under which Validate reports.
var Invalid = rules.Rule{
	Name: "invalid-policy", Severity: diag.Error,
	Doc: "A Policy names a rule, level or profile that does not exist, or has a setting that makes no sense. " +
		"The command stops on it, and the manager keeps its last good spec.",
	Example: "spec:\n  rules:\n    fewer-pod-fit: error",
}

var specPath = field.NewPath("spec")

// Validate returns the mistakes in a spec that its types do not rule out. Their paths start at the Policy.
func Validate(spec *v1alpha1.PolicySpec, ruleNames []string) []diag.Finding {
	rule := Invalid
	rule.Check = func(p *rules.Pass) {
		checkRules(p, spec, ruleNames)
		checkExclude(p, &spec.Exclude)
		checkKinds(p, spec)
		checkPools(p, spec.Pools)
		checkModels(p, spec.Models)
		checkWebhooks(p, spec.Kubernetes.Webhooks)
		checkArmada(p, spec)
		checkKueue(p, &spec.Kueue)
		checkManager(p, spec)
		if namespace := spec.Dynamo.Namespace.Restricted; namespace != "" {
			checkNamespace(p, specPath.Child("dynamo", "namespace", "restricted"), namespace)
		}
	}
	var p rules.Pass
	p.Cluster, p.Policy = cluster.None(), &v1alpha1.PolicySpec{}
	p.Run([]*rules.Rule{&rule})
	return p.Findings()
}

func checkRules(p *rules.Pass, spec *v1alpha1.PolicySpec, ruleNames []string) {
	for i, profile := range spec.Profiles {
		rules.OneOf(p, specPath.Child("profiles").Index(i), profile, v1alpha1.ProfileCore, v1alpha1.ProfileBatch)
	}
	for _, name := range slices.Sorted(maps.Keys(spec.Rules)) {
		at := specPath.Child("rules").Key(name)
		if !slices.Contains(ruleNames, name) {
			p.Report(at, "there is no rule %q", name).Helpf("willrun rules lists them").Suggest(name, ruleNames)
		}
		rules.OneOf(p, at, spec.Rules[name],
			v1alpha1.LevelError, v1alpha1.LevelWarning, v1alpha1.LevelNote, v1alpha1.LevelOff)
	}
}

func checkExclude(p *rules.Pass, exclude *v1alpha1.Exclude) {
	for i, pattern := range exclude.Paths {
		if !isPattern(pattern) {
			p.Report(specPath.Child("exclude", "paths").Index(i), "%q is not a valid pattern for paths", pattern).
				Helpf("a pattern may have *, **, ?, [a-z] and {a,b}, and cannot begin with !")
		}
	}
	for i, name := range exclude.Namespaces {
		checkNamespace(p, specPath.Child("exclude", "namespaces").Index(i), name)
	}
}

func checkPools(p *rules.Pass, pools []v1alpha1.Pool) {
	seen := map[string]bool{}
	for i, pool := range pools {
		at := specPath.Child("pools").Index(i)
		if pool.Name == "" {
			p.Report(at.Child("name"), "the pool has no name")
		} else if seen[pool.Name] {
			p.Report(at.Child("name"), "an earlier pool is named %q too", pool.Name)
		}
		seen[pool.Name] = true
		// A pool that is cut short by mistake would make a false never.
		if pool.Maximum < 1 {
			p.Report(at.Child("maximum"), "pool %q needs a maximum of 1 or more", pool.Name).
				Helpf("give the most nodes that it can have, or remove the pool")
		}
		for _, name := range []corev1.ResourceName{corev1.ResourceCPU, corev1.ResourceMemory} {
			if _, ok := pool.Allocatable[name]; !ok {
				p.Report(at.Child("allocatable").Key(string(name)), "pool %q does not say how much %s a node has", pool.Name, name)
			}
		}
		checkAmounts(p, at.Child("allocatable"), pool.Allocatable)
		p.CheckLabels(at.Child("labels"), pool.Labels)
		p.CheckTaints(at.Child("taints"), pool.Taints)
	}
}

var plainResources = []string{"cpu", "memory", "ephemeral-storage", "pods", nvidia.GPU}

func checkAmounts(p *rules.Pass, at *field.Path, amounts corev1.ResourceList) {
	for _, name := range slices.Sorted(maps.Keys(amounts)) {
		checkResourceName(p, at.Key(string(name)), name)
		if amount := amounts[name]; amount.Sign() < 0 {
			p.Report(at.Key(string(name)), "%s is %s, and must not be negative", name, &amount)
		}
	}
}

func checkResourceName(p *rules.Pass, at *field.Path, name corev1.ResourceName) {
	text := string(name)
	if slices.Contains(plainResources, text) || strings.HasPrefix(text, corev1.ResourceHugePagesPrefix) ||
		strings.Contains(text, "/") && len(validation.IsQualifiedName(text)) == 0 {
		return
	}
	p.Report(at, "%q is not the name of a resource", name).
		Helpf("a device's name has a domain, as in nvidia.com/gpu").Suggest(text, plainResources)
}

func checkNamespace(p *rules.Pass, at *field.Path, name string) {
	if len(validation.IsDNS1123Label(name)) > 0 {
		p.Report(at, "%q is not the name of a namespace", name).Helpf("give whole names, without patterns")
	}
}

func checkSelector(p *rules.Pass, at *field.Path, selector *metav1.LabelSelector) {
	if _, err := metav1.LabelSelectorAsSelector(selector); err != nil {
		p.Report(at, "the selector does not parse: %v", err)
	}
}
