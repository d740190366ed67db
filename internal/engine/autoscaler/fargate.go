package autoscaler

import (
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/workload"
)

const (
	computeTypeLabel = "eks.amazonaws.com/compute-type"
	fargateName      = "Fargate"
)

// fargate starts a node for each pod that one of the cluster's Fargate profiles selects. The profiles are only in
// AWS's API, so the pods that run show which namespaces they select.
type fargate struct{}

func (fargate) Growth(view *cluster.View) cluster.Growth {
	members := view.Members(map[string]string{computeTypeLabel: "fargate"})
	if len(members) == 0 {
		return cluster.Growth{}
	}
	onFargate, elsewhere := map[string]bool{}, map[string]bool{}
	for pod := range view.Pods() {
		if view.Nodes[pod.Node].Label(computeTypeLabel) == "fargate" {
			onFargate[pod.Namespace] = true
		} else if !pod.Permanent {
			elsewhere[pod.Namespace] = true
		}
	}
	zones := valuesOn(members, corev1.LabelTopologyZone)
	return cluster.Growth{Pools: []*cluster.Pool{{
		// Its nodes are tainted, but it binds a pod itself.
		Name: "a Fargate profile", Autoscaler: fargateName, Members: members, MaxNewNodes: cluster.UnboundedNodes,
		Labels: map[string]string{
			computeTypeLabel: "fargate", corev1.LabelOSStable: string(corev1.Linux), corev1.LabelArchStable: "amd64",
		},
		Aliases: wellKnownAliases, MayHave: onKubeletLabel, Machines: largestOnFargate,
		Choices: func(key string, _ []string) ([]string, bool) { return zones, key == corev1.LabelTopologyZone },
		Help:    "run aws eks list-fargate-profiles to see the profiles",
		Ignores: func(pod *corev1.Pod) (string, bool) {
			switch {
			case pod.Spec.HostNetwork || len(cluster.HostPorts(&pod.Spec)) > 0 ||
				slices.ContainsFunc(pod.Spec.Containers, workload.IsPrivileged):
				return "Fargate runs no pod that is privileged or has a host port or the host's network", true
			case onFargate[pod.Namespace] && !elsewhere[pod.Namespace]:
				return "", false
			}
			return "a Fargate profile may select its pods", false
		},
	}}}
}

// largestOnFargate is its largest size. It adds 256 MB to what a pod asks for.
func largestOnFargate() []cluster.Machine {
	amounts := size{cpu: 16000, memory: 120*gibibyte - 256e6, disk: 175 * gibibyte, pods: 1}.with(nil)
	return []cluster.Machine{{Capacity: amounts, Allocatable: amounts, MaxAllocatable: amounts}}
}
