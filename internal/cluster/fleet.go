package cluster

import (
	"slices"
	"strings"
	"sync"

	"github.com/go-logr/logr"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/component-helpers/scheduling/corev1/nodeaffinity"
)

// Fleet is a view's nodes, sorted by name. Views share it for as long as only pods change.
type Fleet struct {
	Nodes []*Node
	// Provider is "GKE", "EKS" or "AKS" where the nodes' labels show one.
	Provider string
	// Minor is that of the newest kubelet. The API server is at least as new.
	Minor int

	position map[string]int
	classes  memo[string, []Class]
	domains  memo[string, *Domains]
}

// Labels that managed clusters give their nodes.
const (
	GKEPoolLabel        = "cloud.google.com/gke-nodepool"
	GKEAcceleratorLabel = "cloud.google.com/gke-accelerator"
	eksPoolLabel        = "eks.amazonaws.com/nodegroup"
	aksPoolLabel        = "kubernetes.azure.com/agentpool"
)

var providerLabels = [][2]string{
	{GKEPoolLabel, "GKE"}, {GKEAcceleratorLabel, "GKE"},
	{eksPoolLabel, "EKS"}, {"eks.amazonaws.com/compute-type", "EKS"}, {"alpha.eksctl.io/nodegroup-name", "EKS"},
	{"kubernetes.azure.com/cluster", "AKS"}, {aksPoolLabel, "AKS"},
}

// NewFleet indexes nodes, and keeps their order.
func NewFleet(nodes []*Node) *Fleet {
	fleet := &Fleet{Nodes: nodes, position: make(map[string]int, len(nodes))}
	for i, node := range nodes {
		fleet.position[node.Name()] = i
		fleet.Minor = max(fleet.Minor, node.Minor)
		for _, sign := range providerLabels {
			if fleet.Provider == "" && node.Label(sign[0]) != "" {
				fleet.Provider = sign[1]
			}
		}
	}
	return fleet
}

// Position returns the index of a node in Nodes.
func (f *Fleet) Position(name string) (int, bool) {
	i, ok := f.position[name]
	return i, ok
}

// Class is a group of nodes that agree in taints, in size and in some labels, so that one can answer for all.
type Class struct {
	Sample *Node
	// Members are indexes into the fleet's Nodes.
	Members []int32
}

// ByName is a key for Classes that tells every node apart.
const ByName = "metadata.name"

// Classes groups the nodes by taints, size and the given labels. The result is shared: do not change it.
func (f *Fleet) Classes(keys []string) []Class {
	keys = slices.Compact(slices.Sorted(slices.Values(keys)))
	return f.classes.get(strings.Join(keys, " "), func() []Class {
		var classes []Class
		seen := map[string]int{}
		var signature []byte
		for i, node := range f.Nodes {
			signature = node.appendSignature(signature[:0], keys)
			at, ok := seen[string(signature)]
			if !ok {
				at, seen[string(signature)] = len(classes), len(classes)
				classes = append(classes, Class{Sample: node})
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
	for _, taints := range [][]corev1.Taint{n.Taints, n.Passing} {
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

// Domains numbers the values that one label has over a fleet.
type Domains struct {
	// Of gives each node's domain, or -1 for a node without the label.
	Of     []int32
	Values []string
	// Distinct is set when no two nodes share a domain.
	Distinct bool
}

// Domains returns the topology domains of a label. The result is shared: do not change it.
func (f *Fleet) Domains(key string) *Domains {
	return f.domains.get(key, func() *Domains {
		domains := &Domains{Of: make([]int32, len(f.Nodes)), Distinct: true}
		seen := map[string]int32{}
		for i, node := range f.Nodes {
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

// Selector is a pod's nodeName, node selector and required node affinity.
type Selector struct {
	name     string
	affinity nodeaffinity.RequiredNodeAffinity
	// Keys are the labels that it reads, for Fleet.Classes.
	Keys []string
}

// SelectorOf compiles what a pod asks of a node's name and labels.
func SelectorOf(spec *corev1.PodSpec) Selector {
	selector := Selector{name: spec.NodeName, affinity: nodeaffinity.NewRequiredNodeAffinity(spec.NodeSelector, spec.Affinity)}
	if spec.NodeName != "" {
		selector.Keys = append(selector.Keys, ByName)
	}
	for key := range spec.NodeSelector {
		selector.Keys = append(selector.Keys, key)
	}
	selector.Keys = AppendKeys(selector.Keys, RequiredNodeAffinity(spec))
	return selector
}

// Matches reports whether the pod asks for a node like this one.
func (s *Selector) Matches(node *Node) bool {
	if s.name != "" && s.name != node.Name() {
		return false
	}
	// The scheduler too takes a term that does not parse as one that does not match.
	matches, _ := s.affinity.Match(node.Object)
	return matches
}

// RequiredNodeAffinity returns a pod's required node affinity, or nil.
func RequiredNodeAffinity(spec *corev1.PodSpec) *corev1.NodeSelector {
	if spec.Affinity == nil || spec.Affinity.NodeAffinity == nil {
		return nil
	}
	return spec.Affinity.NodeAffinity.RequiredDuringSchedulingIgnoredDuringExecution
}

// AppendKeys appends the labels that a node selector reads. The selector may be nil.
func AppendKeys(keys []string, selector *corev1.NodeSelector) []string {
	if selector == nil {
		return keys
	}
	for _, term := range selector.NodeSelectorTerms {
		for _, expression := range term.MatchExpressions {
			keys = append(keys, expression.Key)
		}
		if len(term.MatchFields) > 0 {
			keys = append(keys, ByName)
		}
	}
	return keys
}

// Untolerated returns the first of the taints that keeps a pod away, or nil.
func Untolerated(taints []corev1.Taint, tolerations []corev1.Toleration) *corev1.Taint {
next:
	for i := range taints {
		if taints[i].Effect == corev1.TaintEffectPreferNoSchedule {
			continue
		}
		for j := range tolerations {
			if tolerations[j].ToleratesTaint(logr.Discard(), &taints[i], true) {
				continue next
			}
		}
		return &taints[i]
	}
	return nil
}

// Eligible returns the classes of nodes that a pod could use once they are free: they match its selector, it
// tolerates their lasting taints and they offer its devices. Members of a class agree in the given labels too.
func (f *Fleet) Eligible(pod *corev1.Pod, labels ...string) []Class {
	selector, requests := SelectorOf(&pod.Spec), Requests(pod)
	var eligible []Class
	for _, class := range f.Classes(append(selector.Keys, labels...)) {
		lacks := func(asked Amount) bool {
			return IsExtended(asked.Name) && asked.Value > class.Sample.Allocatable.Of(asked.Name)
		}
		if !slices.ContainsFunc(requests, lacks) && Untolerated(class.Sample.Taints, pod.Spec.Tolerations) == nil && selector.Matches(class.Sample) {
			eligible = append(eligible, class)
		}
	}
	return eligible
}

// memo keeps results for concurrent readers. Users' text chooses the keys, so it starts afresh when it is full.
type memo[K comparable, V any] struct {
	mu      sync.RWMutex
	results map[K]func() V
}

func (m *memo[K, V]) get(key K, build func() V) V {
	const most = 256
	m.mu.RLock()
	result := m.results[key]
	m.mu.RUnlock()
	if result == nil {
		m.mu.Lock()
		if result = m.results[key]; result == nil {
			if m.results == nil || len(m.results) >= most {
				m.results = map[K]func() V{}
			}
			result = sync.OnceValue(build)
			m.results[key] = result
		}
		m.mu.Unlock()
	}
	return result()
}
