package jobset

import (
	"cmp"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"
)

// JobSpec returns a shallow copy of the Jobs' spec, with JobSet's defaults.
func (j *ReplicatedJob) JobSpec() *batchv1.JobSpec {
	spec := j.Template.Spec
	spec.CompletionMode = cmp.Or(spec.CompletionMode, ptr.To(batchv1.IndexedCompletion))
	spec.Template.Spec.RestartPolicy = cmp.Or(spec.Template.Spec.RestartPolicy, corev1.RestartPolicyOnFailure)
	return &spec
}
