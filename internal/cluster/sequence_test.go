package cluster

import (
	"fmt"
	"slices"
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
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
