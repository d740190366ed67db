package autoscaler

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/willrun/willrun/internal/apis/cloudpools"
	"github.com/willrun/willrun/internal/apis/gke"
	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/kinds"
)

// builtInClasses are ComputeClasses that GKE installs. They have the same machines as a pod with no class gets.
var builtInClasses = []string{"autopilot", "autopilot-spot", "autopilot-arm"}

// class returns the pod's ComputeClass, or nil and the name of one that is not an object.
func (n *gkeNeed) class() (class *gke.ComputeClass, name string, presence cluster.Presence) {
	name = n.named(gke.ComputeClassLabel)
	if name == "" || gke.IsPredefinedClass(name) {
		return nil, name, cluster.Absent
	}
	class, presence = cluster.Get[gke.ComputeClass](n.view, "", name)
	return class, name, presence
}

// classPools returns a pool for each priority of the pod's ComputeClass, in their order.
func (n *gkeNeed) classPools() (pools []*cluster.Pool) {
	class, name, presence := n.class()
	byDefault, certain := !n.asks(gke.ComputeClassLabel), true
	if byDefault {
		class, certain = n.view.DefaultComputeClass()
	}
	isBuiltIn := n.autopilot && slices.Contains(builtInClasses, name)
	switch {
	case class != nil:
	case presence == cluster.NotKnown && !isBuiltIn, byDefault && n.view.Hidden(kinds.For[gke.ComputeClass](), ""):
		return n.openPool("the cluster's ComputeClasses are not known")
	case name == "" && !byDefault:
		return n.openPool("it does not select exactly one ComputeClass")
	default:
		return nil
	}
	if !class.Spec.NodePoolAutoCreation.Enabled && !class.Spec.Autopilot.Enabled && !n.autopilot {
		return nil
	}
	priorities := class.Spec.Priorities
	if class.ScalesUpAnyway() || len(priorities) == 0 {
		priorities = append(slices.Clip(priorities), gke.Priority{})
	}
	for i := range priorities {
		if len(priorities[i].Nodepools) > 0 {
			continue
		}
		pool := n.priorityPool(class, &priorities[i])
		if !certain {
			doubt(pool, "the ComputeClass default applies only if the cluster has that setting on")
			pool.Help = describeGKECluster
		}
		pools = append(pools, pool)
	}
	return pools
}

func (n *gkeNeed) openPool(reason string) []*cluster.Pool {
	pool := n.newPool("a pool of its ComputeClass")
	pool.Choices, pool.MayHave = nil, func(cluster.Requirement) bool { return true }
	pool.Unlisted = func([]cluster.Requirement) (cluster.UnlistedMachine, bool) {
		return cluster.UnlistedMachine{Reason: reason}, true
	}
	return []*cluster.Pool{pool}
}

// autoCreationMinor is the first release in which a ComputeClass creates pools without node auto-provisioning.
const autoCreationMinor = 34

func (n *gkeNeed) priorityPool(class *gke.ComputeClass, priority *gke.Priority) *cluster.Pool {
	pool, config := n.newPool("ComputeClass "+class.Name), &class.Spec.NodePoolConfig
	maps.Copy(pool.Labels, config.NodeLabels)
	maps.Copy(pool.Labels, priority.NodeLabels)
	pool.Labels[gke.ComputeClassLabel] = class.Name
	pool.Taints = slices.Concat(config.Taints, priority.Taints)
	switch {
	case priority.Spot != nil && *priority.Spot:
		pool.Labels[gke.SpotLabel], pool.Labels[gke.ProvisioningLabel] = "true", "spot"
	case priority.FlexStart.Enabled:
		pool.Labels[gke.FlexStartLabel] = "true"
	}
	zones := priority.Location.Zones
	if len(zones) == 0 {
		zones = class.Spec.PriorityDefaults.Location.Zones
	}
	if len(zones) > 0 {
		pool.Choices = func(key string, named []string) ([]string, bool) {
			if key == corev1.LabelTopologyZone {
				return zones, true
			}
			return n.choices(key, named)
		}
		pool.MayHave = func(r cluster.Requirement) bool { return r.Key != corev1.LabelTopologyZone && n.mayHave(r) }
	}
	if minor := n.view.Minor; minor > 0 && minor < autoCreationMinor && !n.autopilot && n.provisioning != cluster.Present {
		doubt(pool, "before GKE 1.33.3, a ComputeClass creates pools only if the cluster has node auto-provisioning")
		pool.Help = describeGKECluster
	}
	if n.asks(gke.ComputeClassLabel) && (n.asks(gke.SpotLabel) || n.asks(gke.FamilyLabel)) {
		doubt(pool, "GKE may refuse a pod that selects Spot or a machine family beside a ComputeClass")
	}
	hardware, own := priority.Hardware, n.hardware()
	if hardware.GPU == (gke.GPUs{}) && hardware.TPU == (gke.TPUChips{}) {
		hardware.GPU, hardware.TPU = own.GPU, own.TPU
	}
	if hardware.PodFamily == "general-purpose-arm" {
		hardware.MachineFamily = armFamily
	}
	n.addMachines(pool, hardware, n.autopilot || class.Spec.Autopilot.Enabled)
	return pool
}

// ownPools returns the pool that a pod with no ComputeClass gets by its selectors and requests.
func (n *gkeNeed) ownPools() []*cluster.Pool {
	class, name, _ := n.class()
	isOwn := name == "" || n.autopilot && (gke.IsPredefinedClass(name) || slices.Contains(builtInClasses, name))
	byDefault, certain := n.view.DefaultComputeClass()
	if class != nil || !isOwn || name == "" && byDefault != nil && certain {
		return nil
	}
	pool, hardware := n.newPool(autoProvisionedPool), n.hardware()
	noteIfHidden[gke.ComputeClass](n.view, pool)
	if name != "" {
		pool.Labels[gke.ComputeClassLabel] = name
	}
	if n.autopilot {
		pool.Name = autopilotPool
		n.narrowForAutopilot(pool, &hardware, name)
	} else {
		n.applyLimits(pool, &hardware)
	}
	n.addMachines(pool, hardware, n.autopilot)
	return []*cluster.Pool{pool}
}

// generalPurposeMost is about the most that Autopilot admits of a pod with no class, family or accelerator.
var generalPurposeMost = cluster.Amounts{
	{Name: corev1.ResourceCPU, Value: 30_000}, {Name: corev1.ResourceMemory, Value: 110 * gibibyte},
}

func (n *gkeNeed) narrowForAutopilot(pool *cluster.Pool, h *gke.Hardware, class string) {
	gpus := n.requests.Of(gke.GPU)
	switch {
	case gpus > 0 && h.GPU.Type == "":
		doubt(pool, "Autopilot refuses a pod with GPUs unless it selects one "+gke.AcceleratorLabel)
	case gpus > 0 && h.GPU == (gke.GPUs{Type: h.GPU.Type}):
		// Unless the pod says otherwise, it gets a node to itself.
		h.GPU.Count = cmp.Or(n.number(gke.CountLabel), gpus)
	case gpus > 0 || n.requests.Of(gke.TPU) > 0 || h.MachineFamily != "" || h.MachineType != "":
	case class == gke.BalancedClass:
		h.MachineFamily = "n2d"
	case class == gke.ScaleOutClass && n.named(corev1.LabelArchStable) == arm64:
		h.MachineFamily = "t2a"
	case class == gke.ScaleOutClass:
		h.MachineFamily = "t2d"
	case class == "autopilot-arm":
		h.MachineFamily = armFamily
	case class == gke.PerformanceClass || class == gke.AcceleratorClass:
		doubt(pool, "the compute class "+class+" needs a machine family or an accelerator beside it")
	case !n.requests.Within(generalPurposeMost):
		doubt(pool, "Autopilot refuses a pod above about 30 cpu or 110Gi memory, unless it selects a compute class")
	}
}

// applyLimits is for a Standard cluster, which creates a pool only with an accelerator that it has a limit for.
func (n *gkeNeed) applyLimits(pool *cluster.Pool, h *gke.Hardware) {
	resource, accelerator := gke.GPU, h.GPU.Type
	if n.requests.Of(gke.TPU) > 0 {
		resource, accelerator = gke.TPU, h.TPU.Type
	}
	wantsOne := n.requests.Of(resource) > 0
	if n.described == nil {
		pool.Help = describeGKECluster
		if n.provisioning != cluster.Present {
			doubt(pool, mayAutoProvision)
		} else if wantsOne {
			doubt(pool, "GKE creates a node pool only with an accelerator that the cluster has a limit for")
		}
		return
	}
	limits := map[string]int64{}
	for _, limit := range n.described.ResourceLimits {
		limits[limit.ResourceType] = int64(min(limit.Maximum, cloudpools.Number(1)<<24))
	}
	if cpus := limits["cpu"]; cpus > 0 {
		pool.Limits = pool.Limits.With(corev1.ResourceCPU, cpus*1000)
	}
	if memory := limits["memory"]; memory > 0 {
		pool.Limits = pool.Limits.With(corev1.ResourceMemory, memory*gibibyte)
	}
	if wantsOne && accelerator == "" && resource == gke.GPU {
		// Any GPU with a limit will do.
		allowed := slices.DeleteFunc(slices.Collect(maps.Keys(limits)), func(name string) bool {
			return limits[name] == 0 || !strings.HasPrefix(name, "nvidia-")
		})
		if len(allowed) > 1 {
			return
		}
		h.GPU.Type = cmp.Or(allowed...)
		accelerator = cmp.Or(h.GPU.Type, "any GPU")
	}
	switch {
	case !wantsOne || accelerator == "":
	case limits[accelerator] == 0:
		pool.Ignores = func(*corev1.Pod) (string, bool) {
			return fmt.Sprintf("node auto-provisioning has no limit for %s, so it creates no such pool", accelerator), true
		}
	case h.GPU.Sharing == gke.GPUs{}.Sharing:
		pool.Limits = pool.Limits.With(resource, limits[accelerator])
	}
}
