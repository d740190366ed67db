// Package rules says what a rule is and runs a list of them. The rules themselves are in a folder per system.
package rules

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/willrun/willrun/api/v1alpha1"
	"github.com/willrun/willrun/internal/diag"
)

// Rule is a named reason for a finding. Its checks are pure functions that never know their caller.
type Rule struct {
	// Name is what users write in policies and waivers.
	Name string
	// Doc says what is wrong and what would come of it, in a sentence or two.
	Doc string
	// Example is a few lines of YAML that the rule is about.
	Example string

	// Severity applies unless the policy says otherwise.
	Severity diag.Severity
	// Verdict is the least verdict that a finding gives its object. For an error it is Invalid unless set.
	Verdict diag.Verdict
	// RestsOn is what each finding takes as settled, besides the premises of its verdict.
	RestsOn diag.Premise
	// Supersedes names rules whose finding at the same field says no more than this rule's, and is then left out.
	Supersedes []string
	// SameField, if set, widens what Supersedes takes as the same field: it maps such paths to one text.
	SameField func(path string) string
	// BarsAdvice marks a note that, as any warning does, keeps a change which brings it from being advised.
	BarsAdvice bool
	// Profiles gives the severity while a profile is on. A rule with no Severity runs only then.
	Profiles map[v1alpha1.Profile]diag.Severity

	// Check runs once per object, and CheckPods once per pod set.
	// A rule with neither is reported by other code, through Pass.ReportAs.
	Check     func(*Pass)
	CheckPods func(*PodPass)
	// AlsoReports are other errors that the checks find on their way. They run as long as one of those is on.
	AlsoReports []*Rule
}

var severities = map[v1alpha1.Level]diag.Severity{
	v1alpha1.LevelError:   diag.Error,
	v1alpha1.LevelWarning: diag.Warning,
	v1alpha1.LevelNote:    diag.Note,
	v1alpha1.LevelOff:     diag.Off,
}

// SeverityUnder returns the rule's severity under a policy.
func (r *Rule) SeverityUnder(policy *v1alpha1.PolicySpec) diag.Severity {
	if level, ok := policy.Rules[r.Name]; ok {
		return severities[level]
	}
	severity := r.Severity
	for _, profile := range policy.Profiles {
		severity = max(severity, r.Profiles[profile])
	}
	return severity
}

// Classify sets a finding's rule, severity and verdict. An object has an error exactly when it is invalid or never.
func (r *Rule) Classify(finding *diag.Finding, policy *v1alpha1.PolicySpec) {
	finding.Rule, finding.Severity, finding.Verdict = r.Name, r.SeverityUnder(policy), r.Verdict
	finding.RestsOn |= r.RestsOn
	switch isError := finding.Severity == diag.Error; {
	case isError && !r.Verdict.Blocks():
		finding.Verdict = diag.Invalid
	case !isError && r.Verdict == diag.Never:
		// The policy does not trust the proof, and there is none that the workload runs either.
		finding.Verdict = diag.Unknown
	case !isError && r.Verdict == diag.Invalid:
		finding.Verdict = diag.Valid
	}
	raised := r.Severity != diag.Error || policy.Rules[r.Name] == v1alpha1.LevelError
	finding.RaisedByPolicy = finding.Severity == diag.Error && raised
}

// FieldOf returns the text by which Supersedes compares a path.
func (r *Rule) FieldOf(path string) string {
	if r.SameField == nil {
		return path
	}
	return r.SameField(path)
}

// Effect says what a finding of the rule does: "error, verdict never".
func (r *Rule) Effect() string {
	text, verdict := r.Severity.String(), r.Verdict
	if r.Severity == diag.Error {
		verdict = cmp.Or(verdict, diag.Invalid)
	}
	if verdict != diag.Valid {
		text += ", verdict " + verdict.String()
	}
	for _, profile := range slices.Sorted(maps.Keys(r.Profiles)) {
		if severity := r.Profiles[profile]; severity > r.Severity {
			text += fmt.Sprintf("; %s with the profile %s", severity, profile)
		}
	}
	return text
}

// For adapts a check of one type of object.
func For[T any](check func(*Pass, *T)) func(*Pass) {
	return func(p *Pass) {
		if object, ok := any(p.Object).(*T); ok {
			check(p, object)
		}
	}
}
