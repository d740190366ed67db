package admit

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/engine/admit/celeval"
	"github.com/willrun/willrun/internal/rules"
)

// validate runs the validating policies, and notes the validating webhooks.
func (r *request) validate(s *subject, chain *chain) {
	r.validateByPolicies(s, chain)
	for _, hook := range chain.validatingWebhooks {
		if hook.isCalled(s) != noMatch && (hook.name != wardenValidating || !r.Cluster.OnAutopilot()) {
			r.notCalled = append(r.notCalled, hook.name)
		}
	}
}

// takesPolicies is false where the API server applies none, or where the object did not decode whole.
func (s *subject) takesPolicies() bool {
	isPolicy := s.kind.Group == admissionv1.GroupName && strings.Contains(s.kind.Kind, "AdmissionPolicy")
	return !isPolicy && s.kind.Resource != "" &&
		!slices.ContainsFunc(s.request.DecodeFindings, func(f diag.Finding) bool { return f.Severity == diag.Error })
}

func (r *request) validateByPolicies(s *subject, chain *chain) {
	if len(chain.validatingPolicies) == 0 || !s.takesPolicies() {
		return
	}
	for _, b := range chain.validatingPolicies {
		matched := b.matches(s)
		if matched == noMatch {
			continue
		}
		params, err := b.params(r)
		switch {
		case b.uncertain != "":
			r.mayRefuse(s, b, b.uncertain)
		case errors.Is(err, errParamsNotKnown):
			if b.program().On(s.view(), notKnown).Matches().Outcome != celeval.False {
				r.mayRefuse(s, b, err.Error())
			}
		case err != nil && !b.ignoresFailure:
			// A binding that is misconfigured refuses whatever its actions are.
			r.refuse(s, policyDenies, nil, matchDoubt(matched), "%s refuses %s: %v", b.title, s.noun(), err)
		}
		for i := 0; b.uncertain == "" && i < len(params); i++ {
			r.validateWith(s, b, params[i], matched)
		}
	}
}

// matchDoubt says why a policy may not apply, or returns "".
func matchDoubt(matched match) string {
	if matched == mayMatch {
		return "whether the policy applies depends on the namespace's labels, a generated name or another API version"
	}
	return ""
}

// mayRefuse records a validating policy whose answer is not known.
func (r *request) mayRefuse(s *subject, b *binding, why string) {
	weakens := diag.Accepted
	if s.isTemplated() {
		weakens = diag.Starts
	}
	if b.denies {
		r.assume(fmt.Sprintf("%s may refuse %s: %s", b.title, s.noun(), why), weakens)
	}
}

func (b *binding) refuses(outcome celeval.Outcome) bool {
	return outcome == celeval.False || outcome == celeval.Failed && !b.ignoresFailure
}

// validateWith mirrors validator.Validate, k8s.io/apiserver@v0.37.2 pkg/admission/plugin/policy/validating, but for
// audit annotations.
func (r *request) validateWith(s *subject, b *binding, params celeval.Value, matched match) {
	evaluation := b.program().On(s.view(), params)
	conditions := evaluation.Matches()
	if conditions.Outcome == celeval.False || conditions.Outcome == celeval.Failed && b.ignoresFailure {
		return
	}
	if conditions.Outcome == celeval.Failed {
		r.reportPolicy(s, b, matched, (*celeval.Evaluation).Matches, params, -1)
		return
	}
	for i := range b.source.Validations {
		result := evaluation.Validate(i)
		switch {
		case result.Outcome == celeval.Unknown:
			r.mayRefuse(s, b, result.Reason)
		case !b.refuses(result.Outcome):
		case conditions.Outcome == celeval.Unknown:
			r.mayRefuse(s, b, conditions.Reason)
		default:
			r.reportPolicy(s, b, matched, func(e *celeval.Evaluation) celeval.Result {
				if again := e.Matches(); again.Outcome != celeval.True {
					return celeval.Result{Outcome: celeval.Unknown}
				}
				return e.Validate(i)
			}, params, i)
		}
	}
}

// reportPolicy reports an expression that does not pass: a validation, or with index -1 the match conditions.
func (r *request) reportPolicy(
	s *subject, b *binding, matched match, run func(*celeval.Evaluation) celeval.Result, params celeval.Value, index int,
) {
	on := func(input *celeval.Input) *celeval.Evaluation { return b.program().On(input, params) }
	result := run(on(s.view()))
	why := cmp.Or(matchDoubt(matched), s.doubtAbout(func(input *celeval.Input) bool {
		return b.refuses(run(on(input)).Outcome)
	}))
	var text string
	if result.Outcome == celeval.Failed {
		text = failureText(run(on(s.withoutSecrets())))
	} else {
		validation := b.source.Validations[index]
		text = cmp.Or(on(s.withoutSecrets()).Message(index), strings.TrimSpace(validation.Message),
			"failed expression: "+strings.Join(strings.Fields(validation.Expression), " "))
	}
	switch {
	case b.denies:
		r.refuse(s, policyDenies, result.Path(), why, "%s refuses %s: %s", b.title, s.noun(), text)
	case why == "":
		r.report(s, policyWarns, result.Path(), "%s warns about %s: %s", b.title, s.noun(), text)
	}
}

// failureText describes a runtime error, given the result on a view without secrets.
func failureText(result celeval.Result) string {
	if result.Outcome != celeval.Failed {
		return "an expression fails"
	}
	return "an expression fails (" + result.Reason + ")"
}

// report adds a finding about a field of the subject as it is now.
func (r *request) report(s *subject, rule *rules.Rule, at *field.Path, format string, args ...any) *diag.Finding {
	if s.set == nil {
		return r.ReportAs(rule, at, format, args...)
	}
	if s.set.OwnedByOther {
		return &diag.Finding{}
	}
	path := "spec"
	if at != nil {
		path = at.String()
	}
	if s.input != nil {
		path = Changes(diff(s.written, s.input.Object.Data)).locate(path)
	}
	return r.Pods(s.set).Add(rule, path, fmt.Sprintf(format, args...))
}

// refuse reports a refusal. With a reason for doubt, it is no proof.
func (r *request) refuse(s *subject, rule *rules.Rule, at *field.Path, why, format string, args ...any) {
	finding := r.report(s, rule, at, format, args...)
	if why != "" {
		finding.Resting(diag.AdmittedFields)
		r.assume(why, diag.AdmittedFields)
	}
}
