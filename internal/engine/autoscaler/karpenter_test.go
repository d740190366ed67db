package autoscaler

import (
	"math/rand/v2"
	"strconv"
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/component-helpers/scheduling/corev1/nodeaffinity"

	"github.com/willrun/willrun/internal/apis/nvidia"
	"github.com/willrun/willrun/internal/cluster"
)

const gpuCountLabel = "karpenter.k8s.aws/instance-gpu-count"

func randomRequirement(random *rand.Rand) corev1.NodeSelectorRequirement {
	number := func() string { return strconv.Itoa(random.IntN(6)) }
	r := corev1.NodeSelectorRequirement{Key: gpuCountLabel}
	switch r.Operator = []corev1.NodeSelectorOperator{"In", "NotIn", "Exists", "Gt", "Lt"}[random.IntN(5)]; r.Operator {
	case "In", "NotIn":
		r.Values = []string{number(), number()}
	case "Gt", "Lt":
		r.Values = []string{number()}
	default:
	}
	return r
}

func upstreamMatches(t *testing.T, node *corev1.Node, all []corev1.NodeSelectorRequirement) bool {
	t.Helper()
	terms := []corev1.NodeSelectorTerm{{MatchExpressions: all}}
	selector, err := nodeaffinity.NewNodeSelector(&corev1.NodeSelector{NodeSelectorTerms: terms})
	if err != nil {
		t.Fatal(err)
	}
	return selector.Match(node)
}

// A node that Kubernetes' own matcher lets through must never be ruled out: that would be a false never.
func TestRequirementsRuleOutNoNodeThatMatches(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	ruledOut, bounded := 0, 0
	for range 2000 {
		pool, asked := requirements{randomRequirement(random), randomRequirement(random)}, randomRequirement(random)
		if !pool.mayMeet(asked) {
			ruledOut++
		}
		bounded += len(pool.ceiling())
		for gpus := range int64(8) {
			node := &corev1.Node{
				ObjectMeta: metav1.ObjectMeta{Labels: map[string]string{gpuCountLabel: strconv.FormatInt(gpus, 10)}},
			}
			matches := func(all ...corev1.NodeSelectorRequirement) bool { return upstreamMatches(t, node, all) }
			if pool.areMetBy(node.Labels) != matches(pool...) {
				t.Fatalf("%v and Kubernetes disagree on a node with %d GPUs", pool, gpus)
			}
			if !matches(pool...) {
				continue
			}
			if matches(asked) && !pool.mayMeet(asked) {
				t.Fatalf("%v rules out %v, which a node with %d GPUs meets", pool, asked, gpus)
			}
			for _, most := range pool.ceiling() {
				if most.Value < gpus {
					t.Fatalf("%v allows %d GPUs, and its ceiling is %s", pool, gpus, most)
				}
			}
		}
	}
	if ruledOut == 0 || bounded == 0 {
		t.Errorf("%d requirements were ruled out and %d pools bounded, so the test proves nothing", ruledOut, bounded)
	}
}

func TestKarpentersInclusiveBounds(t *testing.T) {
	pool := requirements{
		{Key: gpuCountLabel, Operator: "Gte", Values: []string{"2"}},
		{Key: gpuCountLabel, Operator: "Lte", Values: []string{"4"}},
	}
	for value, want := range map[string]bool{"1": false, "2": true, "4": true, "5": false, "many": false} {
		if got := cluster.MeetsAll(pool, gpuCountLabel, value); got != want {
			t.Errorf("2 to 4 allows %s: %v, want %v", value, got, want)
		}
	}
	if got := pool.ceiling().Of(nvidia.GPU); got != 4 {
		t.Errorf("the ceiling is %d GPUs, want 4", got)
	}
}
