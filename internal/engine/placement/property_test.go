package placement_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	"github.com/willrun/willrun/api/v1alpha1"
	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/engine/admit"
	"github.com/willrun/willrun/internal/engine/placement"
	"github.com/willrun/willrun/internal/kinds"
	"github.com/willrun/willrun/internal/rules"
	"github.com/willrun/willrun/internal/workload"
)

var seeds = flag.Uint64("seeds", 3000, "how many random scenarios each property is tried on")

const gpu = "nvidia.com/gpu"

// scenario is a small cluster and a gang, close to the line.
type scenario struct {
	*rand.Rand
	nodes   []*corev1.Node
	running []*corev1.Pod
	// gang has the same pointer once for each pod of a set.
	gang []*corev1.Pod
}

func (s *scenario) chance(percent int) bool { return s.IntN(100) < percent }

func (s *scenario) pick(values ...string) string { return values[s.IntN(len(values))] }

func (s *scenario) amounts(cpu, gpus int) corev1.ResourceList {
	list := corev1.ResourceList{corev1.ResourceCPU: *resource.NewQuantity(int64(cpu), resource.DecimalSI)}
	if gpus > 0 {
		list[gpu] = *resource.NewQuantity(int64(gpus), resource.DecimalSI)
	}
	return list
}

func (s *scenario) addNode() {
	name := fmt.Sprint("n", len(s.nodes))
	node := &corev1.Node{ObjectMeta: metav1.ObjectMeta{
		Name: name, Labels: map[string]string{corev1.LabelHostname: name, "pool": s.pick("a", "a", "b")},
	}}
	if s.chance(90) {
		node.Labels["zone"] = s.pick("x", "y")
	}
	if s.chance(15) {
		node.Spec.Taints = []corev1.Taint{{Key: "dedicated", Effect: corev1.TaintEffectNoSchedule}}
	}
	node.Spec.Unschedulable = s.chance(10)
	node.Status.Allocatable = s.amounts(4+s.IntN(6), s.IntN(5)*2)
	s.nodes = append(s.nodes, node)
}

func (s *scenario) pod(priority int32, rarity int) *corev1.Pod {
	app := func() *metav1.LabelSelector {
		return &metav1.LabelSelector{MatchLabels: map[string]string{"app": s.pick("p", "q")}}
	}
	terms := func(percent int) []corev1.PodAffinityTerm {
		if !s.chance(percent / rarity) {
			return nil
		}
		return []corev1.PodAffinityTerm{{LabelSelector: app(), TopologyKey: s.pick("zone", corev1.LabelHostname)}}
	}
	container := corev1.Container{Resources: corev1.ResourceRequirements{Requests: s.amounts(1+s.IntN(3), s.IntN(4))}}
	if s.chance(10) {
		container.Ports = []corev1.ContainerPort{{ContainerPort: 80, HostPort: 80}}
	}
	pod := &corev1.Pod{
		ObjectMeta: metav1.ObjectMeta{Name: fmt.Sprint("p", len(s.running)), Namespace: "ml", Labels: app().MatchLabels},
		Spec: corev1.PodSpec{Priority: &priority, Containers: []corev1.Container{container}, Affinity: &corev1.Affinity{
			PodAffinity:     &corev1.PodAffinity{RequiredDuringSchedulingIgnoredDuringExecution: terms(15)},
			PodAntiAffinity: &corev1.PodAntiAffinity{RequiredDuringSchedulingIgnoredDuringExecution: terms(25)},
		}},
	}
	if s.chance(70) {
		pod.Spec.Tolerations = []corev1.Toleration{{Key: "dedicated", Operator: corev1.TolerationOpExists}}
	}
	if s.chance(15) {
		pod.Spec.NodeSelector = map[string]string{"pool": "a"}
	}
	for _, key := range []string{"zone", corev1.LabelHostname} {
		if s.chance(15 / rarity) {
			pod.Spec.TopologySpreadConstraints = append(pod.Spec.TopologySpreadConstraints,
				corev1.TopologySpreadConstraint{
					MaxSkew: 1 + s.Int32N(2), TopologyKey: key, WhenUnsatisfiable: corev1.DoNotSchedule, LabelSelector: app(),
				})
		}
	}
	return pod
}

func newScenario(seed uint64) *scenario {
	s := &scenario{Rand: rand.New(rand.NewPCG(seed, 0))}
	for range 2 + s.IntN(3) {
		s.addNode()
	}
	for range s.IntN(7) {
		pod, node := s.pod(s.Int32N(2)*10, 3), s.nodes[s.IntN(len(s.nodes))]
		if s.chance(15) {
			pod.OwnerReferences = []metav1.OwnerReference{{Kind: "DaemonSet", Name: "agent", Controller: ptr.To(true)}}
		}
		if (reference{nodes: s.nodes, running: s.running}).admits(pod, node) {
			pod.Spec.NodeName, s.running = node.Name, append(s.running, pod)
		}
	}
	if s.chance(25) {
		s.gang = []*corev1.Pod{s.pod(5+s.Int32N(2)*10, 1)}
		return s
	}
	sets := 1 + s.IntN(3)
	for range sets {
		s.gang = append(s.gang, slices.Repeat([]*corev1.Pod{s.pod(0, 1)}, 1+s.IntN(5/sets+1))...)
	}
	return s
}

// place asks the real placer, and has it explain itself too, which must never fail.
func (s *scenario) place(t *testing.T) placement.Result {
	store := cluster.NewStore()
	for _, kind := range kinds.All() {
		store.Cover(kind, cluster.Coverage{All: true})
	}
	for _, i := range s.Perm(len(s.nodes)) {
		store.Put(s.nodes[i])
	}
	for _, i := range s.Perm(len(s.running)) {
		store.Put(s.running[i])
	}
	p := &rules.Pass{
		Context:  workload.Context{Namespace: "ml", Cluster: store.View(), Policy: &v1alpha1.PolicySpec{}},
		Workload: &workload.Workload{},
	}
	var request placement.Request
	for i, pod := range s.gang {
		if i == 0 || pod != s.gang[i-1] {
			set := admit.Pods(pod, p.Context).Sets[0]
			request.Demands = append(request.Demands, placement.Demand{Set: set})
		}
		request.Demands[len(request.Demands)-1].Count++
	}
	result := placement.Place(p.Context, request)
	want := [...]diag.Verdict{
		placement.Fits: diag.Runs, placement.WaitsForCapacity: diag.Waits,
		placement.Undecided: diag.Valid, placement.Never: diag.Never,
	}
	if finding := placement.Report(p, result); finding.Verdict != want[result.Outcome] {
		t.Errorf("outcome %d is reported as %s", result.Outcome, finding.Verdict)
	}
	return result
}

func TestGroupedPlacementEqualsTheReference(t *testing.T) {
	var outcomes [placement.Never + 1]uint64
	for seed := range *seeds {
		s := newScenario(seed)
		outcome := s.place(t).Outcome
		outcomes[outcome]++
		finishes := func(pod *corev1.Pod) bool { return pod.OwnerReferences == nil }
		emptied := reference{s.nodes, slices.DeleteFunc(slices.Clone(s.running), finishes), false}
		now := reference{s.nodes, s.running, true}.placesAll(s.gang)
		switch {
		case outcome == placement.Undecided:
		case now != (outcome == placement.Fits):
			t.Errorf("seed %d: outcome %d, and the reference places it now: %t", seed, outcome, now)
		case outcome == placement.Never && emptied.placesAll(s.gang):
			t.Errorf("seed %d: never, and the reference places it in the emptied cluster", seed)
		case outcome == placement.WaitsForCapacity && !s.needsCompany() && !emptied.placesAll(s.gang):
			t.Errorf("seed %d: later, and the reference cannot place it in the emptied cluster", seed)
		}
	}
	t.Logf("fits, grows, later, undecided, never: %v", outcomes)
	if outcomes[placement.Undecided] > *seeds/50 ||
		min(outcomes[placement.Fits], outcomes[placement.WaitsForCapacity], outcomes[placement.Never]) < *seeds/20 {
		t.Errorf("too many are undecided, or the scenarios are one-sided: %v", outcomes)
	}
}

func (s *scenario) needsCompany() bool {
	return slices.ContainsFunc(s.gang, func(pod *corev1.Pod) bool {
		return len(pod.Spec.Affinity.PodAffinity.RequiredDuringSchedulingIgnoredDuringExecution) > 0
	})
}

func TestAnotherNodeNeverMakesItNever(t *testing.T) {
	for seed := range *seeds {
		s := newScenario(seed)
		for _, pod := range s.gang {
			pod.Spec.TopologySpreadConstraints = nil
		}
		before := s.place(t).Outcome
		s.addNode()
		if after := s.place(t).Outcome; after == placement.Never && before < placement.Undecided {
			t.Errorf("seed %d: outcome %d became never", seed, before)
		}
	}
}

func TestOrderOfObjectsChangesNothing(t *testing.T) {
	describe := func(result placement.Result) (text string) {
		for _, assignment := range result.Assignments {
			text += fmt.Sprint(assignment.Pod.Labels, assignment.Set.Requests, assignment.Node.Name(), assignment.Count)
		}
		for _, victim := range result.Victims {
			text += victim.Name
		}
		return fmt.Sprint(result.Outcome, text)
	}
	for seed := range *seeds / 4 {
		s := newScenario(seed)
		if first, second := describe(s.place(t)), describe(s.place(t)); first != second {
			t.Errorf("seed %d: %s, and in another order %s", seed, first, second)
		}
	}
}
