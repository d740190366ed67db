package placement

import (
	"maps"
	"slices"
	"sort"
	"strconv"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/willrun/willrun/internal/cluster"
)

// maxNewNodes bounds the nodes that are made. It is the largest cluster that Kubernetes supports.
const maxNewNodes = 5000

// newNodes gathers the nodes to add to a view. A pool's machines are counted, and only those that are picked are made.
type newNodes struct {
	problem *problem
	view    *cluster.View
	nodes   []*cluster.Node
	// emptied is set when the view has lost the nodes of the pools with limits, which are then whole again.
	emptied bool
	// rotation says with which of a label's choices the first node begins.
	rotation int
	left     map[*cluster.Pool]*allowance
}

// allowance is what a pool may still add.
type allowance struct {
	nodes  int
	limits cluster.Amounts
}

func (n *newNodes) allowanceOf(pool *cluster.Pool) *allowance {
	if n.left[pool] == nil {
		left := &allowance{pool.MaxNewNodes, pool.Limits}
		if !n.emptied {
			left.limits = left.limits.Less(pool.Used, 1)
		}
		if n.left == nil {
			n.left = map[*cluster.Pool]*allowance{}
		}
		n.left[pool] = left
	}
	return n.left[pool]
}

// addFor adds the nodes of one pool for some pods of a group, and returns how many pods they hold.
// Pods that spread over a label that the autoscaler picks get an even share of nodes for each value.
func (n *newNodes) addFor(g *podGroup, o *offer, pods, maxPerNode int) (held int) {
	if len(o.expected) == 0 {
		return 0
	}
	if g.isExclusiveTo(o.pool) {
		return n.addUnits(g, o, pods, maxPerNode)
	}
	shares, spreadKey := 1, ""
	keys := n.problem.keysApart(g)
	for _, term := range g.spreadTerms {
		keys = append(keys, term.TopologyKey)
		if term.TopologyKey == corev1.LabelHostname {
			maxPerNode = min(maxPerNode, max(int(term.MaxSkew), 1))
		}
	}
	for _, key := range keys {
		if values := o.expected[0].match.Choices[key]; len(values) > shares {
			shares, spreadKey = len(values), key
		}
	}
	for share := range shares {
		want := (pods + shares - 1 - share) / shares
		held += n.addShare(o, want, maxPerNode, func(key string) int {
			if key == spreadKey {
				return n.rotation + share
			}
			return n.rotation
		})
	}
	return held
}

// addShare packs as an autoscaler that picks types does: as many pods as any machine holds,
// on the cheapest one that holds as many.
func (n *newNodes) addShare(o *offer, want, maxPerNode int, choice func(key string) int) (held int) {
	left := n.allowanceOf(o.pool)
	for held < want && left.nodes > 0 && len(n.nodes) < maxNewNodes {
		best, each, suited := o.fullest(min(want-held, maxPerNode), left.limits)
		if best == nil {
			break
		}
		count := min((want-held)/each, left.nodes, maxNewNodes-len(n.nodes))
		count = best.machine.Capacity.TimesWithin(left.limits, int64(count))
		// Each node leaves less of the limits, and so fewer machines to choose the next from.
		count = 1 + sort.Search(count-1, func(i int) bool {
			return !o.hasEnoughValues(each, left.limits.Less(best.machine.Capacity, i+1))
		})
		origin := &cluster.Provisioned{Pool: o.pool, Machine: best.machine, OtherTypes: suited - 1}
		n.add(origin, labelsOf(origin, best.match, choice), best.machine.Room, count)
		left.nodes, left.limits = left.nodes-count, left.limits.Less(best.machine.Capacity, count)
		held += count * each
	}
	return held
}

// fullest returns the cheapest of the machines that take the most pods, up to a number, how many pods that is, and how
// many such machines there are. They must be within some limits, and have the pool's MinValues among them.
func (o *offer) fullest(most int, limits cluster.Amounts) (best *machineFit, each, suited int) {
	for i := range o.expected {
		fit := &o.expected[i]
		switch pods := min(fit.pods, most); {
		case pods < each || !fit.machine.Capacity.Within(limits):
		case pods == each:
			suited++
		default:
			best, each, suited = fit, pods, 1
		}
	}
	if best != nil && !o.hasEnoughValues(each, limits) {
		if each == 1 {
			return nil, 0, 0
		}
		return o.fullest(each-1, limits)
	}
	return best, each, suited
}

// hasEnoughValues reports whether the machines that take some pods within some limits have the pool's MinValues.
func (o *offer) hasEnoughValues(pods int, limits cluster.Amounts) bool {
	return len(o.pool.MinValues) == 0 || tooFewValues(o.pool, slices.DeleteFunc(slices.Clone(o.expected),
		func(fit machineFit) bool { return fit.pods < pods || !fit.machine.Capacity.Within(limits) })) == ""
}

// labelsOf returns the labels of a new node. choice gives, for a label that is picked, the place of its value.
func labelsOf(origin *cluster.Provisioned, match *cluster.LabelMatch, choice func(key string) int) map[string]string {
	nodeLabels := map[string]string{}
	maps.Copy(nodeLabels, origin.Machine.Labels)
	maps.Copy(nodeLabels, origin.Pool.Labels)
	for key, values := range match.Choices {
		if len(values) == 0 {
			// None suits the pod, so the node shows what there is.
			values, _ = origin.Pool.Choices(key, nil)
		}
		if len(values) > 0 && values[choice(key)%len(values)] != "" {
			nodeLabels[key] = values[choice(key)%len(values)]
		}
	}
	for alias, key := range origin.Pool.Aliases {
		if value, ok := nodeLabels[key]; ok {
			nodeLabels[alias] = value
		}
	}
	return nodeLabels
}

func firstChoice(string) int { return 0 }

// add makes some alike nodes. They offer what their DaemonSets leave.
func (n *newNodes) add(
	origin *cluster.Provisioned, nodeLabels map[string]string, room func(corev1.ResourceName) int64, count int,
) {
	template := cluster.NewNode(&corev1.Node{
		ObjectMeta: metav1.ObjectMeta{Labels: nodeLabels}, Spec: corev1.NodeSpec{Taints: origin.Pool.Taints},
	})
	template.Provisioned, template.Capacity, template.Allocatable = origin, origin.Machine.Capacity, nil
	names := slices.Clone(origin.Machine.MaxAllocatable)
	for _, g := range n.problem.groups {
		names = names.Add(g.requests...)
	}
	for _, resource := range names {
		if value := room(resource.Name); value > 0 {
			template.Allocatable = append(template.Allocatable, cluster.Amount{Name: resource.Name, Value: value})
		}
	}
	for range count {
		// The number keeps the name apart from those that earlier plans have added.
		name := "new node " + strconv.Itoa(len(n.problem.Cluster.Nodes)+len(n.nodes)+1) + " of " + origin.Pool.Name
		node := *template
		node.Object = &corev1.Node{ObjectMeta: metav1.ObjectMeta{Name: name, Labels: maps.Clone(nodeLabels)}}
		node.Object.Labels[corev1.LabelHostname] = name
		n.nodes = append(n.nodes, &node)
	}
}

// inView returns the view with the new nodes after its own.
func (n *newNodes) inView() *cluster.View {
	if len(n.nodes) == 0 {
		return n.view
	}
	return n.view.Apply(cluster.AddNodes(n.nodes...))
}

// withoutMembers returns a view without the nodes of some pools.
func withoutMembers(view *cluster.View, pools []*cluster.Pool) *cluster.View {
	gone := map[*cluster.Node]bool{}
	for _, pool := range pools {
		for _, node := range pool.Members {
			gone[node] = true
		}
	}
	if len(gone) == 0 {
		return view
	}
	var kept []string
	for _, node := range view.Nodes {
		if !gone[node] {
			kept = append(kept, node.Name())
		}
	}
	return view.Apply(cluster.KeepNodes(kept...))
}
