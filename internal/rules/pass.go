package rules

import (
	"fmt"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/kinds"
	"github.com/willrun/willrun/internal/workload"
)

// Pass is one object on its way through the rules. Rules read it, and change nothing but its findings.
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
	// Workload is nil when the object makes no pods.
	Workload *workload.Workload
	// Private is set when the answer must not name another namespace's workloads.
	Private bool

	Findings []*diag.Finding
	rule     *Rule
}

// Run applies the rules that the policy leaves on.
func (p *Pass) Run(list []*Rule) {
	pods := &PodPass{Pass: p}
	for _, rule := range list {
		if rule.Severity == diag.Off && rule.SeverityUnder(p.Policy) == diag.Off {
			continue
		}
		p.rule = rule
		if rule.Check != nil {
			rule.Check(p)
		}
		if rule.CheckPods != nil && p.Workload != nil {
			for _, set := range p.Workload.Sets {
				if pods.Set = set; !set.OwnedByOther {
					rule.CheckPods(pods)
				}
			}
		}
	}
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
	p.Findings = append(p.Findings, finding)
	return finding
}

// Verdict returns what the findings so far amount to.
func (p *Pass) Verdict() diag.Verdict {
	verdict := diag.Valid
	for _, finding := range p.Findings {
		verdict = max(verdict, finding.Verdict)
	}
	return verdict
}

// Pods returns the pass for one pod set.
func (p *Pass) Pods(set *workload.PodSet) *PodPass { return &PodPass{Pass: p, Set: set} }

// PodPass is a Pass for one pod set. Its paths are those within a Pod ("spec.nodeSelector"),
// and findings land where the author wrote that part.
type PodPass struct {
	*Pass
	Set *workload.PodSet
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
	return finding
}

func pathText(path *field.Path) string {
	if path == nil {
		return ""
	}
	return path.String()
}
