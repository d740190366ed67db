// Package input describes the rules that package manifest reports while it reads.
package input

import (
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/manifest"
	"github.com/willrun/willrun/internal/rules"
)

// Rules have no checks of their own: they give a reading problem its severity and its page.
var Rules = []*rules.Rule{
	{
		Name: manifest.RuleSyntax, Severity: diag.Error,
		Doc:     "The document is not YAML or JSON that kubectl can read. The documents after it are still checked.",
		Example: "metadata:\n  name: {{ .Release.Name }}",
	},
	{
		Name: manifest.RuleOverLimit, Severity: diag.Error,
		Doc: "The document is past a limit on size, nesting, aliases or digits. " +
			"The limits are far above what a cluster stores.",
		Example: "limits:\n  memory: 1e999999999",
	},
	{
		Name: manifest.RuleNotAnObject, Severity: diag.Error,
		Doc: "The document is not an object with apiVersion and kind, nor a List of such objects, " +
			"nor an Armada submit file.",
		Example: "kind: Job\nmetadata:\n  name: train",
	},
	{
		Name: manifest.RuleRemovedAPI, Severity: diag.Error,
		Doc:     "Kubernetes no longer serves this version of the kind.",
		Example: "apiVersion: batch/v1beta1\nkind: CronJob",
	},
	{
		Name: manifest.RuleWrongKind, Severity: diag.Error,
		Doc:     "A built-in kind is misspelt, or has an apiVersion that it is not served under.",
		Example: "apiVersion: v1\nkind: Job",
	},
	{
		Name: manifest.RuleUnknownField, Severity: diag.Error,
		Doc: "The kind has no such field at this place. " +
			"kubectl asks for strict validation, so the API server refuses the object.",
		Example: "containers:\n  - name: train\n    restartPolicyy: Never",
	},
	{
		Name: manifest.RuleMaybeNewerField, Severity: diag.Warning,
		Doc:     "The operator's API, as willrun knows it, has no such field. A newer operator may; give its CRD to be sure.",
		Example: "kind: LocalQueue\nspec:\n  clusterQeue: research",
	},
	{
		Name: manifest.RuleDroppedField, Severity: diag.Warning,
		Doc:     "armadactl drops a key that it does not know, and submits the job without it.",
		Example: "jobs:\n  - podSpec:\n      nodeSelecter: {pool: h100}",
	},
	{
		Name: manifest.RuleWrongType, Severity: diag.Error,
		Doc:     "The value is not of the field's type. Without quotes, YAML reads 8080 as a number, and yes and on as true.",
		Example: "env:\n  - name: PORT\n    value: 8080",
	},
	{
		Name: manifest.RuleBadQuantity, Severity: diag.Error,
		Doc:     "The amount is not a number with one of Kubernetes' suffixes.",
		Example: "limits:\n  memory: 16GB",
	},
	{
		Name: manifest.RuleDuplicateKey, Severity: diag.Warning,
		Doc: "A map has a key twice, or two objects have no \"---\" between them. " +
			"kubectl keeps the last value and says nothing.",
		Example: "resources:\n  limits: {nvidia.com/gpu: 1}\n  limits: {memory: 16Gi}",
	},
	{
		Name: manifest.RuleIgnoredText, Severity: diag.Warning,
		Doc: "Text follows the end of the document with no \"---\" before it, so it is never applied. " +
			"armadactl ignores every document but the first.",
		Example: "kind: ConfigMap\n...\nkind: Job",
	},
	{
		Name: manifest.RulePlaceholder, Severity: diag.Error,
		Doc: "The file is a template for envsubst, and the object is refused for variables that are not filled in. " +
			"This one finding stands for the errors of all such values.",
		Example: "replicas: $NUM_NODES",
	},
	{
		Name: manifest.RuleTemplateLeftover, Severity: diag.Warning,
		Doc:     "A string holds part of a template that was not rendered. Kubernetes accepts it as text.",
		Example: "image: \"{{ .Values.image }}\"",
	},
}
