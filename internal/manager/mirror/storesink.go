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
	"github.com/willrun/willrun/internal/cluster/strip"
	"github.com/willrun/willrun/internal/kinds"
	"github.com/willrun/willrun/internal/manifest"
)

// Secrets and ConfigMaps hold what is not ours to read, and the API server itself applies CRDs.
var unwatched = []string{"secrets", "configmaps", "customresourcedefinitions"}

// Watched returns the kinds that are mirrored in all namespaces, each as its versions, the preferred one first.
func Watched() [][]*kinds.Kind {
	var watched [][]*kinds.Kind
	for _, kind := range kinds.All() {
		at := slices.IndexFunc(watched, func(versions []*kinds.Kind) bool {
			return versions[0].GroupKind() == kind.GroupKind()
		})
		switch {
		case at >= 0:
			watched[at] = append(watched[at], kind)
		case kind.Is(kinds.Listed) && !slices.Contains(unwatched, kind.Resource):
			watched = append(watched, []*kinds.Kind{kind})
		}
	}
	return watched
}

// storeSink is the sink of one kind that rules look up.
type storeSink struct {
	store *cluster.Store
	kind  *kinds.Kind
	// whole is the coverage while all is well, and listed the one after the last list.
	whole, listed cluster.Coverage
	// undecoded are the objects that are missing from the store.
	undecoded sets.Set[cache.ObjectName]
	// name is set when the sink gets only the objects of that name. It then shares its kind with others, in byName.
	name   string
	byName *namedCoverage
}

func (s *storeSink) put(object metav1.Object, version *kinds.Kind) {
	object.SetManagedFields(nil)
	switch read := object.(type) {
	case *corev1.ConfigMap:
		strip.ConfigMapValues(read)
	case *unstructured.Unstructured:
		name := cache.MetaObjectToName(read)
		object = version.New()
		if data, err := json.Marshal(read.Object); err != nil || !manifest.Unmarshal(data, object) {
			klog.Background().Error(err, "Cannot decode an object; its kind counts as not known",
				"kind", version.Kind, "object", name.String())
			s.undecoded.Insert(name)
			s.cover()
			s.store.Delete(s.kind, name.Namespace, name.Name)
			return
		}
		defer s.clearDecodeError(name)
	}
	s.store.Put(version.Current(object))
}

func (s *storeSink) remove(name cache.ObjectName) {
	s.store.Delete(s.kind, name.Namespace, name.Name)
	s.clearDecodeError(name)
}

func (s *storeSink) clearDecodeError(name cache.ObjectName) {
	if s.undecoded.Has(name) {
		s.undecoded.Delete(name)
		s.cover()
	}
}

func (s *storeSink) listDone(listed sets.Set[cache.ObjectName], err error) {
	s.store.Retain(s.kind, func(namespace, name string) bool {
		return s.name != "" && name != s.name || listed.Has(cache.NewObjectName(namespace, name))
	})
	s.undecoded = s.undecoded.Intersection(listed)
	s.listed = s.whole
	if errors.Is(err, errUnknownVersion) {
		s.listed = cluster.Coverage{ListError: "the manager cannot list " + s.kind.Resource + ": " + err.Error()}
	} else if err != nil && !errors.Is(err, errNotServed) {
		s.listed = cluster.Coverage{ListError: "the manager cannot list " + s.kind.Resource}
	}
	s.cover()
}

// cover takes the kind as not known while one object is missing, since then no other is proved absent.
func (s *storeSink) cover() {
	coverage := s.listed
	if len(s.undecoded) > 0 {
		coverage = cluster.Coverage{ListError: "the manager cannot decode one of the " + s.kind.Resource}
	}
	if s.name != "" {
		s.byName.cover(s, coverage.ListError)
		return
	}
	s.store.Cover(s.kind, coverage)
}
