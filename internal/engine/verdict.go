package engine

import (
	"cmp"
	"slices"

	"github.com/willrun/willrun/api/v1alpha1"
	"github.com/willrun/willrun/internal/diag"
)

func isError(finding diag.Finding) bool { return finding.Severity == diag.Error }

// decide turns the findings and assumptions into a verdict, and into the findings that the author sees.
// The verdict is the greatest of the findings' that hold. One holds unless an assumption weakens what it rests on.
func (c *check) decide(assumptions []diag.Assumption) (diag.Verdict, []diag.Finding) {
	policy := c.pass.Policy
	findings := c.withoutEchoes(c.pass.Findings())
	// claimed are the premises of the answer, if it is no proof that the object fails.
	proved, claimed := diag.Valid, diag.Valid.Premises()
	for i := range findings {
		finding := &findings[i]
		doubt := doubtAbout(finding, assumptions)
		switch {
		case doubt == nil:
		case finding.Verdict.Blocks():
			weaken(finding, doubt, policy)
		default:
			claimed |= finding.RestsOn
		}
		finding.HoldsWithout = nil
		proved = max(proved, finding.Verdict)
	}
	if c.predicted && slices.ContainsFunc(findings, func(f diag.Finding) bool { return f.Verdict == diag.Waits }) {
		claimed |= diag.StartsLater
	} else if c.predicted {
		claimed |= diag.StartsNow
	}
	verdict := proved
	for _, assumption := range assumptions {
		if !proved.Blocks() && assumption.Weakens.Overlaps(claimed) {
			note := diag.Finding{Path: assumption.Path, Message: assumption.Reason, Settle: assumption.Help}
			Rule(cmp.Or(assumption.NoteRule, notModelled.Name)).Classify(&note, policy)
			findings = append(findings, note)
			verdict = max(verdict, note.Verdict)
		}
	}
	if c.predicted {
		findings = c.appendNotChecked(findings, claimed)
	}
	if verdict == diag.Unknown {
		findings = appendRuleTurnedOff(findings, policy)
	}
	findings = c.visibleFindings(findings, verdict)
	if verdict == diag.Unknown && c.request.Operation == Apply {
		c.offerToTry(findings, diag.Weakened(assumptions))
	}
	return verdict, findings
}

// appendRuleTurnedOff gives a reason to an unknown that only a rule which is off would have explained.
func appendRuleTurnedOff(findings []diag.Finding, policy *v1alpha1.PolicySpec) []diag.Finding {
	explains := func(f diag.Finding) bool { return f.Verdict == diag.Unknown && f.Severity != diag.Off }
	isLostProof := func(f diag.Finding) bool { return f.Severity == diag.Off && Rule(f.Rule).Verdict == diag.Never }
	at := slices.IndexFunc(findings, isLostProof)
	if at < 0 || slices.ContainsFunc(findings, explains) {
		return findings
	}
	note := diag.Finding{
		Path:    findings[at].Path,
		Message: "the rule " + findings[at].Rule + " is off, and nothing shows that the workload runs",
	}
	ruleTurnedOff.Classify(&note, policy)
	return append(findings, note)
}

// doubtAbout returns the first assumption that keeps a finding from being a proof, or nil.
func doubtAbout(finding *diag.Finding, assumptions []diag.Assumption) *diag.Assumption {
	premises := finding.RestsOn
	if finding.Verdict.Blocks() {
		premises = finding.Premises()
	}
	weakened := diag.Weakened(assumptions) & premises
	if weakened == 0 || finding.Verdict == diag.Valid || finding.HoldsWithout != nil && finding.HoldsWithout(weakened) {
		return nil
	}
	// Of several, one that is enough by itself says most.
	for i := range assumptions {
		own := assumptions[i].Weakens & premises
		if own == weakened || own != 0 && (finding.HoldsWithout == nil || !finding.HoldsWithout(own)) {
			return &assumptions[i]
		}
	}
	overlaps := func(a diag.Assumption) bool { return a.Weakens.Overlaps(premises) }
	return &assumptions[slices.IndexFunc(assumptions, overlaps)]
}

// weaken makes a warning of an invalid or never that is no proof. Its explanation is still what the author needs.
func weaken(finding *diag.Finding, doubt *diag.Assumption, policy *v1alpha1.PolicySpec) {
	if doubt.WarningRule != "" {
		Rule(doubt.WarningRule).Classify(finding, policy)
	} else {
		finding.Severity, finding.Verdict, finding.RaisedByPolicy = diag.Warning, diag.Unknown, false
	}
	// A repair is only right where the mistake is certain.
	finding.Fix = nil
	finding.Notes, finding.Settle = append(slices.Clip(finding.Notes), diag.NotCertain+doubt.Reason), doubt.Help
}

// offerToTry says how to find out, where no stage knows of a fact that would settle an unknown.
func (c *check) offerToTry(findings []diag.Finding, weakened diag.Premise) {
	first := slices.IndexFunc(findings, func(f diag.Finding) bool { return f.Verdict == diag.Unknown })
	saysHow := func(f diag.Finding) bool {
		return f.Verdict == diag.Unknown && (f.Settle != "" || f.Severity == diag.Note && f.Help != "")
	}
	switch {
	case first < 0 || slices.ContainsFunc(findings, saysHow):
	case c.predicted || weakened.Overlaps(diag.Prediction):
		findings[first].Settle = "to find out, submit it: if a pod stays pending, willrun why explains it"
	default:
		findings[first].Settle = "to find out, run kubectl apply --dry-run=server"
	}
}

// provedInvalid reports whether the findings so far already prove that the object is refused.
func (c *check) provedInvalid() bool {
	findings := c.withoutEchoes(c.pass.Findings())
	return slices.ContainsFunc(findings, func(finding diag.Finding) bool {
		return finding.Verdict == diag.Invalid && doubtAbout(&finding, c.assumptions()) == nil
	})
}

// withoutEchoes removes what rules say of fields that could not be decoded, and that they therefore saw as missing.
func (c *check) withoutEchoes(findings []diag.Finding) []diag.Finding {
	decoding := c.pass.DecodeFindings
	if !slices.ContainsFunc(decoding, isError) {
		return findings
	}
	rest := slices.DeleteFunc(findings[len(decoding):], func(finding diag.Finding) bool {
		return slices.ContainsFunc(decoding, func(undecoded diag.Finding) bool {
			return isError(undecoded) && undecoded.Path != "" && diag.Below(finding.Path, undecoded.Path)
		})
	})
	return findings[:len(decoding)+len(rest)]
}
