package cluster

import (
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"
)

// NodeIndex is a view's nodes, sorted by name. Views share it for as long as only pods change.
type NodeIndex struct {
	Nodes []*Node
	// OpenShift is set where the nodes show it. It may run on any Provider.
	OpenShift bool
	// Provider is "GKE", "EKS" or "AKS" where the nodes show one.
	Provider string
	// Minor is that of the newest kubelet. The API server is at least as new.
	Minor int

	position map[string]int
	classes  memo[string, []NodeClass]
	domains  memo[string, *Domains]
}

// Labels that managed clusters give their nodes.
const (
	GKEPoolLabel        = "cloud.google.com/gke-nodepool"
	GKEAcceleratorLabel = "cloud.google.com/gke-accelerator"
	GardenerPoolLabel   = "worker.gardener.cloud/pool"
	EKSPoolLabel        = "eks.amazonaws.com/nodegroup"
	AKSPoolLabel        = "kubernetes.azure.com/agentpool"
)

var providerLabels = [][2]string{
	{GKEPoolLabel, "GKE"}, {GKEAcceleratorLabel, "GKE"},
	{EKSPoolLabel, "EKS"}, {"eks.amazonaws.com/compute-type", "EKS"}, {"alpha.eksctl.io/nodegroup-name", "EKS"},
	{"kubernetes.azure.com/cluster", "AKS"}, {AKSPoolLabel, "AKS"},
}

// NewNodeIndex indexes nodes, and keeps their order.
func NewNodeIndex(nodes []*Node) *NodeIndex {
	index := &NodeIndex{Nodes: nodes, position: make(map[string]int, len(nodes))}
	for i, node := range nodes {
		index.position[node.Name()] = i
		index.Minor = max(index.Minor, node.Minor)
		index.OpenShift = index.OpenShift || node.Label("node.openshift.io/os_id") != ""
		for _, sign := range providerLabels {
			if index.Provider == "" && node.Label(sign[0]) != "" {
				index.Provider = sign[1]
			}
		}
		if index.Provider == "" && node.eks {
			index.Provider = "EKS"
		}
	}
	return index
}

// Position returns the index of a node in Nodes.
func (x *NodeIndex) Position(name string) (int, bool) {
	i, ok := x.position[name]
	return i, ok
}

// NodeClass is a group of nodes that agree in taints, in size and in some labels, so that one can answer for all.
type NodeClass struct {
	Sample *Node
	// Members are indexes into Nodes.
	Members []int32
}

// ByName is a key for Classes that tells every node apart.
const ByName = "metadata.name"

// Classes groups the nodes by taints, size and the given labels. The result is shared: do not change it.
func (x *NodeIndex) Classes(keys []string) []NodeClass {
	keys = slices.Compact(slices.Sorted(slices.Values(keys)))
	return x.classes.get(strings.Join(keys, " "), func() []NodeClass {
		var classes []NodeClass
		seen := map[string]int{}
		var signature []byte
		for i, node := range x.Nodes {
			signature = node.appendSignature(signature[:0], keys)
			at, ok := seen[string(signature)]
			if !ok {
				at, seen[string(signature)] = len(classes), len(classes)
				classes = append(classes, NodeClass{Sample: node})
			}
			classes[at].Members = append(classes[at].Members, int32(i))
		}
		return classes
	})
}

func (n *Node) appendSignature(out []byte, keys []string) []byte {
	for _, key := range keys {
		if key == ByName {
			out = append(out, n.Name()...)
		} else if value, ok := n.Object.Labels[key]; ok {
			out = append(append(out, '='), value...)
		}
		out = append(out, 0)
	}
	for _, taints := range [][]corev1.Taint{n.Taints, n.TransientTaints} {
		for _, taint := range taints {
			out = append(append(out, taint.ToString()...), 0)
		}
		out = append(out, 0)
	}
	// Machines of one type differ by a few KiB of memory, so only devices tell sizes apart.
	for _, amount := range n.Allocatable {
		if IsExtended(amount.Name) {
			out = append(append(out, amount.String()...), 0)
		}
	}
	return out
}

// Domains numbers the values that one label has over all nodes.
type Domains struct {
	// Of gives each node's domain, or -1 for a node without the label.
	Of     []int32
	Values []string
	// Distinct is set when no two nodes share a domain.
	Distinct bool
}

// Domains returns the topology domains of a label. The result is shared: do not change it.
func (x *NodeIndex) Domains(key string) *Domains {
	return x.domains.get(key, func() *Domains {
		domains := &Domains{Of: make([]int32, len(x.Nodes)), Distinct: true}
		seen := map[string]int32{}
		for i, node := range x.Nodes {
			value, ok := node.Object.Labels[key]
			if !ok && key == corev1.LabelHostname {
				// Every kubelet sets it, though a file written by hand may leave it out.
				value, ok = node.Name(), true
			}
			if !ok {
				domains.Of[i] = -1
				continue
			}
			at, ok := seen[value]
			if !ok {
				at, seen[value] = int32(len(domains.Values)), int32(len(domains.Values))
				domains.Values = append(domains.Values, value)
			}
			domains.Distinct = domains.Distinct && !ok
			domains.Of[i] = at
		}
		return domains
	})
}

// Members returns the nodes that have all of these labels.
func (x *NodeIndex) Members(set map[string]string) []*Node {
	if len(set) == 0 {
		return nil
	}
	var members []*Node
	selector := labels.SelectorFromValidatedSet(set)
	for _, class := range x.Classes(slices.Collect(maps.Keys(set))) {
		if selector.Matches(labels.Set(class.Sample.Object.Labels)) {
			for _, i := range class.Members {
				members = append(members, x.Nodes[i])
			}
		}
	}
	return members
}
