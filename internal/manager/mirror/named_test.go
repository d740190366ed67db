package mirror

import (
	"errors"
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/client-go/tools/cache"

	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/kinds"
)

func TestEachNameKeepsItsOwnObjectsAndCoverage(t *testing.T) {
	store, kind, shared := cluster.NewStore(), kinds.For[corev1.ConfigMap](), &namedCoverage{}
	sinkOf := func(name string) *storeSink { return &storeSink{store: store, kind: kind, name: name, byName: shared} }
	expect := func(name string, want cluster.Presence) {
		t.Helper()
		if _, got := store.View().ConfigMapsNamed(name); got != want {
			t.Errorf("%s: got presence %d, want %d", name, got, want)
		}
	}
	first, second := sinkOf("first"), sinkOf("second")
	first.put(&corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: "ops", Name: "first"}}, kind)
	first.listDone(sets.New(cache.NewObjectName("ops", "first")), nil)
	second.listDone(nil, errors.New("forbidden"))
	expect("first", cluster.Present)
	expect("second", cluster.NotKnown)

	first.listDone(nil, nil)
	expect("first", cluster.Absent)
	second.listDone(nil, nil)
	expect("first", cluster.Absent)
	expect("second", cluster.Absent)
}
