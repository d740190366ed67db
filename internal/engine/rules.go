package engine

import (
	"strings"
	"sync"

	"github.com/willrun/willrun/api/v1alpha1"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/engine/plugins"
	"github.com/willrun/willrun/internal/kinds"
	"github.com/willrun/willrun/internal/policy"
	"github.com/willrun/willrun/internal/rules"
	"github.com/willrun/willrun/internal/workload"
)

// Groups is the one list of rules.
func Groups() []plugins.RuleGroup {
	return append(plugins.RuleGroups(), plugins.RuleGroup{Title: "What willrun cannot tell", Rules: ownRules()})
}

// ownRules are the rules that belong to no system.
func ownRules() []*rules.Rule {
	return []*rules.Rule{
		unknownKind, undeclaredKind, notAsDeclared,
		notModelled, kindNotKnown, suspended, preemptedByLater, replicasPreempted, alreadyFinished, notChecked,
		ruleTurnedOff, unknownWaiver, rules.InternalError,
	}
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
	kindNotKnown = &rules.Rule{
		Name: "kind-not-known", Severity: diag.Note, Verdict: diag.Unknown,
		Doc:     "The answer depends on a kind of object that the cluster file lacks, or that could not be listed.",
		Example: "runtimeClassName: gvisor  # with --cluster on the output of: kubectl get nodes,pods -A -o yaml",
	}
	suspended = &rules.Rule{
		Name: "suspended", Severity: diag.Note, Verdict: diag.Waits,
		Doc:     "The object itself says that it must not start yet.",
		Example: "spec:\n  suspend: true",
	}
	preemptedByLater = &rules.Rule{
		Name: "preempted-by-later-workload", Severity: diag.Note, Verdict: diag.Waits,
		Doc:     "The workload starts, or runs already, and then another of the same run preempts it.",
		Example: "priorityClassName: low  # and the next job, of a higher priority, needs the same GPUs",
	}
	replicasPreempted = &rules.Rule{
		Name: "replicas-preempted", Severity: diag.Warning,
		Doc:     "A queue admits a server's replicas one by one, and a later workload of the same run preempts some.",
		Example: "replicas: 2  # there is quota for 2, and the next job has a higher priority",
	}
	alreadyFinished = &rules.Rule{
		Name: "already-finished", Severity: diag.Warning,
		Doc:     "The cluster has this job, and it has ended. Applying it again starts nothing, and creating it fails.",
		Example: "kind: Job\nmetadata: {name: train}  # which is Complete",
	}
	notChecked = &rules.Rule{
		Name: "not-checked", Severity: diag.Note,
		Doc: "Rules needed kinds of objects that the cluster file lacks, or that could not be listed. " +
			"Those rules stayed silent.",
		Example: "# with --cluster on the output of: kubectl get nodes -o yaml",
	}
	ruleTurnedOff = &rules.Rule{
		Name: "rule-turned-off", Severity: diag.Note, Verdict: diag.Unknown,
		Doc:     "A rule that would prove that the workload never starts is off, and nothing shows that it runs.",
		Example: "# with --ignore no-node-large-enough, and a pod that is too large for every node",
	}
	unknownWaiver = &rules.Rule{
		Name: "unknown-waiver", Severity: diag.Warning,
		Doc:     "The annotation " + IgnoreAnnotation + " names a rule that does not exist, so it silences nothing.",
		Example: "annotations:\n  " + IgnoreAnnotation + ": fewer-pod-fit",
	}
)

// ruleIndex is the list of rules, made ready for use.
type ruleIndex struct {
	byName map[string]*rules.Rule
	// Each list has the rules with a check. submitted is for a new text, and includes stored.
	submitted, stored, prediction []*rules.Rule
	// ofPods are those of submitted that look at pods alone.
	ofPods []*rules.Rule
}

var indexedRules = sync.OnceValue(func() *ruleIndex {
	index := &ruleIndex{byName: map[string]*rules.Rule{}}
	for _, group := range Groups() {
		for _, rule := range group.Rules {
			index.byName[rule.Name] = rule
			switch {
			case rule.Check == nil && rule.CheckPods == nil:
			case group.Stage == plugins.Prediction:
				index.prediction = append(index.prediction, rule)
			case group.Stage == plugins.Admission:
				index.stored = append(index.stored, rule)
				fallthrough
			default:
				index.submitted = append(index.submitted, rule)
				if rule.Check == nil {
					index.ofPods = append(index.ofPods, rule)
				}
			}
		}
	}
	return index
})

// Rule returns the rule of that name, or nil.
func Rule(name string) *rules.Rule { return indexedRules().byName[name] }

// RuleNames returns the names of all rules.
func RuleNames() (names []string) {
	for _, group := range Groups() {
		for _, rule := range group.Rules {
			names = append(names, rule.Name)
		}
	}
	return names
}

// IgnoreAnnotation lists rules whose warnings and notes are silenced on an object.
const IgnoreAnnotation = "willrun.dev/ignore"

// Waivers returns the names in an object's IgnoreAnnotation.
func Waivers(object kinds.Object) []string {
	return strings.FieldsFunc(object.GetAnnotations()[IgnoreAnnotation], func(r rune) bool { return r == ',' || r <= ' ' })
}

// checkRuleNames checks the two places in which users write the names of rules: waivers, and a Policy.
func checkRuleNames(p *rules.Pass) {
	for _, name := range Waivers(p.Object) {
		if Rule(name) == nil {
			p.ReportAs(unknownWaiver, workload.AnnotationPath(IgnoreAnnotation), "there is no rule %q to ignore", name).
				Suggest(name, RuleNames())
		}
	}
	if object, ok := p.Object.(*v1alpha1.Policy); ok {
		for _, mistake := range policy.Validate(&object.Spec, RuleNames()) {
			policy.Invalid.Classify(&mistake, p.Policy)
			p.Keep(&mistake)
		}
	}
}
