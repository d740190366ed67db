package rules

import (
	"path"
	"runtime"
	"strings"

	"github.com/willrun/willrun/internal/diag"
)

// InternalError is reported in place of the findings of a rule or stage that panics.
var InternalError = &Rule{
	Name: "internal-error", Severity: diag.Warning, Verdict: diag.Unknown,
	Doc: "A fault in willrun stopped one check of this object. Our own failure blocks nobody: " +
		"please report it with the manifest.",
	Example: "# no manifest should cause this",
}

// Run applies the rules that the policy leaves on. One that panics does not stop the others.
func (p *Pass) Run(list []*Rule) {
	if recorder := p.Cluster.Recorder(); recorder != nil {
		defer func(before diag.Premise) { recorder.CanWeaken = before }(recorder.CanWeaken)
	}
	for len(list) > 0 {
		list = p.runUntilPanic(list)
	}
}

// runUntilPanic returns the rules after one that panics. One deferred call for the list is cheaper than one for each.
func (p *Pass) runUntilPanic(list []*Rule) (rest []*Rule) {
	var before int
	defer func() {
		if cause := recover(); cause != nil {
			p.findings = p.findings[:before]
			p.ReportPanic("the rule "+p.rule.Name, cause)
		}
	}()
	pods, recorder := &PodPass{Pass: p}, p.Cluster.Recorder()
	for i, rule := range list {
		severity := rule.SeverityUnder(p.Policy)
		for i := 0; severity == diag.Off && i < len(rule.AlsoReports); i++ {
			severity = rule.AlsoReports[i].SeverityUnder(p.Policy)
		}
		if severity == diag.Off || p.SkipAdvice && rule.isAdvice(severity) && len(rule.AlsoReports) == 0 {
			continue
		}
		p.rule = rule
		before, rest = len(p.findings), list[i+1:]
		if recorder != nil {
			recorder.CanWeaken = rule.canWeaken(severity)
		}
		if rule.Check != nil {
			rule.Check(p)
		}
		if rule.CheckPods != nil && p.Workload != nil {
			pods.checkEachSet(rule)
		}
	}
	return nil
}

func (p *PodPass) checkEachSet(rule *Rule) {
	for _, set := range p.Workload.Sets {
		if !set.OwnedByOther {
			// Each rule must do its own reading, as what it could not read weakens only that rule.
			p.Set, p.eligible = set, eligibleNodes{}
			before := len(p.findings)
			rule.CheckPods(p)
			for _, finding := range p.findings[before:] {
				p.applyDoubt(finding)
			}
		}
	}
}

// isAdvice reports whether the rule's findings, at this severity, leave the verdict alone.
func (r *Rule) isAdvice(severity diag.Severity) bool {
	return severity != diag.Error && r.Verdict <= diag.Runs
}

// canWeaken returns what is in doubt when the rule reads a kind that is not known: it might have found an obstacle.
func (r *Rule) canWeaken(severity diag.Severity) diag.Premise {
	if !r.isAdvice(severity) {
		return diag.Starts
	}
	return 0
}

// ReportPanic adds an InternalError. Call it from the deferred function that recovered, so that it can name the line.
func (p *Pass) ReportPanic(in string, cause any) {
	finding := p.ReportAs(InternalError, nil, "%s stopped on a fault in willrun: %v", in, cause)
	callers := make([]uintptr, 32)
	// Skip Callers, this method and the deferred function.
	frames := runtime.CallersFrames(callers[:runtime.Callers(3, callers)])
	for frame, more := frames.Next(); more; frame, more = frames.Next() {
		if !strings.HasPrefix(frame.Function, "runtime.") {
			finding.Notef("in %s, at %s:%d", path.Base(frame.Function), path.Base(frame.File), frame.Line)
			return
		}
	}
}
