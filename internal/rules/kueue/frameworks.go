package kueue

import (
	"slices"
	"strings"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/willrun/willrun/internal/rules"
	"github.com/willrun/willrun/internal/workload"
)

const (
	jobFramework = "batch/job"
	podFramework = "pod"
)

// frameworkOf returns the name under which integrations.frameworks lists a kind.
func frameworkOf(kind schema.GroupKind) string {
	switch kind.Group {
	case batchv1.GroupName:
		return jobFramework
	case corev1.GroupName, "apps":
		return strings.ToLower(kind.Kind)
	}
	return kind.Group + "/" + strings.ToLower(kind.Kind)
}

// enables mirrors collectImplicitlyEnabledIntegrations, sigs.k8s.io/kueue@v0.19.2 pkg/controller/jobframework.
func (c *Configuration) enables(framework string) bool {
	impliesPods := func(listed string) bool {
		return listed == "deployment" || listed == "statefulset" || listed == "leaderworkerset.x-k8s.io/leaderworkerset"
	}
	return slices.Contains(c.Frameworks, framework) ||
		framework == podFramework && slices.ContainsFunc(c.Frameworks, impliesPods)
}

// integrates reports whether Kueue queues the pass's object, or else what stands for it one to one.
func (c *Configuration) integrates(p *rules.Pass) bool {
	switch w := p.Workload; {
	case len(c.Frameworks) == 0 || c.enables(frameworkOf(p.Kind.GroupKind())):
		return true
	case w.QueueMode == workload.QueuedAsPods:
		return c.enables(podFramework) && (w.Queue == "" || slices.ContainsFunc(w.Sets, namesQueue))
	}
	// KubeRay passes the labels on to the RayCluster.
	return p.Kind.Group == "ray.io" && c.enables("ray.io/raycluster")
}

func namesQueue(set *workload.PodSet) bool { return set.Template.Labels[workload.QueueLabel] != "" }

// MayQueueChildren reports whether Kueue leaves the pass's object alone for its kind,
// and may still take the Jobs or pods that its operator makes.
func MayQueueChildren(p *rules.Pass) bool {
	w := p.Workload
	if w.QueueMode == workload.NotQueued {
		return HasDefaultQueue(p)
	}
	if w.QueueMode == workload.QueuedAsPods || isKueueObject(p) {
		return false
	}
	config := ConfigurationOf(p.Context)
	if config.integrates(p) || !config.managesNamespace(p) {
		return false
	}
	makesJobs := p.Kind.Kind == "JobSet" || p.Kind.Kind == "TrainJob"
	if !config.enables(podFramework) && (!makesJobs || !config.enables(jobFramework)) {
		return false
	}
	return config.ManageJobsWithoutQueueName || HasDefaultQueue(p) || slices.ContainsFunc(w.Sets, namesQueue)
}
