// Package armada holds the rules for Armada's submit files: what its server refuses, and what it accepts and
// then rejects or ignores. The core rules for pods also serve the profile "batch", for every other workload kind.
//
// The server's rules mirror ValidateSubmitRequest, github.com/armadaproject/armada@v0.22.7
// internal/server/submit/validation. Each names the function there that it stands for.
package armada

import (
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/willrun/willrun/internal/apis/armada"
	"github.com/willrun/willrun/internal/rules"
)

// Rules lists the rules for Armada's jobs.
var Rules = []*rules.Rule{
	noPodSpec, podSpecTooLarge.forArmada(), noContainers, preferredAffinity.forArmada(), requiredAffinity.forArmada(),
	gracePeriod.forArmada(), zeroGracePeriod, noLimits.forArmada(), noRequests.forArmada(),
	limitBelowMinimum.forArmada(), requestBelowMinimum.forArmada(), minimumByRounding, unequalResources.forArmada(),
	oversubscribed, duplicatePort.forArmada(), preemptionOff.forArmada(), priorityClassNotAllowed.forArmada(),

	noQueue, badJobSetID, noJobs, noNamespace, severalPodSpecs, longClientID, badIngress, badPriceBand,
	negativeAmount, wholeInitCPU, restrictedToleration, badGang, gangFailFast, gangMembersDiffer,

	gangIncomplete, gangOverfull, gangAboveBurst, unsupportedResource, untrackedLabel, portLeftOut, podAffinityIgnored,
}

// BatchRules lists the rules of the profile "batch".
var BatchRules = []*rules.Rule{
	podSpecTooLarge.forBatch(), preferredAffinity.forBatch(), requiredAffinity.forBatch(), gracePeriod.forBatch(),
	noLimits.forBatch(), noRequests.forBatch(), limitBelowMinimum.forBatch(), requestBelowMinimum.forBatch(),
	unequalResources.forBatch(), duplicatePort.forBatch(), preemptionOff.forBatch(), priorityClassNotAllowed.forBatch(),
}

// forJobs adapts a check of one job. It skips the placeholder object of a file without jobs.
func forJobs(check func(*rules.Pass, *armada.Job, *field.Path)) func(*rules.Pass) {
	return rules.For(func(p *rules.Pass, job *armada.Job) {
		if len(job.All) > 0 {
			check(p, job, armada.JobPath(job.Index))
		}
	})
}
