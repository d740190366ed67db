package engine

import (
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/willrun/willrun/api/v1alpha1"
	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/kinds"
	"github.com/willrun/willrun/internal/policy"
	"github.com/willrun/willrun/internal/rules"
	"github.com/willrun/willrun/internal/workload"
)

// ownRules are the rules that belong to no system.
func ownRules() []*rules.Rule {
	return []*rules.Rule{unknownKind, notModelled, held, notChecked, unknownWaiver, internalError}
}

var (
	unknownKind = &rules.Rule{
		Name: "unknown-kind", Severity: diag.Note, Verdict: diag.Unknown,
		Doc: "willrun does not know this kind. With its CustomResourceDefinition among the files or in the cluster, " +
			"the object is checked against that.",
		Example: "apiVersion: example.com/v1\nkind: Widget",
	}
	notModelled = &rules.Rule{
		Name: "not-modelled", Severity: diag.Note, Verdict: diag.Unknown,
		Doc:     "Something that willrun does not model decides whether the workload starts. The note names it.",
		Example: "schedulingGates:\n- name: example.com/approval",
	}
	held = &rules.Rule{
		Name: "suspended", Severity: diag.Note, Verdict: diag.Waits,
		Doc:     "The object itself says that it must not start yet.",
		Example: "spec:\n  suspend: true",
	}
	notChecked = &rules.Rule{
		Name: "not-checked", Severity: diag.Note,
		Doc:     "Rules needed kinds of objects that the cluster file lacks, or that could not be listed. Those rules stayed silent.",
		Example: "# with --cluster on the output of: kubectl get nodes -o yaml",
	}
	unknownWaiver = &rules.Rule{
		Name: "unknown-waiver", Severity: diag.Warning,
		Doc:     "The annotation " + IgnoreAnnotation + " names a rule that does not exist, so it silences nothing.",
		Example: "annotations:\n  " + IgnoreAnnotation + ": fewer-pod-fit",
	}
	internalError = &rules.Rule{
		Name: "internal-error", Severity: diag.Warning, Verdict: diag.Unknown,
		Doc:     "A fault in willrun stopped the check of this object. Our own failure blocks nobody: please report it with the manifest.",
		Example: "# no manifest should cause this",
	}
)

func checkWaivers(p *rules.Pass) {
	for _, name := range Waivers(p.Object) {
		if Rule(name) == nil {
			p.ReportAs(unknownWaiver, workload.AnnotationPath(IgnoreAnnotation), "there is no rule %q to ignore", name).Suggest(name, RuleNames())
		}
	}
}

// checkPolicy validates a Policy among the checked objects, which takes the names of all rules.
func checkPolicy(p *rules.Pass) {
	if object, ok := p.Object.(*v1alpha1.Policy); ok {
		for _, mistake := range policy.Validate(&object.Spec, RuleNames()) {
			policy.Invalid.Classify(&mistake, p.Policy)
			p.Findings = append(p.Findings, &mistake)
		}
	}
}

// survive turns a panic in a rule into a finding, so that the other objects still get their answers.
func survive(p *rules.Pass) {
	if cause := recover(); cause != nil {
		p.ReportAs(internalError, nil, "the check stopped on a fault in willrun: %v", cause)
	}
}

// reportGaps says once what the rules could not look up.
func reportGaps(p *rules.Pass, missed *[]*kinds.Kind) {
	// These could apply to any pod, though no field of the pod names them.
	cluster.RequireKnown[corev1.LimitRange](p.Cluster, p.Namespace)
	cluster.RequireKnown[corev1.ResourceQuota](p.Cluster, p.Namespace)
	if len(*missed) == 0 {
		return
	}
	var names, refusals []string
	for _, kind := range *missed {
		names = append(names, kind.Resource)
		if refusal := p.Cluster.Coverage(kind).ListError; refusal != "" {
			refusals = append(refusals, refusal)
		}
	}
	slices.Sort(names)
	slices.Sort(refusals)
	finding := p.ReportAs(notChecked, nil, "not known, and so not checked: %s", strings.Join(names, ", "))
	finding.Notes = slices.Compact(refusals)
	if len(refusals) == 0 {
		finding.Helpf("willrun snapshot saves all that a check needs")
	}
}
