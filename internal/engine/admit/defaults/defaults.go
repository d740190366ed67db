// Package defaults fills in what the API server does before admission, for the built-in kinds that make pods.
//
// Mirrors the SetDefaults functions of k8s.io/kubernetes@v1.36.3 pkg/apis/{core,apps,batch}/v1.
package defaults

import (
	"cmp"
	"maps"
	"math"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/intstr"
)

// Apply changes an object in place, and reports whether its kind is one whose defaults are known.
func Apply(object runtime.Object) bool {
	switch object := object.(type) {
	case *corev1.Pod:
		pod(object)
	case *batchv1.Job:
		job(object)
	case *batchv1.CronJob:
		spec := &object.Spec
		value(&spec.ConcurrencyPolicy, batchv1.AllowConcurrent)
		pointer(&spec.Suspend, false)
		pointer(&spec.SuccessfulJobsHistoryLimit, 3)
		pointer(&spec.FailedJobsHistoryLimit, 1)
		jobTemplate(&spec.JobTemplate.Spec)
	case *appsv1.Deployment:
		deployment(&object.Spec)
	case *appsv1.ReplicaSet:
		pointer(&object.Spec.Replicas, 1)
		podSpec(&object.Spec.Template.Spec)
	case *appsv1.StatefulSet:
		statefulSet(&object.Spec)
	case *appsv1.DaemonSet:
		daemonSet(&object.Spec)
	default:
		return false
	}
	return true
}

func value[T comparable](field *T, fallback T) { *field = cmp.Or(*field, fallback) }

func pointer[T any](field **T, fallback T) {
	if *field == nil {
		*field = new(fallback)
	}
}

func job(job *batchv1.Job) {
	spec := &job.Spec
	if spec.Parallelism == nil {
		pointer(&spec.Completions, 1)
	}
	pointer(&spec.Parallelism, 1)
	if spec.BackoffLimitPerIndex != nil {
		pointer(&spec.BackoffLimit, math.MaxInt32)
	}
	pointer(&spec.BackoffLimit, 6)
	if len(job.Labels) == 0 {
		job.Labels = maps.Clone(spec.Template.Labels)
	}
	pointer(&spec.CompletionMode, batchv1.NonIndexedCompletion)
	pointer(&spec.Suspend, false)
	if spec.PodFailurePolicy != nil {
		pointer(&spec.PodReplacementPolicy, batchv1.Failed)
	}
	pointer(&spec.PodReplacementPolicy, batchv1.TerminatingOrFailed)
	pointer(&spec.ManualSelector, false)
	jobTemplate(spec)
}

func jobTemplate(spec *batchv1.JobSpec) {
	if spec.PodFailurePolicy != nil {
		for _, rule := range spec.PodFailurePolicy.Rules {
			for i := range rule.OnPodConditions {
				value(&rule.OnPodConditions[i].Status, corev1.ConditionTrue)
			}
		}
	}
	podSpec(&spec.Template.Spec)
}

func deployment(spec *appsv1.DeploymentSpec) {
	pointer(&spec.Replicas, 1)
	strategy := &spec.Strategy
	value(&strategy.Type, appsv1.RollingUpdateDeploymentStrategyType)
	if strategy.Type == appsv1.RollingUpdateDeploymentStrategyType {
		pointer(&strategy.RollingUpdate, appsv1.RollingUpdateDeployment{})
		pointer(&strategy.RollingUpdate.MaxUnavailable, intstr.FromString("25%"))
		pointer(&strategy.RollingUpdate.MaxSurge, intstr.FromString("25%"))
	}
	pointer(&spec.RevisionHistoryLimit, 10)
	pointer(&spec.ProgressDeadlineSeconds, 600)
	podSpec(&spec.Template.Spec)
}

func daemonSet(spec *appsv1.DaemonSetSpec) {
	strategy := &spec.UpdateStrategy
	value(&strategy.Type, appsv1.RollingUpdateDaemonSetStrategyType)
	if strategy.Type == appsv1.RollingUpdateDaemonSetStrategyType {
		pointer(&strategy.RollingUpdate, appsv1.RollingUpdateDaemonSet{})
		pointer(&strategy.RollingUpdate.MaxUnavailable, intstr.FromInt32(1))
		pointer(&strategy.RollingUpdate.MaxSurge, intstr.FromInt32(0))
	}
	pointer(&spec.RevisionHistoryLimit, 10)
	podSpec(&spec.Template.Spec)
}

func statefulSet(spec *appsv1.StatefulSetSpec) {
	value(&spec.PodManagementPolicy, appsv1.OrderedReadyPodManagement)
	strategy := &spec.UpdateStrategy
	if strategy.Type == "" {
		strategy.Type = appsv1.RollingUpdateStatefulSetStrategyType
		pointer(&strategy.RollingUpdate, appsv1.RollingUpdateStatefulSetStrategy{})
	}
	if strategy.Type == appsv1.RollingUpdateStatefulSetStrategyType && strategy.RollingUpdate != nil {
		pointer(&strategy.RollingUpdate.Partition, 0)
	}
	pointer(&spec.PersistentVolumeClaimRetentionPolicy, appsv1.StatefulSetPersistentVolumeClaimRetentionPolicy{})
	value(&spec.PersistentVolumeClaimRetentionPolicy.WhenDeleted, appsv1.RetainPersistentVolumeClaimRetentionPolicyType)
	value(&spec.PersistentVolumeClaimRetentionPolicy.WhenScaled, appsv1.RetainPersistentVolumeClaimRetentionPolicyType)
	pointer(&spec.Replicas, 1)
	pointer(&spec.RevisionHistoryLimit, 10)
	for i := range spec.VolumeClaimTemplates {
		claim := &spec.VolumeClaimTemplates[i]
		pointer(&claim.Spec.VolumeMode, corev1.PersistentVolumeFilesystem)
		value(&claim.Status.Phase, corev1.ClaimPending)
	}
	podSpec(&spec.Template.Spec)
}
