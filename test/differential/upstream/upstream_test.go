//go:build integration

// Package upstream compares willrun with other projects' own validation, on valid manifests that are changed field by
// field. "make differential-upstream" builds the programs of tools/upstream and runs it.
//
// Each project's own code then makes the Jobs, StatefulSets and pods of what it accepts, and a real API server judges
// those. Where releases or feature gates differ, willrun must give no error. What a CRD refuses is compared only where
// willrun has that CRD. No update is compared, and only fields that the seed objects have are changed.
package upstream

import (
	"encoding/json"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/yaml"

	"github.com/willrun/willrun/internal/apis/apiextensions"
	"github.com/willrun/willrun/internal/apis/trainer"
	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/engine"
	"github.com/willrun/willrun/internal/kinds"
	"github.com/willrun/willrun/internal/manifest"
	"github.com/willrun/willrun/internal/testing/testbed"
)

var (
	mutations = flag.Int("mutations", 1000, "how many mutated objects to compare for each system")
	seed      = flag.Uint64("seed", 1, "the seed of the generator")

	folder = os.Getenv("WILLRUN_UPSTREAM")
	bed    *testbed.Bed
)

func TestMain(m *testing.M) {
	if folder == "" {
		os.Exit(m.Run())
	}
	// These plugins refuse a pod for what the cluster lacks, before its text is validated.
	testbed.Main(m, &bed, testbed.Options{
		APIServerFlags: []string{"--disable-admission-plugins=ServiceAccount,Priority,RuntimeClass"},
	})
}

// system is a project whose rules willrun restates.
type system struct {
	name string
	// file is its name in testdata, and releases are a program for each of its releases and set-ups, with arguments.
	file     string
	releases [][]string
	kinds    []string
	// installed is set when willrun's cluster has the CRDs of the first release.
	installed bool
	// closed matches the places that are not changed, as upstream's code here does not judge them.
	closed string
	// notRun matches the errors of willrun that stand for a step which does not run here.
	notRun string
}

const allGates, noGates = "AllAlpha=true,AllBeta=true", "AllAlpha=false,AllBeta=false"

var rayKinds = []string{"RayCluster", "RayJob", "RayService"}

var systems = []system{
	{name: "kuberay", file: "kuberay", kinds: rayKinds, releases: [][]string{
		{"kuberay", allGates}, {"kuberay", noGates}, {"kuberay-oldest", allGates}, {"kuberay-oldest", noGates},
	}},
	{
		name: "kuberay-installed", file: "kuberay", kinds: rayKinds, installed: true,
		releases: [][]string{{"kuberay", allGates}, {"kuberay", noGates}},
	},
	{name: "jobset", file: "jobset", releases: [][]string{{"webhooks"}}, kinds: []string{"JobSet"}},
	{name: "lws", file: "lws", releases: [][]string{{"webhooks"}}, kinds: []string{"LeaderWorkerSet"}},
	{
		name: "trainer", file: "trainer", releases: [][]string{{"webhooks"}},
		kinds: []string{"TrainJob", "ClusterTrainingRuntime"},
	},
	{
		name: "gardener", file: "gardener", releases: [][]string{{"gardener"}}, kinds: []string{"Shoot"},
		closed: `^\.(metadata|spec$|spec\.([^p]|provider$|provider\.type))`,
		// validateVolumeTypes, in Gardener's admission, finds no empty type in the CloudProfile.
		notRun: `the root volume has no type`,
	},
	{
		name: "armada", file: "armada", releases: [][]string{{"armada", "armada.settings/config.yaml"}},
		// A submit file has no kind.
		kinds: []string{""},
		// validateGang, in Armada's scheduler, counts a gang's jobs.
		notRun: `so the scheduler rejects it`,
	},
}

// outcome is how willrun's answer compares with that of upstream's releases.
type outcome string

const (
	bothAccept   outcome = "accepted by both"
	bothRefuse   outcome = "refused by both"
	warned       outcome = "refused by upstream, and only a warning that it may be"
	missed       outcome = "refused by upstream only"
	laterRefused outcome = "refused at a later step, and by willrun"
	laterMissed  outcome = "refused at a later step only"
	differ       outcome = "refused by some releases or set-ups, and not by willrun"
	falseInvalid outcome = "refused by willrun only"
	refusedByCRD outcome = "not compared: a CRD refuses it, and willrun does not have that"
	notRun       outcome = "not compared: willrun refuses it for a step that does not run here"
)

func TestUpstream(t *testing.T) {
	if folder == "" {
		t.Skip(`WILLRUN_UPSTREAM names no folder of upstream's programs: run "make differential-upstream"`)
	}
	for _, s := range systems {
		t.Run(s.name, func(t *testing.T) {
			store := cluster.NewStore()
			store.Cover(kinds.Of(&trainer.ClusterTrainingRuntime{}), cluster.Coverage{All: true})
			store.Cover(kinds.Of(&trainer.TrainingRuntime{}), cluster.Coverage{All: true})
			var stored []string
			// The runtimes that TrainJobs name are in the cluster, on both sides.
			for _, object := range objectsOf([]string{"ClusterTrainingRuntime"}, "testdata/"+s.file+".yaml") {
				text, typed := must(json.Marshal(object)), &trainer.ClusterTrainingRuntime{}
				store.Put(must(typed, json.Unmarshal(text, typed)))
				stored = append(stored, string(text))
			}
			for _, file := range crdFiles(s.releases[0][0]) {
				if typed := (&apiextensions.CustomResourceDefinition{}); s.installed {
					store.Put(must(typed, yaml.Unmarshal(must(os.ReadFile(file)), typed)))
				}
			}
			c := comparison{system: s, t: t, cluster: store.View()}
			for _, command := range s.releases {
				c.programs = append(c.programs, start(t, command[0], slices.Concat(command[1:], stored)))
			}
			c.run()
		})
	}
}

type comparison struct {
	system
	t        *testing.T
	cluster  *cluster.View
	programs []*program
}

func (c comparison) run() {
	closed := regexp.MustCompile(c.closed)
	isOpen := func(place string) bool { return c.closed == "" || !closed.MatchString(place) }
	m := mutator{seen: map[string][]any{}, open: isOpen}
	own := objectsOf(c.kinds, "testdata/"+c.file+".yaml")
	all := slices.Concat(own, objectsOf(c.kinds, "../../../testdata/cases/*/*/input.yaml"))
	for _, object := range all {
		m.learn(object)
	}
	// Objects that are refused already lend their values, and are not mutated.
	isRefused := func(wrong ...outcome) func(tree) bool {
		return func(object tree) bool {
			outcome, why := c.compare(object)
			if slices.Contains(wrong, outcome) {
				c.t.Errorf("before any change: %s: %s\n%s", outcome, why, must(json.Marshal(object)))
			}
			return outcome != bothAccept && outcome != differ
		}
	}
	// A program that cannot make an object's children would seem to confirm each of willrun's refusals.
	own, all = slices.DeleteFunc(own, isRefused(disagreements...)), slices.DeleteFunc(all, isRefused(falseInvalid))
	counts := map[outcome]int{}
	for i := range *mutations {
		random := rand.New(rand.NewPCG(*seed, uint64(i)))
		object := runtime.DeepCopyJSON(pick(random, pick(random, own, own, own, all)...))
		for range pick(random, 1, 1, 2, 3) {
			m.mutate(random, object)
		}
		outcome, why := c.compare(object)
		counts[outcome]++
		if slices.Contains(disagreements, outcome) && counts[outcome] <= 40 {
			c.t.Logf("mutation %d: %s: %.300q\n%s", i, outcome, why, must(json.Marshal(object)))
		}
	}
	c.t.Logf("seed %d, %d mutations of %d objects", *seed, *mutations, len(all))
	for _, outcome := range []outcome{
		bothAccept, bothRefuse, warned, missed, laterRefused, laterMissed, differ, falseInvalid, refusedByCRD, notRun,
	} {
		c.t.Logf("%6d %s", counts[outcome], outcome)
	}
	if counts[falseInvalid] > 0 || counts[bothAccept] == 0 || counts[bothRefuse] == 0 {
		c.t.Error("willrun must refuse nothing that a release accepts, and the two must agree on some of each")
	}
	if (counts[warned]+counts[missed])*99 > counts[bothRefuse] {
		c.t.Error("more than 1% of the refusals got no error")
	}
}

var disagreements = []outcome{warned, missed, laterMissed, falseInvalid}

// leftOut matches the marks of Kueue and of other schedulers, which bring their own rules in, and exponents that take
// upstream hours to read.
var leftOut = regexp.MustCompile(`kueue\.x-k8s\.io/|kai[.-]scheduler|volcano|\d[eE][-+]?\d{4}`)

// objectsOf reads the objects of some kinds.
func objectsOf(wanted []string, pattern string) (objects []tree) {
	for _, file := range must(filepath.Glob(pattern)) {
		for document := range strings.SplitSeq(string(must(os.ReadFile(file))), "\n---\n") {
			text, err := yaml.YAMLToJSON([]byte(document))
			if err != nil || text[0] != '{' || leftOut.MatchString(document) {
				continue
			}
			object := parse(text)
			kind, _ := object["kind"].(string)
			if !slices.Contains(wanted, kind) || kind == "" && object["jobs"] == nil {
				continue
			}
			if metadata, ok := object["metadata"].(tree); ok && !strings.HasPrefix(kind, "Cluster") {
				metadata["namespace"] = "default"
			}
			objects = append(objects, object)
			// One refused job would hide what is said of the others in its file.
			if jobs, _ := object["jobs"].([]any); len(jobs) > 1 && !strings.HasPrefix(file, "testdata") {
				for _, job := range jobs {
					objects = append(objects, tree{"queue": "research", "jobSetId": "alone", "jobs": []any{job}})
				}
			}
		}
	}
	return objects
}

// compare takes an object as refused if no release accepts it, and returns the reason of the side that refuses.
func (c comparison) compare(object tree) (outcome, string) {
	earliest, latest, refusal := byNone, byCRD, ""
	for _, release := range c.programs {
		refused, why := release.ask(c.t, object)
		if earliest = min(earliest, refused); refused >= latest {
			latest, refusal = refused, why
		}
	}
	findings := c.judge(object)
	has := func(rules ...string) bool {
		return slices.ContainsFunc(findings, func(f diag.Finding) bool { return slices.Contains(rules, f.Rule) })
	}
	if has("internal-error") {
		c.t.Errorf("a rule broke: %v\n%s", findings, must(json.Marshal(object)))
	}
	isError := func(f diag.Finding) bool { return f.Verdict == diag.Invalid && f.Severity == diag.Error }
	invalid := slices.ContainsFunc(findings, isError)
	compared := slices.IndexFunc(findings, func(f diag.Finding) bool {
		return isError(f) && (c.notRun == "" || !strings.Contains(f.Message, c.notRun))
	})
	switch {
	case latest == byNone && compared >= 0:
		finding := findings[compared]
		return falseInvalid, fmt.Sprintf("%s: %s [%s]", finding.Path, finding.Message, finding.Rule)
	case latest == byNone && invalid:
		return notRun, ""
	case earliest == byNone:
		return bothAccept, ""
	case latest == byNone:
		return differ, ""
	case latest == byLaterStep && invalid:
		return laterRefused, refusal
	case latest == byLaterStep:
		return laterMissed, refusal
	case latest == byCRD && !c.installed:
		return refusedByCRD, ""
	case invalid:
		return bothRefuse, refusal
	case has("needs-recent-operator"):
		// Trainer 2.4 accepts these. It needs a newer Go than willrun does, and is not built.
		return differ, ""
	case has("maybe-newer-value", "refused-by-some-operators"):
		return warned, refusal
	}
	return missed, refusal
}

// judge returns the findings of all objects in a file: Armada's has one for each job.
func (c comparison) judge(object tree) (findings []diag.Finding) {
	file := manifest.FromBytes("input.json", must(json.Marshal(object)))
	must(0, manifest.Each(file, func(object *manifest.Object) engine.Result {
		return engine.Engine{Cluster: c.cluster}.CheckSource(object, engine.Request{})
	}, func(result engine.Result) { findings = append(findings, result.Findings...) }))
	return findings
}
