package kubernetes

import (
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/utils/ptr"

	"github.com/willrun/willrun/internal/apis/jobset"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/kinds"
	"github.com/willrun/willrun/internal/rules"
)

var invalidJob = &rules.Rule{
	Name: "invalid-job", Severity: diag.Error,
	Doc:     "A Job's counts are out of range, or it has settings that need another completion mode.",
	Example: "completionMode: Indexed\nparallelism: 4",
	Check:   onJobs(checkJob),

	AlsoReports: []*rules.Rule{invalidRestartPolicy},
}

// onJobs adapts a check of the spec of a Job, or of the Jobs that an object makes.
func onJobs(check func(fieldRef, *batchv1.JobSpec)) func(*rules.Pass) {
	return onObjects(func(at fieldRef, object kinds.Object) {
		switch object := object.(type) {
		case *batchv1.Job:
			check(at.child("spec"), &object.Spec)
		case *batchv1.CronJob:
			check(at.child("spec.jobTemplate.spec"), &object.Spec.JobTemplate.Spec)
		case *jobset.JobSet:
			// A JobSet is accepted with any template. After its own defaults, its Jobs are not.
			for i := range object.Spec.ReplicatedJobs {
				check(at.item("spec.replicatedJobs", i).child("template.spec"), object.Spec.ReplicatedJobs[i].JobSpec())
			}
		}
	})
}

func isIndexed(job *batchv1.JobSpec) bool {
	return ptr.Deref(job.CompletionMode, "") == batchv1.IndexedCompletion
}

// completions returns a Job's count after the default, which applies only when it has no parallelism either.
func completions(job *batchv1.JobSpec) (count int32, known bool) {
	return ptr.Deref(job.Completions, 1), job.Completions != nil || job.Parallelism == nil
}

// Mirrors validateJobSpec, pkg/apis/batch/validation.
func checkJob(at fieldRef, job *batchv1.JobSpec) {
	atLeast(at.child("parallelism"), job.Parallelism, 0)
	atLeast(at.child("completions"), job.Completions, 0)
	atLeast(at.child("activeDeadlineSeconds"), job.ActiveDeadlineSeconds, 0)
	atLeast(at.child("backoffLimit"), job.BackoffLimit, 0)
	atLeast(at.child("ttlSecondsAfterFinished"), job.TTLSecondsAfterFinished, 0)
	if by := job.ManagedBy; by != nil && (len(*by) > 63 || len(validation.IsDomainPrefixedPath(nil, *by)) > 0) {
		at.child("managedBy").refuse("cannot be %.80q", *by).Helpf("write up to 63 characters, like example.com/controller")
	}
	checkJobRestartPolicy(at.child("template.spec.restartPolicy").as(invalidRestartPolicy), job)
	if isIndexed(job) {
		checkIndexedJob(at, job)
	} else if nilOr(at.child("completionMode"), job.CompletionMode, "NonIndexed", "Indexed") {
		forbid(at, "without completionMode: Indexed", option{"backoffLimitPerIndex", job.BackoffLimitPerIndex != nil},
			option{"maxFailedIndexes", job.MaxFailedIndexes != nil}, option{"successPolicy", job.SuccessPolicy != nil})
	}
}

func checkJobRestartPolicy(at fieldRef, job *batchv1.JobSpec) {
	policy := job.Template.Spec.RestartPolicy
	restartsAlways := policy == "" || policy == corev1.RestartPolicyAlways
	if job.PodFailurePolicy != nil && (restartsAlways || policy == corev1.RestartPolicyOnFailure) {
		finding := at.report("a Job with a podFailurePolicy needs restartPolicy Never")
		if policy == "" {
			finding.Repair(at.editTo(`"Never"`)...)
		}
	} else if restartsAlways {
		at.report("a Job's restartPolicy must be Never or OnFailure, not Always, which is the default").
			Helpf("set restartPolicy: Never, to retry in a new pod")
	}
}

func checkIndexedJob(at fieldRef, job *batchv1.JobSpec) {
	count, known := completions(job)
	// A CronJob's template gets no default.
	_, isCron := at.pass.Object.(*batchv1.CronJob)
	if isCron && job.Completions == nil || !known && at.pass.Old == nil {
		at.child("completions").refuse("is required in an Indexed Job").
			Helpf("set it to the number of indexes, often the same as parallelism")
	}
	// The Job's status lists indexes, and these bounds keep it small.
	limit := int32(100_000)
	if count > limit && job.BackoffLimitPerIndex != nil {
		limit = 10_000
		if job.MaxFailedIndexes == nil {
			at.child("maxFailedIndexes").refuse("is required with backoffLimitPerIndex and more than 100000 completions")
		}
	}
	if ptr.Deref(job.Parallelism, 0) > limit {
		between(at.child("parallelism"), job.Parallelism, 0, limit)
	}
	atLeast(at.child("backoffLimitPerIndex"), job.BackoffLimitPerIndex, 0)
	if known {
		limit = min(limit, count)
	}
	between(at.child("maxFailedIndexes"), job.MaxFailedIndexes, 0, limit)
	if job.BackoffLimitPerIndex == nil {
		forbid(at, "without backoffLimitPerIndex", option{"maxFailedIndexes", job.MaxFailedIndexes != nil})
	}
}
