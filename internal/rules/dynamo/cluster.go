package dynamo

import (
	"maps"
	"math"
	"slices"
	"strconv"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/willrun/willrun/internal/apis/dynamo"
	"github.com/willrun/willrun/internal/apis/nvidia"
	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/kinds"
	"github.com/willrun/willrun/internal/rules"
)

var missingInput = &rules.Rule{
	Name: "dynamo-missing-input", Severity: diag.Error, Verdict: diag.Never,
	Doc: "The claim of a request's model cache, or the ConfigMap that its profiling starts from, is not there. " +
		"The operator fails the request and does not try again.",
	Example: "modelCache: {pvcName: model-cahce}",
	Check: func(p *rules.Pass) {
		switch request := p.Object.(type) {
		case *dynamo.Request:
			if name := request.Spec.ModelCache.PVCName; name != "" {
				lookUp[corev1.PersistentVolumeClaim](p, specPath.Child("modelCache", "pvcName"), name)
			}
		case *dynamo.AlphaRequest:
			profiling := request.Spec.ProfilingConfig
			if profiling != nil && profiling.ConfigMapRef != nil && profiling.ConfigMapRef.Name != "" {
				checkConfigMap(p, withDefaultKey(*profiling.ConfigMapRef))
			}
		}
	},
}

// lookUp returns an object of the request's namespace, and reports it if it is known to be absent.
func lookUp[T any](p *rules.Pass, at *field.Path, name string) *T {
	if !p.Cluster.HasCluster() {
		return nil
	}
	object, presence := cluster.Get[T](p.Cluster, p.Namespace, name)
	if presence == cluster.Absent {
		p.Report(at, "namespace %s has no %s %q, so the operator fails the request", p.Namespace, kinds.For[T]().Kind, name).
			Helpf("create it before the request").Suggest(name, cluster.Names[T](p.Cluster, p.Namespace))
	}
	return object
}

func checkConfigMap(p *rules.Pass, ref dynamo.ConfigMapKey) {
	at := profilingPath.Child("configMapRef")
	configMap := lookUp[corev1.ConfigMap](p, at.Child("name"), ref.Name)
	if configMap == nil || !cluster.KeysKnown(configMap) {
		return
	}
	if _, ok := configMap.Data[ref.Key]; !ok {
		keys := rules.ListableKeys(slices.Collect(maps.Keys(configMap.Data)))
		p.Report(at.Child("key"), "ConfigMap %q has no key %q, so the operator fails the request", ref.Name, ref.Key).
			Helpf("set key to one that it has: %s", diag.Choice(keys))
	}
}

// hardwareField is a number that a request states about its hardware.
type hardwareField struct {
	name  string
	value float64
	at    *field.Path
}

// hardware holds those numbers for a request of either version. One that it does not state is nil.
type hardware struct{ perNode, total, memory *hardwareField }

func stated[N int32 | float64](parent *field.Path, name string, value *N) *hardwareField {
	if value == nil {
		return nil
	}
	return &hardwareField{name, float64(*value), parent.Child(name)}
}

func hardwareOf(p *rules.Pass) hardware {
	switch request := p.Object.(type) {
	case *dynamo.Request:
		written := &request.Spec.Hardware
		return hardware{
			perNode: stated(hardwarePath, "numGpusPerNode", written.NumGPUsPerNode),
			total:   stated(hardwarePath, "totalGpus", written.TotalGPUs),
			memory:  stated(hardwarePath, "vramMb", written.VRAMMB),
		}
	case *dynamo.AlphaRequest:
		if request.Spec.ProfilingConfig == nil {
			break
		}
		written, _ := section(request.Spec.ProfilingConfig, "hardware")
		first := func(names ...string) *hardwareField {
			for _, name := range names {
				if value := scalar[float64](written[name]); value != nil {
					return stated(configPath.Child("hardware"), name, value)
				}
			}
			return nil
		}
		return hardware{
			perNode: first("num_gpus_per_node", "numGpusPerNode"),
			// One engine needs at least this many GPUs.
			total:  first("totalGpus", "total_gpus", "min_num_gpus_per_engine", "minNumGpusPerEngine"),
			memory: first("vramMb", "vram_mb"),
		}
	}
	return hardware{}
}

var badGPUsPerNode = &rules.Rule{
	Name: "dynamo-gpus-per-node-not-positive", Severity: diag.Warning,
	Doc:     "numGpusPerNode is 0 or less. The operator accepts it, and the profiling job fails.",
	Example: "hardware: {numGpusPerNode: 0}",
	Check: func(p *rules.Pass) {
		if perNode := hardwareOf(p).perNode; perNode != nil && perNode.value <= 0 {
			p.Report(perNode.at, "%s is %.0f, and the profiler needs it above 0", perNode.name, perNode.value).
				Helpf("give the GPUs of one node, or leave it to discovery")
		}
	},
}

// gpus is the maximum that a cluster can offer. An unknown bound is +Inf.
type gpus struct{ perNode, total, memory float64 }

// add counts nodes like the given one.
func (g *gpus) add(node *cluster.Node, count int) {
	var here float64
	for _, amounts := range []cluster.Amounts{node.Allocatable, node.Capacity} {
		var sum float64
		for _, amount := range amounts {
			if cluster.IsGPU(amount.Name) {
				sum += float64(amount.Value)
			}
		}
		here = max(here, sum)
	}
	// With DRA, only the label shows a node's GPUs.
	if labeled, err := strconv.ParseUint(node.Label(nvidia.CountLabel), 10, 16); err == nil {
		here = max(here, float64(labeled))
	}
	if here == 0 {
		return
	}
	memory := math.Inf(1)
	if labeled, err := strconv.ParseUint(node.Label(nvidia.MemoryLabel), 10, 32); err == nil {
		memory = float64(labeled)
	}
	*g = gpus{max(g.perNode, here), g.total + here*float64(count), max(g.memory, memory)}
}

func gpusOnNodes(view *cluster.View) gpus {
	var offered gpus
	for _, node := range view.Nodes {
		offered.add(node, 1)
	}
	return offered
}

// maxGPUs returns what nodes and pools can offer, or false when that is not known.
func maxGPUs(p *rules.Pass) (gpus, bool) {
	if !p.Cluster.HasCluster() || !cluster.RequireKnown[corev1.Node](p.Cluster, "") {
		return gpus{}, false
	}
	offered := cluster.DerivedFromSetup(p.Cluster, gpusOnNodes)
	growth := p.Growth()
	for _, pool := range growth.Pools {
		if pool.MaxNewNodes <= 0 {
			continue
		}
		if _, unlisted := new(pool.Match(nil)).Unlisted(); unlisted {
			return gpus{}, false
		}
		for _, machine := range pool.ListedMachines() {
			node := cluster.NewNode(&corev1.Node{ObjectMeta: metav1.ObjectMeta{Labels: pool.Labels}})
			node.Allocatable, node.Capacity = machine.MaxAllocatable, machine.MaxAllocatable
			offered.add(node, machine.Capacity.TimesWithin(pool.Limits, int64(pool.MaxNewNodes)))
		}
	}
	return offered, len(growth.Assumptions) == 0
}

var hardwareNotThere = &rules.Rule{
	Name: "dynamo-hardware-not-there", Severity: diag.Warning,
	Doc: "A request states more GPUs, or more GPU memory, than the cluster can offer. " +
		"The figures override discovery unchecked, so the plan is made for hardware that is not there.",
	Example: "hardware: {numGpusPerNode: 8} # the nodes have 4",
	Check: func(p *rules.Pass) {
		asked := hardwareOf(p)
		if asked == (hardware{}) {
			return
		}
		offered, known := maxGPUs(p)
		check := func(asked *hardwareField, most float64, what string) {
			if known && asked != nil && asked.value > most {
				finding := p.Report(asked.at, "%s is %.0f, and %s %.0f", asked.name, asked.value, what, most)
				if most > 0 {
					finding.Helpf("use %.0f or less, or leave it to discovery", most)
				}
			}
		}
		check(asked.perNode, offered.perNode, "no node or pool has more than")
		check(asked.total, offered.total, "the cluster can have at most")
		if offered.total > 0 {
			check(asked.memory, offered.memory, "the largest nvidia.com/gpu.memory label of a node is")
		}
	},
}

var nothingToDiscover = &rules.Rule{
	Name: "dynamo-nothing-to-discover", Severity: diag.Warning,
	Doc: "A request leaves its hardware to discovery, " +
		"and the cluster has no GPU node now, so discovery finds nothing.",
	Example: "spec: {model: Qwen/Qwen3-8B}",
	Check: rules.For(func(p *rules.Pass, request *dynamo.Request) {
		if omitsHardware(&request.Spec) && discovers(p) && p.Cluster.HasCluster() &&
			cluster.RequireKnown[corev1.Node](p.Cluster, "") &&
			cluster.DerivedFromSetup(p.Cluster, gpusOnNodes).total == 0 {
			p.Report(hardwarePath, "the request leaves its hardware to discovery, and the cluster has no GPU node to discover").
				Helpf(hardwareHelp)
		}
	}),
}
