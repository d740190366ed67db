package autoscaler

import (
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/willrun/willrun/internal/cluster"
)

// wellKnownAliases are the labels that the kubelet and the clouds' disk drivers copy from others.
var wellKnownAliases = map[string]string{
	"beta.kubernetes.io/arch":                 corev1.LabelArchStable,
	"beta.kubernetes.io/os":                   corev1.LabelOSStable,
	corev1.LabelInstanceType:                  corev1.LabelInstanceTypeStable,
	corev1.LabelFailureDomainBetaRegion:       corev1.LabelTopologyRegion,
	corev1.LabelFailureDomainBetaZone:         corev1.LabelTopologyZone,
	"topology.ebs.csi.aws.com/zone":           corev1.LabelTopologyZone,
	"topology.ebs.csi.eks.amazonaws.com/zone": corev1.LabelTopologyZone,
	"topology.disk.csi.azure.com/zone":        corev1.LabelTopologyZone,
	"topology.gke.io/zone":                    corev1.LabelTopologyZone,
}

// kubeletLabels are on every node, whether or not a pool's description lists them.
var kubeletLabels = []string{
	corev1.LabelOSStable, corev1.LabelArchStable, corev1.LabelInstanceTypeStable,
	corev1.LabelTopologyZone, corev1.LabelTopologyRegion,
}

func onKubeletLabel(r cluster.Requirement) bool { return slices.Contains(kubeletLabels, r.Key) }

// setByPlatform reports whether an autoscaler, the cloud, the kubelet or feature discovery may set a label.
func setByPlatform(key string) bool {
	domain, _, qualified := strings.Cut(key, "/")
	parts := []string{"karpenter", "kubernetes", "k8s", "topology.", "amazonaws.com", "nvidia.com"}
	return qualified && key != corev1.LabelHostname &&
		slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(domain, part) })
}

// couldMeet reports whether a label that the pool's machines do not settle is no obstacle to a requirement.
func couldMeet(pool *cluster.Pool, r cluster.Requirement) bool {
	return cluster.Meets(r, "", false) || pool.MayHave != nil && pool.MayHave(r)
}

// leaveUnsized makes a pool one whose nodes are of a size that is not known, up to a ceiling.
func leaveUnsized(pool *cluster.Pool, ceiling cluster.Amounts) {
	machine := cluster.UnlistedMachine{
		Reason: "the size of a new node of " + pool.Name + " is not known", Ceiling: ceiling,
	}
	pool.Unlisted = func(asked []cluster.Requirement) (cluster.UnlistedMachine, bool) {
		return machine, !slices.ContainsFunc(asked, func(r cluster.Requirement) bool { return !couldMeet(pool, r) })
	}
}

// valuesOn returns the values that some nodes have for a label, sorted.
func valuesOn(nodes []*cluster.Node, key string) (values []string) {
	for _, node := range nodes {
		if value := node.Label(key); value != "" && !slices.Contains(values, value) {
			values = append(values, value)
		}
	}
	slices.Sort(values)
	return values
}
