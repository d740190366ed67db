package placement_test

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
)

// reference is a scheduler written the plain way: one pod, one node, every other pod looked at each time.
type reference struct {
	nodes []*corev1.Node
	// running pods have their node in Spec.NodeName.
	running []*corev1.Pod
	// down tells whether cordons count.
	down bool
}

// placesAll tries every order of the pods and every node for each.
func (r reference) placesAll(pods []*corev1.Pod) bool {
	for i, pod := range pods {
		if slices.Index(pods, pod) < i {
			continue
		}
		for _, node := range r.nodes {
			// The scheduler evicts only from the node that it chooses.
			for _, evict := range []bool{false, true} {
				next := r
				next.running = slices.DeleteFunc(slices.Clone(r.running), func(other *corev1.Pod) bool {
					return evict && other.Spec.NodeName == node.Name && *other.Spec.Priority < *pod.Spec.Priority
				})
				if evict && len(next.running) == len(r.running) || !next.admits(pod, node) {
					continue
				}
				bound := *pod
				bound.Spec.NodeName = node.Name
				next.running = append(next.running, &bound)
				if next.placesAll(slices.Delete(slices.Clone(pods), i, i+1)) {
					return true
				}
			}
		}
	}
	return len(pods) == 0
}

func (r reference) admits(pod *corev1.Pod, node *corev1.Node) bool {
	if r.down && node.Spec.Unschedulable || len(node.Spec.Taints) > 0 && len(pod.Spec.Tolerations) == 0 ||
		!selected(pod, node) {
		return false
	}
	for name, asked := range pod.Spec.Containers[0].Resources.Requests {
		free := node.Status.Allocatable[name].DeepCopy()
		for _, other := range r.running {
			if other.Spec.NodeName == node.Name {
				free.Sub(other.Spec.Containers[0].Resources.Requests[name])
			}
		}
		if asked.Cmp(free) > 0 {
			return false
		}
	}
	for _, other := range r.running {
		if other.Spec.NodeName == node.Name &&
			len(other.Spec.Containers[0].Ports) > 0 && len(pod.Spec.Containers[0].Ports) > 0 ||
			r.repels(pod, other, other, node) || r.repels(other, pod, other, node) {
			return false
		}
	}
	return r.hasCompany(pod, node) && r.spreadsEvenly(pod, node)
}

func selected(pod *corev1.Pod, node *corev1.Node) bool {
	return labels.SelectorFromSet(pod.Spec.NodeSelector).Matches(labels.Set(node.Labels))
}

func matches(selector *metav1.LabelSelector, pod *corev1.Pod) bool {
	return pod.Labels["app"] == selector.MatchLabels["app"]
}

func (r reference) near(key string, running *corev1.Pod, node *corev1.Node) bool {
	home := r.nodes[slices.IndexFunc(r.nodes, func(n *corev1.Node) bool { return n.Name == running.Spec.NodeName })]
	return node.Labels[key] != "" && home.Labels[key] == node.Labels[key]
}

func (r reference) repels(owner, target, running *corev1.Pod, node *corev1.Node) bool {
	terms := owner.Spec.Affinity.PodAntiAffinity.RequiredDuringSchedulingIgnoredDuringExecution
	return slices.ContainsFunc(terms, func(term corev1.PodAffinityTerm) bool {
		return matches(term.LabelSelector, target) && r.near(term.TopologyKey, running, node)
	})
}

func (r reference) hasCompany(pod *corev1.Pod, node *corev1.Node) bool {
	for _, term := range pod.Spec.Affinity.PodAffinity.RequiredDuringSchedulingIgnoredDuringExecution {
		nearby, anywhere := false, false
		for _, other := range r.running {
			if matches(term.LabelSelector, other) {
				nearby = nearby || r.near(term.TopologyKey, other, node)
				anywhere = anywhere ||
					slices.ContainsFunc(r.nodes, func(n *corev1.Node) bool { return r.near(term.TopologyKey, other, n) })
			}
		}
		if first := !anywhere && matches(term.LabelSelector, pod) && node.Labels[term.TopologyKey] != ""; !nearby && !first {
			return false
		}
	}
	return true
}

func (r reference) spreadsEvenly(pod *corev1.Pod, node *corev1.Node) bool {
	constraints := pod.Spec.TopologySpreadConstraints
	counts := func(n *corev1.Node) bool {
		lacksKey := func(c corev1.TopologySpreadConstraint) bool { return n.Labels[c.TopologyKey] == "" }
		return selected(pod, n) && !slices.ContainsFunc(constraints, lacksKey)
	}
	for _, constraint := range constraints {
		if !counts(node) {
			return false
		}
		inDomain := map[string]int{}
		for _, n := range r.nodes {
			if !counts(n) {
				continue
			}
			inDomain[n.Labels[constraint.TopologyKey]] += 0
			for _, other := range r.running {
				if other.Spec.NodeName == n.Name && matches(constraint.LabelSelector, other) {
					inDomain[n.Labels[constraint.TopologyKey]]++
				}
			}
		}
		here := inDomain[node.Labels[constraint.TopologyKey]]
		if matches(constraint.LabelSelector, pod) {
			here++
		}
		for _, there := range inDomain {
			if here-there > int(constraint.MaxSkew) {
				return false
			}
		}
	}
	return true
}
