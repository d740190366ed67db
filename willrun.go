// Package willrun tells whether a workload will run on a Kubernetes cluster, and if not, why.
// It is the engine of the willrun command, for use in another program's webhook or controller. It calls no API server.
package willrun

import (
	"cmp"
	"encoding/json"
	"fmt"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/willrun/willrun/api/v1alpha1"
	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/engine"
	"github.com/willrun/willrun/internal/kinds"
	"github.com/willrun/willrun/internal/manifest"
)

// Checker judges objects. The zero value checks them on their own, with no cluster and no policy.
// A Checker is safe for concurrent use, and changes nothing that it is given.
type Checker struct {
	// Cluster, when set, is where the objects would be created.
	Cluster *Cluster
	// Policy, when set, adds a team's rules and settings. Without one, the Cluster's own Policy applies.
	Policy *v1alpha1.PolicySpec
	// Namespace is for objects that name none. It is "default" unless set.
	Namespace string
	// NameOtherNamespaces lets findings name the workloads of other namespaces, such as the pods that would be preempted.
	NameOtherNamespaces bool
	// Each makes Check judge each workload alone, and not after those before it.
	Each bool
}

func (c Checker) engine() engine.Engine {
	e := engine.Engine{
		Cluster: cluster.None(), Policy: c.Policy,
		Namespace: cmp.Or(c.Namespace, metav1.NamespaceDefault), Private: !c.NameOtherNamespaces,
	}
	if c.Cluster != nil {
		e.Cluster, e.Policy = c.Cluster.view, cmp.Or(c.Policy, c.Cluster.policy)
	}
	return e
}

// Check judges each object of a YAML or JSON stream, in order. A document that does not parse is an invalid Result.
// Each workload takes room and quota from those after it. The objects count as about to exist, and one
// that the cluster has is judged as an update.
func (c Checker) Check(data []byte) ([]Result, error) {
	set, e := manifest.FromBytes("", data), c.engine()
	e.Cluster = e.Cluster.With(engine.AboutToExist(set, e.Namespace))
	type judged struct {
		object   *manifest.Object
		prepared engine.Prepared
	}
	var results []Result
	// started has, by index, the workloads that a later one may preempt.
	type revisable struct {
		object   *manifest.Object
		revision *engine.Revision
	}
	started := map[int]revisable{}
	batch := e.NewBatch(c.Each)
	err := manifest.Each(set,
		func(object *manifest.Object) judged {
			return judged{object, batch.Prepare(object, engine.Request{Operation: engine.Apply})}
		},
		func(next judged) {
			answer := batch.Submit(next.prepared)
			if answer.Revision != nil {
				next.object.DropTree()
				started[len(results)] = revisable{next.object, answer.Revision}
			}
			results = append(results, newResult(next.object, answer))
		})
	batch.Finish()
	for i, w := range started {
		if w.revision.Result != nil {
			results[i] = newResult(w.object, *w.revision.Result)
		}
	}
	return results, err
}

// CheckCreate judges a new object. It may be typed or unstructured.
// One that is not of a k8s.io/api type must have its apiVersion and kind set.
func (c Checker) CheckCreate(object runtime.Object) (Result, error) {
	return c.CheckUpdate(nil, object)
}

// CheckUpdate judges a change to an object: its own pods do not count against it, and some fields may not change.
func (c Checker) CheckUpdate(old, object runtime.Object) (Result, error) {
	var request engine.Request
	if old != nil {
		stored, err := read(old)
		if err != nil {
			return Result{}, err
		}
		request.Old = stored.Value
		// Of a kind that the policy declares, the engine needs only the metadata.
		if metadata := new(metav1.PartialObjectMetadata); stored.Value == nil && manifest.Unmarshal(stored.JSON, metadata) {
			request.Old = metadata
		}
	}
	source, err := read(object)
	if err != nil {
		return Result{}, err
	}
	if request.Old != nil && source.Value != nil && kinds.Of(request.Old) != kinds.Of(source.Value) {
		return Result{}, fmt.Errorf("a %T cannot be updated to a %T", old, object)
	}
	return newResult(source, c.engine().CheckSource(source, request)), nil
}

// read takes an object of one of the engine's own types as it is, and any other through its JSON.
func read(object runtime.Object) (*manifest.Object, error) {
	if typed, ok := object.(kinds.Object); ok {
		if kind := kinds.Of(typed); kind != nil {
			return &manifest.Object{
				APIVersion: kind.GroupVersion().String(), Kind: kind.Kind, Name: cmp.Or(typed.GetName(), typed.GetGenerateName()),
				Type: kind, Value: typed,
			}, nil
		}
	}
	if object == nil || object.GetObjectKind().GroupVersionKind().Kind == "" {
		return nil, fmt.Errorf("the %T has no apiVersion and kind: set its TypeMeta", object)
	}
	data, err := json.Marshal(object)
	if err != nil {
		return nil, fmt.Errorf("encoding the %T: %w", object, err)
	}
	return manifest.DecodeJSON(data), nil
}
