package kueue

import (
	"slices"

	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/manifest"
	"github.com/willrun/willrun/internal/rules"
)

// An unknown field of a Kueue object is only a warning, as the cluster's Kueue may be newer than we are.
// But no Kueue takes one version's field names in the other, so this rule replaces those warnings.
var otherVersionField = &rules.Rule{
	Name: "kueue-other-version-field", Severity: diag.Error,
	Doc: "A field has the name that Kueue's other API version gives it. " +
		"The API server refuses it, or drops it where validation is not strict.",
	Example: `apiVersion: kueue.x-k8s.io/v1beta2
kind: ClusterQueue
spec:
  cohort: research   # cohortName in v1beta2`,
	Supersedes: []string{manifest.RuleMaybeNewerField},
	Check: func(p *rules.Pass) {
		if len(p.DecodeFindings) == 0 || !isKueueObject(p) {
			return
		}
		for _, field := range renamed {
			wrong, right, other := field.v1beta1, field.v1beta2, "v1beta1"
			if p.Kind.Version == other {
				wrong, right, other = right, wrong, "v1beta2"
			}
			at := slices.IndexFunc(p.DecodeFindings, func(f diag.Finding) bool {
				return f.Path == wrong && f.Severity == diag.Warning
			})
			if field.kind != p.Kind.Kind || wrong == "" || at < 0 {
				continue
			}
			unknown := p.DecodeFindings[at]
			finding := p.ReportAt(wrong, "%s is a field of %s, and this %s is %s", wrong, other, p.Kind.Kind, p.Kind.Version)
			finding.Span = unknown.Span
			if right == "" {
				finding.Helpf("remove it")
			} else {
				finding.Helpf("use %s", right)
			}
		}
	},
}

// renamed lists the fields that differ between the versions. An empty name means that the version has no such field.
var renamed = []struct{ kind, v1beta1, v1beta2 string }{
	{"ClusterQueue", "spec.cohort", "spec.cohortName"},
	{"ClusterQueue", "spec.admissionChecks", "spec.admissionChecksStrategy"},
	{"ClusterQueue", "status.pendingWorkloadsStatus", ""},
	{"LocalQueue", "status.flavorUsage", "status.flavorsUsage"},
	{"LocalQueue", "status.flavors", ""},
	{"Workload", "spec.priorityClassName", "spec.priorityClassRef"},
	{"Workload", "spec.priorityClassSource", "spec.priorityClassRef"},
	{"Workload", "status.accumulatedPastExexcutionTimeSeconds", "status.accumulatedPastExecutionTimeSeconds"},
	{"AdmissionCheck", "spec.retryDelayMinutes", ""},
}
