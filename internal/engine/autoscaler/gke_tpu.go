package autoscaler

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/willrun/willrun/internal/apis/gke"
	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/machines"
)

// sliceHostChips is the size of each node of a slice that has several.
const sliceHostChips = 4

// chooseTPUs makes a pool a slice. Its nodes are the topology's chips over those of one node, which must divide them
// (NumNodesFromTopology of GKE's autoscaler, pkg/cloudprovider/gke/machinetypes).
func (n *gkeNeed) chooseTPUs(pool *cluster.Pool, h gke.Hardware) (choice machineChoice) {
	asked := h.TPU
	total, isUsual := readTopology(asked.Type, asked.Topology)
	// A pod that takes a part of a node's chips may be refused, so only one that takes all is expected to get a node.
	chips := cmp.Or(asked.Count, n.number(gke.CountLabel), n.requests.Of(gke.TPU))
	var all []machineOption
	for _, t := range machines.GCP.Types() {
		if each := t.Devices[gke.TPU]; each > 0 && gke.TPUOfFamily[t.Attributes["family"]] == asked.Type && total%each == 0 {
			all = append(all, optionOf(t))
		}
	}
	hasOtherChips := func(o machineOption) bool { return o.Devices[gke.TPU] != chips }
	choice.options = slices.DeleteFunc(slices.Clone(all), hasOtherChips)
	if asked.Count == 0 && len(choice.options) < len(all) {
		choice.unlisted.Reason = "only a node with more chips than it requests would hold it, and GKE may refuse that"
		for _, option := range all {
			choice.unlisted.Ceiling = greater(choice.unlisted.Ceiling, option.ceiling())
		}
	}
	if asked.Topology != "" {
		pool.Labels[gke.TopologyLabel] = asked.Topology
	}
	switch {
	case asked.Type == "" || asked.Topology == "":
		choice.options = nil
		choice.unlisted = cluster.UnlistedMachine{
			Reason:  fmt.Sprintf("GKE needs one %s and one %s to start a TPU", gke.TPULabel, gke.TopologyLabel),
			Ceiling: largestOnGCP(),
		}
	case !slices.Contains(tpuNames(), asked.Type):
		choice.unlisted.Reason = "willrun's table has no TPU " + asked.Type + ", only " + strings.Join(tpuNames(), ", ")
	case !isUsual:
		choice.options = all
		doubt(pool, fmt.Sprintf("%s is not a topology that %s is known to have", asked.Topology, asked.Type))
	case len(choice.options) == 0 || chips != total && chips != sliceHostChips || chips > n.requests.Of(gke.TPU):
		if asked.Count == 0 {
			choice.options = all
		}
		doubt(pool, fmt.Sprintf("a pod should take all the chips of its node, and one of a %s slice has %d",
			asked.Topology, min(total, cmp.Or(asked.Count, sliceHostChips))))
	case total > chips:
		pool.GroupSize = int(total / chips)
		pool.Name += fmt.Sprintf(" (%d nodes to a %s slice)", pool.GroupSize, asked.Topology)
	}
	return choice
}

func tpuNames() (names []string) {
	for _, name := range gke.TPUOfFamily {
		names = append(names, name)
	}
	slices.Sort(names)
	return names
}

// readTopology returns the chips of a topology such as 2x2x4, or 0, and whether it is one that a TPU is offered in.
func readTopology(tpu, topology string) (chips int64, isUsual bool) {
	sides := strings.Split(topology, "x")
	if len(sides) > 3 {
		return 0, false
	}
	chips, inCubes := 1, len(sides) == 3
	for _, side := range sides {
		length, err := strconv.ParseUint(side, 10, 10)
		if err != nil {
			return 0, false
		}
		chips, inCubes = chips*int64(length), inCubes && length > 0 && length%4 == 0
	}
	if slices.Contains([]string{"tpu-v4-podslice", "tpu-v5p-slice", "tpu7", "tpu7x"}, tpu) {
		return chips, inCubes || slices.Contains([]string{"1x1x1", "2x2x1", "2x2x2", "2x2x4", "2x4x4"}, topology)
	}
	return chips, slices.Contains([]string{"1x1", "2x2", "2x4", "4x4", "4x8", "8x8", "8x16", "16x16"}, topology)
}
