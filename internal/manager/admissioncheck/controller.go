// Package admissioncheck is the Kueue admission check that holds back Workloads for which the nodes have no room.
//
// Workloads are answered by priority, then in the order in which they got quota. The room of a Ready Workload counts as
// taken until its pods have nodes, or until 30 seconds pass in which it has room and no further pod gets a node.
//
// A gang that is let through without room reserves the fewest and least used nodes whose emptying would let it start.
// Only the first in line for each cohort and flavor does. A later Job is pinned to another node because the scheduler
// prefers the emptiest nodes, and podSetUpdates cannot exclude one. A pinned Job that stays unschedulable for
// 30 seconds is requeued without the pin. Reservations follow from the Workloads and pods, so a new leader finds them.
//
// Only a proof that rests on no assumption rejects, and a GPU fault never does. The breaker exists because a fault of
// the cluster, such as a pool that lost its labels, makes many jobs look hopeless at once. Those that it lets through
// count too, so it stays open while the burst lasts. A new leader starts each grace time anew.
package admissioncheck

import (
	"context"
	"slices"
	"sync/atomic"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"k8s.io/client-go/tools/events"
	"k8s.io/client-go/util/workqueue"
	"k8s.io/klog/v2"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/metrics"
	kueue "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/manager/mirror"
)

const (
	parallelRequests = 16
	maxPause         = 10 * time.Second
	// rewordAfter spaces out writes that change only the numbers in a Pending entry's message.
	rewordAfter = 30 * time.Second
)

var (
	answers = promauto.With(metrics.Registry).NewCounterVec(prometheus.CounterOpts{
		Name: "willrun_check_answers_total",
		Help: "Answers written, by state and by whether a Ready was given in spite of a finding.",
	}, []string{"state", "doubtful"})
	heldWorkloads = newGauge("willrun_check_held_workloads", "Workloads that the check holds as Pending.")
	reservedNodes = newGauge("willrun_check_reserved_nodes", "Reserved nodes, while Workloads wait behind them.")
	breakerOpen   = newGauge("willrun_check_breaker_open",
		"1 while a burst of rejections keeps the check from rejecting in some namespace.")
	recentRejections = newGauge("willrun_check_recent_rejections",
		"Rejections that the breaker counts now, those that it prevented included.")
)

func newGauge(name, help string) prometheus.Gauge {
	return promauto.With(metrics.Registry).NewGauge(prometheus.GaugeOpts{Name: name, Help: help})
}

// Controller must run on one replica only. It judges all waiting Workloads in one pass and in order,
// as each Ready takes room from those behind it. What it remembers only saves requests or measures a delay,
// so a new leader merely starts those delays anew.
type Controller struct {
	Client   client.Client
	Recorder events.EventRecorder
	// Lag is the mirror's.
	Lag func() time.Duration

	memories map[quotaReservation]*memory
	breaker  breaker
	// failingSince is when writes began to fail, with none succeeding since. It is nil while all is well.
	failingSince atomic.Pointer[time.Time]
}

// decision is an answer that is to be written.
type decision struct {
	*candidate
	answer answer
	// next is the Workload with the answer in it.
	next *kueue.Workload
}

// Step answers what one state asks for.
func (c *Controller) Step(ctx context.Context, state *mirror.State) {
	names := checkNames{}
	for check := range cluster.List[kueue.AdmissionCheck](state.View, "") {
		if !isOurs(check) {
			continue
		}
		names.Insert(kueue.AdmissionCheckReference(check.Name))
		if err := c.activate(ctx, check); isUnexpected(ctx, err) {
			klog.FromContext(ctx).Error(err, "Cannot activate an AdmissionCheck", "name", check.Name)
		}
	}
	began := time.Now()
	decisions := c.pass(ctx, state, names, began)

	// The pause keeps a long line of Workloads from taking a whole core from the webhook.
	paused := time.After(min(3*time.Since(began), maxPause))
	workqueue.ParallelizeUntil(ctx, parallelRequests, len(decisions), func(i int) { c.write(ctx, decisions[i], names) })
	<-paused
}

// pass decides on every Workload, and returns the answers that have changed.
func (c *Controller) pass(
	ctx context.Context, state *mirror.State, names checkNames, now time.Time,
) (decisions []decision) {
	s := settingsOf(state.Policy)
	if c.breaker == nil {
		c.breaker = pastRejections(state.View, names)
	}
	c.breaker.expire(now.Add(-s.rejectionWindow))
	waiting, ready := c.gather(state.View, names)
	if !slices.ContainsFunc(waiting, func(w *candidate) bool { return !w.failedAt.IsZero() }) {
		c.failingSince.Store(nil)
	}
	decisions = retryStranded(state.View, ready, now)

	r := &reservations{state: state, settings: s, now: now, plans: cluster.NewSequence(state.View)}
	if len(waiting) > 0 {
		ready = slices.DeleteFunc(ready, func(w *candidate) bool { return !w.mayReserve(s, now) })
		all := slices.Concat(waiting, ready)
		c.readJobs(ctx, all)
		findPods(state.View, all)
		r.renewAll(ctx, ready)
	}
	held, stale := 0, c.Lag() > 0
	for _, w := range waiting {
		a, found := c.decide(r, w, stale)
		w.logFault(ctx, found.fault)
		if a.state == kueue.CheckStatePending {
			held++
		}
		if next := w.toWrite(a, found.outcome, now); next != nil {
			decisions = append(decisions, decision{w, a, next})
		}
	}

	nodes := 0
	for _, reservation := range r.nodeReservations {
		nodes += len(reservation.nodes)
	}
	reservedNodes.Set(float64(nodes))
	heldWorkloads.Set(float64(held))
	c.breaker.updateMetrics(s.maxRejections)
	return decisions
}

// decide answers a waiting Workload, and reserves what a Ready gives it.
func (c *Controller) decide(r *reservations, w *candidate, stale bool) (answer, assessment) {
	found := recovering(func() assessment { return r.assess(w) })
	if found.outcome != never {
		w.neverSince = time.Time{}
	} else if w.neverSince.IsZero() {
		w.neverSince = r.now
	}
	h := history{
		workload: w.UID, namespace: w.Namespace, now: r.now, stale: stale,
		waited: r.now.Sub(w.reservedAt), neverFor: r.now.Sub(w.neverSince),
	}
	for _, e := range w.ours {
		h.retries = max(h.retries, int(ptr.Deref(e.RetryCount, 0)))
	}
	a := r.settings.answer(found, h, c.breaker)
	if a.state != kueue.CheckStateReady {
		return a, found
	}
	if !r.settings.observe {
		a.updates = found.updates
	}
	return a, recovering(func() assessment {
		r.reserveRoom(found)
		r.reserveNodes(w, found)
		return found
	})
}

func (w *candidate) logFault(ctx context.Context, fault error) {
	if fault != nil && !w.faultLogged {
		w.faultLogged = true
		klog.FromContext(ctx).Error(fault, "Cannot judge a Workload", "workload", klog.KObj(w))
	}
}

// toWrite returns the Workload with the answer in it, or nil when it is not to be written now.
func (w *candidate) toWrite(a answer, found outcome, now time.Time) *kueue.Workload {
	onlyReworded := a.state == kueue.CheckStatePending && found == w.lastOutcome && now.Sub(w.writtenAt) < rewordAfter
	if w.written != nil || onlyReworded || now.Sub(w.failedAt) < time.Second {
		return nil
	}
	w.lastOutcome = found
	return answered(w.Workload, w.ours, a, now)
}
