package autoscaler

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/willrun/willrun/internal/apis/gke"
	"github.com/willrun/willrun/internal/cluster"
)

// gkeNeed is what GKE reads of a pod to create a pool for it.
type gkeNeed struct {
	*gkeCluster
	pod      *corev1.Pod
	requests cluster.Amounts
	// ways are the alternatives of its selector and node affinity, and asked has the requirements of all.
	ways  [][]cluster.Requirement
	asked []cluster.Requirement
}

func (c *gkeCluster) needOf(pod *corev1.Pod, requests cluster.Amounts) *gkeNeed {
	ways := cluster.Alternatives(cluster.Equalities(pod.Spec.NodeSelector), cluster.RequiredNodeAffinity(&pod.Spec))
	for i := range ways {
		ways[i] = slices.Clone(ways[i])
		for j, r := range ways[i] {
			ways[i][j].Key = cmp.Or(wellKnownAliases[r.Key], r.Key)
		}
	}
	return &gkeNeed{gkeCluster: c, pod: pod, requests: requests, ways: ways, asked: slices.Concat(ways...)}
}

func (n *gkeNeed) asks(key string) bool {
	return slices.ContainsFunc(n.asked, func(r cluster.Requirement) bool { return r.Key == key })
}

// named returns the one value that the pod requires of a label, or "".
func (n *gkeNeed) named(key string) (value string) {
	for i, way := range n.ways {
		values := slices.DeleteFunc(cluster.NamedValues(way, key), func(v string) bool {
			return !cluster.MeetsAll(way, key, v)
		})
		if values = slices.Compact(values); len(values) != 1 || i > 0 && values[0] != value {
			return ""
		}
		value = values[0]
	}
	return value
}

func (n *gkeNeed) number(key string) int64 {
	number, _ := strconv.ParseUint(n.named(key), 10, 16)
	return int64(number)
}

// hardware is what the pod's selectors ask for.
func (n *gkeNeed) hardware() (h gke.Hardware) {
	h.MachineType, h.MachineFamily = n.named(corev1.LabelInstanceTypeStable), n.named(gke.FamilyLabel)
	h.GPU.Type = n.named(gke.AcceleratorLabel)
	h.GPU.Sharing.PartitionSize, h.GPU.Sharing.MaxClients = n.named(gke.PartitionLabel), n.number(gke.SharedByLabel)
	if n.named(gke.SharingLabel) != "" {
		h.GPU.Sharing.MaxClients = cmp.Or(h.GPU.Sharing.MaxClients, 2)
	}
	h.TPU.Type, h.TPU.Topology = n.named(gke.TPULabel), n.named(gke.TopologyLabel)
	return h
}

// newPool returns a pool with the labels that GKE would give it for the pod, and no machines yet.
func (n *gkeNeed) newPool(name string) *cluster.Pool {
	return &cluster.Pool{
		Name: name, Autoscaler: gkeName, MaxNewNodes: cluster.UnboundedNodes, GroupLabel: gke.PoolLabel,
		Labels:  map[string]string{corev1.LabelOSStable: string(corev1.Linux), gke.PoolLabel: "new-pool"},
		Aliases: wellKnownAliases, Choices: n.choices, MayHave: n.mayHave, MayOffer: n.mayOffer,
		Ignores: ignoresExpendable(expendableBelow),
		Caveat:  "GKE gives a new pool a label of your own only for a pod that also tolerates a taint of that name",
	}
}

// machineLabels follow from a machine's type and accelerators.
var machineLabels = []string{
	corev1.LabelInstanceTypeStable, corev1.LabelArchStable, gke.FamilyLabel, gke.AcceleratorLabel, gke.TPULabel,
	gke.CountLabel,
}

// selectable are the beginnings of the labels, after cloud.google.com/, that GKE gives a pool if a pod asks.
var selectable = []string{
	"gke-spot", "gke-preemptible", "gke-provisioning", "gke-flex-start", "gke-gpu-", "gke-max-shared-clients-per-gpu",
	"gke-max-run-duration-seconds", "gke-tpu-topology", "gke-ephemeral-storage-local-ssd", "gke-boot-disk",
	"gke-placement-group", "placement-policy-name", "reservation-", "gke-confidential-nodes", "private-node",
	"requested-min-cpu-platform", "pods-per-node", "extended-duration-pods", "gke-gpudirect",
}

func isSelectable(key string) bool {
	name, isGKEs := strings.CutPrefix(key, "cloud.google.com/")
	return key == "sandbox.gke.io/runtime" || strings.HasPrefix(key, "supported-cpu-platform.cloud.google.com/") ||
		isGKEs && slices.ContainsFunc(selectable, func(prefix string) bool { return strings.HasPrefix(name, prefix) })
}

// choices mirrors WorkloadSeparationTaintsAndLabels, pkg/podrequirements: a label that is not the system's is set
// only together with a taint that the pod tolerates.
func (n *gkeNeed) choices(key string, named []string) ([]string, bool) {
	switch {
	case slices.Contains(machineLabels, key):
		return nil, false
	case key == corev1.LabelTopologyZone:
		// Autopilot uses all the standard zones of its region.
		others := slices.DeleteFunc(slices.Clone(named), func(zone string) bool {
			isStandard := slices.Contains([]string{"-a", "-b", "-c", "-d", "-f"}, zone[len(regionOfZone(zone)):])
			return !n.autopilot || !n.inRegion(zone) || !isStandard
		})
		return slices.Concat(n.zones, others), true
	case isSelectable(key) && n.asks(key):
		return append([]string{""}, cluster.NamedValues(n.asked, key)...), true
	case gke.IsSystemLabel(key):
		return []string{n.common[key]}, true
	}
	return append([]string{""}, slices.DeleteFunc(cluster.NamedValues(n.asked, key), func(value string) bool {
		return !slices.ContainsFunc(n.pod.Spec.Tolerations, func(t corev1.Toleration) bool {
			return t.Key == key && (t.Operator == corev1.TolerationOpExists || t.Value == value)
		})
	})...), true
}

func regionOfZone(zone string) string { return withoutSuffix(zone, 1) }

func (n *gkeNeed) inRegion(zone string) bool {
	return len(n.zones) == 0 || regionOfZone(zone) == regionOfZone(n.zones[0])
}

func (n *gkeNeed) mayHave(r cluster.Requirement) bool {
	isIn := r.Operator == corev1.NodeSelectorOpIn
	switch {
	case slices.Contains(machineLabels, r.Key):
		return false
	case r.Key == corev1.LabelTopologyZone:
		return !isIn || slices.ContainsFunc(r.Values, n.inRegion)
	case r.Key == corev1.LabelTopologyRegion:
		return n.common[r.Key] == ""
	case gke.IsSystemLabel(r.Key):
		// What only DaemonSets ask for is left out: GKE has dozens, for features that a pool may never have.
		return n.asks(r.Key) || strings.HasPrefix(r.Key, "disk-type.gke.io/")
	}
	return n.asks(r.Key) && slices.ContainsFunc(n.pod.Spec.Tolerations, func(t corev1.Toleration) bool {
		return t.Key == r.Key || t.Key == ""
	})
}

// mayOffer is for huge pages and networks, which come from a pool's settings, and for device plugins of one's own.
func (n *gkeNeed) mayOffer(name corev1.ResourceName) bool {
	domain, _, _ := strings.Cut(string(name), "/")
	switch {
	case strings.HasPrefix(domain, corev1.ResourceHugePagesPrefix) || strings.Contains(domain, "gke.io") ||
		domain == "cloud.google.com":
		return true
	case !cluster.IsExtended(name) || name == gke.GPU || name == gke.TPU:
		return false
	}
	elsewhere := []string{"amd.com", "aws.amazon.com", "vpc.amazonaws.com", "habana.ai"}
	return !n.autopilot && !slices.Contains(elsewhere, domain)
}

// doubt makes a pool one that GKE may or may not create. The first reason stands.
func doubt(pool *cluster.Pool, reason string) {
	before := pool.Ignores
	pool.Ignores = func(pod *corev1.Pod) (string, bool) {
		if earlier, certain := before(pod); earlier != "" {
			return earlier, certain
		}
		return reason, false
	}
}
