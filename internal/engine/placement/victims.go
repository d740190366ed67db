package placement

import (
	"cmp"
	"maps"
	"slices"

	"github.com/willrun/willrun/internal/cluster"
)

// victims returns the running pods that must go for the board's spots. As the scheduler does,
// it takes all of lower priority off a node, and puts back those that fit, the most important first.
func (b *board) victims() []*cluster.Pod {
	if !slices.ContainsFunc(b.spots, func(s spot) bool { return s.evictBelow != noEviction }) {
		return nil
	}
	var victims []*cluster.Pod
	for _, node := range slices.Sorted(maps.Keys(b.taken)) {
		evictBelow := int64(noEviction)
		var asked cluster.Amounts
		for _, spot := range b.taken[node] {
			evictBelow = max(evictBelow, spot.evictBelow)
			for _, amount := range spot.piece.requests {
				asked = asked.Add(cluster.Amount{Name: amount.Name, Value: amount.Value * int64(spot.count)})
			}
		}
		if evictBelow != noEviction {
			victims = append(victims, b.victimsOn(node, asked, evictBelow)...)
		}
	}
	return victims
}

func (b *board) victimsOn(node int32, asked cluster.Amounts, evictBelow int64) (victims []*cluster.Pod) {
	pods := slices.DeleteFunc(slices.Clone(b.view.Usages[node].Pods), func(pod *cluster.Pod) bool { return !b.present(pod) })
	slices.SortStableFunc(pods, func(x, y *cluster.Pod) int { return cmp.Compare(y.Priority, x.Priority) })
	allocatable := b.view.Nodes[node].Allocatable
	used := slices.Clone(b.Reserved[b.view.Nodes[node].Name()]).Add(asked...)
	inTheWay := b.inTheWay(node)
	for _, pod := range pods {
		overfills := slices.ContainsFunc(asked, func(a cluster.Amount) bool {
			return used.Of(a.Name)+pod.Requests.Of(a.Name) > allocatable.Of(a.Name)
		})
		clashes := slices.ContainsFunc(b.taken[node], func(s spot) bool { return clash(s.piece.ports, pod.HostPorts) })
		if int64(pod.Priority) < evictBelow && (overfills || clashes || slices.Contains(inTheWay, pod)) {
			victims = append(victims, pod)
		} else {
			used = used.Add(pod.Requests...)
		}
	}
	return victims
}

// inTheWay returns the pods on a node that anti-affinity or spread needs gone.
func (b *board) inTheWay(node int32) (pods []*cluster.Pod) {
	for _, spot := range b.taken[node] {
		for _, c := range spot.piece.avoided {
			pods = append(pods, c.evictable[node]...)
		}
		for _, c := range spot.piece.spread {
			count, _ := c.near(node, noEviction)
			excess := count - c.smallest() - int(c.term.MaxSkew)
			pods = append(pods, c.evictable[node][:min(max(excess, 0), len(c.evictable[node]))]...)
		}
	}
	return pods
}
