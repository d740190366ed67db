package kubernetes

import (
	"strconv"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
	"k8s.io/utils/ptr"

	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/kinds"
	"github.com/willrun/willrun/internal/rules"
)

var invalidController = &rules.Rule{
	Name: "invalid-controller", Severity: diag.Error,
	Doc: "A Deployment, ReplicaSet, StatefulSet or DaemonSet has a count out of range, " +
		"or an update strategy that could not work.",
	Example: "strategy:\n  rollingUpdate: {maxSurge: 0, maxUnavailable: 0}",
	Check:   onObjects(checkController),

	AlsoReports: []*rules.Rule{invalidRestartPolicy, invalidVolumeClaim},
}

func checkController(at fieldRef, object kinds.Object) {
	at = at.child("spec")
	switch object := object.(type) {
	case *appsv1.Deployment:
		checkDeployment(at, &object.Spec)
	case *appsv1.ReplicaSet:
		checkLongRunning(at, object.Spec.Replicas, object.Spec.MinReadySeconds, &object.Spec.Template.Spec)
	case *appsv1.StatefulSet:
		checkStatefulSet(at, &object.Spec)
	case *appsv1.DaemonSet:
		checkDaemonSet(at, &object.Spec)
	}
}

// checkLongRunning checks what the controllers of pods that never finish share.
func checkLongRunning(at fieldRef, replicas *int32, minReadySeconds int32, pod *corev1.PodSpec) {
	atLeast(at.child("replicas"), replicas, 0)
	atLeast(at.child("minReadySeconds"), &minReadySeconds, 0)
	at = at.child("template.spec")
	policy := pod.RestartPolicy
	if policy == corev1.RestartPolicyNever || policy == corev1.RestartPolicyOnFailure {
		at := at.child("restartPolicy").as(invalidRestartPolicy)
		at.report("a %s's restartPolicy must be Always, and is %s", at.pass.Kind.Kind, policy).
			Helpf("leave it out; for work that finishes, use a Job")
	}
	forbid(at, "on pods that are meant to keep running", option{"activeDeadlineSeconds", pod.ActiveDeadlineSeconds != nil})
}

// Mirrors ValidateDeploymentSpec, pkg/apis/apps/validation.
func checkDeployment(at fieldRef, spec *appsv1.DeploymentSpec) {
	checkLongRunning(at, spec.Replicas, spec.MinReadySeconds, &spec.Template.Spec)
	atLeast(at.child("revisionHistoryLimit"), spec.RevisionHistoryLimit, 0)
	deadline := int32(600)
	if old, ok := at.pass.Old.(*appsv1.Deployment); ok {
		deadline = ptr.Deref(old.Spec.ProgressDeadlineSeconds, deadline)
	}
	deadline = ptr.Deref(spec.ProgressDeadlineSeconds, deadline)
	if deadline <= spec.MinReadySeconds {
		blamed := "progressDeadlineSeconds"
		if spec.ProgressDeadlineSeconds == nil {
			blamed = "minReadySeconds"
		}
		at.child(blamed).
			report("progressDeadlineSeconds is %d, and must be above minReadySeconds, %d", deadline, spec.MinReadySeconds)
	}
	at = at.child("strategy")
	emptyOr(at.child("type"), spec.Strategy.Type, "RollingUpdate", "Recreate")
	rolling := spec.Strategy.RollingUpdate
	if spec.Strategy.Type == appsv1.RecreateDeploymentStrategyType {
		forbid(at, "with type Recreate", option{"rollingUpdate", rolling != nil})
	} else if rolling != nil {
		at := at.child("rollingUpdate")
		unavailable := checkIntOrPercent(at.child("maxUnavailable"), rolling.MaxUnavailable, 25, true)
		surge := checkIntOrPercent(at.child("maxSurge"), rolling.MaxSurge, 25, false)
		if surge == 0 && unavailable == 0 {
			at.report("maxSurge and maxUnavailable cannot both be 0, as no pod could be replaced")
		}
	}
}

// Mirrors ValidateDaemonSetSpec, pkg/apis/apps/validation.
func checkDaemonSet(at fieldRef, spec *appsv1.DaemonSetSpec) {
	checkLongRunning(at, nil, spec.MinReadySeconds, &spec.Template.Spec)
	atLeast(at.child("revisionHistoryLimit"), spec.RevisionHistoryLimit, 0)
	at = at.child("updateStrategy")
	emptyOr(at.child("type"), spec.UpdateStrategy.Type, "RollingUpdate", "OnDelete")
	rolling := spec.UpdateStrategy.RollingUpdate
	if rolling == nil || spec.UpdateStrategy.Type == appsv1.OnDeleteDaemonSetStrategyType {
		return
	}
	at = at.child("rollingUpdate")
	unavailable := checkIntOrPercent(at.child("maxUnavailable"), rolling.MaxUnavailable, 1, true)
	surge := checkIntOrPercent(at.child("maxSurge"), rolling.MaxSurge, 0, true)
	// In an update, the one that is left out keeps its stored value.
	certain := at.pass.Old == nil || rolling.MaxSurge != nil && rolling.MaxUnavailable != nil
	if certain && min(surge, unavailable) >= 0 && (surge == 0) == (unavailable == 0) {
		at.report("exactly one of maxSurge and maxUnavailable must be 0; left out, they are 0 and 1")
	}
}

// Mirrors ValidateStatefulSetSpec, pkg/apis/apps/validation.
func checkStatefulSet(at fieldRef, spec *appsv1.StatefulSetSpec) {
	checkLongRunning(at, spec.Replicas, spec.MinReadySeconds, &spec.Template.Spec)
	at.child("serviceName").optional(dnsLabel, spec.ServiceName)
	emptyOr(at.child("podManagementPolicy"), spec.PodManagementPolicy, "OrderedReady", "Parallel")
	if spec.Ordinals != nil {
		atLeast(at.child("ordinals.start"), &spec.Ordinals.Start, 0)
	}
	if policy := spec.PersistentVolumeClaimRetentionPolicy; policy != nil {
		at := at.child("persistentVolumeClaimRetentionPolicy")
		emptyOr(at.child("whenDeleted"), policy.WhenDeleted, "Retain", "Delete")
		emptyOr(at.child("whenScaled"), policy.WhenScaled, "Retain", "Delete")
	}
	for i := range spec.VolumeClaimTemplates {
		at := at.item("volumeClaimTemplates", i).as(invalidVolumeClaim)
		claim := &spec.VolumeClaimTemplates[i]
		checkClaimSpec(at.child("spec"), &claim.Spec)
		checkChildMetadata(at.child("metadata"), &claim.ObjectMeta)
	}

	at = at.child("updateStrategy")
	strategy, rolling := spec.UpdateStrategy.Type, spec.UpdateStrategy.RollingUpdate
	if strategy == appsv1.RecreateStatefulSetStrategyType {
		at.child("type").rejectedOnlyBy("Kubernetes before 1.37, and later ones without its feature gate").
			refuse("is Recreate")
	} else {
		emptyOr(at.child("type"), strategy, "RollingUpdate", "OnDelete")
	}
	if strategy == appsv1.OnDeleteStatefulSetStrategyType {
		forbid(at, "with type OnDelete", option{"rollingUpdate", rolling != nil})
	} else if rolling != nil {
		atLeast(at.child("rollingUpdate.partition"), rolling.Partition, 0)
		at = at.child("rollingUpdate.maxUnavailable").rejectedOnlyBy(
			"servers with the feature gate MaxUnavailableStatefulSet")
		if checkIntOrPercent(at, rolling.MaxUnavailable, 1, true) == 0 {
			at.refuse("cannot be 0")
		}
	}
}

// checkIntOrPercent checks a count or percentage of pods, and returns its number, which is negative if it is malformed.
// Mirrors ValidatePositiveIntOrPercent and IsNotMoreThan100Percent, pkg/apis/apps/validation.
func checkIntOrPercent(at fieldRef, share *intstr.IntOrString, byDefault int, upToAll bool) int {
	if share == nil {
		return byDefault
	}
	if share.Type == intstr.Int {
		atLeast(at, &share.IntVal, 0)
		return int(share.IntVal)
	}
	digits, isPercent := strings.CutSuffix(share.StrVal, "%")
	if !isPercent || digits == "" || strings.Trim(digits, "0123456789") != "" {
		at.refuse("is the text %.80q, and must be a number without quotes or a percentage such as 25%%", share.StrVal)
		return -1
	}
	percent, _ := strconv.Atoi(digits) // Too many digits give the greatest int.
	if upToAll && percent > 100 {
		at.refuse("is %.80s, and cannot be above 100%%", share.StrVal)
	}
	return percent
}
