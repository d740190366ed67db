package volcanoqueue

import (
	"regexp"
	"slices"
	"strconv"
	"sync"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/willrun/willrun/internal/apis/volcano"
	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/engine/queue/gang"
)

// network is the HyperNodes of a view.
type network struct {
	// tiers has each that a HyperNode has, in rising order, and names the tier of each tierName.
	tiers []int
	names map[string]int
	// domains has, for each of tiers, the largest HyperNodes that are not above it.
	domains []func() *cluster.Domains
	// isTree is unset where a member is missing or has two parents, or a parent is not of a higher tier.
	isTree bool
}

func networkOf(view *cluster.View) *network { return cluster.DerivedFromSetup(view, readNetwork) }

// readNetwork mirrors HyperNodesInfo, volcano.sh/volcano@v1.14.1 pkg/scheduler/api.
func readNetwork(view *cluster.View) *network {
	n := &network{names: map[string]int{}, isTree: true}
	parents, ofNodes := map[string]*volcano.HyperNode{}, make([]*volcano.HyperNode, len(view.Nodes))
	for hyperNode := range cluster.List[volcano.HyperNode](view, "") {
		n.tiers, n.names[hyperNode.Spec.TierName] = append(n.tiers, hyperNode.Spec.Tier), hyperNode.Spec.Tier
		for _, member := range hyperNode.Spec.Members {
			if member.Type != "HyperNode" {
				for _, node := range selectNodes(view, member.Selector) {
					n.isTree = n.isTree && (ofNodes[node] == nil || ofNodes[node] == hyperNode)
					ofNodes[node] = hyperNode
				}
			} else if child := childOf(view, member.Selector); child != nil {
				n.isTree = n.isTree && parents[child.Name] == nil && child.Spec.Tier < hyperNode.Spec.Tier
				parents[child.Name] = hyperNode
			} else {
				n.isTree = false
			}
		}
	}
	slices.Sort(n.tiers)
	n.tiers = slices.Compact(n.tiers)
	for _, tier := range n.tiers {
		n.domains = append(n.domains, sync.OnceValue(func() *cluster.Domains { return domainsOf(ofNodes, parents, tier) }))
	}
	return n
}

func childOf(view *cluster.View, selector volcano.MemberSelector) (child *volcano.HyperNode) {
	if selector.ExactMatch != nil {
		child, _ = cluster.Get[volcano.HyperNode](view.Unrecorded(), "", selector.ExactMatch.Name)
	}
	return child
}

// selectNodes mirrors GetMembers. A selector that is empty, or does not parse, selects none.
func selectNodes(view *cluster.View, selector volcano.MemberSelector) (nodes []int32) {
	switch {
	case selector.ExactMatch != nil:
		if i, ok := view.Position(selector.ExactMatch.Name); ok {
			nodes = append(nodes, int32(i))
		}
	case selector.RegexMatch != nil:
		pattern, err := regexp.Compile(selector.RegexMatch.Pattern)
		for i, node := range view.Nodes {
			if err == nil && pattern.MatchString(node.Name()) {
				nodes = append(nodes, int32(i))
			}
		}
	case selector.LabelMatch != nil:
		parsed, err := metav1.LabelSelectorAsSelector(selector.LabelMatch)
		if err != nil || parsed.Empty() {
			return nil
		}
		var keys []string
		requirements, _ := parsed.Requirements()
		for _, requirement := range requirements {
			keys = append(keys, requirement.Key())
		}
		for _, class := range view.Classes(keys) {
			if parsed.Matches(labels.Set(class.Sample.Object.Labels)) {
				nodes = append(nodes, class.Members...)
			}
		}
	}
	return nodes
}

// domainsOf numbers the largest HyperNodes of a tree that are not above a tier.
func domainsOf(ofNodes []*volcano.HyperNode, parents map[string]*volcano.HyperNode, tier int) *cluster.Domains {
	domains, numbers := &cluster.Domains{Of: make([]int32, len(ofNodes))}, map[*volcano.HyperNode]int32{nil: -1}
	for i, next := range ofNodes {
		var largest *volcano.HyperNode
		for ; next != nil && next.Spec.Tier <= tier; next = parents[next.Name] {
			largest = next
		}
		if _, seen := numbers[largest]; !seen {
			numbers[largest], domains.Values = int32(len(domains.Values)), append(domains.Values, largest.Name)
		}
		domains.Of[i] = numbers[largest]
	}
	return domains
}

// requireTopology keeps the gang in one HyperNode, if its group asks for that.
// Mirrors hyperNodeGradientFn of the plugin network-topology-aware.
func (p *prediction) requireTopology() {
	asked := p.group.topology
	if asked == nil || asked.Mode == "soft" {
		return
	}
	if !p.settings.shown {
		gang.AssumeSetting(p.pass, diag.Starts,
			"its networkTopology counts only under a plugin, and Volcano's ConfigMap was not read")
	}
	if plugin := p.settings.plugin(topologyPlugin); plugin == nil || !isOn(plugin.HyperNodeGradient) {
		return
	}
	n := networkOf(p.pass.Cluster.Unrecorded())
	tier, found := n.names[asked.HighestTierName]
	if found = found && asked.HighestTierName != ""; asked.HighestTierAllowed != nil {
		tier, found = *asked.HighestTierAllowed, true
	}
	// Above all HyperNodes is one of the whole cluster.
	highest := slices.Max(append([]int{0}, n.tiers...))
	switch {
	case !cluster.Known[volcano.HyperNode](p.pass.Cluster, ""):
		p.assume(diag.Starts, "its pods must share a HyperNode, and the cluster's HyperNodes are not known")
	case !n.isTree:
		p.assume(diag.Starts, "its pods must share a HyperNode, and the cluster's HyperNodes do not form a tree")
	case found && tier <= highest:
		p.keepInTier(tier)
	}
}

func (p *prediction) keepInTier(tier int) {
	p.gang.Scheduler.DomainKey = "HyperNode of tier " + strconv.Itoa(tier) + " or lower"
	p.gang.Scheduler.Domains = func(view *cluster.View) *cluster.Domains {
		n := networkOf(view.Unrecorded())
		if above, _ := slices.BinarySearch(n.tiers, tier+1); above > 0 && n.isTree {
			return n.domains[above-1]()
		}
		return domainsOf(make([]*volcano.HyperNode, len(view.Nodes)), nil, tier)
	}
	p.gang.RequireDomain(p.gang.Scheduler.DomainKey)
	if p.pass.Growth().MayAddNodes() {
		p.assume(diag.KnownNodes, "a node that an autoscaler adds may join a HyperNode")
	}
}
