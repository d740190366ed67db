package armada

import (
	"slices"
	"strings"

	"github.com/willrun/willrun/internal/apis/armada"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/rules"
)

// repeatedRules returns the rules of Armada whose error at a field says all that another rule's error there would.
func repeatedRules(rule string) []string {
	switch rule {
	case "request-above-limit", "request-unlike-limit":
		return []string{"armada-requests-unlike-limits", "armada-no-limits"}
	case "invalid-resources", "armada-request-below-minimum", "armada-limit-below-minimum":
		return []string{negativeAmount.Name}
	case "invalid-node-selection":
		return []string{"armada-invalid-node-affinity"}
	}
	return nil
}

// DropRepeats leaves one error for a mistake that both Armada and Kubernetes refuse: that of Armada, which meets it first.
func DropRepeats(p *rules.Pass) {
	if _, isJob := p.Object.(*armada.Job); !isJob {
		return
	}
	type place struct{ rule, path string }
	errorsAt := map[place]*diag.Finding{}
	for _, finding := range p.Findings {
		if finding.Severity == diag.Error {
			errorsAt[place{finding.Rule, finding.Path}] = finding
		}
	}
	p.Findings = slices.DeleteFunc(p.Findings, func(finding *diag.Finding) bool {
		// Kubernetes blames a request where Armada blames its limit, or the lack of all limits.
		container, amount, _ := strings.Cut(finding.Path, ".requests[")
		for _, rule := range repeatedRules(finding.Rule) {
			paths := []string{finding.Path}
			if rule != negativeAmount.Name {
				paths = append(paths, container+".limits["+amount, container+".limits")
			}
			for _, path := range paths {
				if first := errorsAt[place{rule, path}]; first != nil {
					if finding.Rule == "invalid-node-selection" {
						// These words name the value, which those of the scheduler's parser do not.
						first.Message, first.Help, first.Fix = "the node affinity does not parse: "+finding.Message, finding.Help, finding.Fix
					}
					return true
				}
			}
		}
		return false
	})
}
