package placement

import (
	"fmt"
	"math/rand/v2"
	"strconv"
	"testing"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/willrun/willrun/api/v1alpha1"
	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/kinds"
	"github.com/willrun/willrun/internal/workload"
)

// racksOf returns a view with one node of one GPU for each entry, which is its rack.
func racksOf(racks []int) *cluster.View {
	store := cluster.NewStore()
	for _, kind := range kinds.All() {
		store.Cover(kind, cluster.Coverage{All: true})
	}
	for i, rack := range racks {
		node := &corev1.Node{}
		node.Name, node.Labels = fmt.Sprint("n", i), map[string]string{"rack": strconv.Itoa(rack)}
		node.Status.Allocatable = corev1.ResourceList{"nvidia.com/gpu": resource.MustParse("1")}
		store.Put(node)
	}
	return store.View()
}

func gpuDemand(count int, exclusive workload.Exclusive) Demand {
	set := &workload.PodSet{
		Count: int32(count), Needed: int32(count), Queued: int32(count), Exclusive: exclusive,
		Pod: &corev1.Pod{}, Requests: cluster.Amounts{{Name: "nvidia.com/gpu", Value: 1}},
	}
	return Demand{Set: set, Count: count}
}

// With pods of one size, the sizes of the racks tell what fits.
func TestDomainsHoldWhatTheirSizesAllow(t *testing.T) {
	seen := map[bool]int{}
	for seed := range uint64(300) {
		random := rand.New(rand.NewPCG(seed, 0))
		racks, sizes := make([]int, 1+random.IntN(9)), make([]int, 4)
		for i := range racks {
			racks[i] = random.IntN(len(sizes))
			sizes[racks[i]]++
		}
		size, units := 2+random.IntN(2), 1+random.IntN(2)
		wholeSlices, largeRacks := 0, 0
		for _, nodes := range sizes {
			wholeSlices += nodes / size
			largeRacks += min(nodes/size, 1)
		}
		exclusive := func(peers string, setPods int) workload.Exclusive {
			return workload.Exclusive{
				Label: "key", TopologyKey: "rack", Peers: peers, SetPods: int32(setPods), UnitPods: int32(size),
			}
		}
		sliced := func(count int) Demand {
			demand := gpuDemand(count, workload.Exclusive{})
			demand.Slices = []Slice{{Keys: []string{"rack"}, Size: size}}
			return demand
		}
		grouped := func(count int) Demand {
			demand := gpuDemand(count, workload.Exclusive{})
			demand.TopologyKey, demand.TopologyGroup = "rack", 1
			return demand
		}
		ctx := workload.Context{Cluster: racksOf(racks), Policy: &v1alpha1.PolicySpec{}}
		expect := func(name string, fits bool, demands ...Demand) {
			seen[fits]++
			result := Place(ctx, Request{Demands: demands})
			if (result.Outcome == Fits) != fits || result.ProvedNever() == fits {
				t.Errorf("%s: %d of %d pods on racks of %v: outcome %d, want fits=%t",
					name, units, size, sizes, result.Outcome, fits)
			}
		}
		expect("slices", wholeSlices >= units, sliced(units*size))
		expect("slices of two sets", wholeSlices > units, sliced(units*size), sliced(size))
		expect("a group", largeRacks > 0, grouped(1), grouped(size-1))
		expect("exclusive", largeRacks >= units, gpuDemand(units*size, exclusive("a", size)))
		expect("two exclusive sets", largeRacks > units,
			gpuDemand(units*size, exclusive("a", size)), gpuDemand(size, exclusive("b", size)))
		expect("subgroups with a leader", largeRacks >= units,
			gpuDemand(1, exclusive("a", 1)), gpuDemand(units*size-1, exclusive("a", min(size, units*size-1))))
	}
	if seen[true] < 300 || seen[false] < 300 {
		t.Errorf("the draws are one-sided: %v", seen)
	}
}
