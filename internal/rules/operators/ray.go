package operators

import (
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/validate/content"
	"k8s.io/apimachinery/pkg/util/validation/field"
	utilversion "k8s.io/apimachinery/pkg/util/version"
	"k8s.io/utils/ptr"

	"github.com/willrun/willrun/internal/apis/ray"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/rules"
	"github.com/willrun/willrun/internal/rules/crd"
	"github.com/willrun/willrun/internal/workload"
)

// An error is what all of KubeRay 1.5 to 1.7 refuse, or all that its CRD can belong to.
var invalidRay = &rules.Rule{
	Name: "ray-invalid", Severity: diag.Error,
	Doc: "KubeRay refuses this RayCluster, RayJob or RayService. " +
		"Mostly it does so after the object is stored, and then makes no pods.",
	Example: "workerGroupSpecs:\n  - groupName: gpu\n    rayStartParams: {labels: zone=a}",
	Check: func(p *rules.Pass) {
		spec, at := ray.ClusterOf(p.Object)
		switch object := p.Object.(type) {
		case *ray.Job:
			checkRayJob(p, &object.Spec)
			// KubeRay checks the spec even where a clusterSelector leaves it unused.
			spec, at = object.Spec.RayClusterSpec, specPath.Child("rayClusterSpec")
		case *ray.Service:
			checkRayService(p, object)
		}
		if spec != nil {
			checkRayCluster(p, spec, at)
		}
	},
}

// Mirrors ValidateRayClusterSpec, github.com/ray-project/kuberay/ray-operator@v1.7.3 controllers/ray/utils.
func checkRayCluster(p *rules.Pass, spec *ray.ClusterSpec, at *field.Path) {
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
		if _, ok := group.RayStartParams["labels"]; ok {
			p.Report(at.Child("rayStartParams").Key("labels"), "KubeRay does not take labels in rayStartParams").
				Helpf("give them in the group's own field labels")
		}
		p.CheckLabels(at.Child("labels"), group.Labels)
		if spec.EnableInTreeAutoscaling && version == "v2" {
			checkRestartUnderAutoscaler(p, spec.RayVersion, group, at)
		}
	}
	// The rule for pods misses this where the autoscaler's container is added.
	if spec.EnableInTreeAutoscaling && len(spec.HeadGroupSpec.Template.Spec.Containers) == 0 {
		p.Report(at.Child("headGroupSpec", "template", "spec", "containers"), "the head has no container to run Ray in")
	}
	checkFaultTolerance(p, spec, at)
	checkHeadVariables(p, spec, at)
}

func checkWorkerGroups(p *rules.Pass, spec *ray.ClusterSpec, at *field.Path) {
	seen := map[string]bool{}
	for i := range spec.WorkerGroupSpecs {
		group, at := &spec.WorkerGroupSpecs[i], at.Child("workerGroupSpecs").Index(i)
		if group.GroupName == nil {
			p.Report(at.Child("groupName"), "the worker group has no groupName")
		} else if seen[group.Name()] {
			mayBeRefused(p, at.Child("groupName"),
				"two worker groups are called %q, which KubeRay refuses where its webhook is on", group.Name()).
				Helpf("give each a name of its own: without the webhook, each counts the other's pods as its own")
		}
		seen[group.Name()] = true
		if replicas, _ := group.Desired(); replicas > 0 && len(content.IsLabelValue(group.Name())) > 0 {
			p.Report(at.Child("groupName"), "%.80q cannot be the value of a label, so no pod is made", group.Name()).
				Helpf("use at most 63 lower-case letters and digits, with '-' between them")
		}
		if least := group.MinReplicas; least < 0 {
			refusedSince16(p, at.Child("minReplicas"), "minReplicas is %d", least)
		} else if most := group.MaxReplicas; most != nil && least > *most {
			refusedSince16(p, at.Child("minReplicas"), "minReplicas is %d and above maxReplicas, %d", least, *most)
		}
		if group.Suspend && spec.EnableInTreeAutoscaling {
			p.Report(at.Child("suspend"), "a worker group cannot be suspended while the autoscaler is on")
		}
	}
}

// refusedSince16 is an error where the kind's CRD has a field that came with KubeRay 1.6. An older CRD proves nothing,
// as Helm upgrades the operator without it.
func refusedSince16(p *rules.Pass, at *field.Path, format string, args ...any) *diag.Finding {
	format += ", which KubeRay refuses since 1.6"
	added := map[string]string{
		"RayCluster": "spec.upgradeStrategy", "RayJob": "spec.rayClusterSpec.upgradeStrategy",
		"RayService": "spec.rayClusterConfig.upgradeStrategy",
	}
	apiVersion, kind := p.Kind.ToAPIVersionAndKind()
	if definition := crd.Find(p.Cluster, apiVersion, kind); definition != nil && definition.HasField(added[kind]) {
		return p.Report(at, format, args...).Notef("the CRD is that of KubeRay 1.6 or later")
	}
	return mayBeRefused(p, at, format, args...)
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

const faultToleranceAnnotation = "ray.io/ft-enabled"

func checkFaultTolerance(p *rules.Pass, spec *ray.ClusterSpec, at *field.Path) {
	const storageAnnotation = "ray.io/external-storage-namespace"
	hasOptions := spec.GCSFaultToleranceOptions != nil
	if hasOptions && p.Object.GetAnnotations()[faultToleranceAnnotation] != "" {
		p.Report(workload.AnnotationPath(faultToleranceAnnotation),
			"the annotation cannot be given together with gcsFaultToleranceOptions").
			Helpf("keep gcsFaultToleranceOptions")
	}
	if hasOptions && p.Object.GetAnnotations()[storageAnnotation] != "" {
		p.Report(workload.AnnotationPath(storageAnnotation),
			"the annotation cannot be given together with gcsFaultToleranceOptions").
			Helpf("use gcsFaultToleranceOptions.externalStorageNamespace")
	}
	for _, name := range []string{"redis-username", "redis-password"} {
		if spec.HeadGroupSpec.RayStartParams[name] != "" && (hasOptions || name == "redis-username") {
			p.Report(at.Child("headGroupSpec", "rayStartParams").Key(name),
				"KubeRay does not take %s from rayStartParams here", name).Helpf("give it in gcsFaultToleranceOptions")
		}
	}
}

func checkHeadVariables(p *rules.Pass, spec *ray.ClusterSpec, at *field.Path) {
	containers := spec.HeadGroupSpec.Template.Spec.Containers
	if len(containers) == 0 {
		return
	}
	hasOptions := spec.GCSFaultToleranceOptions != nil
	refused := map[string]bool{
		"REDIS_USERNAME":    true,
		"REDIS_PASSWORD":    hasOptions,
		"RAY_REDIS_ADDRESS": hasOptions || !strings.EqualFold(p.Object.GetAnnotations()[faultToleranceAnnotation], "true"),
	}
	env, envAt := containers[0].Env, at.Child("headGroupSpec", "template", "spec", "containers").Index(0).Child("env")
	for i, variable := range env {
		if refused[variable.Name] {
			p.Report(envAt.Index(i).Child("name"),
				"KubeRay does not take %s from the head's env here", variable.Name).Helpf("give it in gcsFaultToleranceOptions")
		}
	}
	const v2 = "RAY_enable_autoscaler_v2"
	switch i := slices.IndexFunc(env, func(variable corev1.EnvVar) bool { return variable.Name == v2 }); {
	case i < 0:
	case !spec.EnableInTreeAutoscaling && (env[i].Value == "1" || env[i].Value == "true"):
		p.Report(envAt.Index(i).Child("value"), "%s needs enableInTreeAutoscaling: true", v2)
	case spec.EnableInTreeAutoscaling && spec.AutoscalerOptions != nil && spec.AutoscalerOptions.Version != "":
		p.Report(envAt.Index(i).Child("name"), "%s cannot be given together with autoscalerOptions.version", v2).
			Helpf("keep autoscalerOptions.version")
	}
}
