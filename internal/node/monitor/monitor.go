package monitor

import (
	"context"
	"log/slog"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/fields"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/tools/cache"

	"github.com/willrun/willrun/internal/node/driver"
)

const requestTimeout = 15 * time.Second

// Monitor publishes a Watcher's assessments.
type Monitor struct {
	Watcher  *Watcher
	Client   kubernetes.Interface
	NodeName string
	// Interval is the time between assessments, unless an Xid or a pause calls for one sooner.
	Interval time.Duration
	// StartupTaint, if set, is the key of a taint to remove once the GPUs are healthy.
	StartupTaint string
	Metrics      *Metrics
	Log          *slog.Logger

	// unsaved are fatal Xids that could not be written to the Node yet.
	unsaved []driver.Xid
	// warned are the warnings of the last assessment, which have had their Event.
	warned map[finding]bool
}

// Run monitors until the context ends. It returns an error when the process must start afresh.
func (m *Monitor) Run(ctx context.Context) error {
	changed := make(chan struct{}, 1)
	wake := func() {
		select {
		case changed <- struct{}{}:
		default:
		}
	}
	nodes, informer := cache.NewInformerWithOptions(cache.InformerOptions{
		ListerWatcher: cache.NewListWatchFromClient(m.Client.CoreV1().RESTClient(),
			"nodes", "", fields.OneTermEqualSelector("metadata.name", m.NodeName)),
		ObjectType: &corev1.Node{},
		Handler: cache.ResourceEventHandlerFuncs{
			AddFunc: func(any) { wake() },
			UpdateFunc: func(before, after any) {
				old, node := before.(*corev1.Node), after.(*corev1.Node)
				if pauseReason(old) != pauseReason(node) ||
					old.Annotations[FaultsAnnotation] != node.Annotations[FaultsAnnotation] {
					wake()
				}
			},
		},
	})
	go informer.RunWithContext(ctx)

	assess := time.NewTicker(m.Interval)
	listen := time.NewTicker(min(time.Second, m.Interval))
	for {
		select {
		case <-ctx.Done():
			return m.Watcher.Release(context.WithoutCancel(ctx))
		case <-listen.C:
			if !m.Watcher.Listen(ctx) {
				continue
			}
		case <-assess.C:
		case <-changed:
		}
		if err := m.step(ctx, nodes); err != nil && ctx.Err() == nil {
			return err
		}
	}
}

// node returns the Node, or nil. The cache may not show this monitor's last write yet, so it serves only while
// the API server is unreachable.
func (m *Monitor) node(ctx context.Context, cached cache.Store) *corev1.Node {
	ctx, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	node, err := m.Client.CoreV1().Nodes().Get(ctx, m.NodeName, metav1.GetOptions{})
	if err != nil {
		m.Log.Warn("the Node cannot be read", "error", err)
		item, _, _ := cached.GetByKey(m.NodeName)
		node, _ = item.(*corev1.Node)
	}
	return node
}

func (m *Monitor) step(ctx context.Context, cached cache.Store) error {
	node := m.node(ctx, cached)
	if node == nil {
		return nil
	}
	now := time.Now()
	a := m.Watcher.Assess(ctx, node, withFaults(recordedFaults(node), m.unsaved...), now)
	if ctx.Err() != nil {
		return ctx.Err()
	}
	m.Metrics.observe(a)
	ctx, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	m.warn(ctx, node, a)
	m.unsaved = nil
	if err := m.publish(ctx, node, a, now); err != nil {
		m.Log.Warn("the Node cannot be written", "error", err)
		m.unsaved = a.Faults
	}
	return a.Restart
}
