package gardener

import (
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/willrun/willrun/internal/apis/gardener"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/manifest"
	"github.com/willrun/willrun/internal/manifest/yamldoc"
	"github.com/willrun/willrun/internal/rules"
)

// Mirrors decodeWorkerConfig, provider-aws.
var badConfig = &rules.Rule{
	Name: "gardener-invalid-provider-config", Severity: diag.Error,
	Doc: "A pool's providerConfig is not a WorkerConfig of the AWS extension, " +
		"or has an unknown field or a value of the wrong type. " +
		"The extension decodes it strictly.",
	Example: "providerConfig:\n  apiVersion: aws.provider.extensions.gardener.cloud/v1alpha1\n  kind: WorkerConfig\n" +
		"  volume: {iop: 6000}",
	Check: func(p *rules.Pass) {
		awsPools(p, func(pool *gardener.Pool, at *field.Path) {
			if pool.ProviderConfig != nil {
				decodeStrictly(p, pool.ProviderConfig.Raw, at.Child("providerConfig"))
			}
		})
	},
}

const apiVersion, kind = gardener.AWSGroup + "/" + gardener.AWSVersion, "WorkerConfig"

// checkReadablePart runs a check on a config with values of the wrong type, and keeps what it says of the other fields.
func checkReadablePart(p *rules.Pass, c config, check func(*rules.Pass, config)) {
	raw := c.pool.ProviderConfig.Raw
	if yamldoc.HeaderOf(raw) != (yamldoc.Header{APIVersion: apiVersion, Kind: kind}) {
		return
	}
	c.WorkerConfig = &gardener.WorkerConfig{}
	problems := manifest.DecodeJSON(raw).DecodeInto(c.WorkerConfig, 0)
	findings := p.Trial(func() { check(p, c) })
	p.Keep(slices.DeleteFunc(findings, func(finding *diag.Finding) bool {
		return slices.ContainsFunc(problems, func(problem diag.Finding) bool {
			unread := c.at.Child(problem.Path).String()
			return problem.Path == "" || diag.Below(finding.Path, unread) || diag.Below(unread, finding.Path)
		})
	})...)
}

func decodeStrictly(p *rules.Pass, raw []byte, at *field.Path) {
	if header := yamldoc.HeaderOf(raw); header != (yamldoc.Header{APIVersion: apiVersion, Kind: kind}) {
		p.Report(at, "providerConfig has the apiVersion %q and the kind %q, so it is not a WorkerConfig of the AWS extension",
			header.APIVersion, header.Kind).
			Helpf("begin it with apiVersion: %s and kind: %s", apiVersion, kind)
		return
	}
	refused := []string{
		manifest.RuleUnknownField, manifest.RuleWrongType, manifest.RuleBadQuantity, manifest.RuleOverLimit,
	}
	for _, problem := range manifest.DecodeJSON(raw).DecodeInto(&gardener.WorkerConfig{}, 0) {
		if !slices.Contains(refused, problem.Rule) {
			continue
		}
		message := strings.Replace(problem.Message, "the top level", "providerConfig", 1)
		finding := p.Report(at.Child(problem.Path), "%s", message)
		finding.Help = problem.Help
		for _, edit := range problem.Fix {
			finding.Fix = append(finding.Fix, diag.Edit{Path: at.Child(edit.Path).String(), JSON: edit.JSON})
		}
	}
}
