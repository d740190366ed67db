package gardener

import (
	"slices"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/willrun/willrun/internal/apis/gardener"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/document"
	"github.com/willrun/willrun/internal/manifest"
	"github.com/willrun/willrun/internal/rules"
)

var badConfig = &rules.Rule{
	Name: "gardener-invalid-provider-config", Upstream: "Gardener T1", Severity: diag.Error,
	Doc: "A pool's providerConfig is not a WorkerConfig of the AWS extension, or has an unknown field or a value of the wrong type. " +
		"The extension decodes it strictly.",
	Example: "providerConfig:\n  apiVersion: aws.provider.extensions.gardener.cloud/v1alpha1\n  kind: WorkerConfig\n  volume: {iop: 6000}",
	Check: func(p *rules.Pass) {
		awsPools(p, func(pool *gardener.Pool, at *field.Path) {
			if pool.ProviderConfig != nil {
				decodeStrictly(p, pool.ProviderConfig.Raw, at.Child("providerConfig"))
			}
		})
	},
}

func decodeStrictly(p *rules.Pass, raw []byte, at *field.Path) {
	const apiVersion, kind = gardener.AWSGroup + "/" + gardener.AWSVersion, "WorkerConfig"
	if header := document.HeaderOf(raw); header != (document.Header{APIVersion: apiVersion, Kind: kind}) {
		p.Report(at, "providerConfig has the apiVersion %q and the kind %q, and so is no WorkerConfig of the AWS extension",
			header.APIVersion, header.Kind).
			Helpf("begin it with apiVersion: %s and kind: %s", apiVersion, kind)
		return
	}
	for _, problem := range manifest.DecodeJSON(raw).DecodeInto(&gardener.WorkerConfig{}, 0) {
		if !slices.Contains([]string{manifest.RuleUnknownField, manifest.RuleWrongType, manifest.RuleBadQuantity, manifest.RuleOverLimit},
			problem.Rule) {
			continue
		}
		finding := p.Report(at.Child(problem.Path), "%s", problem.Message)
		finding.Help = problem.Help
		for _, edit := range problem.Fix {
			finding.Fix = append(finding.Fix, diag.Edit{Path: at.Child(edit.Path).String(), JSON: edit.JSON})
		}
	}
}
