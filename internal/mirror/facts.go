package mirror

import (
	"errors"
	"slices"

	"github.com/go-json-experiment/json"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/client-go/tools/cache"
	"k8s.io/klog/v2"

	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/kinds"
	"github.com/willrun/willrun/internal/manifest"
)

// Watched returns the kinds that are mirrored in all namespaces, each as its versions, the preferred one first.
// Secrets and ConfigMaps hold what is not ours to read, and the API server itself applies CRDs.
func Watched() [][]*kinds.Kind {
	var watched [][]*kinds.Kind
	for _, kind := range kinds.All() {
		at := slices.IndexFunc(watched, func(versions []*kinds.Kind) bool { return versions[0].GroupKind() == kind.GroupKind() })
		switch {
		case at >= 0:
			watched[at] = append(watched[at], kind)
		case kind.Is(kinds.Fact) && !slices.Contains([]string{"secrets", "configmaps", "customresourcedefinitions"}, kind.Resource):
			watched = append(watched, []*kinds.Kind{kind})
		}
	}
	return watched
}

// facts is the sink of one kind that rules look up.
type facts struct {
	store    *cluster.Store
	kind     *kinds.Kind
	coverage cluster.Coverage
}

// reducer returns the reduce function for one version of the kind.
func (f *facts) reducer(version *kinds.Kind) func(metav1.Object) func() {
	return func(object metav1.Object) func() {
		object.SetManagedFields(nil)
		switch object := object.(type) {
		case *corev1.Pod:
			pod := cluster.NewPod(object)
			return func() { f.store.PutPod(pod) }
		case *corev1.Node:
			node := cluster.NewNode(object)
			return func() { f.store.PutNode(node) }
		case *corev1.ConfigMap:
			object.Data, object.BinaryData = nil, nil
			cluster.KeepMetadataOnly(object)
		case *unstructured.Unstructured:
			return f.reduceCustom(object, version)
		}
		return func() { f.store.Put(object) }
	}
}

func (f *facts) reduceCustom(object *unstructured.Unstructured, version *kinds.Kind) func() {
	typed := version.New()
	if data, err := json.Marshal(object.Object); err != nil || !manifest.Unmarshal(data, typed) {
		klog.Background().Error(err, "Cannot decode an object; its kind counts as not known", "kind", version.Kind, "object", klog.KObj(object))
		name := cache.MetaObjectToName(object)
		return func() {
			// With one object missing, no other that is missing is proved absent.
			f.store.Cover(f.kind, cluster.Coverage{Refusal: "the manager cannot read one of the " + f.kind.Resource})
			f.remove(name)
		}
	}
	typed = version.Current(typed)
	return func() { f.store.Put(typed) }
}

func (f *facts) remove(name cache.ObjectName) { f.store.Delete(f.kind, name.Namespace, name.Name) }

// replace is atomic for readers: no state is published while it runs.
func (f *facts) replace(entries []*entry, err error) {
	coverage := f.coverage
	if err != nil && !errors.Is(err, errNotServed) {
		coverage = cluster.Coverage{Refusal: "the manager cannot list " + f.kind.Resource}
	}
	f.store.Cover(f.kind, coverage)
	names := make(sets.Set[cache.ObjectName], len(entries))
	for _, entry := range entries {
		entry.put()
		names.Insert(entry.name)
	}
	f.store.Retain(f.kind, func(namespace, name string) bool { return names.Has(cache.NewObjectName(namespace, name)) })
}
