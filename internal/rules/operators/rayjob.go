package operators

import (
	"encoding/json"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/yaml"

	"github.com/willrun/willrun/internal/apis/ray"
	"github.com/willrun/willrun/internal/rules"
)

// Mirrors ValidateRayJobSpec, github.com/ray-project/kuberay/ray-operator@v1.7.3 controllers/ray/utils.
func checkRayJob(p *rules.Pass, spec *ray.JobSpec) {
	refuse := func(wrong bool, name, message string) {
		if wrong {
			p.Report(specPath.Child(name), "%s", message)
		}
	}
	selects, suspended := len(spec.ClusterSelector) > 0, ptr.Deref(spec.Suspend, false)
	refuse(!selects && spec.RayClusterSpec == nil, "rayClusterSpec",
		"a RayJob needs a rayClusterSpec or a clusterSelector")
	refuse(selects && spec.ClusterSelector[ray.ClusterLabel] == "", "clusterSelector",
		"the clusterSelector must name a RayCluster under the key ray.io/cluster")
	refuse(selects && suspended, "suspend", "a RayJob with a clusterSelector cannot be suspended")
	if selects && spec.BackoffLimit > 0 {
		refusedSince16(p, specPath.Child("backoffLimit"), "the job has a backoffLimit beside a clusterSelector").
			Helpf("remove the backoffLimit: each retry would need a new cluster")
	}
	refuse(!selects && suspended && !spec.ShutdownAfterJobFinishes, "suspend",
		"a RayJob can be suspended only with shutdownAfterJobFinishes: true")
	refuse(spec.TTLSecondsAfterFinished > 0 && !spec.ShutdownAfterJobFinishes, "ttlSecondsAfterFinished",
		"ttlSecondsAfterFinished needs shutdownAfterJobFinishes: true")
	refuse(yaml.Unmarshal([]byte(spec.RuntimeEnvYAML), &map[string]json.RawMessage{}) != nil, "runtimeEnvYAML",
		"runtimeEnvYAML does not parse as a map in YAML")
	if spec.DeletionStrategy != nil {
		checkDeletion(p, spec)
	}
	rules.AtLeast(p, specPath, "ttlSecondsAfterFinished", &spec.TTLSecondsAfterFinished, 0)
	rules.AtLeast(p, specPath, "backoffLimit", &spec.BackoffLimit, 0)
	rules.AtLeast(p, specPath, "activeDeadlineSeconds", spec.ActiveDeadlineSeconds, 1)
	rules.OneOfOrEmpty(p, specPath.Child("managedBy"), ptr.Deref(spec.ManagedBy, ""), ray.Operator, multiKueue)

	switch spec.SubmissionMode {
	case ray.InteractiveMode:
		refuse(spec.BackoffLimit > 0, "backoffLimit", "InteractiveMode cannot have a backoffLimit")
	case ray.SidecarMode:
		refuse(selects, "clusterSelector", "SidecarMode cannot have a clusterSelector")
		refuse(spec.SubmitterPodTemplate != nil, "submitterPodTemplate",
			"SidecarMode has no submitter pod, so it cannot have a submitterPodTemplate")
		refuse(spec.SubmitterConfig != nil, "submitterConfig",
			"SidecarMode has no submitter pod, so it cannot have a submitterConfig")
		if spec.RayClusterSpec != nil {
			requireRestartNever(p, &spec.RayClusterSpec.HeadGroupSpec.Group, specPath.Child("rayClusterSpec", "headGroupSpec"),
				ray.SidecarMode)
		}
	case ray.K8sJobMode, "":
		restartsAlways := []corev1.RestartPolicy{"", corev1.RestartPolicyAlways}
		template := spec.SubmitterPodTemplate
		if template != nil && slices.Contains(restartsAlways, template.Spec.RestartPolicy) {
			p.Report(specPath.Child("submitterPodTemplate", "spec", "restartPolicy"),
				"the submitter runs in a Job, whose pods need restartPolicy: Never or OnFailure")
		}
	}
}

// deletionOrder is that in which the parts of a RayJob can go.
var deletionOrder = []string{"DeleteWorkers", "DeleteCluster", "DeleteSelf"}

// Mirrors validateDeletionConfiguration, github.com/ray-project/kuberay/ray-operator@v1.7.3 controllers/ray/utils.
func checkDeletion(p *rules.Pass, spec *ray.JobSpec) {
	strategy, at := spec.DeletionStrategy, specPath.Child("deletionStrategy")
	switch hasRules := len(strategy.DeletionRules) > 0; {
	case hasRules && strategy.OnSuccess == nil && strategy.OnFailure == nil:
		checkDeletionRules(p, spec, at.Child("deletionRules"))
	case !hasRules && strategy.OnSuccess != nil && strategy.OnFailure != nil:
		checkDeletionPolicy(p, spec, at.Child("onSuccess", "policy"), strategy.OnSuccess.Policy)
		checkDeletionPolicy(p, spec, at.Child("onFailure", "policy"), strategy.OnFailure.Policy)
	default:
		p.Report(at, "a deletionStrategy has either both onSuccess and onFailure, or deletionRules")
	}
}

func checkDeletionPolicy(p *rules.Pass, spec *ray.JobSpec, at *field.Path, policy string) {
	switch {
	case policy == "" && len(spec.DeletionStrategy.DeletionRules) == 0:
		p.Report(at, "the policy is missing")
	case len(spec.ClusterSelector) > 0 && (policy == "DeleteCluster" || policy == "DeleteWorkers"):
		p.Report(at, "%s cannot be used with a clusterSelector, as the cluster is not the job's own", policy)
	case policy == "DeleteWorkers" && spec.RayClusterSpec != nil && spec.RayClusterSpec.EnableInTreeAutoscaling:
		p.Report(at, "DeleteWorkers cannot be used while the autoscaler is on")
	case policy == "DeleteNone" && spec.ShutdownAfterJobFinishes:
		p.Report(at, "DeleteNone cannot be used with shutdownAfterJobFinishes: true")
	}
}

func checkDeletionRules(p *rules.Pass, spec *ray.JobSpec, at *field.Path) {
	if spec.ShutdownAfterJobFinishes {
		p.Report(specPath.Child("shutdownAfterJobFinishes"),
			"shutdownAfterJobFinishes cannot be given together with deletionRules")
	}
	type key struct{ jobStatus, deploymentStatus, policy string }
	list, seconds := spec.DeletionStrategy.DeletionRules, map[key]int32{}
	for i, rule := range list {
		checkDeletionPolicy(p, spec, at.Index(i).Child("policy"), rule.Policy)
		if (rule.Condition.JobStatus == "") == (rule.Condition.JobDeploymentStatus == "") {
			p.Report(at.Index(i).Child("condition"), "a condition has either a jobStatus or a jobDeploymentStatus")
		}
		id := key{rule.Condition.JobStatus, rule.Condition.JobDeploymentStatus, rule.Policy}
		if _, taken := seconds[id]; taken {
			p.Report(at.Index(i), "an earlier rule has the same policy and status")
		}
		seconds[id] = rule.Condition.TTLSeconds
	}
	for i, rule := range list {
		when := rule.Condition
		for _, earlier := range deletionOrder[:max(slices.Index(deletionOrder, rule.Policy), 0)] {
			if wait, ok := seconds[key{when.JobStatus, when.JobDeploymentStatus, earlier}]; ok && when.TTLSeconds < wait {
				p.Report(at.Index(i).Child("condition", "ttlSeconds"),
					"%s comes after %d seconds, and must not come before %s, after %d", rule.Policy, when.TTLSeconds, earlier, wait)
			}
		}
	}
}
