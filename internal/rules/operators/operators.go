// Package operators restates what the operators of workload kinds refuse: in their CRDs, in their webhooks, or in their
// controllers before any pod is made. What the API server would say of the pods themselves is not repeated here.
package operators

import (
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/rules"
	"github.com/willrun/willrun/internal/workload"
)

// Rules lists the rules of this package.
var Rules = []*rules.Rule{
	childName, riskyGroupName,
	invalidJobSet, makesNoJobs,
	invalidLeaderWorkerSet,
	invalidKubeflowJob,
	missingTrainingRuntime, invalidTrainJob, invalidTrainingRuntime,
	invalidRay, rayUnderKueue,
	invalidVolcanoJob, unusableVolcanoQueue, invalidVolcanoSetting,
	invalidSpark, sparkSettingIgnored,
	invalidInferenceService, noServingRuntime, invalidLLMInferenceService,
	invalidWorkflow, brokenWorkflowTemplate,
	invalidAppWrapper, invalidPodCliqueSet,
	immutableField, needsRecentOperator, refusedBySomeOperators,
}

var needsRecentOperator = &rules.Rule{
	Name: "needs-recent-operator", Severity: diag.Note,
	Doc: "Recent releases of the operator accept this, and older ones refuse it. " +
		"The note names the first that accepts it.",
	Example: "kind: TrainingRuntime\n...\nreplicatedJobs:\n  - name: node\n    replicas: 2",
}

var refusedBySomeOperators = &rules.Rule{
	Name: "refused-by-some-operators", Severity: diag.Warning,
	Doc:     "Some releases or set-ups of the operator refuse this, and others make pods. The warning says which.",
	Example: "workerGroupSpecs:\n  - groupName: gpu\n    minReplicas: 4\n    maxReplicas: 2",
}

// mayBeRefused warns of what only some installations refuse, and leaves it open whether the pods start.
func mayBeRefused(p *rules.Pass, at *field.Path, format string, args ...any) *diag.Finding {
	p.Assume(diag.Assumption{
		Reason:  "whether the operator accepts this depends on its version and settings, which willrun does not know",
		Weakens: diag.Starts, Path: at.String(),
	})
	return p.ReportAs(refusedBySomeOperators, at, format, args...)
}

const multiKueue = "kueue.x-k8s.io/multikueue"

var (
	specPath = workload.SpecPath
	namePath = field.NewPath("metadata", "name")
)
