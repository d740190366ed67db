package workload

import (
	batchv1 "k8s.io/api/batch/v1"
	"k8s.io/utils/ptr"
)

// JobFailsBy reports whether a Job fails for good when some of its pods are evicted.
// A podFailurePolicy may ignore those, and a limit for each index fails only that index.
func JobFailsBy(job *batchv1.Job, evicted int) bool {
	const defaultBackoffLimit = 6
	return job.Spec.PodFailurePolicy == nil && job.Spec.BackoffLimitPerIndex == nil &&
		int(job.Status.Failed)+evicted > int(ptr.Deref(job.Spec.BackoffLimit, defaultBackoffLimit))
}
