package engine

import (
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/kinds"
	"github.com/willrun/willrun/internal/workload"
)

// validateMutated corrects the findings about a template by what the API server would say of the mutated pod:
// a mutation can cure an error, and can bring one.
func (c *check) validateMutated(set *workload.PodSet, findings []*diag.Finding) []*diag.Finding {
	p := &c.pass
	before, after := c.errorsOf(set.Unmutated), c.errorsOf(set.Pod)
	among := func(list []diag.Finding, finding *diag.Finding) bool {
		return slices.ContainsFunc(list, func(f diag.Finding) bool {
			return f.Rule == finding.Rule && f.Path == finding.Path
		})
	}
	// A built-in template is refused before any pod is made.
	if set.Path == nil || !p.Kind.Is(kinds.Builtin) {
		for _, cured := range before {
			if !among(after, &cured) {
				findings = slices.DeleteFunc(findings, func(f *diag.Finding) bool {
					return f.Rule == cured.Rule && f.Path == set.Locate(cured.Path)
				})
			}
		}
	}
	for _, brought := range after {
		if !among(before, &brought) && c.server == nil {
			if why := set.Why(brought.Path); why != "" {
				brought.Notes = append(brought.Notes, why)
			}
			brought.Path, brought.Fix = set.Locate(brought.Path), nil
			findings = append(findings, brought.Notef("this holds after admission has changed the pod"))
		}
	}
	return findings
}

// errorsOf returns why the API server would refuse a pod in any cluster.
func (c *check) errorsOf(pod *corev1.Pod) []diag.Finding {
	named := *pod
	named.Name = "pod"
	result := Engine{Policy: c.pass.Policy}.Check(Request{Object: &named})
	return slices.DeleteFunc(result.Findings, func(f diag.Finding) bool { return !isError(f) || f.RaisedByPolicy })
}
