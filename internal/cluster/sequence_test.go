package cluster

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/willrun/willrun/internal/kinds"
)

func TestASequenceGivesWhatApplyGivesAndLeavesItsStartAlone(t *testing.T) {
	node := func(name string) *Node { return NewNode(&corev1.Node{ObjectMeta: metav1.ObjectMeta{Name: name}}) }
	podOn := func(name string) *Pod { return NewPod(&corev1.Pod{Spec: corev1.PodSpec{NodeName: name}}) }
	store := NewStore()
	store.PutNode(node("a"))
	store.PutNode(node("b"))
	start, first := store.View(), podOn("a")
	used := func(view *View) string {
		return fmt.Sprint(view.Column(corev1.ResourcePods).Used, len(slices.Collect(view.Pods())))
	}
	atStart := used(start)

	sequence, copied := NewSequence(start), start
	for i, change := range []Change{
		PutObject(&corev1.Namespace{}), AddPod(first), AddPod(podOn("b")), AddNodes(node("c")), AddPod(podOn("c")),
		RemovePod(first), KeepNodes("c", "a"), AddPod(podOn("c")),
	} {
		sequence.Apply(change)
		copied = copied.Apply(change)
		if have, want := used(sequence.View()), used(copied); have != want {
			t.Errorf("after step %d: %s, and with Apply %s", i, have, want)
		}
	}
	if have := used(sequence.View()); have != "[2 0] 2" || used(start) != atStart {
		t.Errorf("it ends with %s, and its start shows %s", have, used(start))
	}
}

// A sequence changes its indexes in place, and Apply builds them anew.
func TestASequenceKeepsItsIndexesRight(t *testing.T) {
	random, store := rand.New(rand.NewPCG(1, 2)), NewStore()
	pick := func(values ...string) string { return values[random.IntN(len(values))] }
	for _, name := range []string{"a", "b", "c"} {
		store.PutNode(NewNode(&corev1.Node{ObjectMeta: metav1.ObjectMeta{Name: name}}))
	}
	type quotaCount struct{ n int }
	describe := func(view *View) string {
		count := Following(view,
			func(view *View) *quotaCount { return &quotaCount{len(Names[corev1.ResourceQuota](view, ""))} },
			func(count *quotaCount, _ *View, old, current *corev1.ResourceQuota) {
				if old == nil {
					count.n++
				} else if current == nil {
					count.n--
				}
			})
		return fmt.Sprint(view.LowestPriorities(), view.Labelled("app", "x"), count.n,
			view.PodsThatMayAvoid(map[string]string{"app": "x"}), Names[corev1.ResourceQuota](view, "n"))
	}
	start := store.View()
	atStart, sequence, copied := describe(start), NewSequence(start), start
	for i := range 500 {
		pod := &corev1.Pod{ObjectMeta: metav1.ObjectMeta{Name: fmt.Sprint(i)}}
		pod.Labels = map[string]string{"app": pick("x", "y")}
		pod.Spec = corev1.PodSpec{NodeName: pick("a", "b", "c"), Priority: new(random.Int32N(4))}
		pod.Spec.Affinity = &corev1.Affinity{PodAntiAffinity: &corev1.PodAntiAffinity{
			RequiredDuringSchedulingIgnoredDuringExecution: []corev1.PodAffinityTerm{
				{LabelSelector: &metav1.LabelSelector{MatchLabels: map[string]string{"app": pick("x", "y")}}},
			},
		}}
		quota := &corev1.ResourceQuota{ObjectMeta: metav1.ObjectMeta{Namespace: pick("m", "n"), Name: pick("p", "q", "r")}}
		changes := []Change{AddPod(NewPod(pod)), PutObject(quota), DeleteObject(quota)}
		if pods := slices.Collect(copied.Pods()); len(pods) > 0 {
			changes = append(changes, RemovePod(pods[random.IntN(len(pods))].Pod))
		}
		change := changes[random.IntN(len(changes))]
		sequence.Apply(change)
		if copied = copied.Apply(change); describe(sequence.View()) != describe(copied) {
			t.Fatalf("after step %d: %s, and with Apply %s", i, describe(sequence.View()), describe(copied))
		}
	}
	if describe(start) != atStart {
		t.Errorf("its start has changed to %s", describe(start))
	}
}

func TestASequenceKeepsInputsOverWhatItChanges(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	quota := func(name string, hard, used int64) *corev1.ResourceQuota {
		quota := &corev1.ResourceQuota{ObjectMeta: metav1.ObjectMeta{Namespace: "n", Name: name}}
		quota.Spec.Hard = corev1.ResourceList{corev1.ResourcePods: *resource.NewQuantity(hard, resource.DecimalSI)}
		quota.Status.Used = corev1.ResourceList{corev1.ResourcePods: *resource.NewQuantity(used, resource.DecimalSI)}
		return quota
	}
	describe := func(view *View) (text string) {
		for q := range List[corev1.ResourceQuota](view, "n") {
			text += fmt.Sprint(q.Name, q.Spec.Hard.Pods(), q.Status.Used.Pods(), " ")
		}
		return text
	}
	inputs := func(*kinds.Kind) []kinds.Object { return []kinds.Object{quota("a", 100, 0), quota("c", 100, 0)} }
	start, copied := NewStore().View().With(inputs), NewStore().View().With(inputs)
	atStart, sequence := describe(start), NewSequence(start)
	for i := range 200 {
		stored := quota(string(rune('a'+random.IntN(4))), 1, int64(i))
		change := []Change{PutObject(stored), PutObject(stored), DeleteObject(stored)}[random.IntN(3)]
		sequence.Apply(change)
		if copied = copied.Apply(change); describe(sequence.View()) != describe(copied) {
			t.Fatalf("after step %d: %s, and with Apply %s", i, describe(sequence.View()), describe(copied))
		}
	}
	if describe(start) != atStart {
		t.Errorf("its start has changed to %s", describe(start))
	}
}
