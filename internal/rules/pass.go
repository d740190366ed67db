package rules

import (
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/kinds"
	"github.com/willrun/willrun/internal/models"
	"github.com/willrun/willrun/internal/workload"
)

// Pass is one object on its way through the rules. A rule reads it, and changes nothing: it only reports.
type Pass struct {
	// Context has the object's namespace, the cluster and the policy. The last two are never nil.
	workload.Context
	// Kind is the kind as written. Object is in the version that rules read, and may be only partly decoded.
	Kind   *kinds.Kind
	Object kinds.Object
	// Old is the stored object, of the same type, when this is an update. Otherwise it is nil.
	Old kinds.Object
	// JSON is the object as it was sent, for what its type cannot hold. It is nil for an object that came typed.
	JSON []byte
	// DecodeFindings are what reading the object found.
	DecodeFindings []diag.Finding
	// Workload is nil when the object makes no pods.
	Workload *workload.Workload
	// Private is set when the answer must not name another namespace's workloads.
	Private bool
	// SkipAdvice leaves out the rules that cannot change the verdict.
	SkipAdvice bool
	// Nodes is nil when there is no cluster.
	Nodes Nodes
	// Models, unless nil, finds the models that neither the policy nor the built-in table has.
	Models models.Finder

	findings    []*diag.Finding
	assumptions []diag.Assumption
	rule        *Rule
}

// Nodes answers the questions about nodes that take the engine's later stages.
type Nodes interface {
	// Eligible returns the nodes that a set's pods could use once these are free, in classes that agree in the labels.
	Eligible(ctx workload.Context, set *workload.PodSet, labels ...string) []cluster.NodeClass
	// Possible returns a node of each machine that an autoscaler may add for a set's pods.
	Possible(ctx workload.Context, set *workload.PodSet) []*cluster.Node
	// Growth returns what autoscalers can add.
	Growth(ctx workload.Context) cluster.Growth
}

// Growth returns what autoscalers can add to the cluster.
func (p *Pass) Growth() cluster.Growth {
	if p.Nodes == nil {
		return cluster.Growth{}
	}
	return p.Nodes.Growth(p.Context)
}

// Report adds a finding of the running rule. A nil path means the whole object.
func (p *Pass) Report(at *field.Path, format string, args ...any) *diag.Finding {
	return p.ReportAs(p.rule, at, format, args...)
}

// ReportAt is Report for a path in the object that is text already, as PodSet.Locate returns it.
func (p *Pass) ReportAt(path, format string, args ...any) *diag.Finding {
	return p.Add(p.rule, path, fmt.Sprintf(format, args...))
}

// ReportAs adds a finding of any rule.
func (p *Pass) ReportAs(rule *Rule, at *field.Path, format string, args ...any) *diag.Finding {
	return p.Add(rule, pathText(at), fmt.Sprintf(format, args...))
}

// Add is ReportAs for a path and a message that are text already, as in a field.Error.
func (p *Pass) Add(rule *Rule, path, message string) *diag.Finding {
	finding := &diag.Finding{Path: path, Message: message}
	rule.Classify(finding, p.Policy)
	p.findings = append(p.findings, finding)
	return finding
}

// Assume records what could not be seen or evaluated.
func (p *Pass) Assume(assumptions ...diag.Assumption) {
	for _, assumption := range assumptions {
		if !slices.Contains(p.assumptions, assumption) {
			p.assumptions = append(p.assumptions, assumption)
		}
	}
}

// Trial runs a check, and returns its findings in place of adding them. Keep adds those that are wanted.
func (p *Pass) Trial(check func()) []*diag.Finding {
	before := len(p.findings)
	check()
	found := slices.Clone(p.findings[before:])
	p.findings = p.findings[:before]
	return found
}

// Keep adds findings that are classified already.
func (p *Pass) Keep(findings ...*diag.Finding) { p.findings = append(p.findings, findings...) }

// Findings returns a copy of each finding so far.
func (p *Pass) Findings() []diag.Finding {
	if len(p.findings) == 0 {
		return nil
	}
	findings := make([]diag.Finding, len(p.findings))
	for i, finding := range p.findings {
		findings[i] = *finding
	}
	return findings
}

// Implies reports whether some finding so far has a verdict.
func (p *Pass) Implies(verdict diag.Verdict) bool {
	return slices.ContainsFunc(p.findings, func(finding *diag.Finding) bool { return finding.Verdict == verdict })
}

// Fork returns a copy whose later findings and assumptions are its own.
func (p *Pass) Fork() Pass {
	fork := *p
	fork.findings, fork.assumptions = slices.Clip(p.findings), slices.Clip(p.assumptions)
	return fork
}

// Unrecorded returns a copy for asking about the cluster without putting the verdict in doubt. Report nothing on it.
func (p *Pass) Unrecorded() *Pass {
	unrecorded := *p
	unrecorded.Cluster = p.Cluster.Unrecorded()
	return &unrecorded
}

// Clear forgets the findings and assumptions so far.
func (p *Pass) Clear() { p.findings, p.assumptions = nil, nil }

// Assumptions returns those so far. The result is shared: do not change it.
func (p *Pass) Assumptions() []diag.Assumption { return slices.Clip(p.assumptions) }

// Pods returns the pass for one pod set.
func (p *Pass) Pods(set *workload.PodSet) *PodPass { return &PodPass{Pass: p, Set: set} }

// PodPass is a Pass for one pod set. Its paths are those within a Pod ("spec.nodeSelector"),
// and findings land where the author wrote that part.
type PodPass struct {
	*Pass
	Set *workload.PodSet
	// eligible is the last answer of EligibleNodes, which a rule may ask for each container.
	eligible eligibleNodes
}

type eligibleNodes struct {
	set     *workload.PodSet
	labels  []string
	classes []cluster.NodeClass
}

// EligibleNodes returns the nodes that the pods could use once these are free, in classes that agree in the labels.
func (p *PodPass) EligibleNodes(labels ...string) []cluster.NodeClass {
	if p.Nodes == nil {
		return nil
	}
	if p.eligible.set != p.Set || !slices.Equal(p.eligible.labels, labels) {
		p.eligible = eligibleNodes{p.Set, labels, p.Nodes.Eligible(p.Context, p.Set, labels...)}
	}
	return p.eligible.classes
}

// Report adds a finding of the running rule.
func (p *PodPass) Report(inPod *field.Path, format string, args ...any) *diag.Finding {
	return p.ReportAs(p.rule, inPod, format, args...)
}

// ReportAs adds a finding of any rule.
func (p *PodPass) ReportAs(rule *Rule, inPod *field.Path, format string, args ...any) *diag.Finding {
	return p.Add(rule, pathText(inPod), fmt.Sprintf(format, args...))
}

// Add is ReportAs for a path and a message that are text already, as in a field.Error.
func (p *PodPass) Add(rule *Rule, inPod, message string) *diag.Finding {
	finding := p.Pass.Add(rule, p.Set.Locate(inPod), message)
	if why := p.Set.Why(inPod); why != "" {
		finding.Notes = append(finding.Notes, why)
	}
	p.applyDoubt(finding)
	return finding
}

// applyDoubt makes a warning of an error about pods that may never be made as they are here.
func (p *PodPass) applyDoubt(finding *diag.Finding) {
	if p.Set.Doubt != "" && finding.Severity == diag.Error {
		finding.Severity, finding.Verdict, finding.RaisedByPolicy = diag.Warning, diag.Valid, false
		if p.Set.Needed > 0 {
			finding.Verdict = diag.Unknown
		}
		finding.Notef(diag.NotCertain+"%s", p.Set.Doubt)
	}
}

func pathText(path *field.Path) string {
	if path == nil {
		return ""
	}
	return path.String()
}
