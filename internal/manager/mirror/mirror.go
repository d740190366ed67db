// Package mirror keeps a view of a cluster, and the policy in force there, up to date by watching the API server.
//
// It uses client-go's reflectors and not an informer cache, which would hold each pod whole beside the view's short
// form of it, and would not start while one kind is forbidden or its CRD is missing.
package mirror

import (
	"context"
	"fmt"
	"net/http"
	"sync"
	"sync/atomic"
	"time"

	"k8s.io/client-go/discovery"
	"k8s.io/client-go/rest"

	"github.com/willrun/willrun/api/v1alpha1"
	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/kinds"
)

// State is the cluster at one moment. It never changes.
type State struct {
	View *cluster.View
	// Policy is the spec in force. It is never nil.
	Policy *v1alpha1.PolicySpec
	// Policies are all Policy objects, each with its mistakes.
	Policies []*Policy

	outdated chan struct{}
}

// Mirror hands out the latest State.
type Mirror struct {
	configMaps namedCoverage

	store     *cluster.Store
	policies  *policies
	watchers  []*watcher
	discovery *discovery.DiscoveryClient

	state      atomic.Pointer[State]
	publishing sync.Mutex
	// changed asks for a new state in due course, and urgent for one now.
	changed, urgent chan struct{}
}

// New returns a mirror that is not started.
func New(config *rest.Config) (*Mirror, error) {
	m := &Mirror{
		store: cluster.NewStore(), policies: newPolicies(),
		changed: make(chan struct{}, 1), urgent: make(chan struct{}, 1),
	}
	m.publish(func() {})
	return m, m.addWatchers(config)
}

// State returns the latest state, without waiting.
func (m *Mirror) State() *State { return m.state.Load() }

// Ready is a health check that passes once each kind has been read, or has turned out to be unreadable.
// The policies must have been read.
func (m *Mirror) Ready(*http.Request) error {
	for _, watcher := range m.watchers {
		if !watcher.synced.Load() {
			return fmt.Errorf("still reading %s", watcher.name)
		}
	}
	return nil
}

// ListError returns why a kind cannot be listed. It is nil for one that the cluster does not serve.
func (m *Mirror) ListError(kind *kinds.Kind) error {
	for _, watcher := range m.watchers {
		if err := watcher.listError.Load(); err != nil && watcher.name == kind.FullResource() {
			return fmt.Errorf("it cannot list %s: %w", kind.Resource, *err)
		}
	}
	return nil
}

// Lag returns for how long some watch has been broken, so that the state may miss changes. It is 0 while all are up.
func (m *Mirror) Lag() time.Duration {
	var lag time.Duration
	for _, watcher := range m.watchers {
		lag = max(lag, watcher.lag())
	}
	return lag
}

// NeedLeaderElection is false, since every replica answers webhook calls.
func (*Mirror) NeedLeaderElection() bool { return false }

// Start watches until the context ends.
func (m *Mirror) Start(ctx context.Context) error {
	for _, watcher := range m.watchers {
		go watcher.run(ctx)
	}
	for {
		select {
		case <-ctx.Done():
			return nil
		case <-m.changed:
		case <-m.urgent:
		}
		began := time.Now()
		m.publish(func() {})
		took := time.Since(began)

		// Each view costs its readers too, who index it anew. So the larger the cluster, the fewer the views.
		time.Sleep(min(3*took, maxInterval))
		select {
		case <-m.urgent:
			signal(m.changed)
		case <-time.After(min(max(100*took, minInterval), maxInterval)):
		}
	}
}

// The bounds of the time between two states while pods and Workloads keep changing.
const minInterval, maxInterval = 25 * time.Millisecond, 500 * time.Millisecond

// publish makes a change that no state may show half done, and then a new state.
func (m *Mirror) publish(change func()) {
	m.publishing.Lock()
	defer m.publishing.Unlock()
	change()
	state := &State{View: m.store.View(), outdated: make(chan struct{})}
	state.Policy, state.Policies = m.policies.current()
	if old := m.state.Swap(state); old != nil {
		close(old.outdated)
	}
}

func signal(channel chan<- struct{}) {
	select {
	case channel <- struct{}{}:
	default:
	}
}

// Follow calls step once the mirror is ready, and again with each later state, at least once a second, until
// the context ends. States that pass during a step are skipped.
func (m *Mirror) Follow(ctx context.Context, step func(context.Context, *State)) error {
	for {
		ready := m.Ready(nil) == nil
		state := m.State()
		if ready {
			step(ctx, state)
		}
		select {
		case <-ctx.Done():
			return nil
		case <-state.outdated:
		case <-time.After(time.Second):
		}
	}
}
