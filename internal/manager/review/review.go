// Package review answers the Reviews by which users who may read only their namespace run the willrun command.
// It runs that command's own code, on a view in which other namespaces' names are already replaced.
//
// A replica answers one review at a time, and then pauses for as long as that took, up to 2 seconds. That leaves the
// processor to admission. A user has one place in the waiting line for each namespace.
package review

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"runtime/debug"
	"strconv"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
	authenticationv1 "k8s.io/api/authentication/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	authorizationclient "k8s.io/client-go/kubernetes/typed/authorization/v1"
	"k8s.io/klog/v2"
	"sigs.k8s.io/controller-runtime/pkg/metrics"

	"github.com/willrun/willrun/api/v1alpha1"
	"github.com/willrun/willrun/internal/cli"
	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/cluster/live"
	"github.com/willrun/willrun/internal/manager/webhook"
	"github.com/willrun/willrun/internal/manifest/yamldoc"
)

const (
	maxBytes = 2 << 20
	// maxLag is how far behind the mirror may be before an answer says so.
	maxLag = 2 * time.Second
)

var answered = promauto.With(metrics.Registry).NewCounterVec(prometheus.CounterOpts{
	Name: "willrun_reviews_total", Help: "Reviews, by the HTTP status of their answer.",
}, []string{"code"})

// Reviewer answers one Review at a time. It is safe for concurrent use, and must not be copied.
type Reviewer struct {
	Cluster webhook.Cluster
	Access  authorizationclient.SubjectAccessReviewInterface
	// Read reads from the API server what the mirror does not hold.
	Read    func(context.Context, live.Scope, live.Sink) error
	Timeout time.Duration

	turns turns
}

// Answer runs the command of a Review, which the API server has let the user create in a namespace.
func (r *Reviewer) Answer(
	ctx context.Context, user authenticationv1.UserInfo, namespace string, review []byte,
) (*v1alpha1.ReviewStatus, *metav1.Status) {
	ctx, cancel := context.WithTimeout(ctx, r.Timeout)
	defer cancel()
	status, err := r.answerInTurn(ctx, user, namespace, review)
	if err == nil {
		answered.WithLabelValues(strconv.Itoa(http.StatusCreated)).Inc()
		return status, nil
	}
	refusal, public := errors.AsType[*apierrors.StatusError](err)
	switch {
	case ctx.Err() != nil:
		refusal = apierrors.NewTimeoutError(fmt.Sprintf("the review took more than %s", r.Timeout), 0)
	case !public:
		// The error may show details of the cluster.
		klog.FromContext(ctx).Error(err, "Cannot answer a review", "namespace", namespace)
		refusal = apierrors.NewInternalError(errors.New("the manager's log has the cause"))
	}
	answered.WithLabelValues(strconv.Itoa(int(refusal.ErrStatus.Code))).Inc()
	return nil, &refusal.ErrStatus
}

// answerInTurn returns at the deadline. The work then keeps its turn until it ends, so that none piles up.
func (r *Reviewer) answerInTurn(
	ctx context.Context, user authenticationv1.UserInfo, namespace string, review []byte,
) (*v1alpha1.ReviewStatus, error) {
	if len(review) > maxBytes {
		return nil, apierrors.NewRequestEntityTooLargeError("a Review may have 2 MiB")
	} else if r.Cluster.Ready(nil) != nil {
		return nil, apierrors.NewServiceUnavailable("the manager is still reading the cluster")
	}
	release, err := r.turns.take(ctx, asker{user.Username, namespace})
	if err != nil {
		return nil, err
	}
	var status *v1alpha1.ReviewStatus
	done := make(chan error, 1)
	go func() {
		var err error
		defer func() {
			if cause := recover(); cause != nil {
				err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
			}
			release()
			done <- err
		}()
		status, err = r.answer(ctx, user, namespace, review)
	}()
	select {
	case err := <-done:
		return status, err
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

func (r *Reviewer) answer(
	ctx context.Context, user authenticationv1.UserInfo, namespace string, data []byte,
) (*v1alpha1.ReviewStatus, error) {
	var review v1alpha1.Review
	if yamldoc.UnmarshalJSON(data, &review) != nil || review.Spec == nil {
		return nil, apierrors.NewBadRequest("the Review has no spec, or one with a field of the wrong type")
	}
	state := r.Cluster.State()
	var readError error
	var jobs func() *cluster.View
	status := cli.Answer(ctx, cli.Review{
		Namespace: namespace, Spec: review.Spec, ClusterPolicy: state.Policy,
		View: func(scope live.Scope) (view *cluster.View, _ error) {
			if readError = r.authorize(ctx, user, scope.Namespaces); readError == nil {
				view, jobs, readError = r.viewFor(ctx, state.View, scope, review.Spec)
			}
			return view, readError
		},
		Jobs: func() *cluster.View { return jobs() },
	})
	if lag := r.Cluster.Lag(); lag > maxLag {
		status.Notes = append(status.Notes,
			fmt.Sprintf("the manager may have missed the changes of the last %s", lag.Round(time.Second)))
	}
	return status, readError
}
