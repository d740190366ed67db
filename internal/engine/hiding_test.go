package engine_test

import (
	"hash/crc32"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	resourcev1 "k8s.io/api/resource/v1"

	"github.com/willrun/willrun/api/v1alpha1"
	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/cluster/snapshot"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/engine"
	"github.com/willrun/willrun/internal/kinds"
	"github.com/willrun/willrun/internal/manifest"
	"github.com/willrun/willrun/internal/policy"
)

// scenario is a case's input and cluster.
type scenario struct {
	input  []byte
	view   *cluster.View
	policy *v1alpha1.PolicySpec
}

func readScenario(t *testing.T, dir string) (s scenario) {
	var err error
	if s.input, err = os.ReadFile(filepath.Join(dir, "input.yaml")); err != nil {
		t.Fatal(err)
	}
	pools, _ := filepath.Glob(filepath.Join(dir, "pools.*")) // The pattern is well-formed.
	if s.view, err = snapshot.Read(append([]string{filepath.Join(dir, "cluster.yaml")}, pools...)...); err != nil {
		t.Fatal(err)
	}
	if path := filepath.Join(dir, "policy.yaml"); fileExists(path) {
		loaded, err := policy.Load(path, engine.RuleNames())
		if err != nil {
			t.Fatal(err)
		}
		s.policy = &loaded.Spec
	}
	return s
}

func fileExists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// hide returns the view without some kinds, which get the given coverage.
func hide(view *cluster.View, hidden []*kinds.Kind, coverage cluster.Coverage) *cluster.View {
	store := cluster.NewStore()
	store.SetCloudPools(view.CloudPools)
	for _, kind := range kinds.All() {
		if slices.Contains(hidden, kind.Stored()) {
			store.Cover(kind, coverage)
			continue
		}
		store.Cover(kind, view.Coverage(kind))
		for _, object := range view.Objects(kind, "") {
			store.PutWhole(object)
		}
	}
	if !slices.Contains(hidden, kinds.For[corev1.Node]()) {
		for _, node := range view.Nodes {
			store.PutNode(node)
		}
	}
	if !slices.Contains(hidden, kinds.For[corev1.Pod]()) {
		for pod := range view.Pods() {
			store.PutPod(pod.Pod)
		}
		for _, pod := range view.Unbound {
			store.PutPod(pod)
		}
	}
	return store.View()
}

// hideable returns the kinds that a check lists and of which the view has objects. Admission objects are left out:
// where they cannot be listed, only a missing toleration is no proof.
func hideable(view *cluster.View) []*kinds.Kind {
	return slices.DeleteFunc(slices.Clone(kinds.All()), func(kind *kinds.Kind) bool {
		present := len(view.Objects(kind, "")) > 0 || kind.Kind == "Node" || kind.Kind == "Pod"
		return !present || !kind.Is(kinds.Listed) || kind.Group == "admissionregistration.k8s.io"
	})
}

func (s scenario) check(t *testing.T, view *cluster.View) (results []engine.Result) {
	set := manifest.FromBytes("input.yaml", s.input)
	e := engine.Engine{Cluster: view.With(engine.AboutToExist(set, "default")), Policy: s.policy}
	err := manifest.Each(set, func(object *manifest.Object) engine.Result {
		return e.CheckSource(object, engine.Request{Operation: engine.Apply})
	}, func(result engine.Result) { results = append(results, result) })
	if err != nil {
		t.Fatal(err)
	}
	return results
}

// subsetsOf returns each kind alone, and some random mixes.
func subsetsOf(all []*kinds.Kind, seed uint64) [][]*kinds.Kind {
	random := rand.New(rand.NewPCG(seed, 0))
	subsets := slices.Collect(slices.Chunk(all, 1))
	// Each of these two is a sign of the other.
	subsets = append(subsets, []*kinds.Kind{kinds.For[resourcev1.DeviceClass](), kinds.For[resourcev1.ResourceSlice]()})
	for range 3 {
		subsets = append(subsets, slices.DeleteFunc(slices.Clone(all), func(*kinds.Kind) bool { return random.IntN(2) == 0 }))
	}
	return subsets
}

// A kind that may not be listed leaves each answer right, or makes it unknown. A kind that a dump merely lacks
// may also be one of which there are none, so there the promise is that nothing is blocked for its lack.
func TestHidingAKindLeavesAnAnswerRightOrUnknown(t *testing.T) {
	files, weakened := clusterFiles(t), 0
	for _, file := range files {
		s := readScenario(t, filepath.Dir(file))
		all, truths := hideable(s.view), s.check(t, s.view)
		alone := s.check(t, cluster.None())
		for _, hidden := range subsetsOf(all, uint64(crc32.ChecksumIEEE([]byte(file)))) {
			denied := s.check(t, hide(s.view, hidden, cluster.Coverage{ListError: "forbidden"}))
			lacking := s.check(t, hide(s.view, hidden, cluster.Coverage{}))
			for i, truth := range truths {
				// Without nodes the version is not known either, and what today's versions refuse is refused.
				if denied[i].Verdict == diag.Invalid && alone[i].Verdict == diag.Invalid {
					continue
				}
				if !isRightOrUnknown(denied[i].Verdict, truth.Verdict) {
					t.Errorf("%s, object %d, %v denied: %s became %s", file, i, names(hidden), truth.Verdict, denied[i].Verdict)
				}
				if isBlockedForLack(lacking[i].Verdict, truth.Verdict, hidden) {
					t.Errorf("%s, object %d, %v lacking: %s became %s", file, i, names(hidden), truth.Verdict, lacking[i].Verdict)
				}
				if denied[i].Verdict != truth.Verdict {
					weakened++
				}
			}
		}
	}
	if weakened < len(files) {
		t.Errorf("hiding changed only %d answers, so it hides too little", weakened)
	}
}

func clusterFiles(t *testing.T) []string {
	t.Helper()
	files, err := filepath.Glob("../../testdata/cases/*/*/cluster.yaml")
	if err != nil || len(files) == 0 {
		t.Fatalf("no clusters: %v", err)
	}
	return files
}

func isBlockedForLack(got, truth diag.Verdict, hidden []*kinds.Kind) bool {
	return got.Blocks() && truth < diag.Unknown && !hidesAnAutoscaler(hidden)
}

// isRightOrUnknown takes invalid and never as one, and valid as no claim: it only says that no error was found.
func isRightOrUnknown(got, truth diag.Verdict) bool {
	return got == truth || got == diag.Unknown || got == diag.Valid || got.Blocks() && truth.Blocks()
}

// hidesAnAutoscaler reports whether a pool's own object is gone. At zero nodes, nothing else shows that it exists.
func hidesAnAutoscaler(hidden []*kinds.Kind) bool {
	return slices.ContainsFunc(hidden, func(kind *kinds.Kind) bool {
		return kind.Group == "karpenter.sh" || strings.HasSuffix(kind.Group, "gardener.cloud")
	})
}

func names(list []*kinds.Kind) (resources []string) {
	for _, kind := range list {
		resources = append(resources, kind.Resource)
	}
	return resources
}
