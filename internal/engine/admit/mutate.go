package admit

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"

	corev1 "k8s.io/api/core/v1"
	nodev1 "k8s.io/api/node/v1"
	schedulingv1 "k8s.io/api/scheduling/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/utils/ptr"

	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/engine/admit/celeval"
	"github.com/willrun/willrun/internal/engine/admit/defaults"
	"github.com/willrun/willrun/internal/manifest"
	"github.com/willrun/willrun/internal/rules"
	"github.com/willrun/willrun/internal/workload"
)

// invocation is a mutating policy with one of its parameters.
type invocation struct {
	*binding
	params celeval.Value
}

// mutateByPolicies mirrors dispatcher.dispatchInvocations, k8s.io/apiserver@v0.37.2
// pkg/admission/plugin/policy/mutating. The second time, only the policies that ask for it run.
func (r *request) mutateByPolicies(s *subject, chain *chain, again bool) {
	if len(chain.mutatingPolicies) == 0 || !s.takesPolicies() {
		return
	}
	invocations := s.invoked
	if !again {
		invocations = r.invocations(s, chain)
	}
	if len(invocations) == 0 {
		return
	}
	s.view()
	s.invoked = nil
	before := *s
	for _, in := range invocations {
		r.invoke(s, in)
	}
	if !again && len(invocations) > 1 && len(s.actors) > 0 {
		r.doubtOrder(s, &before, invocations)
	}
}

// invocations are chosen before any of them runs.
func (r *request) invocations(s *subject, chain *chain) (invocations []invocation) {
	for _, b := range chain.mutatingPolicies {
		matched := b.matches(s)
		if matched == noMatch {
			continue
		}
		params, err := b.params(r)
		switch {
		case b.uncertain != "":
			r.mayChange(s, "the "+b.title+" may change it: "+b.uncertain, diag.PodAsWritten, allFields)
		case matched == mayMatch || errors.Is(err, errParamsNotKnown):
			if b.program().On(s.view(), notKnown).Matches().Outcome != celeval.False {
				r.policyMayChange(s, b, cmp.Or(matchDoubt(matched), errParamsNotKnown.Error()), allFields)
			}
		case err != nil && !b.ignoresFailure:
			r.refuse(s, mutationRefused, nil, "", "%s refuses %s: %v", b.title, s.noun(), err)
		default:
			for _, value := range params {
				invocations = append(invocations, invocation{b, value})
			}
		}
	}
	return invocations
}

// policyMayChange records a policy whose effect is not known. Unlike most webhooks, it was written for this
// cluster's workloads, so it is taken to matter.
func (r *request) policyMayChange(s *subject, b *binding, why string, fields []string) {
	r.mayChange(s, fmt.Sprintf("the %s may change %s: %s", b.title, s.noun(), why),
		diag.PodAsWritten|diag.CPUAndMemory|diag.Starts, fields)
}

// mayChange records a mutator that is not evaluated.
func (r *request) mayChange(s *subject, reason string, weakens diag.Premise, fields []string) {
	if s.set == nil {
		weakens |= diag.ObjectAsWritten
	}
	if weakens != 0 {
		r.assume(reason, weakens)
	}
	s.doubt(reason, fields...)
}

func (r *request) invoke(s *subject, in invocation) {
	if r.step(s, in, (*celeval.Evaluation).Matches) != celeval.True {
		return
	}
	if in.reinvoked {
		s.invoked = append(s.invoked, in)
	}
	var goType reflect.Type
	if s.isBuiltinWorkload() {
		goType = s.kind.Type
	}
	for i := range in.source.Mutations {
		var patched map[string]any
		outcome := r.step(s, in, func(e *celeval.Evaluation) (result celeval.Result) {
			patched, result = e.Mutate(i, goType)
			return result
		})
		if outcome == celeval.Unknown {
			return
		} else if outcome != celeval.True {
			continue
		}
		s.reinvoke = true
		if problem := s.accept(patched, in.title); problem != "" {
			r.refuse(s, mutationRefused, nil, "", "%s gives %s a wrong field: %s", in.title, s.noun(), problem)
			return
		}
	}
}

// step runs the match conditions or one mutation, and reports what keeps it from an answer.
func (r *request) step(s *subject, in invocation, run func(*celeval.Evaluation) celeval.Result) celeval.Outcome {
	on := func(input *celeval.Input) celeval.Result { return run(in.program().On(input, in.params)) }
	result := on(s.view())
	if result.Outcome == celeval.Failed {
		if why := s.doubtAbout(func(input *celeval.Input) bool { return on(input).Outcome == celeval.Failed }); why != "" {
			result = celeval.Result{Outcome: celeval.Unknown, Reason: why, Patched: result.Patched}
		}
	}
	if result.Outcome == celeval.Unknown {
		fields := allFields
		if s.set != nil && result.Patched != nil && len(in.source.Mutations) == 1 {
			fields = result.Patched
		}
		r.policyMayChange(s, in.binding, result.Reason, fields)
	} else if result.Outcome == celeval.Failed && !in.ignoresFailure {
		text := failureText(on(s.withoutSecrets()))
		r.refuse(s, mutationRefused, result.Path(), "", "%s refuses %s: %s", in.title, s.noun(), text)
	}
	return result.Outcome
}

// accept takes a mutator's output as the API server does: decoded strictly, and with its defaults.
// It returns the path of a field that does not decode.
func (s *subject) accept(data map[string]any, actor string) (problem string) {
	if s.isBuiltinWorkload() {
		object := decode(data)
		for _, finding := range object.Findings {
			if finding.Rule != manifest.RuleTemplateLeftover {
				return cmp.Or(finding.Path, "kind")
			}
		}
		if object.Type != s.kind {
			return "kind"
		}
		defaults.Apply(object.Value.(runtime.Object))
		data = toJSONForm(object.Value)
	}
	if !reflect.DeepEqual(data, s.view().Object.Data) {
		s.update(data)
		s.reinvoke = true
		if actor != "" && !slices.Contains(s.actors, actor) {
			s.actors = append(slices.Clip(s.actors), actor)
		}
	}
	return ""
}

func decode(data map[string]any) *manifest.Object {
	text, _ := json.Marshal(data) // It came from JSON.
	return manifest.DecodeJSON(text)
}

// pod returns a copy of a pod subject as it is now.
func (s *subject) pod() *corev1.Pod { return decode(s.view().Object.Data).Value.(*corev1.Pod) }

// doubtOrder tries the policies the other way round, since the API server promises no order.
func (r *request) doubtOrder(s, before *subject, invocations []invocation) {
	scratch := request{Pass: &rules.Pass{Context: r.Context, Kind: r.Kind, Object: r.Object}, Options: r.Options}
	before.doubts = slices.Clone(before.doubts)
	for _, in := range slices.Backward(invocations) {
		scratch.invoke(before, in)
	}
	if len(changedFields(diff(s.input.Object.Data, before.input.Object.Data))) > 0 || scratch.Findings() != nil {
		reason := "what " + diag.List(s.actors) + " make of " + s.noun() + " depends on their order, which is not fixed"
		r.mayChange(s, reason, diag.PodAsWritten|diag.CPUAndMemory|diag.AdmittedFields|diag.Prediction, allFields)
	}
}

// reinvokePlugins runs the built-in plugins again, as the API server does after a mutation.
func (r *request) reinvokePlugins(s *subject) {
	if len(s.actors) == 0 || s.old != nil {
		return
	}
	pod := s.pod()
	stated := pod.Spec
	r.applyPlugins(pod, r.Cluster)
	if problem := r.pluginRefusal(&stated, &pod.Spec, &s.set.Pod.Spec); problem != "" {
		r.refuse(s, mutationRefused, nil, "", "after %s, %s", diag.List(s.actors), problem)
	}
	s.accept(toJSONForm(pod), "")
}

// pluginRefusal says why the plugins Priority and RuntimeClass refuse what a mutator made, or returns "".
// What they refuse in the original is for the namespace's rules to report.
func (r *request) pluginRefusal(stated, admitted, original *corev1.PodSpec) string {
	name := stated.PriorityClassName
	_, presence := cluster.Get[schedulingv1.PriorityClass](r.Cluster.Unrecorded(), "", name)
	_, isSystem := workload.SystemPriorities[name]
	preemption := ptr.Deref(admitted.PreemptionPolicy, corev1.PreemptLowerPriority)
	switch {
	case name == original.PriorityClassName:
	case name != "" && !isSystem && presence == cluster.Absent:
		return fmt.Sprintf("the pods name the PriorityClass %q, which the cluster does not have", name)
	case stated.Priority != nil && *stated.Priority != *admitted.Priority:
		return fmt.Sprintf("the pods have priority %d, and their PriorityClass %s gives %d",
			*stated.Priority, name, *admitted.Priority)
	case presence == cluster.Present && stated.PreemptionPolicy != nil && *stated.PreemptionPolicy != preemption:
		return fmt.Sprintf("the pods have the preemptionPolicy %s, and their PriorityClass %s gives %s",
			*stated.PreemptionPolicy, name, preemption)
	}
	if ptr.Equal(stated.RuntimeClassName, original.RuntimeClassName) || stated.RuntimeClassName == nil {
		return ""
	}
	class, _ := cluster.Get[nodev1.RuntimeClass](r.Cluster, "", *stated.RuntimeClassName)
	if class != nil && class.Scheduling != nil && labels.Conflicts(class.Scheduling.NodeSelector, stated.NodeSelector) {
		return "the pods' node selector conflicts with that of RuntimeClass " + class.Name
	}
	return ""
}
