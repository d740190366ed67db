package live

import (
	"context"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/willrun/willrun/internal/kinds"
)

// readParameters reads, with their values, the ConfigMaps that admission policies take as parameters.
// One that cannot be read leaves its policy unevaluated.
func (r *reading) readParameters(ctx context.Context) error {
	var done []query
	for _, ref := range r.parameters.Refs() {
		namespaces := r.namespaces
		if ref.Namespace != "" && validation.IsDNS1123Label(ref.Namespace) != nil {
			continue
		} else if ref.Namespace != "" || r.everywhere {
			namespaces = []string{ref.Namespace}
		}
		for _, namespace := range namespaces {
			q := query{kind: kinds.For[corev1.ConfigMap](), namespace: namespace, name: ref.Name}
			if slices.Contains(done, q) {
				continue
			}
			done = append(done, q)
			if err := r.list(ctx, q, r.putParameter); isFatal(err) {
				return err
			}
		}
	}
	return nil
}

func (r *reading) putParameter(object kinds.Object) {
	// It holds a copy of the data.
	delete(object.GetAnnotations(), corev1.LastAppliedConfigAnnotation)
	if r.parameters.Mark(object.(*corev1.ConfigMap)) {
		r.sink.Put(object)
	}
}

// noteParameters must see an object before the sink takes it over.
func (r *reading) noteParameters(object kinds.Object) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.parameters.Add(object)
}
