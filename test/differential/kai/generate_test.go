//go:build integration

package kai

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/willrun/willrun/internal/apis/kai"
	"github.com/willrun/willrun/internal/apis/nvidia"
	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/testing/testbed"
)

const (
	zoneLabel    = corev1.LabelTopologyZone
	rackLabel    = "example.com/rack"
	modelLabel   = "example.com/model"
	memoryLabel  = "nvidia.com/gpu.memory"
	laneLabel    = "example.com/lane"
	reservedPool = "example.com/reserved"
)

// scenario is a node pool with its queues and running pods, and one workload that is submitted to it.
type scenario struct {
	*rand.Rand
	// lane names the namespace and the node pool, and name is in the name of each object.
	lane, name string

	nodes   []*corev1.Node
	queues  []*kai.Queue
	leaves  []string
	groups  []*kai.PodGroup
	running []*corev1.Pod
	// free is the GPUs and CPUs that each node has left.
	free map[*corev1.Node]*[2]int

	workload
}

func generate(seed uint64, lane, name string) *scenario {
	s := &scenario{Rand: rand.New(rand.NewPCG(seed, 0)), lane: lane, name: name, free: map[*corev1.Node]*[2]int{}}
	for i := range 2 + s.IntN(4) {
		s.addNode(i)
	}
	s.addQueues()
	for range pick(s, 0, 2, 4, 6, 9, 12) {
		s.addRunning()
	}
	s.addWorkload()
	return s
}

func pick[T any](s *scenario, options ...T) T { return options[s.IntN(len(options))] }

func (s *scenario) chance(percent int) bool { return s.IntN(100) < percent }

// meta is that of an object in the lane's node pool.
func (s *scenario) meta(namespace, name string) metav1.ObjectMeta {
	return metav1.ObjectMeta{
		Namespace: namespace, Name: s.name + "-" + name,
		Labels: map[string]string{laneLabel: s.lane, kai.NodePoolLabel: s.lane}, Annotations: map[string]string{},
	}
}

func (s *scenario) addNode(i int) {
	meta, gpus := s.meta("", fmt.Sprint("node-", i)), pick(s, 4, 4, 4, 8, 8, 2)
	maps.Copy(meta.Labels, map[string]string{
		zoneLabel: pick(s, "a", "b"), rackLabel: pick(s, "r1", "r2"), modelLabel: pick(s, "old", "new"),
		memoryLabel: pick(s, "16384", "40960", "40960"),
	})
	if i > 0 && s.chance(10) {
		gpus = 0
		delete(meta.Labels, memoryLabel)
	}
	if s.chance(min(5+5*i, 15)) {
		delete(meta.Labels, pick(s, rackLabel, zoneLabel, memoryLabel, kai.NodePoolLabel))
	}
	node := testbed.Node(meta.Name, int64(gpus), meta.Labels)
	node.TypeMeta = metav1.TypeMeta{APIVersion: "v1", Kind: "Node"}
	node.Spec.Unschedulable = s.chance(6)
	if s.chance(8) {
		node.Spec.Taints = []corev1.Taint{{Key: reservedPool, Effect: corev1.TaintEffectNoSchedule}}
	}
	s.nodes, s.free[node] = append(s.nodes, node), &[2]int{gpus, 64}
}

func (s *scenario) addQueues() {
	var parents []kai.Name
	for i := range pick(s, 0, 1, 1, 2) {
		parents = append(parents, kai.Name(s.addQueue(fmt.Sprint("org-", i), 2).Name))
	}
	for i := range 2 + s.IntN(2) {
		queue := s.addQueue(fmt.Sprint("team-", i), 1)
		if len(parents) > 0 {
			queue.Spec.ParentQueue = pick(s, parents...)
		}
		if s.chance(1) {
			queue.Spec.ParentQueue = "gone"
		}
		s.leaves = append(s.leaves, queue.Name)
	}
}

func (s *scenario) addQueue(name string, scale float64) *kai.Queue {
	some := func(unlimited int, amounts ...float64) float64 {
		if s.chance(unlimited) {
			return kai.Unlimited
		}
		return scale * pick(s, amounts...)
	}
	queue := &kai.Queue{
		TypeMeta: metav1.TypeMeta{APIVersion: "scheduling.run.ai/v2", Kind: "Queue"}, ObjectMeta: s.meta("", name),
	}
	queue.Spec.Resources = &kai.QueueResources{
		GPU: kai.QueueResource{
			Quota: some(10, 0, 2, 4, 4, 6, 8, 12), Limit: some(70, 2.5, 4, 8, 12), OverQuotaWeight: pick(s, 0., 1, 1, 1, 2),
		},
		CPU:    kai.QueueResource{Quota: some(80, 0, 8000, 32000), Limit: some(92, 0, 8000, 32000), OverQuotaWeight: 1},
		Memory: kai.QueueResource{Quota: some(88, 0, 17000, 70000), Limit: some(95, 17000, 70000), OverQuotaWeight: 1},
	}
	if s.chance(15) {
		queue.Spec.Priority = new(pick(s, 50, 200))
	}
	if s.chance(8) {
		queue.Spec.PreemptMinRuntime = &metav1.Duration{Duration: time.Hour}
	}
	if s.chance(8) {
		queue.Spec.ReclaimMinRuntime = &metav1.Duration{Duration: time.Hour}
	}
	if s.chance(1) {
		delete(queue.Labels, kai.NodePoolLabel)
	}
	s.queues = append(s.queues, queue)
	return queue
}

func podSpec(gpus, cpus, gibibytes int) corev1.PodSpec {
	amounts := corev1.ResourceList{
		corev1.ResourceCPU:    *resource.NewQuantity(int64(cpus), resource.DecimalSI),
		corev1.ResourceMemory: *resource.NewQuantity(int64(gibibytes)<<30, resource.BinarySI),
		nvidia.GPU:            *resource.NewQuantity(int64(gpus), resource.DecimalSI),
	}
	maps.DeleteFunc(amounts, func(_ corev1.ResourceName, amount resource.Quantity) bool { return amount.IsZero() })
	return corev1.PodSpec{
		SchedulerName: kai.SchedulerName, TerminationGracePeriodSeconds: new(int64(0)),
		// KAI holds back a pod whose ConfigMap is missing, and nothing here makes that of the token.
		AutomountServiceAccountToken: new(false),
		Containers: []corev1.Container{{
			Name: "main", Image: "example.com/main:1",
			Resources: corev1.ResourceRequirements{Requests: amounts, Limits: amounts},
		}},
	}
}

// bind puts a pod on some node that has room, or returns nil.
func (s *scenario) bind(gpus, cpus int) *corev1.Pod {
	for _, i := range s.Perm(len(s.nodes)) {
		node := s.nodes[i]
		if free := s.free[node]; free[0] >= gpus && free[1] >= cpus && node.Labels[kai.NodePoolLabel] != "" {
			free[0], free[1] = free[0]-gpus, free[1]-cpus
			return s.addPod(node.Name, podSpec(gpus, cpus, cpus))
		}
	}
	return nil
}

func (s *scenario) addPod(node string, spec corev1.PodSpec) *corev1.Pod {
	spec.NodeName = node
	pod := &corev1.Pod{
		TypeMeta:   metav1.TypeMeta{APIVersion: "v1", Kind: "Pod"},
		ObjectMeta: s.meta(s.lane, fmt.Sprint("running-", len(s.running))), Spec: spec,
	}
	s.running = append(s.running, pod)
	return pod
}

// addRunning adds a PodGroup with its pods, or a pod of another scheduler.
func (s *scenario) addRunning() {
	gpus, cpus := pick(s, 0, 1, 1, 2, 2, 2, 4, 4), pick(s, 1, 2, 4, 4, 16)
	switch {
	case s.chance(8):
		if pod := s.bind(gpus, cpus); pod != nil {
			pod.Spec.SchedulerName = corev1.DefaultSchedulerName
		}
	case s.chance(10):
		s.addSharedGPU()
	default:
		var pods []*corev1.Pod
		for range pick(s, 1, 1, 1, 2, 3) {
			if pod := s.bind(gpus, cpus); pod != nil {
				pods = append(pods, pod)
			}
		}
		s.addGroup(pods...)
	}
}

// addSharedGPU adds pods that share a GPU, and the pod by which KAI's binder keeps that GPU for them.
func (s *scenario) addSharedGPU() {
	reservation := s.bind(1, 0)
	if reservation == nil {
		return
	}
	reservation.Spec.SchedulerName = corev1.DefaultSchedulerName
	reservation.Labels["app"], reservation.Labels["runai-gpu-group"] = "kai-resource-reservation", reservation.Name
	for _, fraction := range pick(s, []string{"0.5"}, []string{"0.25", "0.5"}, []string{"0.7"}, []string{"0.5", "0.5"}) {
		pod := s.addPod(reservation.Spec.NodeName, podSpec(0, 0, 1))
		pod.Labels["runai-gpu-group"], pod.Annotations["gpu-fraction"] = reservation.Name, fraction
		s.addGroup(pod)
	}
}

func (s *scenario) addGroup(pods ...*corev1.Pod) {
	if len(pods) == 0 {
		return
	}
	group := s.podGroup(fmt.Sprint("group-", len(s.groups)), pick(s, s.leaves...), pick(s, 1, len(pods), len(pods)))
	group.Spec.PriorityClassName = pick(s, "train", "train", "train", "build-preemptible", "build", "inference")
	if s.chance(8) {
		group.Spec.Preemptibility = pick(s, kai.Preemptible, kai.NonPreemptible, kai.SemiPreemptible)
	}
	started := time.Now().Add(-pick(s, time.Minute, 2*time.Hour))
	group.Annotations[kai.LastStartAnnotation] = started.UTC().Format(time.RFC3339)
	for _, pod := range pods {
		pod.Annotations[cluster.KAIGroupAnnotation] = group.Name
	}
	s.groups = append(s.groups, group)
}

func (s *scenario) podGroup(name, queue string, minMember int) *kai.PodGroup {
	return &kai.PodGroup{
		TypeMeta:   metav1.TypeMeta{APIVersion: "scheduling.run.ai/v2alpha2", Kind: "PodGroup"},
		ObjectMeta: s.meta(s.lane, name), Spec: kai.PodGroupSpec{Queue: queue, MinMember: new(int32(minMember))},
	}
}
