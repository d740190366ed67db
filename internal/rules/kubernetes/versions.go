package kubernetes

import (
	"cmp"
	"fmt"

	corev1 "k8s.io/api/core/v1"

	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/rules"
	"github.com/willrun/willrun/internal/workload"
)

var versionDependent = &rules.Rule{
	Name: "refused-by-some-versions", Severity: diag.Warning,
	Doc: "Some Kubernetes versions or feature gates refuse this and others accept it. The finding says which. " +
		"Where the cluster's nodes show a version that refuses it, it is an error of its own rule.",
	Example: "tolerations:\n- {key: tier, operator: Gt, value: \"3\"}",
}

var newerThanCluster = &rules.Rule{
	Name: "newer-than-cluster", Severity: diag.Warning,
	Doc: "The pod uses a feature that is off by default in the version of the cluster's nodes. " +
		"The API server would drop the field, or refuse it.",
	Example: "volumes:\n- name: weights\n  image: {reference: weights:1}   # on Kubernetes 1.34",
	CheckPods: onPods(func(at spot, pod *corev1.PodSpec) {
		if have := at.pass.Cluster.Minor; have > 0 {
			eachFeature(at, pod, func(at spot, need int) {
				if have < need {
					at.refuse("needs Kubernetes 1.%d or a feature gate, and the newest node has 1.%d", need, have)
				}
			})
		}
	}),
}

// These are the minor versions from which features are on by default.
// Before, the API server drops their fields unchecked.
const (
	podResourcesSince     = 34
	resourceClaimsSince   = 34
	imageVolumesSince     = 35
	envFilesSince         = 35
	restartRulesSince     = 35
	hostnameOverrideSince = 35
)

// assumedMinor is the least version that a cluster is taken to have when no node shows one.
const assumedMinor = 34

// since is onlyBy for what Kubernetes refuses from a minor version on, unless the cluster is so new.
func (s spot) since(minor int) spot {
	if s.trail == nil || cmp.Or(s.pass.Cluster.Minor, assumedMinor) >= minor {
		return s
	}
	return s.onlyBy(fmt.Sprintf("Kubernetes 1.%d and later", minor))
}

// eachFeature visits each use of a recent feature.
func eachFeature(at spot, pod *corev1.PodSpec, visit func(at spot, since int)) {
	if pod.Resources != nil {
		visit(at.child("resources"), podResourcesSince)
	}
	if len(pod.ResourceClaims) > 0 {
		visit(at.child("resourceClaims"), resourceClaimsSince)
	}
	if pod.HostnameOverride != nil {
		visit(at.child("hostnameOverride"), hostnameOverrideSince)
	}
	for i := range pod.Volumes {
		if pod.Volumes[i].Image != nil {
			visit(at.item("volumes", i).child("image"), imageVolumesSince)
		}
	}
	for container := range workload.Containers(pod) {
		at := at.container(container)
		if container.RestartPolicy != nil && (!container.Init || isPlainInitContainer(container)) {
			visit(at.child("restartPolicy"), restartRulesSince)
		} else if len(container.RestartPolicyRules) > 0 {
			visit(at.child("restartPolicyRules"), restartRulesSince)
		}
		for i := range container.Env {
			if from := container.Env[i].ValueFrom; from != nil && from.FileKeyRef != nil {
				visit(at.item("env", i).child("valueFrom.fileKeyRef"), envFilesSince)
			}
		}
	}
}

// newestFeature returns the least minor version that keeps all of a pod's fields.
func newestFeature(pod *corev1.PodSpec) (minor int) {
	eachFeature(spot{}, pod, func(_ spot, since int) { minor = max(minor, since) })
	return minor
}
