package workload

import (
	"slices"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"
)

// JobOutcome is what becomes of a Job that loses pods to an eviction.
type JobOutcome int

// The outcomes.
const (
	JobRetries JobOutcome = iota
	// JobMayFail is for an outcome that depends on how the containers exit, or that ends only some indexes.
	JobMayFail
	JobFails
)

// JobAfterEviction follows isPodFailed and matchPodFailurePolicy in pkg/controller/job. Other kinds get JobRetries.
func JobAfterEviction(object metav1.Object, evicted int) JobOutcome {
	job, isJob := object.(*batchv1.Job)
	if !isJob || evicted == 0 {
		return JobRetries
	}
	const defaultBackoffLimit = 6
	spec, action := &job.Spec, actionOnEviction(job.Spec.PodFailurePolicy)
	switch {
	case action == batchv1.PodFailurePolicyActionIgnore:
		return JobRetries
	case action != batchv1.PodFailurePolicyActionCount || ptr.Deref(spec.BackoffLimitPerIndex, 1) == 0:
		return JobMayFail
	case spec.BackoffLimitPerIndex != nil && spec.BackoffLimit == nil,
		int(job.Status.Failed)+evicted <= int(ptr.Deref(spec.BackoffLimit, defaultBackoffLimit)):
		return JobRetries
	case spec.PodFailurePolicy != nil || ptr.Deref(spec.PodReplacementPolicy, "") == batchv1.Failed:
		// Such a Job waits for its pod to end, and one that exits with 0 has not failed.
		return JobMayFail
	}
	return JobFails
}

// actionOnEviction returns that of the first rule which matches a disrupted pod that SIGTERM or SIGKILL has ended.
func actionOnEviction(policy *batchv1.PodFailurePolicy) batchv1.PodFailurePolicyAction {
	isDisruption := func(c batchv1.PodFailurePolicyOnPodConditionsPattern) bool {
		return c.Type == corev1.DisruptionTarget && (c.Status == "" || c.Status == corev1.ConditionTrue)
	}
	for _, rule := range ptr.Deref(policy, batchv1.PodFailurePolicy{}).Rules {
		matches := func(code int32) bool {
			codes := rule.OnExitCodes
			return codes != nil &&
				slices.Contains(codes.Values, code) == (codes.Operator == batchv1.PodFailurePolicyOnExitCodesOpIn)
		}
		const killed, terminated = 137, 143
		if matches(killed) || matches(terminated) || slices.ContainsFunc(rule.OnPodConditions, isDisruption) {
			return rule.Action
		}
	}
	return batchv1.PodFailurePolicyActionCount
}
