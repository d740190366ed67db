package engine

import (
	"slices"

	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/rules"
)

// visibleFindings returns each finding once, but for those that are off, waived, superseded or misleading.
func (c *check) visibleFindings(findings []diag.Finding, verdict diag.Verdict) []diag.Finding {
	if len(findings) == 0 {
		return nil
	}
	var waived []string
	if c.pass.Object != nil {
		waived = Waivers(c.pass.Object)
	}
	type identity struct{ rule, path, message string }
	seen := make(map[identity]bool, len(findings))
	return withoutSuperseded(slices.DeleteFunc(findings, func(finding diag.Finding) bool {
		id := identity{finding.Rule, finding.Path, finding.Message}
		repeated := seen[id]
		seen[id] = true
		return repeated || finding.Severity == diag.Off || contradicts(&finding, verdict) ||
			finding.Severity < diag.Error && slices.Contains(waived, finding.Rule)
	}))
}

// contradicts reports whether a note would mislead: "it fits" beside any other verdict, "it waits" beside an error.
func contradicts(finding *diag.Finding, verdict diag.Verdict) bool {
	return finding.Severity == diag.Note && finding.Verdict != diag.Valid && finding.Verdict < verdict &&
		(verdict.Blocks() || finding.Verdict == diag.Runs)
}

// withoutSuperseded leaves one finding for a mistake that several rules report.
func withoutSuperseded(findings []diag.Finding) []diag.Finding {
	type place struct {
		by    *rules.Rule
		field string
	}
	var superseding []*rules.Rule
	var severityAt map[place]diag.Severity
	for _, finding := range findings {
		rule := Rule(finding.Rule)
		if len(rule.Supersedes) == 0 {
			continue
		}
		if !slices.Contains(superseding, rule) {
			superseding = append(superseding, rule)
		}
		if severityAt == nil {
			severityAt = map[place]diag.Severity{}
		}
		severityAt[place{rule, rule.FieldOf(finding.Path)}] = finding.Severity
	}
	return slices.DeleteFunc(findings, func(finding diag.Finding) bool {
		return slices.ContainsFunc(superseding, func(rule *rules.Rule) bool {
			return slices.Contains(rule.Supersedes, finding.Rule) &&
				severityAt[place{rule, rule.FieldOf(finding.Path)}] >= finding.Severity
		})
	})
}
