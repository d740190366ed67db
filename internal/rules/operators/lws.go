package operators

import (
	"math"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
	"k8s.io/utils/ptr"

	"github.com/willrun/willrun/internal/apis/lws"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/rules"
	"github.com/willrun/willrun/internal/rules/enum"
	"github.com/willrun/willrun/internal/workload"
)

var groupPath = specPath.Child("leaderWorkerTemplate")

// Mirrors the LeaderWorkerSet CRD and generalValidate, sigs.k8s.io/lws@v0.9.0 pkg/webhooks.
var invalidLeaderWorkerSet = &rules.Rule{
	Name: "leaderworkerset-invalid", Severity: diag.Error,
	Doc:     "LeaderWorkerSet refuses this object, or the API server refuses the StatefulSets made from it.",
	Example: "leaderWorkerTemplate:\n  size: 8\n  subGroupPolicy: {subGroupSize: 3}  # divides neither 8 nor 7",
	Check: rules.For(func(p *rules.Pass, object *lws.LeaderWorkerSet) {
		spec, group := &object.Spec, &object.Spec.LeaderWorkerTemplate
		replicas, size := ptr.Deref(spec.Replicas, 1), ptr.Deref(group.Size, 1)
		rules.AtLeast(p, specPath, "replicas", spec.Replicas, 0)
		rules.AtLeast(p, groupPath, "size", group.Size, 1)
		if int64(replicas)*int64(size) > math.MaxInt32 {
			p.Report(specPath.Child("replicas"), "replicas times size must not be above %d", math.MaxInt32)
		}
		enum.Check(p, specPath.Child("startupPolicy"), spec.StartupPolicy, "LeaderCreated", "LeaderReady")
		enum.Check(p, groupPath.Child("restartPolicy"), group.RestartPolicy, "RecreateGroupOnPodRestart",
			"RecreateGroupAfterStart", "None", "Default")
		enum.Check(p, specPath.Child("rolloutStrategy", "type"), spec.RolloutStrategy.Type, "RollingUpdate")
		if spec.NetworkConfig != nil {
			enum.Check(p, specPath.Child("networkConfig", "subdomainPolicy"),
				spec.NetworkConfig.SubdomainPolicy, "Shared", "UniquePerReplica")
		}
		if update := spec.RolloutStrategy.RollingUpdateConfiguration; update != nil {
			checkRollingUpdate(p, update, replicas)
		}
		checkSubGroups(p, object, size)
		for _, set := range p.Workload.Sets {
			pods, pod := p.Pods(set), &set.Template.Spec
			if pod.RestartPolicy == corev1.RestartPolicyNever || pod.RestartPolicy == corev1.RestartPolicyOnFailure {
				pods.Report(specPath.Child("restartPolicy"),
					"the pods run in StatefulSets, which cannot have restartPolicy: %s", pod.RestartPolicy).
					Helpf("leave it out")
			}
			if pod.ActiveDeadlineSeconds != nil {
				pods.Report(specPath.Child("activeDeadlineSeconds"),
					"the pods run in StatefulSets, which cannot have activeDeadlineSeconds")
			}
		}
	}),
}

func checkRollingUpdate(p *rules.Pass, update *lws.RollingUpdate, replicas int32) {
	at := specPath.Child("rolloutStrategy", "rollingUpdateConfiguration")
	rules.AtLeast(p, at, "partition", update.Partition, 0)
	groups := func(name string, value intstr.IntOrString, roundUp bool) int {
		ofHundred, err := intstr.GetScaledValueFromIntOrPercent(&value, 100, roundUp)
		if err != nil || ofHundred < 0 || value.Type == intstr.String && ofHundred > 100 {
			p.Report(at.Child(name),
				"%s is %s, and must be a number of groups or a share from 0%% to 100%%", name, value.String())
			return 1
		}
		count, _ := intstr.GetScaledValueFromIntOrPercent(&value, int(replicas), roundUp)
		return count
	}
	down := groups("maxUnavailable", ptr.Deref(update.MaxUnavailable, intstr.FromInt32(1)), false)
	extra := groups("maxSurge", ptr.Deref(update.MaxSurge, intstr.FromInt32(0)), true)
	if down == 0 && extra == 0 && replicas > 0 {
		p.Report(at.Child("maxUnavailable"), "maxUnavailable and maxSurge both come to 0, so no group could be replaced").
			Helpf("raise one of them to 1")
	}
}

// Mirrors validateUpdateSubGroupPolicy, sigs.k8s.io/lws@v0.9.0 pkg/webhooks.
func checkSubGroups(p *rules.Pass, object *lws.LeaderWorkerSet, size int32) {
	const exclusive = lws.SubGroupExclusiveAnnotation
	policy := object.Spec.LeaderWorkerTemplate.SubGroupPolicy
	if policy == nil {
		if _, ok := object.Annotations[exclusive]; ok {
			p.Report(workload.AnnotationPath(exclusive), "the annotation is for subgroups, and there is no subGroupPolicy")
		}
		return
	}
	enum.Check(p, groupPath.Child("subGroupPolicy", "subGroupPolicyType"), policy.SubGroupPolicyType,
		"LeaderWorker", "LeaderExcluded")
	at := groupPath.Child("subGroupPolicy", "subGroupSize")
	part := ptr.Deref(policy.SubGroupSize, 0)
	switch {
	case part < 1 || part > size:
		p.Report(at, "subGroupSize is %d, and must be from 1 to the size, %d", part, size)
	case (size-1)%part == 0:
	case policy.SubGroupPolicyType == "LeaderExcluded":
		p.Report(at, "subGroupSize is %d, and must divide the %s", part, diag.Count(size-1, "worker"))
	case size%part != 0:
		p.Report(at, "subGroupSize is %d, and must divide %d, or %d without the leader", part, size, size-1)
	}
}
