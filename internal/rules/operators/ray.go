package operators

import (
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"
	utilversion "k8s.io/apimachinery/pkg/util/version"
	"k8s.io/utils/ptr"

	"github.com/willrun/willrun/internal/apis/ray"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/rules"
	"github.com/willrun/willrun/internal/rules/kueue"
	"github.com/willrun/willrun/internal/workload"
)

// Mirrors ValidateRayClusterSpec, github.com/ray-project/kuberay/ray-operator@v1.6.2 controllers/ray/utils.
var invalidRay = &rules.Rule{
	Name: "ray-invalid", Severity: diag.Error,
	Doc: "KubeRay refuses this RayCluster, RayJob or RayService. " +
		"Mostly it does so after the object is stored, and then makes no pods.",
	Example: "workerGroupSpecs:\n  - groupName: gpu\n    minReplicas: 4\n    maxReplicas: 2",
	Check: func(p *rules.Pass) {
		if job, ok := p.Object.(*ray.Job); ok {
			checkRayJob(p, &job.Spec)
		}
		spec, at := ray.ClusterOf(p.Object)
		if spec == nil {
			return
		}
		rules.OneOfOrEmpty(p, at.Child("managedBy"), ptr.Deref(spec.ManagedBy, ""), ray.Operator, multiKueue)
		checkWorkerGroups(p, spec, at)
		version := ptr.Deref(spec.AutoscalerOptions, ray.AutoscalerOptions{}).Version
		for group, at := range spec.Groups(at) {
			for _, name := range []string{"num-cpus", "num-gpus", "memory", "resources"} {
				if len(group.Resources) > 0 && group.RayStartParams[name] != "" {
					p.Report(at.Child("rayStartParams").Key(name), "%s cannot be given in a group that has resources", name).
						Helpf("keep one of the two")
				}
			}
			if spec.EnableInTreeAutoscaling && version == "v2" {
				checkRestartUnderAutoscaler(p, spec.RayVersion, group, at)
			}
		}
		checkFaultTolerance(p, spec, at)
	},
}

func checkWorkerGroups(p *rules.Pass, spec *ray.ClusterSpec, at *field.Path) {
	groups := &nameIndex{noun: "worker group"}
	for i := range spec.WorkerGroupSpecs {
		group, at := &spec.WorkerGroupSpecs[i], at.Child("workerGroupSpecs").Index(i)
		if group.GroupName == "" {
			p.Report(at.Child("groupName"), "the worker group has no groupName")
		}
		groups.add(p, at.Child("groupName"), group.GroupName)
		rules.AtLeast(p, at, "minReplicas", &group.MinReplicas, 0)
		if most := group.MaxReplicas; most != nil && group.MinReplicas > *most {
			p.Report(at.Child("minReplicas"),
				"minReplicas is %d, and must not be above maxReplicas, %d", group.MinReplicas, *most)
		}
		if group.Suspend && spec.EnableInTreeAutoscaling {
			p.Report(at.Child("suspend"), "a worker group cannot be suspended while the autoscaler is on")
		}
	}
}

// Mirrors SupportsFlexibleRestartPolicy of KubeRay 1.7, for which a version that does not parse is an old one.
func checkRestartUnderAutoscaler(p *rules.Pass, rayVersion string, group *ray.Group, at *field.Path) {
	parsed, err := utilversion.ParseGeneric(rayVersion)
	if err != nil || parsed.LessThan(utilversion.MajorMinor(2, 56)) {
		requireRestartNever(p, group, at, "autoscaler v2 before rayVersion 2.56")
	} else if restarts(group) {
		p.ReportAs(needsRecentOperator, at.Child("template", "spec", "restartPolicy"),
			"with autoscaler v2, a restartPolicy other than Never needs KubeRay 1.7")
	}
}

func restarts(group *ray.Group) bool {
	policy := group.Template.Spec.RestartPolicy
	return policy != "" && policy != corev1.RestartPolicyNever
}

func requireRestartNever(p *rules.Pass, group *ray.Group, at *field.Path, because string) {
	if restarts(group) {
		at := at.Child("template", "spec", "restartPolicy")
		p.Report(at, "restartPolicy is %s, and with %s it must be Never", group.Template.Spec.RestartPolicy, because)
	}
}

func checkFaultTolerance(p *rules.Pass, spec *ray.ClusterSpec, at *field.Path) {
	const annotation = "ray.io/ft-enabled"
	enabled, hasOptions := p.Object.GetAnnotations()[annotation], spec.GCSFaultToleranceOptions != nil
	if enabled != "" && hasOptions {
		p.Report(workload.AnnotationPath(annotation),
			"the annotation cannot be given together with gcsFaultToleranceOptions").
			Helpf("keep gcsFaultToleranceOptions")
	}
	containers := spec.HeadGroupSpec.Template.Spec.Containers
	if len(containers) == 0 {
		return
	}
	for i, variable := range containers[0].Env {
		isAddress := variable.Name == "RAY_REDIS_ADDRESS"
		if hasOptions && (isAddress || variable.Name == "REDIS_PASSWORD") ||
			isAddress && !strings.EqualFold(enabled, "true") {
			head := at.Child("headGroupSpec", "template", "spec", "containers").Index(0)
			p.Report(head.Child("env").Index(i).Child("name"),
				"KubeRay does not take %s from the head's env here", variable.Name).Helpf("give it in gcsFaultToleranceOptions")
		}
	}
}

// Mirrors ValidateRayJobSpec, github.com/ray-project/kuberay/ray-operator@v1.6.2 controllers/ray/utils.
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
	refuse(selects && spec.BackoffLimit > 0, "backoffLimit",
		"a RayJob with a clusterSelector cannot have a backoffLimit, as each retry makes a new cluster")
	refuse(!selects && suspended && !spec.ShutdownAfterJobFinishes, "suspend",
		"a RayJob can be suspended only with shutdownAfterJobFinishes: true")
	refuse(spec.TTLSecondsAfterFinished > 0 && !spec.ShutdownAfterJobFinishes, "ttlSecondsAfterFinished",
		"ttlSecondsAfterFinished needs shutdownAfterJobFinishes: true")
	refuse(spec.ShutdownAfterJobFinishes && spec.DeletionStrategy != nil && len(spec.DeletionStrategy.DeletionRules) > 0,
		"shutdownAfterJobFinishes", "shutdownAfterJobFinishes cannot be given together with deletionRules")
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

// Mirrors validateCreate, sigs.k8s.io/kueue@v0.19.2 pkg/controller/jobs/rayjob and raycluster.
var rayUnderKueue = &rules.Rule{
	Name: "ray-refused-by-kueue", Severity: diag.Error,
	Doc: "Kueue's webhook refuses a Ray object whose use of quota it could not follow: a RayJob that keeps its cluster, " +
		"autoscaling outside an elastic job, or worker groups that cannot be pod sets.",
	Example: "kind: RayJob\nmetadata:\n  labels: {kueue.x-k8s.io/queue-name: batch}\nspec:\n" +
		"  shutdownAfterJobFinishes: false",
	Check: func(p *rules.Pass) {
		if p.Kind.Group != "ray.io" {
			return
		}
		if _, managed := kueue.QueueOf(p); !managed {
			return
		}
		spec, at := ray.ClusterOf(p.Object)
		if job, ok := p.Object.(*ray.Job); ok && job.Spec.RayClusterSpec != nil {
			checkQueuedRayJob(p, &job.Spec, spec != nil)
		}
		if spec != nil {
			checkQueuedRayCluster(p, spec, at)
		}
	},
}

func checkQueuedRayJob(p *rules.Pass, spec *ray.JobSpec, makesCluster bool) {
	if !makesCluster {
		p.Report(specPath.Child("clusterSelector"),
			"Kueue refuses a RayJob that has both a clusterSelector and a rayClusterSpec").
			Helpf("keep one of the two")
	} else if !spec.ShutdownAfterJobFinishes {
		at := specPath.Child("shutdownAfterJobFinishes")
		p.Report(at, "Kueue refuses a RayJob that keeps its cluster after it finishes").
			Helpf("set shutdownAfterJobFinishes: true")
	}
}

func checkQueuedRayCluster(p *rules.Pass, spec *ray.ClusterSpec, at *field.Path) {
	const elastic = workload.ElasticAnnotation
	const maxPodSets = 18
	if spec.EnableInTreeAutoscaling && p.Object.GetAnnotations()[elastic] != "true" {
		p.Report(at.Child("enableInTreeAutoscaling"),
			"Kueue refuses autoscaling unless the %s is an elastic job", p.Kind.Kind).
			Helpf(`turn autoscaling off, or add the annotation %s: "true", which needs Kueue's workload slices`, elastic)
	}
	at = at.Child("workerGroupSpecs")
	if groups := len(spec.WorkerGroupSpecs); groups >= maxPodSets {
		p.Report(at, "there are %d worker groups, and Kueue takes at most %d", groups, maxPodSets-1)
	}
	for i := range spec.WorkerGroupSpecs {
		if spec.WorkerGroupSpecs[i].GroupName == "head" {
			p.Report(at.Index(i).Child("groupName"), `Kueue keeps the name "head" for the head group`).
				Helpf("rename this group")
		}
	}
}
