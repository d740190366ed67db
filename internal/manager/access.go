package manager

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"path"
	"sync/atomic"
	"time"

	authorizationv1 "k8s.io/api/authorization/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/wait"
	authorizationclient "k8s.io/client-go/kubernetes/typed/authorization/v1"
	"k8s.io/klog/v2"
	kueue "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/engine/queue/kueuequota"
	"github.com/willrun/willrun/internal/kinds"
	"github.com/willrun/willrun/internal/manager/mirror"
)

const accessPoll = 10 * time.Second

// access finds out whether this replica could answer the admission check. It asks the API server for its rights,
// since a replica that is not the leader writes nothing and would not notice that they are missing.
type access struct {
	mirror    *mirror.Mirror
	reviews   authorizationclient.SelfSubjectAccessReviewInterface
	namespace string
	// missing holds the result of the last review: nil, or the rights that were denied.
	missing atomic.Pointer[error]
}

// ready is a health check. Until an AdmissionCheck names our controller, it takes only the right to see one.
func (a *access) ready(*http.Request) error {
	if err := a.mirror.ListError(kinds.For[kueue.AdmissionCheck]()); err != nil || !a.checkExists() {
		return err
	}
	missing := a.missing.Load()
	if missing == nil {
		return errors.New("its rights have not been reviewed yet")
	}
	return errors.Join(a.mirror.ListError(kinds.For[kueue.Workload]()), *missing)
}

func (a *access) checkExists() bool {
	for check := range cluster.List[kueue.AdmissionCheck](a.mirror.State().View, "") {
		if check.Spec.ControllerName == kueuequota.ControllerName {
			return true
		}
	}
	return false
}

func (*access) NeedLeaderElection() bool { return false }

func (a *access) Start(ctx context.Context) error {
	logged := ""
	wait.UntilWithContext(ctx, func(ctx context.Context) {
		a.review(ctx)
		err := a.ready(nil)
		if err != nil && err.Error() != logged && ctx.Err() == nil {
			klog.FromContext(ctx).Error(err, "Not ready, as the admission check cannot be answered")
		}
		logged = fmt.Sprint(err)
	}, accessPoll)
	return nil
}

// review keeps its last result while the API server does not answer: that fault is not this replica's.
func (a *access) review(ctx context.Context) {
	ctx, cancel := context.WithTimeout(ctx, accessPoll)
	defer cancel()
	group := kueue.SchemeGroupVersion.Group
	var missing error
	for _, needed := range []authorizationv1.ResourceAttributes{
		{Verb: "watch", Group: group, Resource: "admissionchecks"},
		{Verb: "watch", Group: group, Resource: "workloads"},
		{Verb: "patch", Group: group, Resource: "admissionchecks", Subresource: "status"},
		{Verb: "patch", Group: group, Resource: "workloads", Subresource: "status"},
		{Verb: "update", Group: "coordination.k8s.io", Resource: "leases", Namespace: a.namespace, Name: leaseName},
	} {
		review, err := a.reviews.Create(ctx, &authorizationv1.SelfSubjectAccessReview{
			Spec: authorizationv1.SelfSubjectAccessReviewSpec{ResourceAttributes: &needed},
		}, metav1.CreateOptions{})
		if err != nil {
			a.missing.CompareAndSwap(nil, &missing)
			return
		}
		if !review.Status.Allowed {
			resource := path.Join(needed.Resource, needed.Subresource)
			missing = errors.Join(missing, fmt.Errorf("it may not %s %s", needed.Verb, resource))
		}
	}
	a.missing.Store(&missing)
}
