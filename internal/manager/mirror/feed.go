package mirror

import (
	"context"
	"errors"
	"runtime/debug"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	corev1 "k8s.io/api/core/v1"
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

// feed keeps one kind up to date, through whichever of its versions the cluster serves.
type feed struct {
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

	settled atomic.Bool
	// broken is when the watch ended. It is nil while the watch is up, and while the kind counts as unreadable.
	broken atomic.Pointer[time.Time]
}

// sink is where a feed's objects go.
type sink interface {
	// put is given the version in which the object was read, if its kind is one that rules look up.
	put(metav1.Object, *kinds.Kind)
	remove(cache.ObjectName)
	// settle ends a list. It is given the names of all objects, or the reason why they cannot be read.
	settle(listed sets.Set[cache.ObjectName], err error)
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

func (all sinks) settle(listed sets.Set[cache.ObjectName], err error) {
	for _, s := range all {
		s.settle(listed, err)
	}
}

// patience is how long what was read stays in use while requests fail. A starting API server even refuses permission.
const patience = 30 * time.Second

func (f *feed) run(ctx context.Context) {
	fresh := wait.Backoff{Duration: 500 * time.Millisecond, Factor: 2, Jitter: 0.2, Steps: 10, Cap: time.Minute}
	backoff, reported := fresh, ""
	for {
		err := f.watch(ctx)
		switch lag := f.lag(); {
		case ctx.Err() != nil:
			return
		case err == nil:
			backoff, reported = fresh, ""
		case lag > 0 && lag < patience:
			backoff = fresh
		default:
			if err.Error() != reported && !errors.Is(err, errNotServed) {
				klog.FromContext(ctx).Error(err, "Cannot read a kind; it counts as not known", "kind", f.name)
			}
			reported = err.Error()
			if !f.essential || f.settled.Load() || errors.Is(err, errNotServed) {
				f.settle(nil, err)
			}
		}
		select {
		case <-ctx.Done():
			return
		case <-f.retry:
		case <-time.After(backoff.Step()):
		}
	}
}

// watch lists the kind and follows it, until it has to be listed anew.
func (f *feed) watch(ctx context.Context) error {
	for _, version := range f.versions {
		store := &reflectorStore{f, version, func() {}}
		if version.kind == kinds.For[corev1.Pod]() {
			// Listing the pods makes garbage so fast that it would set the process's peak of memory.
			usual := debug.SetGCPercent(50)
			store.listed = sync.OnceFunc(func() { debug.SetGCPercent(usual) })
			defer store.listed()
		}
		reflector := cache.NewReflectorWithOptions(store.listWatch(), version.example, store, cache.ReflectorOptions{
			Name: f.name,
			// The default waits up to a minute for an API server that is back.
			Backoff: &wait.Backoff{Duration: 500 * time.Millisecond, Factor: 2, Jitter: 0.5, Steps: 4, Cap: 4 * time.Second},
		})
		if err := reflector.ListAndWatchWithContext(ctx); !apierrors.IsNotFound(err) {
			return err
		}
	}
	return f.whyNotFound()
}

// whyNotFound tells a kind that the cluster lacks, and so has no objects of, from one that we cannot read.
func (f *feed) whyNotFound() error {
	resource := schema.ParseGroupResource(f.name)
	groups, err := f.mirror.discovery.ServerGroups()
	if err != nil {
		return err
	}
	i := slices.IndexFunc(groups.Groups, func(group metav1.APIGroup) bool { return group.Name == resource.Group })
	if i < 0 {
		return errNotServed
	}
	for _, version := range groups.Groups[i].Versions {
		list, err := f.mirror.discovery.ServerResourcesForGroupVersion(version.GroupVersion)
		if apierrors.IsNotFound(err) {
			continue
		} else if err != nil {
			return err
		}
		if slices.ContainsFunc(list.APIResources, func(r metav1.APIResource) bool { return r.Name == resource.Resource }) {
			return errUnknownVersion
		}
	}
	return errNotServed
}

// settle publishes at once, so that no one finds the feed settled and the state without its objects.
func (f *feed) settle(listed sets.Set[cache.ObjectName], err error) {
	f.mirror.publish(func() { f.sink.settle(listed, err) })
	f.broken.Store(nil)
	f.settled.Store(true)
}

func (f *feed) lag() time.Duration {
	if since := f.broken.Load(); since != nil {
		return max(time.Since(*since), 1)
	}
	return 0
}
