package admit

import (
	"slices"

	admissionv1 "k8s.io/api/admissionregistration/v1"

	"github.com/willrun/willrun/api/v1alpha1"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/engine/admit/celeval"
	"github.com/willrun/willrun/internal/kinds"
)

// isCalled mirrors ShouldCallHook, k8s.io/apiserver@v0.37.2 pkg/admission/plugin/webhook/generic.
func (w *webhook) isCalled(s *subject) match {
	if s.kind.Group == admissionv1.GroupName {
		return noMatch
	}
	matched := w.matches(s)
	if matched == noMatch || w.conditions == nil {
		return matched
	}
	holds := func(input *celeval.Input) celeval.Outcome {
		return w.conditions().On(input, celeval.Value{}).Matches().Outcome
	}
	switch holds(s.view()) {
	case celeval.True:
		return matched
	case celeval.False:
		if s.doubtAbout(func(input *celeval.Input) bool { return holds(input) == celeval.False }) == "" {
			return noMatch
		}
	default:
	}
	return mayMatch
}

// callMutatingWebhooks applies those that are known or that the policy describes. The others are assumptions.
func (r *request) callMutatingWebhooks(s *subject, chain *chain) {
	for _, hook := range chain.mutatingWebhooks {
		called := hook.isCalled(s)
		if called == noMatch {
			continue
		}
		known := hook.known
		if i := slices.IndexFunc(r.Policy.Kubernetes.Webhooks, func(w v1alpha1.MutatingWebhook) bool {
			return w.Name == hook.name
		}); i >= 0 {
			known = stated(&r.Policy.Kubernetes.Webhooks[i])
		}
		reason := "the mutating webhook " + hook.name + " may change it"
		// What a harmless webhook does to a kind that we have a type for, its adapter and rules restate.
		if known.changes == 0 && !s.kind.Is(kinds.Partial) {
			s.doubt(reason, known.fields...)
		} else {
			r.mayChange(s, reason, known.changes, known.fields)
		}
		if known.changes == diag.PodAsWritten {
			r.notCalled = append(r.notCalled, hook.name)
		}
		if known.inject != nil && s.set != nil && s.old == nil {
			r.inject(s, hook.name, known, called)
		}
	}
}

func (r *request) inject(s *subject, name string, known knownWebhook, called match) {
	pod := s.pod()
	if !known.inject(s, pod) {
		return
	}
	if called == fullMatch || known.nearlyAlways {
		s.accept(toJSONForm(pod), "the webhook "+name)
		return
	}
	// Whether it is called is not known. Only what a team has stated is sure to matter.
	r.notCalled = append(r.notCalled, name)
	if known.isStated {
		r.assume("whether the webhook "+name+" is called is not known", diag.Starts|diag.Tolerations|diag.NodeSelectors)
	}
}

func (r *request) noteWebhooks() {
	if len(r.notCalled) == 0 {
		return
	}
	unchecked := &diag.Unchecked{
		Because: "these webhooks may change or refuse objects, and were not called",
		Names:   slices.Compact(slices.Sorted(slices.Values(r.notCalled))),
	}
	finding := r.ReportAs(webhookNotCalled, nil, "%s", unchecked)
	finding.Help, finding.Unchecked = r.dryRunHelp(), unchecked
}
