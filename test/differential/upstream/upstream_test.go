//go:build integration

// Package upstream compares willrun with other projects' own validation, on valid manifests that are changed field by
// field. "make differential-upstream" builds the programs of tools/upstream and runs it.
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

	"github.com/willrun/willrun/internal/apis/trainer"
	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/engine"
	"github.com/willrun/willrun/internal/kinds"
	"github.com/willrun/willrun/internal/manifest"
	"github.com/willrun/willrun/internal/rules"
	"github.com/willrun/willrun/internal/rules/kubernetes"
)

var (
	mutations = flag.Int("mutations", 1000, "how many mutated objects to compare for each system")
	seed      = flag.Uint64("seed", 1, "the seed of the generator")
)

// system is a project whose rules willrun restates.
type system struct {
	// name is that of its file in testdata, and programs are its releases.
	name     string
	programs []string
	kinds    []string
	// closed matches the places that are not changed, as upstream's code here does not judge them.
	closed string
	// later matches the errors of willrun that stand for a later step, such as the API server refusing the pods.
	later string
}

const inPod = `[cC]ontainers\[\]\.(name|resources|ports)|\.volumes`

var systems = []system{
	{
		name: "kuberay", programs: []string{"kuberay", "kuberay-oldest"},
		kinds: []string{"RayCluster", "RayJob", "RayService"}, closed: inPod, later: `the submitter runs in a Job`,
	},
	{name: "jobset", programs: []string{"webhooks"}, kinds: []string{"JobSet"}, closed: inPod, later: `^$`},
	{
		name: "lws", programs: []string{"webhooks"}, kinds: []string{"LeaderWorkerSet"}, closed: inPod,
		later: `run in StatefulSets|revision label`,
	},
	{
		name: "trainer", programs: []string{"webhooks"}, kinds: []string{"TrainJob", "ClusterTrainingRuntime"},
		closed: `\.resources`,
		// These give a container with no image, a name that JobSet refuses, and a negative parallelism.
		later: `has no container|the name is too long|numNodes is -`,
	},
	{
		name: "gardener", programs: []string{"gardener"}, kinds: []string{"Shoot"},
		// Gardener's admission refuses an empty type, as no CloudProfile offers it.
		later:  `has no type`,
		closed: `^\.(metadata|spec$|spec\.([^p]|provider$|provider\.type))`,
	},
}

// outcome is how willrun's answer compares with that of upstream's releases.
type outcome string

const (
	bothAccept   outcome = "accepted by both"
	bothRefuse   outcome = "refused by both"
	warned       outcome = "refused by upstream, and a warning that it may be"
	missed       outcome = "refused by upstream only"
	falseInvalid outcome = "refused by willrun only"
	refusedByCRD outcome = "not compared: a CRD refuses it"
	refusedLater outcome = "not compared: willrun refuses it for a later step"
)

func TestUpstream(t *testing.T) {
	for _, s := range systems {
		t.Run(s.name, func(t *testing.T) {
			store := cluster.NewStore()
			store.Cover(kinds.Of(&trainer.ClusterTrainingRuntime{}), cluster.Coverage{All: true})
			store.Cover(kinds.Of(&trainer.TrainingRuntime{}), cluster.Coverage{All: true})
			var stored []string
			// The runtimes that TrainJobs name are in the cluster, on both sides.
			for _, object := range objectsOf([]string{"ClusterTrainingRuntime"}, "testdata/"+s.name+".yaml") {
				text, typed := must(json.Marshal(object)), &trainer.ClusterTrainingRuntime{}
				store.Put(must(typed, json.Unmarshal(text, typed)))
				stored = append(stored, string(text))
			}
			c := comparison{t: t, cluster: store.View(), later: regexp.MustCompile(s.later)}
			for _, name := range s.programs {
				c.releases = append(c.releases, start(t, name, stored))
			}
			c.run(s)
		})
	}
}

type comparison struct {
	t        *testing.T
	cluster  *cluster.View
	releases []*program
	later    *regexp.Regexp
}

func (c comparison) run(s system) {
	closed := regexp.MustCompile(s.closed)
	m := mutator{seen: map[string][]any{}, open: func(place string) bool { return !closed.MatchString(place) }}
	own := objectsOf(s.kinds, "testdata/"+s.name+".yaml")
	all := slices.Concat(own, objectsOf(s.kinds, "../../../testdata/cases/*/*/input.yaml"))
	for _, object := range all {
		m.learn(object)
	}
	// Objects that are refused already lend their values, and are not mutated.
	isRefused := func(object tree) bool { outcome, _ := c.compare(object); return outcome != bothAccept }
	own, all = slices.DeleteFunc(own, isRefused), slices.DeleteFunc(all, isRefused)
	counts := map[outcome]int{}
	for i := range *mutations {
		random := rand.New(rand.NewPCG(*seed, uint64(i)))
		object := runtime.DeepCopyJSON(pick(random, pick(random, own, own, own, all)...))
		for range pick(random, 1, 1, 2, 3) {
			m.mutate(random, object)
		}
		outcome, why := c.compare(object)
		counts[outcome]++
		if (outcome == missed || outcome == falseInvalid) && counts[outcome] <= 40 {
			c.t.Logf("mutation %d: %s: %.300q\n%s", i, outcome, why, must(json.Marshal(object)))
		}
	}
	c.t.Logf("seed %d, %d mutations of %d objects", *seed, *mutations, len(all))
	for _, outcome := range []outcome{bothAccept, bothRefuse, warned, missed, falseInvalid, refusedByCRD, refusedLater} {
		c.t.Logf("%6d %s", counts[outcome], outcome)
	}
	if counts[falseInvalid] > 0 || counts[bothAccept] == 0 || counts[bothRefuse] == 0 {
		c.t.Error("willrun must refuse nothing that a release accepts, and the two must agree on some of each")
	}
	if counts[missed]*99 > counts[bothRefuse] {
		c.t.Error("more than 1% of the refusals got no finding")
	}
}

// leftOut matches Kueue's labels, which bring its own rules in, and exponents that take upstream hours to read.
var leftOut = regexp.MustCompile(`kueue\.x-k8s\.io/|\d[eE][-+]?\d{4}`)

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
			if !slices.Contains(wanted, kind) {
				continue
			}
			if metadata, ok := object["metadata"].(tree); ok && !strings.HasPrefix(kind, "Cluster") {
				metadata["namespace"] = "default"
			}
			objects = append(objects, object)
		}
	}
	return objects
}

// compare takes an object as refused if no release accepts it, and returns the reason of the side that refuses.
func (c comparison) compare(object tree) (outcome, string) {
	accepted, fitAll, refusal := false, true, ""
	for _, release := range c.releases {
		why, fits := release.ask(c.t, object)
		accepted, fitAll, refusal = accepted || fits && why == "", fitAll && fits, why
	}
	result := c.judge(object)
	has := func(is func(diag.Finding) bool) int { return slices.IndexFunc(result.Findings, is) }
	if has(func(finding diag.Finding) bool { return finding.Rule == "internal-error" }) >= 0 {
		c.t.Errorf("a rule broke: %v\n%s", result.Findings, must(json.Marshal(object)))
	}
	own, invalid := has(c.isAboutObject), result.Verdict == diag.Invalid
	switch {
	case accepted && invalid && own >= 0:
		finding := result.Findings[own]
		return falseInvalid, fmt.Sprintf("%s: %s [%s]", finding.Path, finding.Message, finding.Rule)
	case accepted && invalid:
		return refusedLater, ""
	case accepted:
		return bothAccept, ""
	case !fitAll:
		return refusedByCRD, ""
	case invalid:
		return bothRefuse, refusal
	case has(isDoubt) >= 0:
		return warned, refusal
	}
	return missed, refusal
}

// isAboutObject leaves out the API server's rules, which the package mutation compares with a real server.
func (c comparison) isAboutObject(finding diag.Finding) bool {
	return finding.Severity == diag.Error && !c.later.MatchString(finding.Message) &&
		!slices.ContainsFunc(kubernetes.Rules, func(rule *rules.Rule) bool { return rule.Name == finding.Rule })
}

func isDoubt(finding diag.Finding) bool {
	return slices.Contains([]string{"maybe-newer-value", "refused-by-some-operators", "needs-recent-operator"},
		finding.Rule)
}

func (c comparison) judge(object tree) (result engine.Result) {
	file := manifest.FromBytes("input.json", must(json.Marshal(object)))
	must(0, manifest.Each(file, func(object *manifest.Object) engine.Result {
		return engine.Engine{Cluster: c.cluster}.CheckSource(object, engine.Request{})
	}, func(only engine.Result) { result = only }))
	return result
}
