package live

import (
	"context"
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/client-go/rest"

	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/kinds"
)

// Ref names an object, in any version of its kind.
type Ref struct {
	Kind            *kinds.Kind
	Namespace, Name string
}

type namesByNamespace map[string]sets.Set[string]

// storedByKind leaves out the names that no stored object can have.
func storedByKind(refs []Ref) map[*kinds.Kind]namesByNamespace {
	byKind := map[*kinds.Kind]namesByNamespace{}
	for _, ref := range refs {
		if ref.Kind.Is(kinds.ClusterScoped) {
			ref.Namespace = ""
		} else if validation.IsDNS1123Label(ref.Namespace) != nil {
			continue
		}
		if ref.Kind.Resource == "" || ref.Name == "" || len(ref.Name) > validation.DNS1123SubdomainMaxLength ||
			len(rest.IsValidPathSegmentName(ref.Name)) > 0 {
			continue
		}
		kind := ref.Kind.Stored()
		if byKind[kind] == nil {
			byKind[kind] = namesByNamespace{}
		}
		if byKind[kind][ref.Namespace] == nil {
			byKind[kind][ref.Namespace] = sets.New[string]()
		}
		byKind[kind][ref.Namespace].Insert(ref.Name)
	}
	return byKind
}

func (r *reading) readStored(
	ctx context.Context, kind *kinds.Kind, stored namesByNamespace, coverage *cluster.Coverage,
) error {
	for _, namespace := range slices.Sorted(maps.Keys(stored)) {
		q := query{kind: kind, namespace: namespace, finishedToo: true}
		if err := recordError(coverage, "get", q, r.getAll(ctx, q, stored[namespace])); err != nil {
			return err
		}
	}
	return nil
}

// getAll reads many objects by one list, if that is allowed, and a few one by one.
func (r *reading) getAll(ctx context.Context, q query, names sets.Set[string]) error {
	if len(names) > few {
		err := r.list(ctx, q, func(object kinds.Object) {
			if names.Has(object.GetName()) {
				r.sink.PutWhole(object)
			}
		})
		if err == nil || isFatal(err) {
			return err
		}
	}
	return r.getEach(ctx, q, sets.List(names))
}

func (r *reading) getEach(ctx context.Context, q query, names []string) error {
	for _, name := range names {
		object, err := r.get(ctx, q, name)
		if err != nil {
			return err
		} else if object != nil {
			r.sink.PutWhole(object)
		}
	}
	return nil
}
