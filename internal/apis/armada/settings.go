package armada

import (
	"cmp"
	"maps"
	"sync"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/willrun/willrun/api/v1alpha1"
	"github.com/willrun/willrun/internal/apis/nvidia"
)

// DefaultPriorityClass is the class of a job that names none, and the one that the shipped scheduler gives every pod.
const DefaultPriorityClass = "armada-default"

// shipped is the server's configuration as Armada v0.22 ships it.
var shipped = sync.OnceValue(func() *v1alpha1.ArmadaSubmission {
	tolerate := func(name string) []corev1.Toleration {
		return []corev1.Toleration{{
			Key: "armadaproject.io/" + name, Operator: corev1.TolerationOpEqual, Value: "true",
			Effect: corev1.TaintEffectNoSchedule,
		}}
	}
	return &v1alpha1.ArmadaSubmission{
		MaxPodSpecSizeBytes:       new(int64(65535)),
		MinJobResources:           corev1.ResourceList{corev1.ResourceMemory: resource.MustParse("1Mi")},
		MinTerminationGracePeriod: &metav1.Duration{Duration: time.Second},
		MaxTerminationGracePeriod: &metav1.Duration{Duration: 5 * time.Minute},
		AllowedPriorityClassNames: map[string]bool{
			DefaultPriorityClass: true, "armada-preemptible": true, "armada-resilient": true,
		},
		PreemptionEnabled: new(true),

		AssertInitContainersRequestFractionalCPU: new(true),

		DefaultPriorityClassName: new(DefaultPriorityClass),
		DefaultJobLimits: corev1.ResourceList{
			corev1.ResourceCPU:              resource.MustParse("1"),
			corev1.ResourceMemory:           resource.MustParse("1Gi"),
			corev1.ResourceEphemeralStorage: resource.MustParse("8Gi"),
		},
		DefaultJobTolerations: tolerate("armada"),
		DefaultJobTolerationsByPriorityClass: v1alpha1.TolerationsByName{
			DefaultPriorityClass: tolerate("pc-armada-default"), "armada-preemptible": tolerate("pc-armada-preemptible"),
		},
		DefaultJobTolerationsByResourceRequest: v1alpha1.TolerationsByResource{nvidia.GPU: tolerate("gpu")},
		DefaultActiveDeadline:                  &metav1.Duration{Duration: 72 * time.Hour},
		DefaultActiveDeadlineByResourceRequest: map[string]metav1.Duration{nvidia.GPU: {Duration: 336 * time.Hour}},
	}
})

// Submission lays the policy's settings over the shipped ones, so that no pointer is nil.
// The result shares its maps and lists: do not change them.
func Submission(policy *v1alpha1.PolicySpec) v1alpha1.ArmadaSubmission {
	s, base := policy.Armada.Submission, shipped()
	s.MaxPodSpecSizeBytes = cmp.Or(s.MaxPodSpecSizeBytes, base.MaxPodSpecSizeBytes)
	s.MinJobResources = merged(s.MinJobResources, base.MinJobResources)
	s.MinTerminationGracePeriod = cmp.Or(s.MinTerminationGracePeriod, base.MinTerminationGracePeriod)
	s.MaxTerminationGracePeriod = cmp.Or(s.MaxTerminationGracePeriod, base.MaxTerminationGracePeriod)
	s.AllowedPriorityClassNames = merged(s.AllowedPriorityClassNames, base.AllowedPriorityClassNames)
	s.PreemptionEnabled = cmp.Or(s.PreemptionEnabled, base.PreemptionEnabled)
	s.AssertInitContainersRequestFractionalCPU = cmp.Or(s.AssertInitContainersRequestFractionalCPU,
		base.AssertInitContainersRequestFractionalCPU)
	s.DefaultPriorityClassName = cmp.Or(s.DefaultPriorityClassName, base.DefaultPriorityClassName)
	s.DefaultJobLimits = merged(s.DefaultJobLimits, base.DefaultJobLimits)
	if s.DefaultJobTolerations == nil {
		s.DefaultJobTolerations = base.DefaultJobTolerations
	}
	s.DefaultJobTolerationsByPriorityClass = merged(s.DefaultJobTolerationsByPriorityClass,
		base.DefaultJobTolerationsByPriorityClass)
	s.DefaultJobTolerationsByResourceRequest = merged(s.DefaultJobTolerationsByResourceRequest,
		base.DefaultJobTolerationsByResourceRequest)
	s.DefaultActiveDeadline = cmp.Or(s.DefaultActiveDeadline, base.DefaultActiveDeadline)
	s.DefaultActiveDeadlineByResourceRequest = merged(s.DefaultActiveDeadlineByResourceRequest,
		base.DefaultActiveDeadlineByResourceRequest)
	return s
}

// merged joins two maps key by key, as Armada joins its configuration files.
func merged[M ~map[K]V, K comparable, V any](stated, base M) M {
	if len(stated) == 0 {
		return base
	}
	joined := maps.Clone(base)
	maps.Copy(joined, stated)
	return joined
}
