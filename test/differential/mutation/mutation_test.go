//go:build integration

// Package mutation compares willrun with a real API server, on valid manifests that are changed field by field.
//
//	go test -tags integration ./test/differential/mutation -v -mutations 20000 -seed 7
//
// Each manifest is sent as a strict dry run, and so are the Job, claims and Pod made from an accepted template. Pods
// that an admission plugin refuses first are counted and not compared. To compare with another version, put its
// kube-apiserver in the folder that WILLRUN_CONTROL_PLANE names.
package mutation

import (
	"bytes"
	"context"
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"

	"golang.org/x/sync/errgroup"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/util/strategicpatch"
	"sigs.k8s.io/yaml"

	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/engine"
	"github.com/willrun/willrun/internal/kinds"
	"github.com/willrun/willrun/internal/manifest"
	"github.com/willrun/willrun/internal/testing/children"
	"github.com/willrun/willrun/internal/testing/testbed"
)

var (
	mutations = flag.Int("mutations", 300, "how many mutated workloads to compare")
	seed      = flag.Uint64("seed", 1, "the seed of the generator")
	bed       *testbed.Bed
)

func TestMain(m *testing.M) { testbed.Main(m, &bed, testbed.Options{}) }

// outcome is how willrun's answer compares with the server's.
type outcome string

const (
	bothAccept   outcome = "accepted by both"
	bothRefuse   outcome = "refused by both"
	warned       outcome = "refused by the server, and a warning that it may be"
	missed       outcome = "refused by the server only"
	falseInvalid outcome = "refused by willrun only"
	// An admission plugin refused it for a missing class or ServiceAccount, which willrun is not given here.
	notCompared outcome = "not compared"
)

// trial is one manifest that is created, or applied over a stored object.
type trial struct {
	manifest, stored []byte
	refusal          error
	result           engine.Result
}

func TestWorkloads(t *testing.T) {
	workloads := generator{documents("testdata/objects.yaml"), documents("testdata/features.yaml")}
	counts := compareMany(t, workloads, *mutations)
	if short := counts[warned] + counts[missed]; short*99 > counts[bothRefuse] {
		t.Errorf("%d of %d refusals got no error, which is more than 1%%", short, short+counts[bothRefuse])
	}
}

// Of these kinds willrun may miss a rare refusal, but must never add one.
func TestOtherKinds(t *testing.T) {
	compareMany(t, generator{objects: documents("testdata/others.yaml")}, *mutations/4)
}

func compareMany(t *testing.T, from generator, count int) map[outcome]int {
	ctx := t.Context()
	must(0, bed.AddNamespace(ctx, "default", nil))
	schema := serverSchema(ctx)
	var mu sync.Mutex
	counts := map[outcome]int{}
	updates := 0
	var group errgroup.Group
	group.SetLimit(4)
	for i := range count {
		group.Go(func() error {
			trial := newTrial(ctx, rand.New(rand.NewPCG(*seed, uint64(i))), from, schema, i)
			outcome := trial.run(ctx)
			mu.Lock()
			defer mu.Unlock()
			counts[outcome]++
			if trial.stored != nil {
				updates++
			}
			if found(trial.result, "internal-error") {
				t.Errorf("mutation %d broke a rule: %v\n%s", i, trial.result.Findings, trial.manifest)
			}
			if (outcome == missed || outcome == falseInvalid) && counts[outcome] <= 25 {
				t.Logf("mutation %d: %s", i, trial.explain(ctx, outcome))
			}
			return nil
		})
	}
	must(0, group.Wait())
	t.Logf("seed %d, %d mutations, %d of them updates", *seed, count, updates)
	for _, outcome := range []outcome{bothAccept, bothRefuse, warned, missed, falseInvalid, notCompared} {
		t.Logf("%6d %s", counts[outcome], outcome)
	}
	if counts[falseInvalid] > 0 || counts[bothAccept] == 0 || counts[bothRefuse] == 0 {
		t.Error("willrun must refuse nothing that the server accepts, and the two must agree on some of each")
	}
	return counts
}

func newTrial(ctx context.Context, random *rand.Rand, from generator, schema schema, index int) *trial {
	object := from.object(random)
	if _, spec := children.PodOf(object); spec != nil && random.IntN(5) == 0 {
		object.SetName(fmt.Sprint("stored-", index))
		if update := newUpdate(ctx, random, schema, encode(object)); update != nil {
			return update
		}
	}
	for range pick(random, 1, 1, 1, 2) {
		mutate(random, schema, object)
	}
	if random.IntN(20) == 0 {
		return &trial{manifest: mistype(random, encode(object))}
	}
	return &trial{manifest: encode(object)}
}

// newUpdate stores an object and returns a change to it, or nil.
func newUpdate(ctx context.Context, random *rand.Rand, schema schema, original []byte) *trial {
	object := decode(original)
	name := object.GetName()
	mutate(random, schema, object)
	// kubectl deletes a field that a file lacks only if the last applied file had it. willrun takes it as no change.
	changed := encode(object)
	withHistory, err := applyPatch(original, changed, original)
	without, _ := applyPatch(nil, changed, original)
	if err != nil || object.GetName() != name || !bytes.Equal(withHistory, without) {
		return nil
	}
	stored, err := create(ctx, original)
	if err != nil {
		// Its features clash.
		return nil
	}
	return &trial{manifest: changed, stored: stored}
}

// applyPatch returns what kubectl apply sends.
func applyPatch(lastApplied, file, stored []byte) ([]byte, error) {
	fields := must(strategicpatch.NewPatchMetaFromStruct(kindOf(stored).New()))
	return strategicpatch.CreateThreeWayMergePatch(lastApplied, file, stored, fields, true)
}

func (t *trial) run(ctx context.Context) outcome {
	var old kinds.Object
	if t.stored == nil {
		t.refusal = tryCreate(ctx, t.manifest)
	} else {
		old = decode(t.stored)
		patch, err := applyPatch(nil, t.manifest, t.stored)
		t.refusal = err
		if err == nil {
			t.refusal = tryPatch(ctx, old.GetName(), t.manifest, patch)
		}
	}
	t.result = judge(must(yaml.JSONToYAML(t.manifest)), old)[0]
	return compare(t.refusal, t.result)
}

// view tells willrun the server's version, by a node, and nothing else.
var view = sync.OnceValue(func() *cluster.View {
	node := testbed.Node("node", 0, nil)
	store := cluster.NewStore()
	node.Status.NodeInfo.KubeletVersion = must(bed.Clientset.ServerVersion()).GitVersion
	store.Put(node)
	return store.View()
})

func judge(file []byte, old kinds.Object) (results []engine.Result) {
	must(0, manifest.Each(manifest.FromBytes("input.yaml", file), func(object *manifest.Object) engine.Result {
		return engine.Engine{Cluster: view()}.CheckSource(object, engine.Request{Old: old})
	}, func(result engine.Result) { results = append(results, result) }))
	return results
}

func found(result engine.Result, rules ...string) bool {
	return slices.ContainsFunc(result.Findings, func(finding diag.Finding) bool {
		return slices.Contains(rules, finding.Rule)
	})
}

func compare(refusal error, result engine.Result) outcome {
	switch invalid := result.Verdict == diag.Invalid; {
	case apierrors.IsForbidden(refusal):
		return notCompared
	case refusal == nil && invalid:
		return falseInvalid
	case refusal == nil:
		return bothAccept
	case invalid:
		return bothRefuse
	case found(result, "refused-by-some-versions", "risky-statefulset-name", "depends-on-apply", "newer-than-cluster"):
		return warned
	}
	return missed
}

// explain describes a disagreement, on the smallest manifest that shows it.
func (t *trial) explain(ctx context.Context, want outcome) string {
	if t.stored == nil {
		t.manifest = shrink(t.manifest, func(smaller []byte) bool { return (&trial{manifest: smaller}).run(ctx) == want })
		t.run(ctx)
	}
	text := fmt.Sprintf("%s (update: %t)\nserver: %.400v\n", want, t.stored != nil, t.refusal)
	for _, finding := range t.result.Findings {
		text += fmt.Sprintf("willrun: %s: %s [%s]\n", finding.Path, finding.Message, finding.Rule)
	}
	return text + string(t.manifest)
}
