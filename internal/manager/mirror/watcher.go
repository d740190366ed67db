package mirror

import (
	"context"
	"errors"
	"slices"
	"sync/atomic"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/tools/cache"
	"k8s.io/klog/v2"

	"github.com/willrun/willrun/internal/kinds"
)

var (
	errNotServed      = errors.New("the cluster does not serve this kind")
	errUnknownVersion = errors.New("the cluster serves this kind only in a version that this willrun does not know")
)

// watcher keeps one kind up to date, through whichever of its versions the cluster serves.
type watcher struct {
	name     string
	versions []*version
	sink     sink
	mirror   *Mirror
	// busy is set for a kind whose objects come and go all the time, so that a new one is no cause for hurry.
	busy bool
	// essential is set for a kind without which the mirror is not ready.
	essential bool
	// retry ends the wait after a failure.
	retry chan struct{}

	synced atomic.Bool
	// broken is when the watch ended. It is nil while the watch is up, and while the kind counts as unreadable.
	broken atomic.Pointer[time.Time]
	// listError is why the kind counts as unreadable, or nil.
	listError atomic.Pointer[error]
}

// sink is where a watcher's objects go.
type sink interface {
	// put is also given the version in which the object was read, or nil for a CRD.
	put(metav1.Object, *kinds.Kind)
	remove(cache.ObjectName)
	// listDone ends a list. It is given the names of all objects, or the reason why they cannot be read.
	listDone(listed sets.Set[cache.ObjectName], err error)
}

// sinks passes everything on to each of several.
type sinks []sink

func (all sinks) put(object metav1.Object, version *kinds.Kind) {
	for _, s := range all {
		s.put(object, version)
	}
}

func (all sinks) remove(name cache.ObjectName) {
	for _, s := range all {
		s.remove(name)
	}
}

func (all sinks) listDone(listed sets.Set[cache.ObjectName], err error) {
	for _, s := range all {
		s.listDone(listed, err)
	}
}

// staleAfter is how long what was read stays in use while requests fail.
// A starting API server even refuses permission.
const staleAfter = 30 * time.Second

func (w *watcher) run(ctx context.Context) {
	fresh := wait.Backoff{Duration: 500 * time.Millisecond, Factor: 2, Jitter: 0.2, Steps: 10, Cap: time.Minute}
	backoff, reported := fresh, ""
	for {
		err := w.watch(ctx)
		switch lag := w.lag(); {
		case ctx.Err() != nil:
			return
		case err == nil:
			backoff, reported = fresh, ""
		case lag > 0 && lag < staleAfter:
			backoff = fresh
		default:
			if err.Error() != reported && !errors.Is(err, errNotServed) {
				klog.FromContext(ctx).Error(err, "Cannot read a kind; it counts as not known", "kind", w.name)
			}
			reported = err.Error()
			if !w.essential || w.synced.Load() || errors.Is(err, errNotServed) {
				w.listDone(nil, err)
			}
		}
		select {
		case <-ctx.Done():
			return
		case <-w.retry:
		case <-time.After(backoff.Step()):
		}
	}
}

// watch lists the kind and follows it, until it has to be listed anew.
func (w *watcher) watch(ctx context.Context) error {
	for _, version := range w.versions {
		store := &reflectorStore{w, version}
		reflector := cache.NewReflectorWithOptions(store.listWatch(), version.example, store, cache.ReflectorOptions{
			Name: w.name,
			// The default waits up to a minute for an API server that is back.
			Backoff: &wait.Backoff{
				Duration: 500 * time.Millisecond, Factor: 2, Jitter: 0.5, Steps: 4, Cap: 4 * time.Second,
			},
		})
		if err := reflector.ListAndWatchWithContext(ctx); !apierrors.IsNotFound(err) {
			return err
		}
	}
	return w.whyNotFound()
}

// whyNotFound tells a kind that the cluster lacks, and so has no objects of, from one that we cannot read.
func (w *watcher) whyNotFound() error {
	resource := schema.ParseGroupResource(w.name)
	groups, err := w.mirror.discovery.ServerGroups()
	if err != nil {
		return err
	}
	i := slices.IndexFunc(groups.Groups, func(group metav1.APIGroup) bool { return group.Name == resource.Group })
	if i < 0 {
		return errNotServed
	}
	isResource := func(r metav1.APIResource) bool { return r.Name == resource.Resource }
	for _, version := range groups.Groups[i].Versions {
		list, err := w.mirror.discovery.ServerResourcesForGroupVersion(version.GroupVersion)
		if apierrors.IsNotFound(err) {
			continue
		} else if err != nil {
			return err
		}
		if slices.ContainsFunc(list.APIResources, isResource) {
			return errUnknownVersion
		}
	}
	return errNotServed
}

// listDone publishes at once, so that a mirror that is ready has all its objects in its state.
func (w *watcher) listDone(listed sets.Set[cache.ObjectName], err error) {
	w.mirror.publish(func() { w.sink.listDone(listed, err) })
	if err == nil || errors.Is(err, errNotServed) {
		w.listError.Store(nil)
	} else {
		w.listError.Store(&err)
	}
	w.broken.Store(nil)
	w.synced.Store(true)
}

func (w *watcher) lag() time.Duration {
	if since := w.broken.Load(); since != nil {
		return max(time.Since(*since), 1)
	}
	return 0
}
