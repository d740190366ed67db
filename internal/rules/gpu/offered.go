package gpu

import (
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/utils/ptr"

	"github.com/willrun/willrun/internal/apis/nvidia"
	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/cluster/dra"
	"github.com/willrun/willrun/internal/models"
	"github.com/willrun/willrun/internal/rules"
	kueuerules "github.com/willrun/willrun/internal/rules/kueue"
	"github.com/willrun/willrun/internal/workload"
)

// offer is a type of GPU that a container could get.
type offer struct {
	models.Supply
	// resource is empty for a device of a DRA claim.
	resource corev1.ResourceName
	// selector is a label of its nodes, as KEY=VALUE, or "".
	selector string
}

type offers []offer

// add counts some nodes with one type of GPU.
func (list offers) add(more offer) offers {
	at := slices.IndexFunc(list, func(o offer) bool { return o.GPU == more.GPU && o.resource == more.resource })
	if at < 0 {
		return append(list, more)
	}
	if list[at].Add(more.Supply) {
		list[at].selector = more.selector
	}
	return list
}

func usesGPUs(container *corev1.Container) bool {
	return gpusOf(container) > 0 || len(container.Resources.Claims) > 0
}

// offered returns the GPUs that a server could get: on the nodes and pools that suit its pods, or else, where there are
// none, those that the pods select by name. What is not known of a GPU is 0.
func (s *served) offered(p *rules.Pass) (list offers) {
	for _, h := range s.hosts {
		resource := h.resource()
		if resource == "" && !usesGPUs(h.container.Container) {
			continue
		}
		found := h.offered(p, h.set, func(name corev1.ResourceName) bool { return name == resource })
		if len(found) == 0 && resource != "" {
			found = selectedGPUs(&h.set.Pod.Spec, resource)
		}
		for _, o := range found {
			list = list.add(h.partOf(p, o))
		}
	}
	return list
}

// others returns the GPUs of the same maker that a server could get with another selector and request.
func (s *served) others(p *rules.Pass) (list offers) {
	for _, h := range s.hosts {
		resource := h.resource()
		pod, set := *h.set.Pod, *h.set
		affinity := ptr.Deref(pod.Spec.Affinity, corev1.Affinity{})
		affinity.NodeAffinity = nil
		pod.Spec.NodeSelector, pod.Spec.Affinity, pod.Spec.NodeName = nil, &affinity, ""
		set.Pod = &pod
		set.Requests = slices.DeleteFunc(slices.Clone(set.Requests), func(amount cluster.Amount) bool {
			return cluster.IsGPU(amount.Name)
		})
		sameMaker := func(name corev1.ResourceName) bool {
			return name == resource || cluster.IsNVIDIAGPU(name) && cluster.IsNVIDIAGPU(resource)
		}
		found := h.offered(p, &set, sameMaker)
		// Such an autoscaler makes a pool with GPUs only for a pod that names them.
		createsPools := func(pool *cluster.Pool) bool { return pool.Creates != nil }
		if sameMaker(nvidia.GPU) && slices.ContainsFunc(p.Growth().Pools, createsPools) {
			for selector, count := range models.OnGKE() {
				pod.Spec.NodeSelector, set.Requests = selector, set.Requests.With(nvidia.GPU, count)
				for _, flavored := range withFlavors(p, h.set, &set) {
					found = found.addPossible(p, flavored, sameMaker)
				}
			}
		}
		for _, o := range found {
			list = list.add(o)
		}
	}
	return list
}

// offered returns the GPUs under some resources' names on the nodes that suit a set, under any flavor of its queue.
func (h host) offered(p *rules.Pass, set *workload.PodSet, wanted func(corev1.ResourceName) bool) (list offers) {
	if p.Nodes == nil {
		return nil
	}
	claims := dra.NewDemand(p.Cluster.Unrecorded(), p.Namespace, &h.set.Pod.Spec, h.set.Requests)
	seen := map[int32]bool{}
	for _, set := range withFlavors(p, h.set, set) {
		for _, class := range p.Nodes.Eligible(p.Context, set, models.Labels()...) {
			var nodes []*cluster.Node
			for _, i := range class.Members {
				if node := p.Cluster.Nodes[i]; !seen[i] && holds(node, set.Requests) {
					nodes, seen[i] = append(nodes, node), true
				}
			}
			if class.Sample.Allocatable.Any(wanted) {
				list = list.addClass(nodes, set, wanted)
			} else if claims != nil {
				list = list.addDevices(nodes, claims)
			}
		}
		list = list.addPossible(p, set, wanted)
	}
	return list
}

func (list offers) addPossible(p *rules.Pass, set *workload.PodSet, wanted func(corev1.ResourceName) bool) offers {
	for _, node := range p.Nodes.Possible(p.Context, set) {
		pool, machine := node.Provisioned.Pool, node.Provisioned.Machine
		count := machine.Capacity.TimesWithin(pool.Limits, int64(pool.MaxNewNodes))
		list = list.addNodes(node, int64(count), set, wanted)
	}
	return list
}

// holds reports whether an empty node has the CPU and memory for a pod.
func holds(node *cluster.Node, requests cluster.Amounts) bool {
	return requests.Of(corev1.ResourceCPU) <= node.Allocatable.Of(corev1.ResourceCPU) &&
		requests.Of(corev1.ResourceMemory) <= node.Allocatable.Of(corev1.ResourceMemory)
}

// addClass adds nodes that agree in their labels. They may still differ in what they register with HAMi.
func (list offers) addClass(nodes []*cluster.Node, set *workload.PodSet, wanted func(corev1.ResourceName) bool) offers {
	for len(nodes) > 0 {
		alike := 1
		for alike < len(nodes) && len(nodes[0].SharedGPUs)+len(nodes[alike].SharedGPUs) == 0 {
			alike++
		}
		list, nodes = list.addNodes(nodes[0], int64(alike), set, wanted), nodes[alike:]
	}
	return list
}

func (list offers) addNodes(
	sample *cluster.Node, count int64, set *workload.PodSet, wanted func(corev1.ResourceName) bool,
) offers {
	allows := ptr.Deref(set.Shares, cluster.ShareDemand{}).Allows
	for _, amount := range sample.Allocatable {
		if !wanted(amount.Name) || amount.Value <= 0 || count <= 0 {
			continue
		}
		for _, supply := range models.OfNode(sample, amount.Name, allows) {
			supply.Nodes = count
			list = list.add(offer{supply, amount.Name, models.Selector(sample.Object.Labels)})
		}
	}
	return list
}

func (list offers) addDevices(nodes []*cluster.Node, claims *dra.Demand) offers {
	for _, node := range nodes {
		for _, supply := range models.OfDevices(claims.GPUsOn(node)) {
			list = list.add(offer{Supply: supply, selector: models.Selector(node.Object.Labels)})
		}
	}
	return list
}

// withFlavors returns a set once for each ResourceFlavor that Kueue may give to its GPUs, with what that adds.
// Where no queue is known to choose, it returns the set as it is.
func withFlavors(p *rules.Pass, asked, set *workload.PodSet) (sets []*workload.PodSet) {
	p = p.Unrecorded()
	name, managed := kueuerules.QueueOf(p)
	if !managed {
		return []*workload.PodSet{set}
	}
	queue, groups := kueuerules.FlavorsOf(p.Cluster, p.Namespace, name)
	isAsked := func(name corev1.ResourceName) bool { return cluster.IsGPU(name) && asked.Requests.Of(name) > 0 }
	at := slices.IndexFunc(groups, func(group kueuerules.FlavorGroup) bool {
		return slices.ContainsFunc(group.Covers, isAsked)
	})
	if at < 0 {
		return []*workload.PodSet{set}
	}
	for i, flavor := range groups[at].Flavors {
		hasQuota := queue.Spec.CohortName != ""
		for _, quota := range queue.Spec.ResourceGroups[at].Flavors[i].Resources {
			hasQuota = hasQuota || isAsked(quota.Name) && quota.NominalQuota.Sign() > 0
		}
		pod, flavored := *set.Pod, *set
		workload.Constrain(&pod.Spec, flavor.Spec.NodeLabels, flavor.Spec.Tolerations)
		conflicts := labels.Conflicts(flavor.Spec.NodeLabels, pod.Spec.NodeSelector)
		if hasQuota && !conflicts && cluster.Untolerated(flavor.Spec.NodeTaints, pod.Spec.Tolerations) == nil {
			flavored.Pod = &pod
			sets = append(sets, &flavored)
		}
	}
	return sets
}

// selectedGPUs returns the GPUs that a pod's selector and affinity name. How many a node has is not known.
func selectedGPUs(pod *corev1.PodSpec, resource corev1.ResourceName) (list offers) {
	for _, way := range cluster.Alternatives(cluster.Equalities(pod.NodeSelector), cluster.RequiredNodeAffinity(pod)) {
		choices := []map[string]string{{}}
		for _, key := range models.Labels() {
			var longer []map[string]string
			for _, value := range cluster.NamedValues(way, key) {
				for _, choice := range choices {
					if cluster.MeetsAll(way, key, value) && len(longer) < 64 {
						longer = append(longer, maps.Clone(choice))
						longer[len(longer)-1][key] = value
					}
				}
			}
			if longer != nil {
				choices = longer
			}
		}
		for _, choice := range choices {
			list = list.add(offer{models.Supply{GPU: models.OfLabels(choice, resource)}, resource, models.Selector(choice)})
		}
	}
	return list
}
