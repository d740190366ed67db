// Package admissioncheck is the Kueue admission check that holds back Workloads for which the nodes have no room.
package admissioncheck

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/client-go/tools/events"
	"k8s.io/client-go/util/workqueue"
	"k8s.io/klog/v2"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/metrics"
	kueue "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/willrun/willrun/admission"
	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/engine/queue/kueuequota"
	"github.com/willrun/willrun/internal/manager/mirror"
)

const (
	parallelWrites = 16
	maxRest        = 10 * time.Second
	// rewordAfter spaces out writes that change only the numbers in a Pending entry's message.
	rewordAfter = 30 * time.Second
)

var (
	answers = promauto.With(metrics.Registry).NewCounterVec(prometheus.CounterOpts{
		Name: "willrun_check_answers_total", Help: "Answers written, by state and by whether a Ready was given in spite of a finding.",
	}, []string{"state", "doubtful"})
	heldWorkloads = promauto.With(metrics.Registry).NewGauge(prometheus.GaugeOpts{
		Name: "willrun_check_held_workloads", Help: "Workloads that the check holds as Pending.",
	})
	recentRejections = promauto.With(metrics.Registry).NewGauge(prometheus.GaugeOpts{
		Name: "willrun_check_recent_rejections", Help: "Rejections that the breaker counts now, those that it prevented included.",
	})
	breakerOpen = promauto.With(metrics.Registry).NewGauge(prometheus.GaugeOpts{
		Name: "willrun_check_breaker_open", Help: "1 while a burst of rejections keeps the check from rejecting.",
	})
)

// Controller must run on one replica only. It judges all waiting Workloads in one pass and in order,
// as each Ready takes room from those behind it. What it remembers only spares writes or delays rejections,
// so a restart loses nothing that matters.
type Controller struct {
	Client   client.Client
	Recorder events.EventRecorder
	// Lag is the mirror's.
	Lag func() time.Duration

	tracks  map[reservation]*track
	breaker breaker
}

// reservation names one stay of a Workload in its quota.
type reservation struct {
	workload types.UID
	since    int64
}

// track is what is remembered of a reservation.
type track struct {
	neverSince time.Time
	// written is the Workload as last answered. It has the version from before the answer, and stands in while the mirror has that too.
	written   *kueue.Workload
	writtenAt time.Time
	outcome   outcome
	// failedAt is when a write last failed.
	failedAt time.Time
}

// candidate is a Workload with quota reserved and at least one entry of ours.
type candidate struct {
	*kueue.Workload
	*track
	ours       []kueue.AdmissionCheckState
	reservedAt time.Time
}

// Step answers what one state asks for.
func (c *Controller) Step(ctx context.Context, state *mirror.State) {
	now, stale := time.Now(), c.Lag() > 0
	names := sets.New[kueue.AdmissionCheckReference]()
	for check := range cluster.List[kueue.AdmissionCheck](state.View, "") {
		if check.Spec.ControllerName == kueuequota.ControllerName {
			names.Insert(kueue.AdmissionCheckReference(check.Name))
			if err := c.activate(ctx, check); matters(ctx, err) {
				klog.FromContext(ctx).Error(err, "Cannot activate an AdmissionCheck", "name", check.Name)
			}
		}
	}
	if c.breaker == nil {
		c.breaker = pastRejections(state.View, names)
	}

	waiting, ready := c.gather(state.View, names)
	settings, held := settingsOf(state.Policy), 0
	var due []func()
	if len(waiting) > 0 {
		room := newReservations(state, waiting, ready, now)
		for _, w := range waiting {
			a, found := c.decide(room, w, settings, stale)
			if a.state == kueue.CheckStatePending {
				held++
			}
			if next := w.toWrite(a, found, now); next != nil {
				due = append(due, func() { c.write(ctx, w, next, names, a) })
			}
		}
	}
	heldWorkloads.Set(float64(held))
	if c.breaker.open(settings, history{now: now}) {
		breakerOpen.Set(1)
	} else {
		breakerOpen.Set(0)
	}
	recentRejections.Set(float64(len(c.breaker)))

	// Resting keeps a long line of Workloads from taking a whole core from the webhook.
	rested := time.After(min(3*time.Since(now), maxRest))
	workqueue.ParallelizeUntil(ctx, parallelWrites, len(due), func(i int) { due[i]() })
	<-rested
}

// gather returns the Workloads that wait for our answer, the first in line first, and those that have had a Ready.
func (c *Controller) gather(view *cluster.View, names sets.Set[kueue.AdmissionCheckReference]) (waiting, ready []*candidate) {
	tracks := map[reservation]*track{}
	for w := range cluster.List[kueue.Workload](view, "") {
		if !admission.AwaitsChecks(w) || w.Status.Admission == nil || len(entriesOf(w, names)) == 0 {
			continue
		}
		reservedAt := meta.FindStatusCondition(w.Status.Conditions, kueue.WorkloadQuotaReserved).LastTransitionTime.Time
		key := reservation{w.UID, reservedAt.Unix()}
		t := cmp.Or(c.tracks[key], &track{})
		tracks[key] = t
		if t.written != nil && t.written.ResourceVersion == w.ResourceVersion {
			w = t.written
		} else {
			t.written = nil
		}
		this := &candidate{w, t, entriesOf(w, names), reservedAt}
		switch pending := slices.ContainsFunc(this.ours, func(e kueue.AdmissionCheckState) bool { return e.State == kueue.CheckStatePending }); {
		case admission.HasRetryOrRejectedChecks(w):
			// Kueue is about to evict it.
		case !pending || meta.IsStatusConditionTrue(w.Status.Conditions, kueue.WorkloadAdmitted):
			ready = append(ready, this)
		default:
			waiting = append(waiting, this)
		}
	}
	c.tracks = tracks
	slices.SortStableFunc(waiting, func(a, b *candidate) int {
		return cmp.Or(cmp.Compare(b.priority(), a.priority()), a.reservedAt.Compare(b.reservedAt),
			a.CreationTimestamp.Compare(b.CreationTimestamp.Time))
	})
	return waiting, ready
}

func (w *candidate) priority() int32 { return ptr.Deref(w.Spec.Priority, 0) }

func entriesOf(w *kueue.Workload, names sets.Set[kueue.AdmissionCheckReference]) []kueue.AdmissionCheckState {
	return slices.DeleteFunc(slices.Clone(w.Status.AdmissionChecks), func(e kueue.AdmissionCheckState) bool { return !names.Has(e.Name) })
}

func (c *Controller) decide(room *reservations, w *candidate, s settings, stale bool) (answer, outcome) {
	found := room.assess(w)
	if found.outcome != never {
		w.neverSince = time.Time{}
	} else if w.neverSince.IsZero() {
		w.neverSince = room.now
	}
	h := history{workload: w.UID, now: room.now, waited: room.now.Sub(w.reservedAt), neverFor: room.now.Sub(w.neverSince), stale: stale}
	for _, e := range w.ours {
		h.retries = max(h.retries, int(ptr.Deref(e.RetryCount, 0)))
	}
	a := s.answer(found, h, c.breaker)
	if a.state == kueue.CheckStateReady {
		if !s.observe {
			a.updates = found.steering
		}
		room.reserve(w, found)
	}
	return a, found.outcome
}

// toWrite returns the Workload with the answer in it, or nil when it is not to be written now.
func (w *candidate) toWrite(a answer, found outcome, now time.Time) *kueue.Workload {
	onlyReworded := a.state == kueue.CheckStatePending && found == w.outcome && now.Sub(w.writtenAt) < rewordAfter
	if w.written != nil || onlyReworded || now.Sub(w.failedAt) < time.Second {
		return nil
	}
	w.outcome = found
	return answered(w.Workload, w.ours, a, now)
}

func (c *Controller) write(ctx context.Context, w *candidate, next *kueue.Workload, names sets.Set[kueue.AdmissionCheckReference], a answer) {
	err := c.writeEntries(ctx, next, entriesOf(next, names))
	switch {
	case err == nil:
		w.written, w.writtenAt = next, time.Now()
		c.announce(ctx, next, a)
	case matters(ctx, err):
		w.failedAt, w.writtenAt = time.Now(), time.Time{}
		klog.FromContext(ctx).Error(err, "Cannot answer", "workload", klog.KObj(w))
	default:
		// The mirror is about to bring a newer version, and until then there is no use in trying again.
		w.written, w.writtenAt = w.Workload, time.Time{}
	}
}

// matters is false for an error that only says that the object has moved on, or that we are stopping.
func matters(ctx context.Context, err error) bool {
	return err != nil && !apierrors.IsConflict(err) && !apierrors.IsNotFound(err) && ctx.Err() == nil
}

// pastRejections finds the rejections of an earlier leader, so that a restart does not close the breaker.
func pastRejections(view *cluster.View, names sets.Set[kueue.AdmissionCheckReference]) breaker {
	past := breaker{}
	for w := range cluster.List[kueue.Workload](view, "") {
		if evicted := admission.CheckEviction(w); evicted != nil && !admission.IsActive(w) &&
			strings.Contains(evicted.Message, resubmit) && len(entriesOf(w, names)) > 0 {
			past[w.UID] = evicted.LastTransitionTime.Time
		}
	}
	return past
}
