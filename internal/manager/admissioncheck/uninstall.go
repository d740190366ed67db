package admissioncheck

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/util/retry"
	"k8s.io/klog/v2"
	"sigs.k8s.io/controller-runtime/pkg/client"
	kueue "sigs.k8s.io/kueue/apis/kueue/v1beta2"
)

// Uninstall takes our AdmissionChecks out of every ClusterQueue, upon which Kueue admits the Workloads that wait for
// them. It needs no running manager, and does nothing in a cluster without Kueue.
func Uninstall(ctx context.Context, config *rest.Config) error {
	scheme := runtime.NewScheme()
	if err := kueue.AddToScheme(scheme); err != nil {
		return err
	}
	c, err := client.New(config, client.Options{Scheme: scheme})
	if err != nil {
		return err
	}
	var checks kueue.AdmissionCheckList
	if err := c.List(ctx, &checks); meta.IsNoMatchError(err) {
		return nil
	} else if err != nil {
		return err
	}
	names := checkNames{}
	for i := range checks.Items {
		if check := &checks.Items[i]; isOurs(check) {
			names.Insert(kueue.AdmissionCheckReference(check.Name))
		}
	}
	var queues kueue.ClusterQueueList
	if err := c.List(ctx, &queues); err != nil {
		return err
	}
	var failures []error
	for i := range queues.Items {
		name := queues.Items[i].Name
		// A busy queue's status changes all the time.
		backoff := retry.DefaultRetry
		backoff.Steps = 50
		err := retry.RetryOnConflict(backoff, func() error { return removeChecks(ctx, c, name, names) })
		if client.IgnoreNotFound(err) != nil {
			failures = append(failures, fmt.Errorf("ClusterQueue %s: %w", name, err))
		}
	}
	return errors.Join(failures...)
}

func removeChecks(ctx context.Context, c client.Client, queueName string, names checkNames) error {
	var queue kueue.ClusterQueue
	if err := c.Get(ctx, client.ObjectKey{Name: queueName}, &queue); err != nil {
		return err
	}
	strategy := queue.Spec.AdmissionChecksStrategy
	isListed := func(rule kueue.AdmissionCheckStrategyRule) bool { return names.Has(rule.Name) }
	if strategy == nil || !slices.ContainsFunc(strategy.AdmissionChecks, isListed) {
		return nil
	}
	// The list is replaced whole, so the lock keeps a concurrent change to it safe.
	patch := client.MergeFromWithOptions(queue.DeepCopy(), client.MergeFromWithOptimisticLock{})
	strategy.AdmissionChecks = slices.DeleteFunc(strategy.AdmissionChecks, isListed)
	if len(strategy.AdmissionChecks) == 0 {
		queue.Spec.AdmissionChecksStrategy = nil
	}
	if err := c.Patch(ctx, &queue, patch); err != nil {
		return err
	}
	klog.FromContext(ctx).Info("Took the check out of a ClusterQueue", "name", queueName)
	return nil
}
