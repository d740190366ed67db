package placement

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/willrun/willrun/internal/apis/nvidia"
	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/rules"
	"github.com/willrun/willrun/internal/workload"
)

// gpuShares finds single GPUs for pods that ask for parts of them. Its first condition is that a node has enough GPUs
// which the pods may use, and then there is one for each request.
type gpuShares struct{}

var noGPUForShare = &rules.Rule{
	Name: "no-gpu-for-share", Severity: diag.Error, Verdict: diag.Never,
	Doc: "The pods ask for shares of GPUs, and no node has that many distinct GPUs of that size and type. " +
		"A share must fit one GPU, and a node that advertises each GPU ten times still has only its own.",
	Example: "limits:\n  nvidia.com/gpu: 1\n  nvidia.com/gpumem: 90000  # each GPU has 81920 MiB",
}

func (gpuShares) applies(_ *attempt, g *groupState) bool { return g.shares != nil }

func (gpuShares) capacity(a *attempt, g *groupState, node int32) (pods, unmet int) {
	n := a.view.Nodes[node]
	if a.best && a.problem.request.AssumeRecovery && len(n.SharedGPUs) == 0 && n.MayOffer(nvidia.GPU) {
		return unlimited, 0 // The node does not say yet which it has.
	}
	room, _ := nodeResources{}.capacity(a, g, node)
	most := max(min(room, g.Count), 1)
	if a.pooledShares {
		return a.pooledCapacity(g, node, most), 0
	}
	if pods, unmet = a.gpusOn(g, node).count(g.shares.Requests, g.shares.Pack, most); pods > 0 {
		return pods, 0
	}
	if len(a.allowedGPUs(g, node)) < widestRequest(g.shares).GPUs {
		return 0, 0
	}
	return 0, unmet + 1
}

func widestRequest(demand *cluster.ShareDemand) cluster.ShareRequest {
	return slices.MaxFunc(demand.Requests, func(a, b cluster.ShareRequest) int { return cmp.Compare(a.GPUs, b.GPUs) })
}

// allowedGPUs returns those of a node that a group may use, whatever is on them.
func (a *attempt) allowedGPUs(g *groupState, node int32) []gpuUsage {
	gpus := a.gpusWith(g.shares, node, func(*cluster.Pod) bool { return false })
	return slices.DeleteFunc(gpus.all, func(gpu gpuUsage) bool { return !gpu.allowed })
}

// appendShareSignature encodes all that a group can tell of a node's GPUs.
func (a *attempt) appendShareSignature(out []byte, g *groupState, node int32) []byte {
	if a.pooledShares {
		return binary.AppendVarint(out, int64(node))
	}
	for _, gpu := range a.gpusOn(g, node).all {
		for _, n := range []int64{gpu.Memory, gpu.Cores, gpu.Slots, int64(gpu.NUMA), gpu.memory, gpu.cores, gpu.slots} {
			out = binary.AppendVarint(out, n)
		}
		out = strconv.AppendBool(out, gpu.usable)
	}
	return out
}

// gpusText says which GPUs a request is for: "2 GPUs of type A100".
func gpusText(demand *cluster.ShareDemand, request cluster.ShareRequest) string {
	return strings.TrimSpace(diag.Count(request.GPUs, "GPU") + " " + demand.Allowed)
}

// shareText says what a request asks for: "8000 MiB and 30% of the cores on each of 2 GPUs".
func shareText(demand *cluster.ShareDemand, request cluster.ShareRequest) string {
	const all = 100
	size, gpus := fmt.Sprintf("%d MiB", request.Memory), gpusText(demand, request)
	if demand.OneNUMANode && request.GPUs > 1 {
		gpus += " in one NUMA node"
	}
	if request.Memory == 0 {
		if request.MemoryPercent == all {
			return "all of " + gpus
		}
		size = fmt.Sprintf("%.4g%% of the memory", request.MemoryPercent)
	}
	if request.Cores > 0 {
		size += fmt.Sprintf(" and %d%% of the cores", request.Cores)
	}
	if demand.Alone {
		gpus += " that no other container uses"
	}
	return size + diag.Verb(request.GPUs, " on ", " on each of ") + gpus
}

func (gpuShares) passed(d *diagnosis, s *step) string {
	demand := d.group.shares
	if s.condition == 0 {
		return s.verb("has ", "have ") + gpusText(demand, widestRequest(demand)) + " to share"
	}
	return s.verb("has", "have") + " room for " + shareText(demand, demand.Requests[s.condition-1])
}

func (gpuShares) explainNever(p *rules.PodPass, d *diagnosis, s *step) *diag.Finding {
	at, message := d.explainShares(s)
	finding := p.ReportAs(noGPUForShare, at, "%s", message)
	var types []string
	for _, node := range s.before {
		for _, gpu := range d.node(node).SharedGPUs {
			if !gpu.Opaque && !slices.Contains(types, gpu.Type) {
				types = append(types, gpu.Type)
			}
		}
	}
	if d.group.shares.Allows != nil && len(types) > 0 {
		return finding.Notef("the nodes' GPUs are of type %s", diag.List(types)).
			Helpf("allow one of those types, or ask for less")
	}
	return finding.Helpf("ask for fewer GPUs, or for a smaller share of each")
}

func (gpuShares) explainWait(_ *rules.PodPass, d *diagnosis, s *step) (*field.Path, string) {
	return d.explainShares(s)
}

func (d *diagnosis) explainShares(s *step) (*field.Path, string) {
	demand, which := d.group.shares, d.candidates(s)
	if s.condition == 0 {
		request, most := widestRequest(demand), 0
		for _, node := range s.before {
			most = max(most, len(d.attempt.allowedGPUs(d.group, node)))
		}
		has := fmt.Sprintf("the largest %s has %d", which, most)
		if most == 0 {
			has = "no " + which + " has any to share"
		}
		return cmp.Or(request.Path, workload.SpecPath),
			fmt.Sprintf("%s asks for %s, and %s", d.subject(), gpusText(demand, request), has)
	}
	request, free := demand.Requests[s.condition-1], int64(0)
	for _, node := range s.before {
		for _, gpu := range d.attempt.gpusOn(d.group, node).all {
			if gpu.usable {
				free = max(free, gpu.Memory-gpu.memory)
			}
		}
	}
	message := fmt.Sprintf("%s asks for %s", d.subject(), shareText(demand, request))
	if len(demand.Requests) > 1 {
		message += " beside its other shares"
	}
	switch {
	case request.Memory > free && d.attempt.best:
		message += fmt.Sprintf(", and the largest GPU has %d MiB", free)
	case request.Memory > free && free > 0:
		message += fmt.Sprintf(", and no GPU has more than %d MiB free now", free)
	case d.attempt.best:
		message += ", and no " + which + " has room for that"
	default:
		message += ", and no node has room for that now"
	}
	return cmp.Or(request.Path, workload.SpecPath), message
}
