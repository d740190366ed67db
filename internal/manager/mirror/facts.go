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
		case kind.Is(kinds.Listed) && !slices.Contains([]string{"secrets", "configmaps", "customresourcedefinitions"}, kind.Resource):
			watched = append(watched, []*kinds.Kind{kind})
		}
	}
	return watched
}

// facts is the sink of one kind that rules look up.
type facts struct {
	store *cluster.Store
	kind  *kinds.Kind
	// whole is the coverage while all is well, and listed the one after the last list.
	whole, listed cluster.Coverage
	// undecoded are the objects that are missing from the store.
	undecoded sets.Set[cache.ObjectName]
}

func (f *facts) put(object metav1.Object, version *kinds.Kind) {
	object.SetManagedFields(nil)
	switch read := object.(type) {
	case *corev1.ConfigMap:
		read.Data, read.BinaryData = nil, nil
		cluster.KeepMetadataOnly(read)
	case *unstructured.Unstructured:
		name := cache.MetaObjectToName(read)
		object = version.New()
		if data, err := json.Marshal(read.Object); err != nil || !manifest.Unmarshal(data, object) {
			klog.Background().Error(err, "Cannot decode an object; its kind counts as not known", "kind", version.Kind, "object", name.String())
			f.undecoded.Insert(name)
			f.cover()
			f.store.Delete(f.kind, name.Namespace, name.Name)
			return
		}
		defer f.forgive(name)
	}
	f.store.Put(version.Current(object))
}

func (f *facts) remove(name cache.ObjectName) {
	f.store.Delete(f.kind, name.Namespace, name.Name)
	f.forgive(name)
}

func (f *facts) forgive(name cache.ObjectName) {
	if f.undecoded.Has(name) {
		f.undecoded.Delete(name)
		f.cover()
	}
}

func (f *facts) settle(listed sets.Set[cache.ObjectName], err error) {
	f.store.Retain(f.kind, func(namespace, name string) bool { return listed.Has(cache.NewObjectName(namespace, name)) })
	f.listed, f.undecoded = f.whole, f.undecoded.Intersection(listed)
	if errors.Is(err, errUnknownVersion) {
		f.listed = cluster.Coverage{ListError: "the manager cannot list " + f.kind.Resource + ": " + err.Error()}
	} else if err != nil && !errors.Is(err, errNotServed) {
		f.listed = cluster.Coverage{ListError: "the manager cannot list " + f.kind.Resource}
	}
	f.cover()
}

// cover takes the kind as not known while one object is missing, since then no other is proved absent.
func (f *facts) cover() {
	coverage := f.listed
	if len(f.undecoded) > 0 {
		coverage = cluster.Coverage{ListError: "the manager cannot decode one of the " + f.kind.Resource}
	}
	f.store.Cover(f.kind, coverage)
}
