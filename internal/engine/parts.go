package engine

import (
	"slices"
	"strings"

	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/manifest"
	"github.com/willrun/willrun/internal/workload"
)

// checkParts applies to each whole object within a workload the rules of its own kind.
// Those for pods have run already, with the cluster.
func (c *check) checkParts() bool {
	p := &c.pass
	if p.Workload == nil || c.request.Operation == Stripped {
		return true
	}
	for _, part := range p.Workload.Parts {
		source := manifest.DecodeJSON(part.JSON)
		if part.JSON == nil || source.Type == nil && len(source.Findings) == 0 {
			continue
		}
		alone := Engine{Policy: p.Policy, Namespace: p.Namespace}.CheckSource(source, Request{isPart: true})
		for _, finding := range alone.Findings {
			finding.Path, finding.Fix = strings.TrimSuffix(part.Path.String()+"."+finding.Path, "."), nil
			inPod := func(set *workload.PodSet) bool { return diag.Below(finding.Path, set.Locate("spec")) }
			if finding.Rule == manifest.RuleUnknownField && !slices.ContainsFunc(p.Workload.Sets, inPod) {
				// A controller does not ask for strict validation, so the field is dropped.
				Rule(manifest.RuleMaybeNewerField).Classify(&finding, p.Policy)
			}
			p.Keep(&finding)
		}
	}
	return true
}
