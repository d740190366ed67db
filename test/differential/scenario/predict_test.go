//go:build integration

package scenario

import (
	"context"
	"fmt"
	"slices"
	"strings"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	nodev1 "k8s.io/api/node/v1"
	resourcev1 "k8s.io/api/resource/v1"
	schedulingv1 "k8s.io/api/scheduling/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	kueue "sigs.k8s.io/kueue/apis/kueue/v1beta2"
	"sigs.k8s.io/yaml"

	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/engine"
	"github.com/willrun/willrun/internal/kinds"
	"github.com/willrun/willrun/internal/testing/differential"
)

// prediction is willrun's answer, with what it was given.
type prediction struct {
	verdict         diag.Verdict
	reasons         string
	cluster, inputs []client.Object
}

func (p *controlPlane) readClasses(ctx context.Context) error {
	lists := []client.ObjectList{
		&schedulingv1.PriorityClassList{}, &nodev1.RuntimeClassList{}, &kueue.WorkloadPriorityClassList{},
		&resourcev1.DeviceClassList{},
	}
	for _, list := range lists {
		if err := p.Client.List(ctx, list); err != nil {
			return err
		}
		must(meta.EachListItem(list, func(item runtime.Object) error {
			if class := item.(client.Object); !strings.HasPrefix(class.GetName(), "system-") {
				p.classes = append(p.classes, class)
			}
			return nil
		}))
	}
	return nil
}

// readBack returns the scenario's part of the cluster, as the API server has it.
func (s *fixture) readBack() []client.Object {
	objects := append(slices.Clone(s.classes), &corev1.Namespace{
		ObjectMeta: metav1.ObjectMeta{Name: s.name, Labels: map[string]string{scenarioLabel: s.name}},
	})
	objects = append(objects, s.kueueConfigMap())
	for _, node := range s.nodes {
		objects = append(objects, node.DeepCopy())
	}
	for _, object := range slices.Concat(s.queues, s.limits, s.policies) {
		// What the cache has yet to see is still as its creation returned it.
		s.cached(object)
		objects = append(objects, object.DeepCopyObject().(client.Object))
	}
	objects = append(objects, s.readStorage()...)
	objects = append(objects, s.readBackDevices()...)
	for _, w := range s.workloads() {
		objects = append(objects, w.DeepCopy())
	}
	for _, pod := range s.pods() {
		objects = append(objects, pod.DeepCopy())
	}
	return objects
}

// predict asks willrun. Of a group of pods, the worst verdict counts.
func (s *fixture) predict() *prediction {
	p := &prediction{cluster: s.readBack(), inputs: s.workload(submittedNow)}
	store := cluster.NewStore()
	for _, kind := range kinds.All() {
		// CRDs are not read back.
		store.Cover(kind, cluster.Coverage{All: kind.Kind != "CustomResourceDefinition"})
	}
	for _, object := range p.cluster {
		store.Put(object)
	}
	view := store.View().With(func(kind *kinds.Kind) (objects []kinds.Object) {
		for _, object := range p.inputs {
			if kinds.Of(object) == kind {
				objects = append(objects, object)
			}
		}
		return objects
	})
	for _, object := range p.inputs {
		result := engine.Engine{Cluster: view}.Check(engine.Request{Object: object, Operation: engine.Apply})
		if result.Verdict <= p.verdict {
			continue
		}
		p.verdict, p.reasons = result.Verdict, ""
		for _, finding := range result.Findings {
			if finding.Verdict != diag.Valid {
				p.reasons += fmt.Sprintf("[%s] %s. ", finding.Rule, finding.Message)
			}
		}
	}
	return p
}

// leaveOut drops parts by their number: bound pods count first, then earlier jobs, then limits.
func (s *scenario) leaveOut(parts []int) {
	part := -1
	dropped := func() bool { part++; return slices.Contains(parts, part) }
	s.boundPods = slices.DeleteFunc(s.boundPods, func(*corev1.Pod) bool { return dropped() })
	s.earlier = slices.DeleteFunc(s.earlier, func(*batchv1.Job) bool { return dropped() })
	s.limits = slices.DeleteFunc(s.limits, func(client.Object) bool { return dropped() })
}

// shrink leaves out each part without which both sides still say what they said.
func (p *controlPlane) shrink(ctx context.Context, seed uint64, smallest outcome) outcome {
	whole := generate(seed, "")
	var without []int
	for part := range len(whole.boundPods) + len(whole.earlier) + len(whole.limits) {
		if !smallest.disagrees() {
			break // An unknown is kept as it is.
		}
		o, err := p.play(ctx, seed, append(without, part), longSettle)
		if err == nil && o.real == smallest.real && o.verdict == smallest.verdict {
			smallest = o
			without = append(without, part)
		}
	}
	return smallest
}

// save writes a case folder that expects the real verdict.
func (o outcome) save(seed uint64) error {
	saved := differential.Case{
		Seed: seed, Cluster: documents(o.cluster), Input: documents(o.inputs), Verdict: o.real, Evidence: o.evidence,
	}
	for _, object := range o.inputs {
		saved.Objects = append(saved.Objects, kinds.Of(object).Kind+"/"+object.GetName())
	}
	return saved.Save()
}

// documents leaves out resource versions, so that the file counts as the whole cluster.
func documents(objects []client.Object) []byte {
	var texts []string
	for _, object := range objects {
		object = object.DeepCopyObject().(client.Object)
		object.GetObjectKind().SetGroupVersionKind(kinds.Of(object).GroupVersionKind)
		object.SetResourceVersion("")
		object.SetManagedFields(nil)
		text, err := yaml.Marshal(object)
		must(err)
		texts = append(texts, string(text))
	}
	return []byte(strings.Join(texts, "---\n"))
}
