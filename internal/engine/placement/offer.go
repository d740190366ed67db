package placement

import (
	"cmp"
	"fmt"
	"iter"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/diag"
)

// offer is what one pool could start for the pods of one group.
type offer struct {
	pool *cluster.Pool
	// expected are the machines that take a pod in the autoscaler's picture, and possible all that may.
	expected, possible []machineFit
	// unlisted is set when a machine that the pool does not list may take one.
	unlisted bool
	// exact is set when nodes of the one possible machine are all that the pool can add.
	exact bool
	// mayIgnore is set when the autoscaler may not act on the pods at all.
	mayIgnore bool
	// doubt says why more may be possible than is expected, and refusal why nothing is although machines suit.
	doubt, refusal string
}

// machineFit is a machine that takes some pods of a group.
type machineFit struct {
	machine *cluster.Machine
	match   *cluster.LabelMatch
	pods    int
}

// groupOffers has the offers for one group that have been made so far, by the place of their pool.
type groupOffers struct {
	ways  [][]cluster.Requirement
	pools []*cluster.Pool
	made  []*offer
}

// offersFor yields an offer for each pool, in their order. Most pods are content with the first few.
func (p *problem) offersFor(g *podGroup) iter.Seq[*offer] {
	if p.offers[g] == nil {
		p.offers[g] = &groupOffers{ways: g.labelAlternatives(), pools: p.poolsFor(g)}
	}
	offers := p.offers[g]
	return func(yield func(*offer) bool) {
		for i, pool := range offers.pools {
			if i == len(offers.made) {
				offers.made = append(offers.made, p.offerOf(g, pool, offers.ways))
			}
			if !yield(offers.made[i]) {
				return
			}
		}
	}
}

// labelAlternatives returns the ways in which a new node's labels can suit the pods and their volumes.
func (g *podGroup) labelAlternatives() [][]cluster.Requirement {
	return g.alternativesWith(cluster.RequiredNodeAffinity(&g.Pod.Spec))
}

func (g *podGroup) alternativesWith(affinity *corev1.NodeSelector) [][]cluster.Requirement {
	selectors := append([]*corev1.NodeSelector{affinity}, g.volumeSelectors()...)
	return cluster.Alternatives(g.labelRequirements(), selectors...)
}

// matchesIn holds each alternative against a pool.
func (g *podGroup) matchesIn(pool *cluster.Pool, ways [][]cluster.Requirement) []cluster.LabelMatch {
	// A node without the label would pass any anti-affinity, so it gets the label if the pool's nodes have it.
	var apart []cluster.Requirement
	for _, term := range g.antiAffinityTerms {
		exists := cluster.Exists(term.TopologyKey)
		if match := pool.Match([]cluster.Requirement{exists}); match.Unmet == nil && len(match.Choices) > 0 {
			apart = append(apart, exists)
		}
	}
	matches := make([]cluster.LabelMatch, len(ways))
	for i, way := range ways {
		matches[i] = pool.Match(slices.Concat(way, apart))
	}
	return matches
}

// offerOf is newOffer for the terms of the node affinity that the pool's autoscaler tries.
func (p *problem) offerOf(g *podGroup, pool *cluster.Pool, ways [][]cluster.Requirement) *offer {
	o, affinity := p.newOffer(g, pool, ways), cluster.RequiredNodeAffinity(&g.Pod.Spec)
	if !o.mayTake() || pool.OnlyLastTerm == nil || affinity == nil || len(affinity.NodeSelectorTerms) < 2 {
		return o
	}
	if reason := pool.OnlyLastTerm(g.Pod); reason != "" {
		last := affinity.NodeSelectorTerms[len(affinity.NodeSelectorTerms)-1:]
		if o = p.newOffer(g, pool, g.alternativesWith(&corev1.NodeSelector{NodeSelectorTerms: last})); !o.mayTake() {
			o.refusal = reason
		}
	}
	return o
}

func (p *problem) newOffer(g *podGroup, pool *cluster.Pool, ways [][]cluster.Requirement) *offer {
	o := &offer{pool: pool}
	if g.Pod.Spec.NodeName != "" || pool.MaxNewNodes <= 0 || g.untolerated(pool.Taints) != nil {
		return o
	}
	matches := slices.DeleteFunc(g.matchesIn(pool, ways), func(m cluster.LabelMatch) bool { return m.Unmet != nil })
	if len(matches) == 0 {
		return o
	}
	o.addListed(g, matches, p.maxPerNode(g))
	o.addUnlisted(g, matches)
	if o.mayTake() {
		o.refusal = "" // It was about some of the machines.
	}
	if nodes := pool.Limits.Of(cluster.ResourceNodes); pool.MayExceedNodes && nodes > 0 && nodes < int64(g.Count) {
		o.doubt = cmp.Or(o.doubt,
			pool.Autoscaler+" may exceed the limit on nodes of "+pool.Name+" for pods that come at once")
	}
	if key := tooFewValues(pool, o.possible); key != "" && !o.unlisted {
		return &offer{pool: pool, refusal: fmt.Sprintf(
			"%s requires %d values of %s (minValues, strict by default), and fewer match",
			pool.Name, pool.MinValues[key], key)}
	} else if tooFewValues(pool, o.expected) != "" {
		o.expected = nil
	}
	if o.mayTake() {
		// A pool that is not ready may be so for a moment.
		switch reason, certain := g.whyIgnored(o); {
		case certain && !p.request.AssumeRecovery:
			return &offer{pool: pool, refusal: reason}
		case reason != "":
			o.expected, o.mayIgnore, o.doubt = nil, true, reason
		}
	}
	return o
}

// whyIgnored says why a pool that has a machine for the pods does not or may not start it, or returns "".
func (g *podGroup) whyIgnored(o *offer) (reason string, certain bool) {
	switch {
	case g.NoNewNodes != "":
		return g.NoNewNodes, true
	case g.exceedsGroup(o):
		return fmt.Sprintf("%s, and its %d pods do not fit in one of %s", exclusiveText(g.Set), g.Set.Exclusive.SetPods,
			o.pool.Name), true
	case o.pool.Ignores != nil:
		return o.pool.Ignores(g.Pod)
	}
	return "", false
}

func (o *offer) mayTake() bool { return len(o.possible) > 0 || o.unlisted }

func (o *offer) addListed(g *podGroup, matches []cluster.LabelMatch, maxPerNode int) {
	listed := o.pool.ListedMachines()
	for i := range listed {
		machine := &listed[i]
		most := g.podsWithin(maxPerNode, func(name corev1.ResourceName) int64 { return maxRoom(o.pool, machine, name) })
		if most == 0 || !machine.Capacity.Within(o.pool.Limits) {
			continue
		}
		match, doubtful := cluster.BestMatch(matches, machine)
		if match == nil {
			continue
		}
		if portsConflict(g.ports, machine.HostPorts) {
			o.refusal = "a DaemonSet takes a host port of the pod on " + machineText(o.pool, machine)
			continue
		}
		o.possible = append(o.possible, machineFit{machine, match, most})
		expected := g.podsWithin(maxPerNode, machine.Room)
		if expected > 0 && doubtful == nil && machine.Doubt == "" {
			o.expected = append(o.expected, machineFit{machine, match, expected})
		}
		o.exact = len(listed) == 1 && doubtful == nil && len(match.Choices) == 0 && len(matches) == 1 &&
			o.pool.GroupLabel == ""
		switch {
		case o.doubt != "":
		case machine.Doubt != "":
			o.doubt, o.mayIgnore = machine.Doubt, len(o.expected) == 0
		case doubtful != nil:
			o.doubt = fmt.Sprintf("%s may get %s", machineText(o.pool, machine), requirementText(*doubtful))
		case expected < most:
			o.doubt = g.sizeDoubt(o.pool, machine, expected+1)
		}
	}
}

// maxRoom is the machine's MaxRoom, or unbounded for a resource that the pool leaves open.
func maxRoom(pool *cluster.Pool, machine *cluster.Machine, name corev1.ResourceName) int64 {
	room := machine.MaxRoom(name)
	if room <= 0 && pool.MayOffer != nil && machine.MaxAllocatable.Of(name) == 0 && pool.MayOffer(name) {
		return cluster.Unbounded
	}
	return room
}

// podsWithin returns how many of the group's pods some room holds, up to a number.
func (g *podGroup) podsWithin(most int, room func(corev1.ResourceName) int64) int {
	for _, asked := range g.requests {
		free := room(asked.Name)
		if free < asked.Value {
			return 0
		}
		most = int(min(int64(most), free/asked.Value))
	}
	return most
}

// sizeDoubt names the resource of which a machine is not expected to have enough for some pods.
func (g *podGroup) sizeDoubt(pool *cluster.Pool, machine *cluster.Machine, pods int) string {
	for _, asked := range g.requests {
		switch room := (cluster.Amount{Name: asked.Name, Value: machine.Room(asked.Name)}); {
		case room.Value/int64(pods) >= asked.Value:
		case room.Value <= 0:
			return fmt.Sprintf("%s may offer %s", machineText(pool, machine), asked.Name)
		default:
			return fmt.Sprintf("%s is expected to have %s for pods, and may have more", machineText(pool, machine),
				room.RoundedDown())
		}
	}
	return ""
}

func (o *offer) addUnlisted(g *podGroup, matches []cluster.LabelMatch) {
	for i := range matches {
		machine, ok := matches[i].Unlisted()
		if ok && g.requests.Within(machine.Ceiling) && g.requests.With(cluster.ResourceNodes, 1).Within(o.pool.Limits) {
			o.unlisted, o.exact, o.doubt = true, false, machine.Reason
			return
		}
	}
}

// tooFewValues returns a label of which the machines have fewer values than the pool demands, or "".
func tooFewValues(pool *cluster.Pool, fits []machineFit) (short string) {
	for key, needed := range pool.MinValues {
		values := map[string]bool{"": true}
		for _, fit := range fits {
			values[fit.machine.Labels[key]] = true
		}
		if len(fits) > 0 && len(values)-1 < needed {
			short = min(cmp.Or(short, key), key)
		}
	}
	return short
}

// maxPerNode returns how many of a group's pods any node could take, whatever its size.
func (p *problem) maxPerNode(g *podGroup) int {
	if len(g.ports) > 0 || slices.Contains(p.keysApart(g), corev1.LabelHostname) {
		return 1
	}
	return g.Count
}

// keysApart returns the labels in which no two of a group's pods may agree.
func (p *problem) keysApart(g *podGroup) (keys []string) {
	for i, term := range g.antiAffinityTerms {
		if p.selectsAll(g.antiAffinityTerms[i:i+1], g.Pod.Namespace, labels.Set(g.Pod.Labels)) {
			keys = append(keys, term.TopologyKey)
		}
	}
	return keys
}

// machineText is how a message calls a node that does not exist yet.
func machineText(pool *cluster.Pool, machine *cluster.Machine) string {
	return "a new " + cmp.Or(machine.Type, "node") + " of " + pool.Name
}

// nodeText is how a message calls any node.
func nodeText(node *cluster.Node) string {
	if node.Provisioned != nil {
		return machineText(node.Provisioned.Pool, node.Provisioned.Machine)
	}
	return node.Name()
}

// assumption is that the pool adds no more than is expected.
func (o *offer) assumption() diag.Assumption {
	reason := cmp.Or(o.doubt, o.pool.Name+" can add matching nodes, but no way to place all pods on them was found")
	return diag.Assumption{Reason: reason, Help: o.pool.Help}
}
