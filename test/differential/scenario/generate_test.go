//go:build integration

package scenario

import (
	"flag"
	"fmt"
	"math/rand/v2"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/willrun/willrun/internal/testing/testbed"
)

var denseShare = flag.Int("dense", 15, "the share of the scenarios, in percent, in which most features meet")

// Many scenarios share one control plane. Each has its own namespace, and its nodes, pods and queues carry its
// name, which its pods select. Only the classes and the other namespace are common to all.
const (
	scenarioLabel  = "scenario"
	otherNamespace = "neighbours"
	poolLabel      = "pool"
	rackLabel      = "example.com/rack"
	gpu            = corev1.ResourceName("nvidia.com/gpu")
)

// scenario is a small cluster and a workload to try on it.
type scenario struct {
	name  string
	nodes []*corev1.Node
	// boundPods are bound to their nodes from the start.
	boundPods []*corev1.Pod
	// queues are Kueue's objects, each after those that it names.
	queues []client.Object
	// earlier are the jobs that Kueue gets first, in this order.
	earlier []*batchv1.Job
	// stopped is a queue that is held once those are in.
	stopped client.Object
	// limits are the LimitRange and the ResourceQuota, which bind only the workload.
	limits []client.Object
	// storage is the classes, volumes and claims, and what their driver reports.
	storage []client.Object
	// devices is nil unless the workload gets its GPUs from a DRA driver.
	devices *devices
	// policies are admission policies and their bindings, which bind only the workload.
	policies []client.Object
	// workload is one object, or the pods of a group. Each call makes it anew, under the given name.
	workload func(name string) []client.Object
}

// generator draws everything from one seed. Amounts are small and in even steps, so that they often meet exactly.
type generator struct {
	*rand.Rand
	scenario
	pools []string
	// tainted is set when some nodes have a taint.
	tainted bool
	// dense is set when the optional features are likely, so that several meet in one scenario.
	dense bool
}

func generate(seed uint64, name string) *scenario {
	g := &generator{Rand: rand.New(rand.NewPCG(seed, 0)), scenario: scenario{name: name}}
	g.dense = rand.New(rand.NewPCG(seed, 'd')).IntN(100) < *denseShare
	queued := g.chance(60) || alwaysQueued()
	g.addNodes()
	g.addBoundPods(queued)
	g.addLimits()
	if queued {
		g.addQueuedWorkload()
		g.addKueueFeatures(seed)
	} else {
		g.addPlainWorkload()
	}
	g.addRareFeatures(seed)
	g.addVolumes(seed)
	g.addDevices(seed)
	g.addAdmissionPolicies(seed)
	return &g.scenario
}

func (g *generator) chance(percent int) bool { return g.IntN(100) < percent }

// often returns the chance of an optional feature.
func (g *generator) often(percent int) int {
	if g.dense {
		return 4 * percent
	}
	return percent
}

func pick[T any](g *generator, options ...T) T { return options[g.IntN(len(options))] }

func (g *generator) meta(name string) metav1.ObjectMeta {
	return metav1.ObjectMeta{Name: g.name + "-" + name, Labels: map[string]string{scenarioLabel: g.name}}
}

func (g *generator) namespaced(name string) metav1.ObjectMeta {
	meta := g.meta(name)
	meta.Namespace = g.name
	return meta
}

func count(n int) resource.Quantity { return *resource.NewQuantity(int64(n), resource.DecimalSI) }

func gibibytes(n int) resource.Quantity {
	return *resource.NewQuantity(int64(n)<<30, resource.BinarySI)
}

func (g *generator) addNodes() {
	g.pools = []string{"a", "b", "c"}[:pick(g, 1, 2, 2, 3)]
	for _, pool := range g.pools {
		gpus := pick(g, 2, 4, 4, 8)
		cpus := pick(g, 8, 12, 16)
		tainted := g.chance(30)
		for i := range pick(g, 1, 2, 2, 3) {
			labels := map[string]string{scenarioLabel: g.name, poolLabel: pool}
			node := testbed.Node(fmt.Sprintf("%s-%s%d", g.name, pool, i), int64(gpus), labels)
			node.Status.Allocatable[corev1.ResourceCPU] = count(cpus)
			node.Status.Allocatable[corev1.ResourceMemory] = gibibytes(32)
			node.Status.Allocatable[corev1.ResourceEphemeralStorage] = gibibytes(100)
			node.Status.Capacity[corev1.ResourceEphemeralStorage] = gibibytes(100)
			if g.chance(93) {
				node.Labels[corev1.LabelTopologyZone] = pick(g, "east", "west")
			}
			if g.chance(90) {
				node.Labels[rackLabel] = pool + pick(g, "1", "1", "2")
			}
			if tainted {
				g.tainted = true
				effect := pick(g, corev1.TaintEffectNoSchedule, corev1.TaintEffectNoSchedule,
					corev1.TaintEffectNoExecute, corev1.TaintEffectPreferNoSchedule)
				node.Spec.Taints = []corev1.Taint{{Key: "dedicated", Value: pool, Effect: effect}}
			}
			if g.chance(7) {
				node.Spec.Unschedulable = true
				node.Spec.Taints = append(node.Spec.Taints, corev1.Taint{
					Key: corev1.TaintNodeUnschedulable, Effect: corev1.TaintEffectNoSchedule,
				})
			}
			g.nodes = append(g.nodes, node)
		}
	}
}

// addBoundPods puts pods on the nodes, fewer where Kueue's jobs will come too.
func (g *generator) addBoundPods(queued bool) {
	busy := pick(g, 30, 70, 95)
	daemons := g.chance(20)
	if queued {
		busy = pick(g, 0, 0, 40)
	}
	for _, node := range g.nodes {
		if daemons && g.chance(80) {
			g.addDaemonPod(node)
		}
		for free := int(node.Status.Allocatable.Name(gpu, resource.DecimalSI).Value()); free > 0 && g.chance(busy); {
			gpus := min(free, pick(g, 1, 2, 4, 8))
			free -= gpus
			g.addGPUPod(node, gpus)
		}
	}
}

func (g *generator) addDaemonPod(node *corev1.Node) {
	pod := g.boundPod(node, "agent", corev1.ResourceList{corev1.ResourceCPU: count(pick(g, 1, 2))})
	pod.OwnerReferences = []metav1.OwnerReference{
		{APIVersion: "apps/v1", Kind: "DaemonSet", Name: "agent", UID: "1", Controller: ptr.To(true)},
	}
	pod.Spec.PriorityClassName = pick(g, "high", "high", "")
	if g.chance(40) {
		pod.Spec.Containers[0].Ports = []corev1.ContainerPort{{ContainerPort: 9100, HostPort: 9100}}
	}
}

func (g *generator) addGPUPod(node *corev1.Node, gpus int) {
	pod := g.boundPod(node, pick(g, "cache", "web"), corev1.ResourceList{
		gpu:                count(gpus),
		corev1.ResourceCPU: *resource.NewMilliQuantity(500*int64(gpus), resource.DecimalSI),
	})
	pod.Spec.PriorityClassName = pick(g, "", "", "low", "high")
	if g.chance(10) {
		protocol := pick(g, corev1.ProtocolTCP, corev1.ProtocolUDP)
		pod.Spec.Containers[0].Ports = []corev1.ContainerPort{{ContainerPort: 8080, HostPort: 8080, Protocol: protocol}}
	}
	if g.chance(7) {
		pod.Spec.Affinity = &corev1.Affinity{
			PodAntiAffinity: &corev1.PodAntiAffinity{RequiredDuringSchedulingIgnoredDuringExecution: g.terms("train")},
		}
	}
}

func (g *generator) boundPod(node *corev1.Node, app string, limits corev1.ResourceList) *corev1.Pod {
	pod := &corev1.Pod{
		ObjectMeta: g.namespaced(fmt.Sprint(app, len(g.boundPods))),
		Spec:       g.podSpec(corev1.ResourceRequirements{Limits: limits}),
	}
	pod.Labels["app"] = app
	pod.Spec.NodeName = node.Name
	if g.chance(25) {
		pod.Namespace = otherNamespace
	}
	g.boundPods = append(g.boundPods, pod)
	return pod
}

// podSpec returns a pod that keeps to the scenario's nodes, and that goes at once when it is deleted.
func (g *generator) podSpec(resources corev1.ResourceRequirements) corev1.PodSpec {
	return corev1.PodSpec{
		Containers:                    []corev1.Container{{Name: "main", Image: "trainer:1", Resources: resources}},
		NodeSelector:                  map[string]string{scenarioLabel: g.name},
		RestartPolicy:                 corev1.RestartPolicyNever,
		TerminationGracePeriodSeconds: ptr.To[int64](0),
		AutomountServiceAccountToken:  ptr.To(false),
	}
}

func (g *generator) addLimits() {
	if g.chance(12) {
		item := corev1.LimitRangeItem{Type: corev1.LimitTypeContainer}
		switch g.IntN(3) {
		case 0:
			item.DefaultRequest = corev1.ResourceList{corev1.ResourceCPU: count(pick(g, 1, 3, 4))}
		case 1:
			item.Max = corev1.ResourceList{corev1.ResourceCPU: count(pick(g, 4, 6, 8))}
		default:
			item.Default = corev1.ResourceList{corev1.ResourceMemory: gibibytes(pick(g, 8, 16, 20))}
		}
		g.limits = append(g.limits, &corev1.LimitRange{
			ObjectMeta: g.namespaced("limits"),
			Spec:       corev1.LimitRangeSpec{Limits: []corev1.LimitRangeItem{item}},
		})
	}
	if g.chance(12) {
		// The count of pods shows when the quota's controller has caught up.
		hard := corev1.ResourceList{corev1.ResourcePods: count(pick(g, 100, 100, 100, 4))}
		name := pick(g, "requests."+gpu, "requests."+gpu, corev1.ResourceRequestsCPU, corev1.ResourceLimitsCPU)
		hard[name] = count(pick(g, 4, 8, 12, 16))
		g.limits = append(g.limits, &corev1.ResourceQuota{
			ObjectMeta: g.namespaced("quota"), Spec: corev1.ResourceQuotaSpec{Hard: hard},
		})
	}
}
