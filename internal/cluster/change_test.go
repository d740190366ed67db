package cluster_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/kinds"
)

// describe lists what a view holds, in an order that does not depend on how it came to be.
func describe(view *cluster.View) []string {
	var lines []string
	for i, node := range view.Nodes {
		lines = append(lines, fmt.Sprint(node.Name(), view.Column(corev1.ResourcePods).Used[i]))
	}
	for pod := range view.Pods() {
		lines = append(lines, pod.Name+" on "+view.Nodes[pod.Node].Name())
	}
	for _, pod := range view.Unbound {
		lines = append(lines, pod.Name)
	}
	lines = append(lines, cluster.Names[corev1.Namespace](view, "")...)
	slices.Sort(lines)
	return lines
}

// randomChange makes one change in a store, and returns the same as a Change.
func randomChange(random *rand.Rand, store *cluster.Store, name string) cluster.Change {
	view := store.View()
	node := view.Nodes[random.IntN(len(view.Nodes))]
	pods := slices.Concat(view.Unbound, view.Usages[random.IntN(len(view.Nodes))].Pods)
	namespace := &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: fmt.Sprint("team", random.IntN(3))}}
	switch kind := random.IntN(10); {
	case kind == 0:
		added := cluster.NewNode(&corev1.Node{ObjectMeta: metav1.ObjectMeta{Name: name}})
		store.PutNode(added)
		return cluster.AddNodes(added)
	case kind == 1 && len(view.Nodes) > 1:
		store.Delete(kinds.For[corev1.Node](), "", node.Name())
		var others []string
		for _, other := range store.View().Nodes {
			others = append(others, other.Name())
		}
		return cluster.KeepNodes(others...)
	case kind == 2:
		store.Put(namespace)
		return cluster.PutObject(namespace)
	case kind == 3:
		store.Delete(kinds.Of(namespace), "", namespace.Name)
		return cluster.DeleteObject(namespace)
	case kind == 4 && len(pods) > 0:
		store.Delete(kinds.For[corev1.Pod](), "", pods[0].Name)
		return cluster.RemovePod(pods[0])
	case kind == 5:
		store.Retain(kinds.For[corev1.Pod](), func(_, name string) bool { return !strings.HasSuffix(name, "1") })
		return cluster.RemovePods(func(pod *cluster.Pod) bool { return strings.HasSuffix(pod.Name, "1") })
	}
	spec := corev1.PodSpec{NodeName: []string{"", node.Name(), node.Name()}[random.IntN(3)]}
	pod := cluster.NewPod(&corev1.Pod{ObjectMeta: metav1.ObjectMeta{Name: name}, Spec: spec})
	store.PutPod(pod)
	return cluster.AddPod(pod)
}

func TestApplyEqualsAFreshViewAndLeavesTheOldOneAlone(t *testing.T) {
	for seed := range uint64(200) {
		random, store := rand.New(rand.NewPCG(seed, 0)), cluster.NewStore()
		store.PutNode(cluster.NewNode(&corev1.Node{ObjectMeta: metav1.ObjectMeta{Name: "first"}}))
		view := store.View()
		for round := range 6 {
			var changes []cluster.Change
			for i := range 1 + random.IntN(6) {
				changes = append(changes, randomChange(random, store, fmt.Sprint("x", round, "-", i)))
			}
			before, next := describe(view), view.Apply(changes...)
			if got, want := describe(next), describe(store.View()); !slices.Equal(got, want) {
				t.Fatalf("seed %d, round %d: got %q, want %q", seed, round, got, want)
			}
			if !slices.Equal(describe(view), before) {
				t.Fatalf("seed %d, round %d: the old view changed", seed, round)
			}
			view = next
		}
	}
}
